"""Quizzes and drills, and each student's seat in one."""

import secrets
from collections.abc import Sequence
from typing import Any, Literal

import sqlalchemy as sql
from msgspec import Struct, msgpack

from paribus.course.record import papers
from paribus.course.record.database import Record
from paribus.course.record.packing import unpack
from paribus.course.record.tables import exams
from paribus.course.student import Student
from paribus.generator.variant import Exam
from paribus.server.refusal import Refusal
from paribus.server.rules import GRACE, Rules
from paribus.server.site import Score, Site
from paribus.server.tables import activities, owned, seats, upsert, whose

PRACTICE = "practice:"  # begins the code of a front page's drill, which belongs to no class


class Activity(Struct, frozen=True):
    id: int
    code: str
    kind: Literal["quiz", "drill"]
    title: str
    points: float  # of a drill, how many questions are to be solved
    exam: int | None
    bank: str | None
    rules: Rules

    def home(self, role: str = "student") -> str:
        return f"/{self.kind if role == 'student' else 'teach'}/{self.id}"

    def record(self, db: sql.Connection) -> Record:
        if self.exam is None:
            raise Refusal(404, "This page is for a quiz, not a drill.")
        packed = db.execute(_EXAM, {"id": self.exam}).scalar_one()
        return Record(db, self.exam, unpack(packed, Exam))

    def shows_solutions(self, db: sql.Connection, now: float) -> bool:
        """Whether a student who has handed in may see the keys. Closing means for the last of the class."""
        if self.rules.solutions != "closing":
            return self.rules.solutions == "hand-in"
        longest = sql.select(sql.func.max(seats.c.extra_minutes)).where(seats.c.activity == self.id)
        end = self.rules.closing(db.scalar(longest) or 0)
        return end is not None and now > end + GRACE

    def shows_score(self, db: sql.Connection, now: float) -> bool:
        return self.rules.early_score or self.shows_solutions(db, now)


class Seat(Struct, frozen=True):
    student: str
    name: str
    link: str  # the secret in the personal link
    extra_minutes: int
    extra_attempts: int
    score: float | None  # None until something is marked
    possible: float | None
    pending: int


ACTIVITY = [activities.c[name] for name in Activity.__struct_fields__]
_SEAT = [seats.c[name] for name in Seat.__struct_fields__]
_SEATED = sql.select(*_SEAT, *ACTIVITY).join_from(seats, activities)
_OWN_SEAT = _SEATED.where(owned(seats))
_EXAM = sql.select(exams.c.exam).where(exams.c.id == sql.bindparam("id"))
_OPENED = (
    sql.select(*ACTIVITY).where(~activities.c.code.startswith(PRACTICE)).order_by(activities.c.id.desc())
)
_BY_ID = sql.select(*ACTIVITY).where(activities.c.id == sql.bindparam("id"))
_SET_SEAT = seats.update().where(owned(seats))
_NEW_SCORE = {
    name: sql.bindparam(f"new_{name}", type_=seats.c[name].type) for name in ("score", "possible", "pending")
}
_SET_NEW_SCORE = _SET_SEAT.values(_NEW_SCORE).where(
    sql.or_(*(seats.c[name].is_distinct_from(new) for name, new in _NEW_SCORE.items()))
)


def list_activities(db: sql.Connection) -> list[Activity]:
    """Those that an instructor has opened, the newest first."""
    return [activity_in(row) for row in db.execute(_OPENED)]


def find_activity(db: sql.Connection, id: int) -> Activity:
    if row := db.execute(_BY_ID, {"id": id}).first():
        return activity_in(row)
    raise Refusal(404, "There is no such quiz or drill.")


def ensure_activity(db: sql.Connection, code: str, **columns: object) -> Activity:
    """The activity of this code, made from `columns` if there is none."""
    query = sql.select(*ACTIVITY).where(activities.c.code == code)
    if db.execute(query).first() is None:
        row = {"code": code, "rules": msgpack.encode(Rules()), **columns}
        db.execute(upsert(db, activities), row)
    return activity_in(db.execute(query).one())


def change_activity(db: sql.Connection, activity: Activity) -> None:
    changes = {"title": activity.title, "points": activity.points, "rules": msgpack.encode(activity.rules)}
    db.execute(activities.update().where(activities.c.id == activity.id), changes)


def lock_activity(db: sql.Connection, activity: Activity) -> None:
    """Make other changes to this class and its marks wait. Students' answers do not."""
    db.execute(
        sql.select(activities.c.id).where(activities.c.id == activity.id).with_for_update(key_share=True)
    )


def admit(db: sql.Connection, activity: Activity, students: Sequence[Student]) -> None:
    """Give a seat and a link to each student who has none."""
    if activity.kind == "quiz":
        lock_activity(db, activity)
        papers.enrol(activity.record(db), students)
    rows = [
        {"activity": activity.id, "student": one.id, "name": one.name, "link": new_link()} for one in students
    ]
    if rows:
        db.execute(upsert(db, seats), rows)


def new_link() -> str:
    return secrets.token_hex(16)


def list_seats(db: sql.Connection, activity: Activity) -> list[Seat]:
    query = sql.select(*_SEAT).where(seats.c.activity == activity.id)
    return [Seat(*row) for row in db.execute(query.order_by(seats.c.name, seats.c.student))]


def find_seat(db: sql.Connection, activity: int, student: str) -> tuple[Activity, Seat]:
    return _seated(db.execute(_OWN_SEAT, whose(activity, student)).first(), "There is no such student here.")


def find_link(db: sql.Connection, link: str) -> tuple[Activity, Seat]:
    row = db.execute(_SEATED.where(seats.c.link == link)).first()
    return _seated(row, "This link does not work. Check that you have all of it, or ask for a new one.")


def change_seat(db: sql.Connection, activity: int, student: str, **columns: object) -> None:
    db.execute(_SET_SEAT, whose(activity, student) | columns)


def post_score(site: Site, db: sql.Connection, score: Score) -> None:
    """The one place where a score changes. Listeners hear of it inside the same transaction."""
    new = {"new_score": score.points, "new_possible": score.possible, "new_pending": score.pending}
    if db.execute(_SET_NEW_SCORE, whose(score.activity, score.student) | new).rowcount:
        for listener in site.score_listeners:
            listener(db, score)


def activity_in(row: Sequence[Any]) -> Activity:
    id, code, kind, title, points, exam, bank, rules = row
    return Activity(id, code, kind, title, points, exam, bank, msgpack.decode(rules, type=Rules))


def _seated(row: Sequence[Any] | None, complaint: str) -> tuple[Activity, Seat]:
    if row is None:
        raise Refusal(404, complaint)
    return activity_in(row[len(_SEAT) :]), Seat(*row[: len(_SEAT)])
