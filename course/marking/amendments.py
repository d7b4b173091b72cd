"""Turns what an instructor asks of a regrade into rulings in the record."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from paribus.course.marking.rulings import NEW_KEY, Kind, Ruling
from paribus.course.marking.verdicts import latest_verdicts
from paribus.course.part_names import parts_named
from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.record.papers import in_batches, list_students, part_kinds
from paribus.generator.workers import Workers
from paribus.grader.errors import ParibusError, suggest

Pairs = Mapping[str, str | float] | Iterable[tuple[str, str | float]]

_HAS_TOLERANCE = {"number", "interval", "table", "blanks", "code"}
_SEVERAL_ANSWERS = {"multiple", "table", "blanks"}  # one mistake there says nothing of the rest


class Amendments(NamedTuple):
    """As `regrade` describes them."""

    keys: str | Path | None = None
    bank: str | Path | None = None
    accept: Pairs = ()
    tolerance: Pairs = ()
    drop: Iterable[str] = ()
    full_marks: Iterable[str] = ()
    restore: Iterable[str] = ()
    reason: str = ""


def amend(record: Record, change: int, asked: Amendments, workers: Workers) -> int:
    """Enter the rulings, each kind on top of those before. Returns how many keys were corrected."""
    kinds = part_kinds(record)

    def rule(rulings: list[Ruling]) -> int:
        record.insert(tables.rulings, [ruling._asdict() for ruling in rulings], change=change)
        return sum(ruling.kind in NEW_KEY for ruling in rulings)

    rule(_on_parts("restore", asked.restore, kinds))
    corrected = 0
    if asked.bank or asked.keys:
        from paribus.course.marking import corrections

        corrected += rule(corrections.corrections_from_bank(record, asked.bank, workers)) if asked.bank else 0
        corrected += rule(corrections.corrections_from_sheet(record, Path(asked.keys))) if asked.keys else 0
    rule(_on_parts("drop", asked.drop, kinds) + _on_parts("full-marks", asked.full_marks, kinds))
    for name, width in _pairs(asked.tolerance):
        rule(_widened(name, width, kinds))
    for name, mistake in _pairs(asked.accept):
        rule(_accepted(record, name, mistake, kinds))
    return corrected


def _pairs(given: Pairs) -> list[tuple[str, str]]:
    pairs = given.items() if isinstance(given, Mapping) else given
    return [(name, str(value)) for name, value in pairs]


def _on_parts(kind: Kind, names: Iterable[str], parts: Iterable[str]) -> list[Ruling]:
    names = [names] if isinstance(names, str) else names
    return [Ruling(part, kind) for name in names for part in parts_named(name, parts)]


def _widened(name: str, width: str, kinds: dict[str, set[str]]) -> list[Ruling]:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)(e-?\d+)?%?", width):
        raise ParibusError(
            f"'{width}' is not a tolerance. Give a number such as 0.05, or a share such as 2%."
        )
    if parts := [part for part in parts_named(name, kinds) if kinds[part] & _HAS_TOLERANCE]:
        return [Ruling(part, "tolerance", width) for part in parts]
    raise ParibusError(f"{name} asks for no number, so it has no tolerance.")


def _accepted(record: Record, name: str, mistake: str, kinds: dict[str, set[str]]) -> list[Ruling]:
    parts = [part for part in parts_named(name, kinds) if not kinds[part] & _SEVERAL_ANSWERS]
    if not parts:
        raise ParibusError(f"{name} takes several answers at once. Correct its key with --keys.")
    shown = {
        verdict.misconception
        for batch in in_batches(student.id for student in list_students(record))
        for own in latest_verdicts(record, batch).values()
        for given in own.values()
        for part in parts
        if (verdict := given.get(part)) and verdict.misconception
    }
    if mistake not in shown:
        raise ParibusError(
            f"No answer to {name} shows the misconception '{mistake}'. {suggest(mistake, shown)}"
        )
    return [Ruling(part, "accept", mistake) for part in parts]
