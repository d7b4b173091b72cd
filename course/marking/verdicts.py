"""The grader's verdicts in the record. An entry holds all those of one student that one change altered."""

from collections.abc import Mapping, Sequence

from paribus.course.record import tables
from paribus.course.record.database import Record
from paribus.course.record.packing import pack, unpack
from paribus.grader.verdict import Verdict

Verdicts = dict[str, dict[str, Verdict]]  # one student's, by version and then by `slot.part`


def latest_verdicts(record: Record, students: Sequence[str]) -> dict[str, Verdicts]:
    """Those that stand, for each of a batch of students."""
    table = tables.verdicts
    query = record.select(table, "student", "given").where(table.c.student.in_(students))
    standing: dict[str, Verdicts] = {student: {} for student in students}
    for student, packed in record.rows(query.order_by(table.c.student, table.c.id)):
        for version, given in unpack(packed, Verdicts).items():
            standing[student].setdefault(version, {}).update(given)
    return standing


def store_verdicts(record: Record, change: int, judged: Mapping[str, Verdicts]) -> None:
    """Add those of a batch of students' verdicts that differ from the ones that stand."""
    standing = latest_verdicts(record, list(judged))
    news = {student: _news(given, standing[student]) for student, given in judged.items()}
    rows = [(student, pack(new, compress=False)) for student, new in news.items() if new]
    record.append(tables.verdicts, change, rows)


def _news(judged: Verdicts, standing: Verdicts) -> Verdicts:
    news = {}
    for version, given in judged.items():
        before = standing.get(version, {})
        if altered := {part: verdict for part, verdict in given.items() if verdict != before.get(part)}:
            news[version] = altered
    return news
