"""The list of quizzes and drills, opening a new one, and the progress of a class."""

from statistics import fmean
from typing import NamedTuple

import sqlalchemy as sql
from starlette.responses import Response

from paribus.server.access import Call, Instructor, Owner
from paribus.server.activities import Activity, Seat, list_activities, list_seats
from paribus.server.opening import offered_banks, open_drill, open_quiz
from paribus.server.refusal import Refusal
from paribus.server.routing import router_at
from paribus.server.tables import attempts, drafts, seats, tasks

router = router_at("/teach")


class Row(NamedTuple):
    seat: Seat
    state: str
    sittings: int  # attempts at a quiz, or questions of a drill
    answered: int = 0  # parts of the open attempt


@router.get("")
def lobby(call: Owner) -> Response:
    totals = sql.select(seats.c.activity, sql.func.count(), sql.func.sum(seats.c.pending)).group_by(
        seats.c.activity
    )
    with call.site.read() as db:
        listed, sizes = list_activities(db), {id: rest for id, *rest in db.execute(totals)}
    return call.page("teach/lobby.html", activities=listed, sizes=sizes, banks=offered_banks(call.site))


@router.post("")
def open_activity(call: Owner) -> Response:
    return call.redirect(f"{open_chosen(call).home('instructor')}/rules")


def open_chosen(call: Call) -> Activity:
    """A new quiz or drill, as a form's `bank`, `kind` and `title` describe it."""
    source = offered_banks(call.site).get(call.field("bank"))
    if source is None:
        raise Refusal(400, "Pick one of the banks in the list.")
    opener = open_drill if call.field("kind") == "drill" else open_quiz
    return opener(call.site, source, " ".join(call.field("title").split())[:200])


@router.get("/{activity:serial}")
def progress(call: Instructor) -> Response:
    with call.site.read() as db:
        activity = call.activity(db)
        rows = (_at_quiz if activity.kind == "quiz" else _at_drill)(db, activity)
    scores = [row.seat.score for row in rows if row.seat.score is not None]
    return call.page(
        "teach/progress.html", activity=activity, rows=rows, mean=fmean(scores) if scores else None
    )


def _at_quiz(db: sql.Connection, quiz: Activity) -> list[Row]:
    query = sql.select(attempts.c.student, attempts.c.number, attempts.c.handed_in).where(
        attempts.c.activity == quiz.id
    )
    last = {student: rest for student, *rest in db.execute(query.order_by(attempts.c.number))}
    saved = sql.select(drafts.c.student, drafts.c.attempt, sql.func.count()).where(
        drafts.c.activity == quiz.id
    )
    counts = {
        (student, n): parts
        for student, n, parts in db.execute(saved.group_by(drafts.c.student, drafts.c.attempt))
    }
    rows = []
    for seat in list_seats(db, quiz):
        number, handed_in = last.get(seat.student, (0, None))
        if number and handed_in is None:
            state = "Working"
        else:
            state = "Done" if number or seat.score is not None else "Not started"
        rows.append(Row(seat, state, number, counts.get((seat.student, number), 0)))
    return rows


def _at_drill(db: sql.Connection, drill: Activity) -> list[Row]:
    query = sql.select(tasks.c.student, sql.func.count()).where(tasks.c.activity == drill.id)
    met, rows = dict(db.execute(query.group_by(tasks.c.student)).all()), []
    for seat in list_seats(db, drill):
        if seat.score and seat.score >= drill.points:
            state = "Done"
        else:
            state = "Working" if seat.student in met else "Not started"
        rows.append(Row(seat, state, met.get(seat.student, 0)))
    return rows
