"""The one way in for answers, be they from a table, an LMS, a scan, a review or the server."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Struct

from paribus.course.marking.judge import judge_answers
from paribus.course.progress import some
from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.record.papers import Place, hands_of, in_batches
from paribus.generator.workers import Workers
from paribus.grader.errors import ParibusError

REVIEW = "review"  # the source of an answer that a person has read out of a doubtful one


class Answer(Struct, frozen=True, gc=False):
    student: str
    part: str  # `slot.part`
    text: str
    source: str  # for the history, such as "responses.csv, line 12"
    as_choice: bool = False  # whether it answers the part's `as_choice` options
    doubt: str = ""  # why a person must look; this sends it to review
    picture: bytes | None = None  # PNG, to look at in review
    erases: bool = False  # whether a blank wipes an earlier answer, as in a later attempt in an LMS


class Intake(NamedTuple):
    stored: int
    replaced: list[tuple[str, str]]  # the student and part of each answer that took another's place
    students: list[str]  # all who had an answer, new or not


def take_in(
    record: Record,
    answers: Iterable[Answer],
    workers: Workers = Workers(),
    *,
    trust_code: bool = False,
    note: str = "",
) -> Intake:
    """Store answers and mark them.

    The last answer to a part counts, and earlier ones stay in the history. An answer that repeats the last
    is not stored again, so that taking in a file twice does not undo a review. A blank shows that the
    student was there, but wipes an earlier answer only if it `erases`.
    """
    by_student: dict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        by_student[answer.student].append(answer)
    students = sorted(by_student)
    lock_students(record, students)
    change, stored, replaced, slots, changed = 0, 0, [], set(), set[str]()
    for batch in in_batches(students):
        hands, standing, rows = hands_of(record, batch), _standing(record, batch), []
        for student in batch:
            holds = {part.id: held for held in hands[student] for part in held.outline.parts}
            by_part: dict[str, list[Answer]] = defaultdict(list)
            for answer in by_student[student]:
                by_part[answer.part].append(answer)
            if strange := sorted(by_part.keys() - holds.keys()):
                raise ParibusError(f"Student '{student}' was not asked {some(strange)}.")
            for part, given in by_part.items():
                held = holds[part]
                slots.add(held.slot)
                earlier = standing.get((student, held.version, part))
                before = earlier[0] if earlier else ""
                for new in _news(given, earlier):
                    text = _storable(new.text)
                    rows.append(
                        (student, held.version, part, text, new.source, new.as_choice, new.doubt, new.picture)
                    )
                    if before:
                        replaced.append((student, part))
                    before = text
        if rows:
            change = change or record.log("answers", note)
            record.append(tables.responses, change, rows)
            stored += len(rows)
            changed.update(row[0] for row in rows)
    if change:
        judge_answers(record, change, sorted(changed), slots, workers, trust_code)
    return Intake(stored, list(dict.fromkeys(replaced)), students)


def note_new_hands(record: Record, students: list[str], note: str) -> None:
    """Log a new deal. Whoever is back on a variant answered before is marked by today's keys."""
    judge_answers(record, record.log("versions", note), students, None, Workers(1), trust_code=False)


def lock_students(record: Record, students: list[str]) -> None:
    """On PostgreSQL, make other changes to these students wait. SQLite has but one writer anyway."""
    if record.db.dialect.name != "sqlite":
        table = tables.students
        for batch in in_batches(sorted(students)):
            query = record.select(table, "id").where(table.c.id.in_(batch))
            record.db.execute(query.order_by(table.c.id).with_for_update())


def _standing(record: Record, students: list[str]) -> dict[Place, tuple[Any, ...]]:
    """What each student last handed in, before any review."""
    table = tables.responses
    query = record.select(table, "student", "version", "part", "answer", "as_choice", "doubt", "picture")
    query = query.where(table.c.student.in_(students), table.c.source != REVIEW).order_by(table.c.id)
    return {row[:3]: row[3:] for row in record.rows(query)}


def _news(given: list[Answer], earlier: tuple[Any, ...] | None) -> list[Answer]:
    """Those of one part's answers that are to be stored."""
    if earlier is None and len(given) == 1:
        return given
    filled = [answer for answer in given if answer.text.strip() or answer.doubt or answer.erases]
    if not filled:
        return [] if earlier else given[-1:]
    last = filled[-1]
    repeats = (_storable(last.text), last.as_choice, last.doubt, last.picture) == earlier
    return [] if repeats and last.source != REVIEW else filled


def _storable(text: str) -> str:
    return text.replace("\0", "\ufffd")  # PostgreSQL's text can't hold a NUL
