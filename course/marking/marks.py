"""Marks as they stand: the grader's verdicts, under the instructor's overrides and rulings."""

from collections.abc import Iterable, Iterator
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from paribus.course.marking.judge import VERDICT_COLUMNS
from paribus.course.marking.rulings import Kind, Rulings
from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.record.papers import hands_of, in_batches, latest, list_students
from paribus.course.student import Student
from paribus.grader.grade import BLANK
from paribus.grader.verdict import Verdict, scored

_NO_RESPONSE = (0, 0, "", False, "")


class Mark(Struct, frozen=True, gc=False):
    part: str
    slot: str
    version: str
    exercise: str
    story: str
    skill: str
    kind: str
    response: int  # its number in the record, or 0 for none
    answer: str
    as_choice: bool
    doubt: str
    verdict: Verdict
    points: float
    possible: float  # 0 for a dropped part
    reason: str  # why a person set the mark, if one did
    pending: bool  # whether it waits for a person, as a dropped part does not


class Result(Struct, frozen=True):
    student: Student
    marks: list[Mark]  # in printed order
    absent: bool

    @property
    def score(self) -> float:
        return fsum([mark.points for mark in self.marks])

    @property
    def possible(self) -> float:
        return fsum([mark.possible for mark in self.marks])

    @property
    def pending(self) -> int:
        return sum([mark.pending for mark in self.marks])


def read_marks(record: Record, students: Iterable[str] | None = None) -> Iterator[Result]:
    """The results of these students, or of the class in the roster's order.

    Once the class is known by name, numbered versions that nobody sat are no longer counted as absent.
    """
    people = list_students(record, students)
    named = students is None and not all(student.anonymous for student in people)
    weights = Rulings(record).weights()
    for batch in in_batches(people):
        for result in _results(record, batch, weights):
            if not (named and result.absent and result.student.anonymous):
                yield result


def _results(record: Record, students: list[Student], weights: dict[str, Kind]) -> Iterator[Result]:
    ids = [student.id for student in students]
    hands = hands_of(record, ids)
    responses = latest(record, tables.responses, ids, "id", "change", "answer", "as_choice", "doubt")
    verdicts = latest(record, tables.verdicts, ids, *VERDICT_COLUMNS)
    overrides = latest(record, tables.overrides, ids, "change", "score", "reason", "review")
    for student in students:
        asked = [
            ((student.id, held.version, part.id), held, part)
            for held in hands[student.id]
            for part in held.outline.parts
        ]
        absent = not any(place in responses or place in overrides for place, _, _ in asked)
        marks = []
        for place, held, part in asked:
            number, answered, answer, as_choice, doubt = responses.get(place, _NO_RESPONSE)
            stored = verdicts.get(place)
            verdict, possible, reason = Verdict(*stored) if stored else BLANK, part.points, ""
            if place in overrides:
                decided, score, why, in_review = overrides[place]
                # A review judged one answer, and lapses with it. An override stands until it is withdrawn.
                if score is not None and not (in_review and decided < answered):
                    verdict, reason = _overridden(verdict, score), why
            match weights.get(part.id):
                case "drop":
                    possible, reason = 0.0, "This part was dropped for everyone."
                case "full-marks" if not absent:
                    verdict, reason = _overridden(verdict, 1.0), "Everyone gets full marks for this part."
            pending = verdict.pending
            points = 0.0 if pending else verdict.score * possible
            outline = held.outline
            marks.append(
                Mark(
                    part.id,
                    held.slot,
                    held.version,
                    outline.exercise,
                    outline.story,
                    outline.skill,
                    part.kind,
                    number,
                    answer,
                    bool(as_choice),
                    doubt,
                    verdict,
                    points,
                    possible,
                    reason,
                    pending and possible > 0,
                )
            )
        yield Result(student, marks, absent)


def _overridden(verdict: Verdict, score: float) -> Verdict:
    decided = scored(score, read_as=verdict.read_as)
    if verdict.misconception and score < 1:  # the mistake is still worth naming
        return replace(decided, misconception=verdict.misconception, message=verdict.message)
    return decided
