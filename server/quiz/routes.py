"""A quiz's pages. While an attempt is open its template gets a `Paper`, which holds no key."""

from contextlib import nullcontext

import sqlalchemy as sql
from starlette.responses import Response

from paribus.course.record import papers
from paribus.course.record.packing import unpack
from paribus.course.record.tables import variants
from paribus.course.results.shown import load_papers
from paribus.generator.variant import Part, Variant, Version
from paribus.publisher.paper import paper_of
from paribus.server.access import Call, Seated
from paribus.server.activities import Activity, Seat
from paribus.server.boxes import answer_in, read_back
from paribus.server.quiz import attempts
from paribus.server.quiz.attempts import Attempt, Draft
from paribus.server.quiz.versions import dealt_version
from paribus.server.refusal import Refusal
from paribus.server.routing import router_at

router = router_at("/quiz/{activity:serial}")

_BODY = sql.select(variants.c.body).where(
    *(variants.c[name] == sql.bindparam(name) for name in ("exam", "version", "slot"))
)


@router.post("/{number:serial}/save")
def autosave(call: Seated) -> Response:
    with call.site.read() as db:
        quiz, seat, attempt = _attempt(call, db)
        id = call.field("part")
        slot, _, name = id.rpartition(".")
        body = db.scalar(_BODY, {"exam": quiz.exam, "version": attempt.version, "slot": slot})
    part = next((part for part in unpack(body, Variant).parts if part.id == name), None) if body else None
    if part is None:
        raise Refusal(404, "This attempt has no such part.")
    draft = _draft(call, id, part)
    stored = attempts.save(call.site, quiz, seat, attempt.number, [draft])
    return call.page("quiz/saved.html", stored=stored, reading=read_back(part, draft.boxes))


@router.get("")
def front(call: Seated) -> Response:
    now = call.site.now()
    with call.site.read() as db:
        quiz, seat = call.seat(db)
        made = attempts.attempts_of(db, quiz, seat.student)
        shown = {"solutions": quiz.shows_solutions(db, now), "scores": quiz.shows_score(db, now)}
        exam = quiz.record(db).exam
    running = made[-1] if made and made[-1].is_open(quiz, seat, now) else None
    return call.page(
        "quiz/front.html",
        activity=quiz,
        seat=seat,
        exam=exam,
        over=made[:-1] if running else made,
        running=running,
        obstacle=attempts.obstacle(quiz, seat, made, now),
        **shown,
    )


@router.post("/{number:serial}/start")
def start(call: Seated) -> Response:
    """When a class arrives before its versions are made, most are asked to wait, with no clock running."""
    number = call.request.path_params["number"]
    with call.site.read() as db:
        quiz, seat = call.seat(db)
        ready = number == 1 and dealt_version(quiz.record(db), seat.student)
    with nullcontext(True) if ready else call.limits.awaiting_versions.entered() as room:
        if not room:
            response = call.page("quiz/waiting.html", activity=quiz, number=number)
            response.headers["hx-push-url"] = "false"
            return response
        attempts.start(call.site, quiz, seat, number)
    return call.redirect(f"{quiz.home()}/{number}")


@router.get("/{number:serial}")
def questions(call: Seated) -> Response:
    return _open_attempt(call, "quiz/attempt.html")


@router.post("/{number:serial}")
def save_all(call: Seated) -> Response:
    """Whatever autosave has not sent yet, which without JavaScript is everything."""
    with call.site.read() as db:
        quiz, seat, attempt = _attempt(call, db)
        parts = _parts(papers.load_version(quiz.record(db), attempt.version))
    if attempt.is_open(quiz, seat, call.site.now()):
        # A part that was not touched on this page is left alone: another window may have answered it.
        touched = [id for id in parts if call.fields(f"{id}:edited") not in ([], ["0"])]
        attempts.save(call.site, quiz, seat, attempt.number, [_draft(call, id, parts[id]) for id in touched])
    return call.redirect(f"{quiz.home()}/{attempt.number}/check")


@router.get("/{number:serial}/check")
def check(call: Seated) -> Response:
    return _open_attempt(call, "quiz/check.html")


@router.get("/{number:serial}/clock")
def clock(call: Seated) -> Response:
    """The page asks now and then, since the instructor may give more time. When it is over, the page goes."""
    now = call.site.now()
    with call.site.read() as db:
        quiz, seat, attempt = _attempt(call, db)
    if attempt.is_open(quiz, seat, now):
        return call.page(
            "quiz/clock.html", activity=quiz, attempt=attempt, deadline=attempt.deadline(quiz, seat), now=now
        )
    response = front(call)
    response.headers.update({"hx-retarget": "body", "hx-reswap": "innerHTML show:window:top"})
    return response


@router.post("/{number:serial}/hand-in")
def hand_in(call: Seated) -> Response:
    with call.site.write() as db:
        quiz, seat, attempt = _attempt(call, db)
        attempts.hand_in(db, quiz, seat, attempt.number, call.site.now())
    return call.redirect(quiz.home())


@router.get("/{number:serial}/solutions")
def solutions(call: Seated) -> Response:
    with call.site.read() as db:
        quiz, _, attempt = _attempt(call, db)
        if attempt.marks is None or not quiz.shows_solutions(db, call.site.now()):
            raise Refusal(403, "The solutions are not out yet.")
        (paper,) = load_papers(quiz.record(db), [attempt.marks])
    return call.page("quiz/solutions.html", activity=quiz, attempt=attempt, paper=paper)


def _attempt(call: Call, db: sql.Connection) -> tuple[Activity, Seat, Attempt]:
    quiz, seat = call.seat(db)
    return quiz, seat, attempts.find_attempt(db, quiz, seat.student, call.request.path_params["number"])


def _parts(version: Version) -> dict[str, Part]:
    return {
        f"{question.slot}.{part.id}": part
        for question in version.questions
        for part in question.variant.parts
    }


def _draft(call: Call, id: str, part: Part) -> Draft:
    """The page says when the part was edited, by our clock, so that an overtaken save can't win."""
    boxes, now = call.fields(id), call.site.now()
    answer_in(part.form, boxes)  # refuses one that is too long
    edited = call.field(f"{id}:edited")
    return Draft(id, boxes, min(now, int(edited) / 1000) if edited.isdecimal() and len(edited) < 16 else now)


def _open_attempt(call: Call, template: str) -> Response:
    now = call.site.now()
    with call.site.read() as db:
        quiz, seat, attempt = _attempt(call, db)
        if not attempt.is_open(quiz, seat, now):
            return call.redirect(quiz.home())
        version = papers.load_version(quiz.record(db), attempt.version)
        saved = attempts.drafts_of(db, attempt)
    answers = {id: answer_in(part.form, saved.get(id, ())) for id, part in _parts(version).items()}
    readings = {id: read_back(part, saved.get(id, ())) for id, part in _parts(version).items()}
    return call.page(
        template,
        activity=quiz,
        attempt=attempt,
        paper=paper_of(version, solutions=False),
        saved=saved,
        answers=answers,
        readings=readings,
        deadline=attempt.deadline(quiz, seat),
        now=now,
    )
