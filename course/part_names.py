"""Finding a part, or all the parts of a slot, by a name that a person has typed."""

from collections import defaultdict
from collections.abc import Iterable, Set
from functools import cache

from paribus.generator.spreadsheet import heading
from paribus.grader.errors import ParibusError, suggest


class PartNames:
    """Finds a part by its id in any case or punctuation, or by its slot if that has no other part."""

    def __init__(self, parts: Iterable[str]) -> None:
        self.parts = list(parts)
        self._named: dict[str, set[str]] = defaultdict(set)
        for part in self.parts:
            for name in (part, slot_of(part)):
                self._named[heading(name)].add(part)
        self.fitting = cache(lambda typed: self._named.get(heading(typed), set()))

    def find(self, typed: str, asked: Set[str]) -> str | None:
        if typed in asked:
            return typed
        fits = [part for part in self.fitting(typed) if part in asked]
        return fits[0] if len(fits) == 1 else None


def parts_named(name: str, parts: Iterable[str]) -> list[str]:
    """The part of exactly this id, or all the parts of this slot."""
    parts = list(parts)
    if found := [part for part in parts if name in (part, slot_of(part))]:
        return found
    raise ParibusError(f"There is no part or slot '{name}'. {suggest(name, {*parts, *map(slot_of, parts)})}")


def slot_of(part: str) -> str:
    return part.rpartition(".")[0]
