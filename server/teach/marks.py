"""The review queue, marks set by hand, and regrading."""

from starlette.responses import Response

from paribus.course.answers.intake import REVIEW, Answer, take_in
from paribus.course.marking.amendments import Amendments
from paribus.course.marking.marks import Mark, read_marks
from paribus.course.override import Decision, read_score, set_marks
from paribus.course.record.papers import part_kinds
from paribus.course.regrade import regrade_record
from paribus.course.results.shown import load_papers
from paribus.generator.workers import Workers
from paribus.grader.errors import in_natural_order
from paribus.server.access import Call, Instructor
from paribus.server.activities import list_seats, lock_activity
from paribus.server.quiz.standing import catch_up
from paribus.server.refusal import Refusal
from paribus.server.routing import router_at
from paribus.server.teach.files import scratch, uploaded

_A_PAGE = 20  # answers of the queue

router = router_at("/teach/{activity:serial}")


@router.get("/review")
def review_queue(call: Instructor) -> Response:
    """Part by part, since marking one question for the whole class is quicker and fairer."""
    with call.site.snapshot() as db:
        quiz = call.activity(db)
        record = quiz.record(db)
        results = read_marks(record, [seat.student for seat in list_seats(db, quiz) if seat.pending])
        waiting = [(mark, result) for result in results for mark in result.marks if mark.pending]
        waiting.sort(key=lambda entry: in_natural_order(entry[0].part))
        shown = [
            (result.student, variant, mark, part)
            for mark, result in waiting[:_A_PAGE]
            for variant, parts in next(load_papers(record, [result])).questions()
            for same, part in parts
            if same == mark
        ]
    return call.page("teach/review.html", activity=quiz, shown=shown, waiting=len(waiting))


@router.post("/review")
def review(call: Instructor) -> Response:
    mark = _decide(call, review=True)
    if call.wants_fragment:  # the rest of the page stays, with whatever is typed there
        return call.page("teach/reviewed.html", mark=mark)
    return call.redirect(call.path)


@router.post("/override")
def override(call: Instructor) -> Response:
    _decide(call, review=False)
    return call.redirect(
        f"/teach/{call.request.path_params['activity']}/student", student=call.field("student"), saved="1"
    )


def _decide(call: Call, *, review: bool) -> Mark:
    """Returns the mark as it then stands."""
    student, points, read_as = call.field("student"), call.field("points"), call.field("read_as")
    with call.site.write() as db:
        quiz = call.activity(db)
        lock_activity(db, quiz)
        record = quiz.record(db)
        marks = (mark for result in read_marks(record, [student]) for mark in result.marks)
        meant = (call.field("part"), call.field("response"))
        mark = next((mark for mark in marks if (mark.part, str(mark.response)) == meant), None)
        if mark is None:
            raise Refusal(409, "That answer is no longer the one that counts. Load the page again.")
        if points or not review:  # an override with no points withdraws the last
            score = read_score(points, mark.possible, mark.part) if points else None
            set_marks(
                record,
                [Decision(student, mark.part, score, call.field("comment") or "Marked by hand.")],
                review=review,
            )
        elif read_as and mark.kind != "code":
            take_in(
                record,
                [Answer(student, mark.part, read_as, REVIEW, mark.as_choice)],
                Workers(1),
                note="online review",
            )
        else:
            raise Refusal(400, "Give the points, or say how the answer should be read.")
        (result,) = read_marks(record, [student])
        (after,) = (one for one in result.marks if one.part == mark.part)
        if review and after.pending:
            raise Refusal(400, f"That can't be marked either. {after.verdict.message}")
        catch_up(call.site, db, quiz)
    return after


@router.get("/regrade")
def regrade_page(call: Instructor) -> Response:
    with call.site.read() as db:
        quiz = call.activity(db)
        parts = sorted(part_kinds(quiz.record(db)), key=in_natural_order)
    return call.page("teach/regrade.html", activity=quiz, parts=parts)


@router.post("/regrade")
def regrade(call: Instructor) -> Response:
    ruling, part, value = map(call.field, ("ruling", "part", "value"))
    applied = call.field("do") == "apply"

    def on_part(kind: str) -> list[str]:
        return [part] if ruling == kind else []

    with scratch() as folder, call.site.write() as db:
        quiz = call.activity(db)
        lock_activity(db, quiz)
        keys = uploaded(call, folder) if ruling == "keys" else None
        if ruling == "keys" and keys is None:
            raise Refusal(400, "Choose the corrected keys.csv.")
        amendments = Amendments(
            keys=keys,
            accept=dict.fromkeys(on_part("accept"), value),
            tolerance=dict.fromkeys(on_part("tolerance"), value),
            drop=on_part("drop"),
            full_marks=on_part("full-marks"),
            restore=on_part("restore"),
            reason=call.field("reason"),
        )
        changes, _ = regrade_record(quiz.record(db), amendments, Workers(1), call.site.settings.trust_code)
        if applied:
            catch_up(call.site, db, quiz)
        else:
            db.rollback()
    return call.page("teach/regraded.html", changes=changes, applied=applied)
