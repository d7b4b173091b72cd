from typing import Any

from msgspec import Struct

from paribus.grader.keys.mistake import Mistake


class WrongAnswer(Struct, frozen=True):
    typed: str
    mistakes: tuple[Mistake, ...]


class CustomKey(Struct, frozen=True, tag="custom", omit_defaults=True):
    """The stored form of any `grader.custom.OwnKey`. It can be printed and exported without its module."""

    kind: str  # the name of that module, within `parts/`
    answer: str
    facts: dict[str, Any] = {}  # the kind's own fields, as JSON has them
    wrong: tuple[WrongAnswer, ...] = ()
