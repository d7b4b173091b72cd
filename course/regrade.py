"""Rules on keys and questions after the exam, and marks everyone again."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from paribus.course.marking.amendments import Amendments, Pairs, amend
from paribus.course.marking.judge import judge_answers
from paribus.course.marking.marks import read_marks
from paribus.course.progress import count, figure
from paribus.course.record.database import Record, open_record
from paribus.course.record.papers import list_students
from paribus.course.results.sheets import Graded, rewrite_keys, write_results
from paribus.generator.workers import Workers, collecting_rarely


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
    amendments = Amendments(keys, bank, accept, tolerance, drop, full_marks, restore, reason)
    with open_record(folder) as record:
        changes, corrected = regrade_record(record, amendments, pool, trust_code)
        if dry_run:
            record.db.rollback()
            return Regraded(changes, corrected, None)
    if restore or corrected or keys:
        rewrite_keys(folder)
    return Regraded(changes, corrected, write_results(folder, pool))


def regrade_record(
    record: Record, amendments: Amendments, workers: Workers, trust_code: bool
) -> tuple[list[Changed], int]:
    """`regrade`, inside the caller's transaction. Returns the marks that changed, and how many keys did."""
    before = dict(_standings(record))
    change = record.log("regrade", amendments.reason)
    corrected = amend(record, change, amendments, workers)
    judge_answers(record, change, [one.id for one in list_students(record)], None, workers, trust_code)
    changes = [
        Changed(*place, Standing(*before[place]), Standing(*after))
        for place, after in _standings(record)
        if after != before.get(place, after)
    ]
    return changes, corrected


def _standings(record: Record) -> Iterator[tuple[tuple[str, str], tuple[float, float, bool]]]:
    for result in read_marks(record):
        if not result.absent:
            for mark in result.marks:
                yield (result.student.id, mark.part), (mark.points, mark.possible, mark.pending)
