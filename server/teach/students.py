"""The class: who is in it, their links and extra time, and each one's work."""

from typing import Any
from urllib.parse import urlsplit

import sqlalchemy as sql
from starlette.responses import Response

from paribus.course.marking.marks import read_marks
from paribus.course.results.shown import load_papers
from paribus.course.roster import check_id, read_roster
from paribus.course.student import Student
from paribus.server.access import Call, Instructor
from paribus.server.activities import Activity, Seat, admit, change_seat, find_seat, list_seats, new_link
from paribus.server.drill.mastery import LEVELS, mastery_of
from paribus.server.drill.practice import Practice
from paribus.server.quiz.attempts import attempts_of, find_attempt
from paribus.server.refusal import Refusal
from paribus.server.routing import router_at
from paribus.server.settings import LOOPBACK
from paribus.server.teach.files import scratch, uploaded
from paribus.server.teach.setup import MOST_ATTEMPTS, MOST_MINUTES

router = router_at("/teach/{activity:serial}")


@router.get("/students")
def students_page(call: Instructor) -> Response:
    with call.site.read() as db:
        activity = call.activity(db)
        seats = list_seats(db, activity)
    local = urlsplit(call.address).hostname in LOOPBACK
    return call.page("teach/students.html", activity=activity, seats=seats, address=call.address, local=local)


@router.post("/students")
def add_students(call: Instructor) -> Response:
    with scratch() as folder:
        roster = uploaded(call, folder)
        students = read_roster(roster) if roster else [_typed_student(call)]
    with call.site.write() as db:
        admit(db, call.activity(db), students)
    return call.redirect(call.path)


@router.get("/student")
def student_page(call: Instructor) -> Response:
    with call.site.snapshot() as db:
        activity, seat = _named(call, db)
        work = _at_quiz(call, db, activity, seat) if activity.kind == "quiz" else {}
    if activity.kind == "drill":
        work = {"mastery": mastery_of(Practice.load(call.site, activity.id, seat.student)), "levels": LEVELS}
    return call.page(
        "teach/student.html",
        activity=activity,
        seat=seat,
        address=call.address,
        saved=call.field("saved"),
        **work,
    )


@router.post("/student")
def change_student(call: Instructor) -> Response:
    with call.site.write() as db:
        activity, seat = _named(call, db)
        if call.field("change") == "link":
            change_seat(db, activity.id, seat.student, link=new_link())
        else:
            extra = call.number("extra_minutes", "Extra time", 0, MOST_MINUTES)
            more = call.number("extra_attempts", "Extra attempts", 0, MOST_ATTEMPTS)
            change_seat(db, activity.id, seat.student, extra_minutes=extra, extra_attempts=more)
    return call.redirect(call.path, student=seat.student, saved="1")


def _typed_student(call: Call) -> Student:
    if not call.field("student"):
        raise Refusal(400, "Choose a roster, or type a student's id.")
    check_id(call.field("student"), "Add a student")
    return Student(call.field("student"), " ".join(call.field("name").split())[:200])


def _named(call: Call, db: sql.Connection) -> tuple[Activity, Seat]:
    return find_seat(db, call.request.path_params["activity"], call.field("student"))


def _at_quiz(call: Call, db: sql.Connection, quiz: Activity, seat: Seat) -> dict[str, Any]:
    """The marks that count, or those of the attempt that the address names."""
    record = quiz.record(db)
    (counted,) = read_marks(record, [seat.student])
    shown = counted
    if call.field("attempt"):
        shown = find_attempt(db, quiz, seat.student, call.number("attempt", "The attempt")).marks or counted
    version = counted.marks[0].version if counted.marks else None
    return {
        "attempts": attempts_of(db, quiz, seat.student),
        "counted": version,
        "paper": None if shown.absent else next(load_papers(record, [shown])),
    }
