"""The version for each attempt. It is in the record before the student sees it."""

from functools import lru_cache

import sqlalchemy as sql

from paribus.course.record import papers, tables
from paribus.course.record.database import Record
from paribus.course.record.packing import pack_version
from paribus.server.activities import Activity, find_activity, lock_activity
from paribus.server.generating import make_version
from paribus.server.site import Site
from paribus.server.tables import activities, seats

_A_ROUND = 20  # versions that the chore makes before it looks again

_deals = tables.deals.c
_WITHOUT_VERSION = (
    sql.select(seats.c.activity, seats.c.student)
    .join_from(seats, activities)
    .where(activities.c.kind == "quiz")
    .where(~sql.exists().where(_deals.exam == activities.c.exam, _deals.student == seats.c.student))
    .order_by(sql.func.random())  # so that a version that can't be made does not hold up the rest
    .limit(_A_ROUND)
)


def dealt_version(record: Record, student: str) -> str | None:
    hand = papers.hands_of(record, [student])[student]
    return hand[0].version if hand else None


def version_for(site: Site, quiz: Activity, student: str, attempt: int) -> str:
    """The first attempt is on the version that was built for the student. Each later one is new."""
    with site.read() as db:
        if attempt == 1 and (dealt := dealt_version(quiz.record(db), student)):
            return dealt
    id = student if attempt == 1 else f"{student} (attempt {attempt})"
    packed = pack_version(site.maker.make(make_version, *_recipe(site, quiz), id))
    with site.write() as db:
        lock_activity(db, quiz)
        record = quiz.record(db)
        if db.scalar(record.select(tables.versions, "id").where(tables.versions.c.id == id)) is None:
            papers.store_versions(record, [packed])
        if not dealt_version(record, student):
            papers.deal_versions(record, {student: id})
    return id


def prepare_versions(site: Site) -> bool:
    """A chore. It makes first versions ahead of time, so that a whole class can start in the same second."""
    with site.read() as db:
        waiting = [(find_activity(db, quiz), student) for quiz, student in db.execute(_WITHOUT_VERSION).all()]
    for quiz, student in waiting:
        version_for(site, quiz, student, 1)
    return len(waiting) == _A_ROUND


@lru_cache(16)
def _recipe(site: Site, quiz: Activity) -> tuple[bytes, str]:
    """The packed bank and the seed."""
    with site.read() as db:
        return quiz.record(db).recipe()[:2]
