"""An author's file, read as YAML 1.2 into a typed value. Every error names the file and the line."""

import re
import types
import typing
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.resolver import VersionedResolver

from paribus.grader.errors import ParibusError, suggest

T = TypeVar("T")
Place = Sequence[str | int]

LARGEST_FILE = 1_000_000  # bytes
DEEPEST_NESTING = 40
MOST_VALUES = 100_000  # once YAML's aliases are written out
_WORDS = {"str": "text", "int": "a whole number", "float": "a number", "bool": "true or false"}
_WORDS |= {"array": "a list", "object": "`name: value` pairs", "null": "nothing"}


class Source(Struct, frozen=True):
    file: str = ""
    yaml: str = ""
    first_line: int = 1

    def error(self, place: Place, message: str) -> ParibusError:
        return ParibusError(f"{self.file}, line {self.line(place)}: {message}")

    def line(self, place: Place) -> int:
        node, line = YAML().load(self.yaml), 0
        for step in place:
            steps = range(len(node)) if isinstance(node, list) else node if isinstance(node, dict) else ()
            found = next((known for known in steps if str(known) == str(step)), None)
            if found is None:
                break
            line, node = node.lc.data.get(found, [line])[0], node[found]
        return line + self.first_line

    def load(self) -> Any:
        if _nesting(self.yaml) > DEEPEST_NESTING:
            raise ParibusError(f"{self.file} nests more than {DEEPEST_NESTING} deep. Flatten it.")
        try:
            data = _parse(self.yaml)
        except MarkedYAMLError as error:
            mark = error.context_mark or error.problem_mark
            raise ParibusError(
                f"{self.file}, line {mark.line + self.first_line}: this is not valid YAML ({error.problem}). "
                "Check the indentation, and put quotes around text that holds ': ' or starts with '{'."
            ) from None
        except (YAMLError, TypeError, ValueError) as error:
            raise ParibusError(
                f"{self.file}: this is not valid YAML ({error}). "
                f"Put quotes around text that starts with '{{{{'."
            ) from None
        return self._plain({} if data is None else data, [MOST_VALUES], 0)

    def _plain(self, value: Any, budget: list[int], depth: int) -> Any:
        """Keys as text, so that a level may be called 1 and the value survives a trip through JSON."""
        budget[0] -= 1
        if budget[0] < 0 or depth > DEEPEST_NESTING:
            raise ParibusError(f"{self.file} holds more than {MOST_VALUES:,} values, or loops. Split it.")
        if isinstance(value, dict):
            return {str(key): self._plain(item, budget, depth + 1) for key, item in value.items()}
        if isinstance(value, list):
            return [self._plain(item, budget, depth + 1) for item in value]
        return value if isinstance(value, str | int | float | None) else str(value)

    def convert(self, data: Any, kind: type[T], place: Place = ()) -> T:
        try:
            return msgspec.convert(data, kind)
        except msgspec.ValidationError as error:
            self._blame_a_member(data, kind, place)
            raise self.error(place, _explain(data, kind, place, str(error))) from None

    def _blame_a_member(self, data: Any, kind: Any, place: Place) -> None:
        """msgspec's path leaves out the keys of mappings, so descend to the value that fails."""
        origin, arguments = typing.get_origin(kind), typing.get_args(kind)
        if origin in (typing.Union, types.UnionType):
            for member in arguments:
                self._blame_a_member(data, member, place)
        elif isinstance(data, dict) and origin is dict:
            for key, item in data.items():
                self.convert(item, arguments[1], [*place, key])
        elif isinstance(data, list) and origin is tuple and arguments[-1] is ...:
            for index, item in enumerate(data):
                self.convert(item, arguments[0], [*place, index])
        elif isinstance(data, dict) and isinstance(kind, type) and issubclass(kind, Struct):
            fields = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
            for key, item in data.items():
                if key not in fields:
                    known = [name for name in fields if not name.startswith("_")]
                    raise self.error([*place, key], f"there is no setting '{key}'. {suggest(key, known)}")
                self.convert(item, fields[key], [*place, key])


class _Yaml12(VersionedResolver):
    processing_version = (1, 2)  # or it is looked up for every value, which takes a third of the time


@lru_cache(maxsize=1024)
def _parse(text: str) -> Any:
    """Remembered by the text itself, so an edited file is never stale. `_plain` hands out a copy."""
    reader = YAML(typ="safe")
    reader.Resolver = _Yaml12
    return reader.load(text)


def _nesting(text: str) -> int:
    depth = deepest = 0
    for bracket in re.findall(r"[\[\]{}]|\n(?=\S)", text):
        depth = depth + 1 if bracket in "[{" else 0 if bracket == "\n" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    return deepest


def _explain(data: Any, kind: Any, place: Place, problem: str) -> str:
    name = next((step for step in reversed(place) if isinstance(step, str)), "the file")
    for member in (kind, *typing.get_args(kind)):
        if typing.get_origin(member) is Literal and isinstance(data, str):
            return f"'{name}' can't be '{data}'. {suggest(data, map(str, typing.get_args(member)))}"
    if missing := re.match(r"Object missing required field `(\w+)`", problem):
        return f"'{missing[1]}' is missing. Add it."
    worded = re.sub(r"`([\w |]+)`", _in_words, problem.split(" - at ")[0])
    return f"in '{name}': {worded[0].lower()}{worded[1:]}."


def _in_words(match: re.Match[str]) -> str:
    return (
        " or ".join(_WORDS.get(word, word) for word in match[1].split(" | ") if word != "null") or "nothing"
    )


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ParibusError(f"{path} is larger than {LARGEST_FILE:,} bytes. Split it.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise ParibusError(f"{path}, line {line}: this is not UTF-8 text. Save the file as UTF-8.") from None
    except OSError as error:
        raise ParibusError(f"{path} can't be read: {error.strerror}.") from None


def read_source(path: Path) -> Source:
    return Source(str(path), read_text(path))
