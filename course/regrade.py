"""Rules on keys and questions after the exam, and marks everyone again."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from paribus.course.marking.judge import judge_answers
from paribus.course.marking.marks import read_marks
from paribus.course.marking.rulings import Kind, Ruling
from paribus.course.marking.verdicts import latest_verdicts
from paribus.course.progress import count, figure
from paribus.course.record import tables
from paribus.course.record.database import Record, open_record
from paribus.course.record.papers import in_batches, list_students, part_kinds
from paribus.course.results.sheets import Graded, write_keys, write_results
from paribus.generator.workers import Workers, collecting_rarely
from paribus.grader.errors import ParibusError, suggest

Pairs = Mapping[str, str | float] | Iterable[tuple[str, str | float]]

_HAS_TOLERANCE = {"number", "interval", "table", "blanks", "code"}
_SEVERAL_ANSWERS = {"multiple", "table", "blanks"}  # one mistake there says nothing of the rest


class Standing(NamedTuple):
    points: float
    possible: float
    pending: bool

    def __str__(self) -> str:
        return f"{'pending' if self.pending else figure(self.points)}/{figure(self.possible)}"


class Changed(NamedTuple):
    student: str
    part: str
    before: Standing
    after: Standing


@dataclass(frozen=True, repr=False)
class Regraded:
    changes: list[Changed]
    corrected: int  # keys
    graded: Graded | None  # None after a dry run

    def __repr__(self) -> str:
        lines = [f"{student}  {part}  {before} -> {after}" for student, part, before, after in self.changes]
        students = len({change.student for change in self.changes})
        tally = f"{count(len(self.changes), 'mark')} of {count(students, 'student')}"
        if self.corrected:
            tally = f"{count(self.corrected, 'key')}, and {tally}"
        if self.graded is None:
            return "\n".join([*lines, f"Would change {tally}. This was a dry run: nothing is changed."])
        return "\n".join([*lines, f"Changed {tally}.", str(self.graded)])


@collecting_rarely()
def regrade(
    folder: str | Path,
    *,
    keys: str | Path | None = None,
    bank: str | Path | None = None,
    accept: Pairs = (),
    tolerance: Pairs = (),
    drop: Iterable[str] = (),
    full_marks: Iterable[str] = (),
    restore: Iterable[str] = (),
    reason: str = "",
    dry_run: bool = False,
    trust_code: bool = False,
    workers: int | None = None,
    cluster: str | None = None,
) -> Regraded:
    """Mark every stored answer again, after any of these rulings. A slot's id stands for all its parts.

    `keys` is a copy of keys.csv with corrected answers, and `bank` a mended bank. `accept` names by part a
    misconception that is right after all, and `tolerance` a width such as 0.05 or "2%". `restore` undoes
    every earlier ruling on a part. Overrides and reviews stand.
    """
    folder, pool = Path(folder), Workers(workers, cluster)
    with open_record(folder) as record:
        changes, corrected = regrade_record(
            record,
            pool,
            keys=keys,
            bank=bank,
            accept=accept,
            tolerance=tolerance,
            drop=drop,
            full_marks=full_marks,
            restore=restore,
            reason=reason,
            trust_code=trust_code,
        )
        if dry_run:
            record.db.rollback()
            return Regraded(changes, corrected, None)
    if restore or corrected or keys:
        with open_record(folder, write=False) as record:
            write_keys(record, folder)
    return Regraded(changes, corrected, write_results(folder, None, pool))


def regrade_record(
    record: Record,
    pool: Workers,
    *,
    keys: str | Path | None = None,
    bank: str | Path | None = None,
    accept: Pairs = (),
    tolerance: Pairs = (),
    drop: Iterable[str] = (),
    full_marks: Iterable[str] = (),
    restore: Iterable[str] = (),
    reason: str = "",
    trust_code: bool = False,
) -> tuple[list[Changed], int]:
    """`regrade`, inside the caller's transaction. Returns the marks that changed, and how many keys did."""
    before, kinds = _standings(record), part_kinds(record)
    change = record.log("regrade", reason)

    def rule(rulings: list[Ruling]) -> int:
        record.insert(tables.rulings, [ruling._asdict() for ruling in rulings], change=change)
        return sum(ruling.kind != "no-key" for ruling in rulings)

    rule(_on_parts("restore", restore, kinds))
    corrected = 0
    if bank is not None or keys is not None:
        from paribus.course.marking import corrections

        corrected += rule(corrections.corrections_from_bank(record, bank, pool)) if bank else 0
        corrected += rule(corrections.corrections_from_sheet(record, Path(keys))) if keys else 0
    rule(_on_parts("drop", drop, kinds) + _on_parts("full-marks", full_marks, kinds))
    rule([one for name, width in _pairs(tolerance) for one in _widened(name, width, kinds)])
    rule([one for name, mistake in _pairs(accept) for one in _accepted(record, name, mistake, kinds)])
    judge_answers(record, change, [student.id for student in list_students(record)], None, pool, trust_code)
    changes = [
        Changed(*place, before[place], after)
        for place, after in _standings(record).items()
        if after != before[place]
    ]
    return changes, corrected


def _standings(record: Record) -> dict[tuple[str, str], Standing]:
    return {
        (result.student.id, mark.part): Standing(mark.points, mark.possible, mark.pending)
        for result in read_marks(record)
        if not result.absent
        for mark in result.marks
    }


def _pairs(given: Pairs) -> list[tuple[str, str]]:
    pairs = given.items() if isinstance(given, Mapping) else given
    return [(name, str(value)) for name, value in pairs]


def parts_named(name: str, parts: Iterable[str]) -> list[str]:
    """The part of this id, or all the parts of this slot."""
    names = {part: (part, part.rpartition(".")[0]) for part in parts}
    if found := [part for part in names if name in names[part]]:
        return found
    raise ParibusError(
        f"There is no part or slot '{name}'. {suggest(name, {n for both in names.values() for n in both})}"
    )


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
