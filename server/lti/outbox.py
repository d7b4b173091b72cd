"""The scores that are owed to a platform, and why each is not there yet.

A row is written in the transaction that changes the score, and stays due until the platform accepts it.
There is one row for each link and student, so an old score can never overtake a new one.
"""

import secrets
from typing import NamedTuple

import sqlalchemy as sql

from paribus.server.activities import Activity
from paribus.server.lti.tables import homes, links, members, outbox, platforms
from paribus.server.site import Score
from paribus.server.tables import seats, upsert

_AT_ONCE = {"due": 0, "tries": 0, "problem": ""}


class Delivery(NamedTuple):
    link: str
    student: str
    revision: str
    due: float | None
    tries: int
    problem: str
    name: str
    score: float
    possible: float
    pending: int
    activity: int
    lineitem: str
    platform: int
    sub: str | None


_SEAT = (seats.c.activity == links.c.activity) & (seats.c.student == outbox.c.student)
_MEMBER = sql.and_(
    members.c.activity == links.c.activity,
    members.c.issuer == platforms.c.issuer,
    members.c.student == outbox.c.student,
)
DELIVERIES = sql.select(
    outbox,
    *seats.c["name", "score", "possible", "pending"],
    *links.c["activity", "lineitem"],
    homes.c.platform,
    members.c.sub,
).select_from(
    outbox.join(links)
    .join(seats, _SEAT)
    .join(homes, homes.c.activity == links.c.activity)
    .join(platforms)
    .outerjoin(members, _MEMBER)
)
# Moodle erases the grade on hearing of any score that is not final, so such a one is never sent.
SENDABLE = sql.and_(
    seats.c.pending == 0, seats.c.possible > 0, links.c.lineitem != "", members.c.sub.is_not(None)
)
_LINKS = sql.select(links.c.id).where(links.c.activity == sql.bindparam("activity"))


def owe_score(db: sql.Connection, score: Score) -> None:
    """Listens to every change of a score on this server, so for an activity with no link it is quick."""
    for link in db.scalars(_LINKS, {"activity": score.activity}).all():
        _owe(db, link, score.student)


def owe_scores(db: sql.Connection, activity: int, *where: sql.ColumnElement[bool]) -> None:
    """Have the scores as they stand sent, whether or not they have been before."""
    query = sql.select(links.c.id, seats.c.student).join_from(
        links, seats, links.c.activity == seats.c.activity
    )
    for link, student in db.execute(
        query.where(links.c.activity == activity, seats.c.score.is_not(None), *where)
    ).all():
        _owe(db, link, student)


def _owe(db: sql.Connection, link: str, student: str) -> None:
    row = {"link": link, "student": student, "revision": secrets.token_hex(8), **_AT_ONCE}
    db.execute(upsert(db, outbox, "revision", *_AT_ONCE), row)


def hurry(db: sql.Connection, activity: int) -> None:
    """End the wait of the scores that have failed."""
    own = outbox.c.link.in_(sql.select(links.c.id).where(links.c.activity == activity))
    db.execute(outbox.update().where(own, outbox.c.due.is_not(None)), _AT_ONCE)


def standing(db: sql.Connection, activity: Activity, now: float) -> tuple[int, dict[str, list[Delivery]]]:
    """How many scores the platform has, and the others by the reason for which they wait."""
    query = DELIVERIES.where(links.c.activity == activity.id).order_by(seats.c.name, seats.c.student)
    rows, shown = [Delivery(*row) for row in db.execute(query)], activity.shows_score(db, now)
    graded = any(row.lineitem for row in rows)  # then a further link with no column is no fault
    waiting: dict[str, list[Delivery]] = {}
    for row in rows:
        if row.due is not None and (row.lineitem or not graded):
            waiting.setdefault(_reason(row, shown), []).append(row)
    return sum(row.due is None for row in rows), waiting


def _reason(row: Delivery, shown: bool) -> str:
    if not row.lineitem:
        return "The link has no column in the LMS's gradebook. Let it accept grades, then open it once."
    if row.sub is None:
        return "These seats are matched to nobody in the course. Match them below."
    if row.pending:
        return "Some answers await your review."
    if not row.possible:
        return "No points are to be had, and an LMS takes no score out of 0."
    if not shown:
        return "The rules hide totals for now, and the LMS would show them."
    return row.problem or "About to be sent."
