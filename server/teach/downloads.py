"""Links, grades, keys and the record, as files. A form asks for each, which works in a frame too."""

import shutil

from starlette.responses import Response

from paribus.course.folder import instructor_folder, record_path
from paribus.course.lms.gradebook import fill_gradebook, open_gradebook
from paribus.course.progress import figure
from paribus.course.record import database
from paribus.course.record.papers import list_students
from paribus.course.record.transfer import copy_exam
from paribus.course.results.keys import write_keys
from paribus.generator.spreadsheet import write_table
from paribus.server.access import Instructor
from paribus.server.activities import list_seats
from paribus.server.refusal import Refusal
from paribus.server.routing import router_at
from paribus.server.teach.files import download, scratch, uploaded

router = router_at("/teach/{activity:serial}")


@router.get("/gradebook")
def gradebook_page(call: Instructor) -> Response:
    with call.site.snapshot() as db:
        activity = call.activity(db)
        held = [seat for seat in list_seats(db, activity) if seat.pending]
    return call.page("teach/gradebook.html", activity=activity, held=held)


@router.post("/links.csv")
def links(call: Instructor) -> Response:
    with scratch() as folder, call.site.snapshot() as db:
        activity = call.activity(db)
        roster = list_students(activity.record(db)) if activity.kind == "quiz" else []
        emails = {one.id: next((text for text in one.details.values() if "@" in text), "") for one in roster}
        rows = [
            (seat.student, seat.name, emails.get(seat.student, ""), f"{call.address}/join/{seat.link}")
            for seat in list_seats(db, activity)
        ]
        write_table(path := folder / "links.csv", ("student", "name", "email", "link"), rows, bom=True)
        return download(path, activity.title)


@router.post("/grades.csv")
def grades(call: Instructor) -> Response:
    """As `paribus grade` writes it, with names: the marks so far, and how many parts await review."""
    with scratch() as folder, call.site.snapshot() as db:
        activity = call.activity(db)
        rows = [
            (
                seat.student,
                seat.name,
                figure(seat.score or 0),
                figure(activity.points if seat.possible is None else seat.possible),
                seat.pending,
            )
            for seat in list_seats(db, activity)
        ]
        write_table(
            path := folder / "grades.csv", ("student", "name", "score", "possible", "pending"), rows, bom=True
        )
        return download(path, activity.title)


@router.post("/gradebook")
def gradebook(call: Instructor) -> Response:
    """An LMS's gradebook filled in for upload, or first what that would hold and leave out."""
    with scratch() as folder, call.site.snapshot() as db:
        quiz, given = call.activity(db), uploaded(call, folder)
        if given is None:
            raise Refusal(400, "Choose the gradebook that you downloaded from your LMS.")
        out_of = call.number("out_of", "The column's points", 1, 100_000) if call.field("out_of") else None
        book = open_gradebook(given, quiz.title, call.field("column") or None, out_of)
        notes = fill_gradebook(quiz.record(db), folder, book)
        (path,) = instructor_folder(folder).iterdir()
        if call.wants_fragment:
            return call.page(
                "teach/notes.html", notes=[note.replace(str(path), "The file") for note in notes]
            )
        return download(path, quiz.title)


@router.post("/keys.csv")
def keys(call: Instructor) -> Response:
    with scratch() as folder, call.site.snapshot() as db:
        quiz = call.activity(db)
        write_keys(quiz.record(db), folder)
        return download(instructor_folder(folder) / "keys.csv", quiz.title)


@router.post("/record.zip")
def record(call: Instructor) -> Response:
    """An exam's folder, on which every command works."""
    with scratch() as folder, scratch() as exam, call.site.snapshot() as db:
        quiz, engine = call.activity(db), database.connect(record_path(exam))
        try:
            with database.begin(engine) as copy:
                copy_exam(quiz.record(db), copy)
        finally:
            engine.dispose()
        shutil.make_archive(str(folder / "record"), "zip", exam)
        return download(folder / "record.zip", quiz.title)
