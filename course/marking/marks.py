"""Marks as they stand: the grader's verdicts, under the instructor's overrides and rulings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import fsum

from msgspec import Struct
from msgspec.structs import replace

from paribus.course.marking.rulings import Kind, Rulings
from paribus.course.marking.verdicts import Verdicts, latest_verdicts
from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.record.papers import Entries, Held, hands_of, in_batches, latest_responses, list_students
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
    overridden: bool = False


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
    """The results of these students, or of the class in the roster's order."""
    people = list_students(record, students)
    spare = spare_versions(people) if students is None else set()
    weights = Rulings(record).weights()
    for batch in in_batches(people):
        for result in _results(record, batch, weights):
            if not (result.absent and result.student.id in spare):
                yield result


def spare_versions(everyone: list[Student]) -> set[str]:
    """Once the class is known by name, a numbered version that nobody sat is no absent student."""
    numbered = {student.id for student in everyone if student.anonymous}
    return numbered if len(numbered) < len(everyone) else set()


def _results(record: Record, students: list[Student], weights: dict[str, Kind]) -> Iterator[Result]:
    ids = [student.id for student in students]
    hands = hands_of(record, ids)
    responses = latest_responses(record, ids, "id", "change", "answer", "as_choice", "doubt")
    verdicts = latest_verdicts(record, ids)
    overrides = _decisions(record, ids)
    for student in students:
        id = student.id
        yield _result(student, hands[id], responses[id], verdicts[id], overrides[id], weights)


def _decisions(record: Record, students: list[str]) -> dict[str, Entries]:
    """The decision that stands on each part. An override outranks a review, and is withdrawn before it."""
    table = tables.overrides
    query = record.select(table, "student", "version", "part", "change", "score", "reason", "review")
    reviews: dict[str, Entries] = defaultdict(dict)
    overrides: dict[str, Entries] = defaultdict(dict)
    for row in record.rows(query.where(table.c.student.in_(students)).order_by(table.c.id)):
        student, version, part, _, score, _, in_review = row
        if score is not None:
            (reviews if in_review else overrides)[student][version, part] = row[3:]
        elif not overrides[student].pop((version, part), None):
            reviews[student].pop((version, part), None)
    return {student: reviews[student] | overrides[student] for student in students}


def _result(
    student: Student,
    hand: list[Held],
    responses: Entries,
    verdicts: Verdicts,
    overrides: Entries,
    weights: dict[str, Kind],
) -> Result:
    asked = ((held.version, part.id) for held in hand for part in held.outline.parts)
    absent = not any(place in responses or place in overrides for place in asked)
    marks = []
    for held in hand:
        version, outline = held.version, held.outline
        judged = verdicts.get(version, {})
        for part in outline.parts:
            place = version, part.id
            number, answered, answer, as_choice, doubt = responses.get(place, _NO_RESPONSE)
            verdict, possible, reason, overridden = judged.get(part.id, BLANK), part.points, "", False
            if place in overrides:
                decided, score, why, in_review = overrides[place]
                # A review judged one answer, and lapses with it. An override stands until it is withdrawn.
                if not (in_review and decided < answered):
                    verdict, reason, overridden = _overridden(verdict, score), why, not in_review
            match weights.get(part.id):
                case "drop":
                    possible, reason = 0.0, "This part was dropped for everyone."
                case "full-marks" if not absent:
                    verdict, reason = _overridden(verdict, 1.0), "Everyone gets full marks for this part."
            pending = verdict.pending and possible > 0
            points = 0.0 if pending else verdict.score * possible
            about = (part.id, held.slot, version, outline.exercise, outline.story, outline.skill, part.kind)
            said = (number, answer, bool(as_choice), doubt)
            marks.append(Mark(*about, *said, verdict, points, possible, reason, pending, overridden))
    return Result(student, marks, absent)


def _overridden(verdict: Verdict, score: float) -> Verdict:
    decided = scored(score, read_as=verdict.read_as)
    if verdict.misconception and score < 1:  # the mistake is still worth naming
        return replace(decided, misconception=verdict.misconception, message=verdict.message)
    return decided
