"""What a student answered before a make-up. An old file, graded again, must not answer or undo it."""

from collections import defaultdict

from paribus.course.answers.intake import REVIEW
from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.record.papers import hands_of, list_students

FormerAnswers = dict[tuple[str, str], set[str]]  # the sources of each part and answer


def making_up(record: Record) -> dict[str, str]:
    """The version of each student who holds a make-up."""
    query = record.select(tables.changes, "note").where(tables.changes.c.kind == "make-up")
    if not (versions := set(record.db.scalars(query))):
        return {}
    hands = hands_of(record, (student.id for student in list_students(record)))
    return {who: held.version for who, hand in hands.items() for held in hand if held.version in versions}


def former_answers(record: Record, held: dict[str, set[str]]) -> dict[str, FormerAnswers]:
    """Of these students, each with the versions now held, the answers to any other."""
    table = tables.responses
    found: dict[str, FormerAnswers] = defaultdict(lambda: defaultdict(set))
    query = record.select(table, "student", "version").distinct()
    for student, version in record.db.execute(query).all():
        if student in held and version not in held[student]:
            old = record.select(table, "part", "answer", "source").where(
                table.c.student == student, table.c.version == version, table.c.source != REVIEW
            )
            for part, answer, source in record.db.execute(old):
                found[student][part, answer].add(source)
    return found
