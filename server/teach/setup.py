"""The page on which an instructor sets the rules."""

from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from msgspec.structs import replace
from starlette.responses import Response

from paribus.grader.errors import suggest
from paribus.server.access import Call, Instructor
from paribus.server.activities import Activity, change_activity, list_seats, lock_activity
from paribus.server.drill.progress import class_progress, score_drill
from paribus.server.generating import drill_bank
from paribus.server.quiz.standing import catch_up
from paribus.server.refusal import Refusal
from paribus.server.routing import router_at
from paribus.server.rules import Rules

MOST_ATTEMPTS = 50
MOST_MINUTES = 100_000

router = router_at("/teach/{activity:serial}/rules")


@router.get("")
def rules_page(call: Instructor) -> Response:
    with call.site.read() as db:
        activity = call.activity(db)
    return call.page(
        "teach/rules.html",
        activity=activity,
        topics=_topics(activity),
        zones=_zones(),
        saved=call.field("saved"),
    )


@router.post("")
def save_rules(call: Instructor) -> Response:
    with call.site.read() as db:
        old = call.activity(db)
    new = replace(old, title=" ".join(call.field("title").split())[:200] or old.title)
    new = replace(new, rules=_quiz_rules(call)) if old.kind == "quiz" else _drill_rules(call, new)
    with call.site.write() as db:
        lock_activity(db, new)
        change_activity(db, new)
        if new.rules.counts != old.rules.counts:
            catch_up(call.site, db, new, (seat.student for seat in list_seats(db, new)))
        if new.points != old.points:
            for student, progress in class_progress(db, new):
                score_drill(call.site, db, new, student, progress)
    return call.redirect(call.path, saved="1")


def _quiz_rules(call: Call) -> Rules:
    zone = call.field("zone") or "UTC"
    if zone not in _zones():
        raise Refusal(400, f"There is no time zone '{zone}'. {suggest(zone, _zones())}")
    opens, closes = (_time(call.field(name), zone) for name in ("opens", "closes"))
    if opens is not None and closes is not None and closes <= opens:
        raise Refusal(400, "The quiz must close after it opens.")
    typed = {
        "opens": opens,
        "closes": closes,
        "zone": zone,
        "minutes": call.number("minutes", "The time limit", 1, MOST_MINUTES)
        if call.field("minutes")
        else None,
        "attempts": call.number("attempts", "The number of attempts", 1, MOST_ATTEMPTS),
        "counts": call.field("counts"),
        "solutions": call.field("solutions"),
        "early_score": bool(call.field("early_score")),
    }
    try:
        return msgspec.convert(typed, Rules)
    except msgspec.ValidationError:
        raise Refusal(400, "Say which attempt counts, and when solutions show.") from None


def _drill_rules(call: Call, drill: Activity) -> Activity:
    offered = _topics(drill)
    chosen = tuple(topic for topic in offered if topic in call.fields("topics"))
    if not chosen:
        raise Refusal(400, "Tick at least one topic.")
    rules = Rules(topics=chosen if len(chosen) < len(offered) else ())
    return replace(drill, rules=rules, points=call.number("goal", "The goal", 1, 10_000))


def _time(typed: str, zone: str) -> float | None:
    if not typed:
        return None
    try:
        local = datetime.fromisoformat(typed).replace(tzinfo=ZoneInfo(zone))
    except ValueError:
        local = None
    if local is None or not 2000 <= local.year < 3000:
        raise Refusal(400, f"'{typed}' is not a time. Write it as 2030-03-14 09:30.")
    if local.utcoffset() != local.replace(fold=1).utcoffset():
        raise Refusal(
            400, f"The clocks change in {zone} around {typed}, so that time is unclear. Pick another."
        )
    return local.timestamp()


def _topics(activity: Activity) -> list[str]:
    exercises = drill_bank(activity.bank).exercises.values() if activity.bank else ()
    return list(dict.fromkeys(exercise.topic for exercise in exercises))


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())
