"""Keeps each student's score, and the attempt that counts, in step with the record.

The record holds one version for each student, and marks that. So the attempt that counts is the one whose
version is dealt, and the command line, the review queue and the gradebook all see just that attempt.
"""

from collections.abc import Iterable, Sequence
from math import fsum

import sqlalchemy as sql

from paribus.course.marking.judge import judge_answers
from paribus.course.marking.marks import Result, read_marks
from paribus.course.record import papers, tables
from paribus.course.record.database import Record
from paribus.course.record.packing import pack
from paribus.generator.workers import Workers
from paribus.server.activities import Activity, admit, find_activity, lock_activity, post_score
from paribus.server.quiz.attempts import Attempt, change_attempt, class_attempts
from paribus.server.site import Score, Site
from paribus.server.tables import activities

_FOR_EVERYONE = {"regrade", "add", "make-up"}
_BEHIND = sql.select(activities.c.id).where(
    sql.exists().where(tables.changes.c.exam == activities.c.exam, tables.changes.c.id > activities.c.settled)
)


def catch_up(site: Site, db: sql.Connection, quiz: Activity, also: Iterable[str] = ()) -> None:
    """Settle each student whom the record's new changes concern, in the transaction that made them."""
    lock_activity(db, quiz)
    record, changes, this = quiz.record(db), tables.changes, activities.c.id == quiz.id
    settled = db.execute(sql.select(activities.c.settled).where(this)).scalar_one()
    kinds = set(db.scalars(record.select(changes, "kind").where(changes.c.id > settled)))
    concerned = set(also)
    for table in (tables.responses, tables.verdicts, tables.overrides):
        concerned.update(
            db.scalars(record.select(table, "student").where(table.c.change > settled).distinct())
        )
    students = papers.list_students(record, None if kinds & _FOR_EVERYONE else concerned)
    admit(db, quiz, students)  # the command line may have added some
    for batch in papers.in_batches(student.id for student in students):
        _settle(site, record, quiz, batch, regraded="regrade" in kinds)
    latest = db.scalar(sql.select(sql.func.max(changes.c.id)).where(changes.c.exam == record.id))
    db.execute(activities.update().where(this), {"settled": latest or 0})


def follow_command_line(site: Site) -> None:
    """A chore: `paribus regrade` and the like may change the record under us."""
    with site.read() as db:
        ids = db.scalars(_BEHIND).all()
    for id in ids:
        with site.write() as db:
            catch_up(site, db, find_activity(db, id))


def _settle(site: Site, record: Record, quiz: Activity, students: Sequence[str], *, regraded: bool) -> None:
    hands, rivals = papers.hands_of(record, students), {}
    for student, made in class_attempts(record.db, quiz, students).items():
        marked = [attempt for attempt in made if attempt.result is not None]
        # Someone who has since been dealt a make-up on paper is marked on that alone.
        if {held.version for held in hands[student]} <= {attempt.version for attempt in marked} and marked:
            rivals[student] = marked
    results = _results(site, record, rivals, regraded)
    counted = {
        student: max(made, key=lambda attempt: _rank(quiz, attempt, results[attempt]))
        for student, made in rivals.items()
    }
    papers.deal_versions(
        record, {student: counted[student].version for student in rivals if len(rivals[student]) > 1}
    )
    standing = [results[attempt] for attempt in counted.values()]
    standing += read_marks(record, set(students) - counted.keys())
    for result in standing:
        if not result.absent:
            points, possible = round(result.score, 4), round(result.possible, 4)
            post_score(site, record.db, Score(quiz.id, result.student.id, points, possible, result.pending))


def _results(
    site: Site, record: Record, rivals: dict[str, list[Attempt]], regraded: bool
) -> dict[Attempt, Result]:
    """Each attempt's marks as they now stand. Where a student has several, each is dealt in turn."""
    results = {}
    for turn in range(max(map(len, rivals.values()), default=0)):
        taken = {student: made[turn] for student, made in rivals.items() if turn < len(made)}
        if dealt := {student: one.version for student, one in taken.items() if len(rivals[student]) > 1}:
            papers.deal_versions(record, dealt)
            if regraded:
                change = record.log("attempts", "Marked again after a regrade")
                judge_answers(record, change, list(dealt), None, Workers(1), site.settings.trust_code)
        for result in read_marks(record, taken):
            attempt = taken[result.student.id]
            results[attempt] = result
            if (packed := pack(result)) != attempt.result:
                change_attempt(record.db, attempt, result=packed)
    return results


def _rank(quiz: Activity, attempt: Attempt, result: Result) -> tuple[float, ...]:
    """An attempt that might yet be the best counts until it is reviewed, so no better mark goes unseen."""
    if quiz.rules.counts == "last":
        return (attempt.number,)
    most = result.score + fsum(one.possible for one in result.marks if one.pending)
    return round(most, 6), -result.pending, attempt.number
