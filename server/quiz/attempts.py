"""Starting an attempt, saving its answers, and handing it in, all by the server's clock."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sql

from paribus.course.marking.marks import Result
from paribus.course.record.packing import unpack
from paribus.server.activities import Activity, Seat
from paribus.server.quiz.versions import version_for
from paribus.server.refusal import Refusal
from paribus.server.rules import GRACE
from paribus.server.site import Site
from paribus.server.tables import attempts, drafts, owned, upsert, whose


class Attempt(NamedTuple):
    activity: int
    student: str
    number: int
    version: str
    started: float
    handed_in: float | None
    result: bytes | None

    @property
    def marks(self) -> Result | None:
        return None if self.result is None else unpack(self.result, Result)

    def deadline(self, quiz: Activity, seat: Seat) -> float | None:
        """Worked out each time, so that more time can be given while the student is at work."""
        return quiz.rules.deadline(self.started, seat.extra_minutes)

    def is_open(self, quiz: Activity, seat: Seat, now: float) -> bool:
        deadline = self.deadline(quiz, seat)
        return self.handed_in is None and (deadline is None or now <= deadline + GRACE)


class Draft(NamedTuple):
    part: str  # `slot.part`
    boxes: Sequence[str]
    edited: float


_OWN = sql.select(attempts).where(owned(attempts)).order_by(attempts.c.number)
_NUMBERED = sql.select(attempts).where(owned(attempts, "number"))
_LOCKED = _NUMBERED.with_for_update()
_CHANGE = attempts.update().where(owned(attempts, "number"))
_DRAFTS = sql.select(drafts.c.part, drafts.c.boxes).where(owned(drafts, "attempt"))


def attempts_of(db: sql.Connection, quiz: Activity, student: str) -> list[Attempt]:
    return [Attempt(*row) for row in db.execute(_OWN, whose(quiz.id, student))]


def class_attempts(
    db: sql.Connection, quiz: Activity, students: Sequence[str] | None = None
) -> dict[str, list[Attempt]]:
    query = sql.select(attempts).where(attempts.c.activity == quiz.id).order_by(attempts.c.number)
    found: dict[str, list[Attempt]] = {}
    for row in db.execute(query if students is None else query.where(attempts.c.student.in_(students))):
        found.setdefault(row.student, []).append(Attempt(*row))
    return found


def find_attempt(
    db: sql.Connection, quiz: Activity, student: str, number: int, *, lock: bool = False
) -> Attempt:
    if row := db.execute(_LOCKED if lock else _NUMBERED, whose(quiz.id, student, number=number)).first():
        return Attempt(*row)
    raise Refusal(404, "There is no such attempt.")


def change_attempt(db: sql.Connection, attempt: Attempt, **columns: object) -> None:
    db.execute(_CHANGE, whose(attempt.activity, attempt.student, number=attempt.number) | columns)


def obstacle(quiz: Activity, seat: Seat, earlier: Sequence[Attempt], now: float) -> str:
    """Why no attempt can be started now, if none can."""
    rules, closing = quiz.rules, quiz.rules.closing(seat.extra_minutes)
    if earlier and earlier[-1].handed_in is None:
        return "Your last attempt is still being handed in."
    if len(earlier) >= rules.attempts + seat.extra_attempts:
        return "You have no attempts left."
    if rules.opens is not None and now < rules.opens:
        return "This quiz is not open yet."
    return "This quiz is closed." if closing is not None and now >= closing else ""


def start(site: Site, quiz: Activity, seat: Seat, number: int) -> None:
    """Begin the attempt of this number. To ask twice begins it once."""
    with site.read() as db:
        earlier = attempts_of(db, quiz, seat.student)
    if number != len(earlier) + 1:
        return
    if reason := obstacle(quiz, seat, earlier, site.now()):
        raise Refusal(409, reason)
    version = version_for(site, quiz, seat.student, number)  # before the clock starts
    with site.write() as db:
        db.execute(
            upsert(db, attempts),
            Attempt(quiz.id, seat.student, number, version, site.now(), None, None)._asdict(),
        )


def save(site: Site, quiz: Activity, seat: Seat, number: int, given: Sequence[Draft]) -> bool:
    """Store these answers. False if some part already has a later one: requests may overtake each other."""
    arrived = site.now()
    with site.write() as db:
        if not find_attempt(db, quiz, seat.student, number, lock=True).is_open(quiz, seat, arrived):
            raise Refusal(409, "This attempt is over, so that change was not saved.")
        statement = upsert(db, drafts, "boxes", "edited", latest="edited")
        where = {"activity": quiz.id, "student": seat.student, "attempt": number}
        stored = [db.execute(statement, where | draft._asdict()).rowcount for draft in given]
    return all(stored)


def drafts_of(db: sql.Connection, attempt: Attempt) -> dict[str, list[str]]:
    rows = db.execute(_DRAFTS, whose(attempt.activity, attempt.student, attempt=attempt.number))
    return dict(rows.all())


def hand_in(db: sql.Connection, quiz: Activity, seat: Seat, number: int, now: float) -> None:
    """From here on its answers can't change. A chore marks it."""
    attempt = find_attempt(db, quiz, seat.student, number, lock=True)
    if attempt.handed_in is None:
        change_attempt(db, attempt, handed_in=min(now, attempt.deadline(quiz, seat) or now))
