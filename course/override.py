"""Marks set by a person."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from paribus.course.answers.intake import lock_students
from paribus.course.marking.marks import read_marks
from paribus.course.part_names import PartNames
from paribus.course.progress import figure
from paribus.course.record import tables
from paribus.course.record.database import Record, open_record
from paribus.course.record.papers import find_student, hands_of
from paribus.course.results.sheets import Graded, write_results
from paribus.grader.errors import ParibusError, suggest


class Decision(NamedTuple):
    student: str
    part: str
    score: float | None  # from 0 to 1; None withdraws the last decision
    reason: str


def set_marks(record: Record, decisions: Sequence[Decision], *, review: bool = False) -> None:
    """An override stands until it is withdrawn. A review stands until the student's answer is replaced."""
    students = list({decision.student for decision in decisions})
    lock_students(record, students)
    versions = {
        (student, part.id): held.version
        for student, hand in hands_of(record, students).items()
        for held in hand
        for part in held.outline.parts
    }
    rows = [{**decision._asdict(), "version": versions[decision[:2]]} for decision in decisions]
    if rows:
        record.insert(
            tables.overrides, rows, change=record.log("review" if review else "override", ""), review=review
        )


def read_score(typed: str, possible: float, place: str) -> float:
    """The share of a part that `1.5`, `1,5` or `75%` stands for."""
    if match := re.fullmatch(r"(\d+[.,]?\d*|[.,]\d+)\s*(%?)", typed.strip()):
        number, whole = float(match[1].replace(",", ".")), 100 if match[2] else possible
        if whole and number <= whole + 5e-5:  # the sheet shows a third of a point to four places
            return 1.0 if number >= whole - 5e-5 else number / whole
    raise ParibusError(f"{place}: '{typed}' is not a mark from 0 to {figure(possible)}, or from 0% to 100%.")


def override(folder: str | Path, student: str, part: str, points: float | str | None, reason: str) -> Graded:
    """Give a student these points for a part, whatever the grader says now or later. None withdraws that."""
    if not reason.strip():
        raise ParibusError("An override needs a reason.")
    with open_record(Path(folder)) as record:
        student = find_student(record, student).id
        (before,) = read_marks(record, [student])
        marks = {mark.part: mark for mark in before.marks}
        names = PartNames(marks)
        if (found := names.find(part, marks.keys())) is None:
            if fits := sorted(names.fitting(part)):
                raise ParibusError(f"{part} has several parts. Name one: {', '.join(fits)}.")
            raise ParibusError(f"{student} has no part '{part}'. {suggest(part, marks)}")
        if not marks[found].possible:
            raise ParibusError(f"{found} is worth no points. If it was dropped, restore it with regrade.")
        score = None if points is None else read_score(str(points), marks[found].possible, found)
        set_marks(record, [Decision(student, found, score, reason)])
        (after,) = read_marks(record, [student])
    note = f"{student}'s total goes from {figure(before.score)} to {figure(after.score)}."
    return write_results(Path(folder), notes=[note])
