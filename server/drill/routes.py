"""A drill's pages."""

from starlette.responses import Response

from paribus.server.access import Call, Seated
from paribus.server.boxes import read_back
from paribus.server.drill.mastery import LEVELS, mastery_of
from paribus.server.drill.practice import Practice
from paribus.server.refusal import Refusal
from paribus.server.routing import router_at

router = router_at("/drill/{activity:serial}")


@router.get("")
def topics(call: Seated) -> Response:
    return _overview(call, "drill/topics.html")


@router.get("/map")
def mastery_map(call: Seated) -> Response:
    return _overview(call, "drill/map.html")


@router.post("/next")
def next_question(call: Seated) -> Response:
    practice = _practice(call)
    task = practice.task
    if task is None or task.number == call.number("after", "The last question"):  # or else sent twice
        call.limits.questions.spend((practice.drill.id, practice.student))
        task = practice.move_on(call.field("focus"), same=bool(call.field("same")))
    path = f"{practice.drill.home()}/{task.number}"
    if not call.wants_fragment:
        return call.redirect(path)
    response = _show(call, "drill/question.html", practice)
    if call.visitor and not call.visitor.frame:
        response.headers["hx-push-url"] = path
    return response


@router.get("/{number:serial}")
def question(call: Seated) -> Response:
    return _show(call, "drill/question.html", _practice(call))


@router.post("/{number:serial}")
def move(call: Seated) -> Response:
    practice = _practice(call)
    if call.number("step", "The step") == practice.in_hand.step and not practice.in_hand.finished:
        _make_move(call, practice)
    if not call.wants_fragment:
        return call.redirect(call.path)
    task = practice.in_hand
    start = min(call.number("place", "The part"), task.place, len(task.work) - 1)
    return _show(call, "drill/move.html", practice, start)


@router.post("/{number:serial}/reading")
def reading(call: Seated) -> Response:
    task = _practice(call).in_hand
    return call.page(
        "reading.html", reading=None if task.finished else read_back(task.part, call.fields("answer"))
    )


def _make_move(call: Call, practice: Practice) -> None:
    move, task = call.field("move"), practice.in_hand
    if task.current.comparing:  # the model answer is on the page, so nothing else can be tried
        if move in ("agree", "disagree"):
            practice.keep(task.compared(move == "agree"))
    elif move in ("hint", "solution"):
        practice.keep(task.hinted() if move == "hint" else task.given_up())
    elif task.part.kind == "code":
        call.limits.scripts.spend((practice.drill.id, practice.student))
        with call.limits.running_scripts.entered() as room:
            if not room:
                raise Refusal(503, "Many scripts are running just now. Check yours again in a few seconds.")
            practice.answer(call.fields("answer"))
    else:
        practice.answer(call.fields("answer"))


def _practice(call: Call) -> Practice:
    """With the question that the address names, or else the latest."""
    assert call.visitor
    number = call.request.path_params.get("number")
    practice = Practice.load(call.site, call.visitor.activity, call.visitor.student, number)
    call.check_seat(practice.drill, practice.link)
    return practice


def _show(call: Call, template: str, practice: Practice, start: int = 0) -> Response:
    move, typed = call.field("move"), call.fields("answer")
    return call.page(
        template, activity=practice.drill, task=practice.in_hand, start=start, move=move, typed=typed
    )


def _overview(call: Call, template: str) -> Response:
    practice = _practice(call)
    return call.page(
        template, activity=practice.drill, mastery=mastery_of(practice), last=practice.task, levels=LEVELS
    )
