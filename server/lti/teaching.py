"""The owner's page of platforms, and each activity's page of its course: scores, class list and matches."""

import sqlalchemy as sql
from starlette.responses import Response

from paribus.server.access import Call, Instructor, Owner
from paribus.server.lti.courses import PARAMETER, Home, detach, home_of, remove_platform
from paribus.server.lti.members import Members
from paribus.server.lti.outbox import hurry, owe_scores, standing
from paribus.server.lti.platforms import describe_platform, find_platform, list_platforms, register
from paribus.server.lti.roster import fetch_students
from paribus.server.lti.tool import addresses_at, public_key
from paribus.server.refusal import Refusal
from paribus.server.routing import router_at

_PLATFORMS = "/lti"
_COURSE = "/{activity:serial}/lms"

router = router_at("/teach")


@router.get(_PLATFORMS)
def platforms_page(call: Owner) -> Response:
    with call.site.read() as db:
        listed = list_platforms(db)
    return call.page(
        "lti/platforms.html",
        platforms=listed,
        edited=next((one for one in listed if str(one.id) == call.field("edit")), None),
        ours=addresses_at(call.address),
        public_key=public_key(call.site),
        saved=call.field("saved"),
    )


@router.post(_PLATFORMS)
def register_platform(call: Owner) -> Response:
    platform = describe_platform(
        call.field("kind"),
        call.field("addresses").split(),
        call.field("client_id"),
        call.field("deployments").replace(",", " ").split(),
        locked_ids=bool(call.field("locked_ids")),
        **{name: call.field(name) for name in ("issuer", "auth_url", "token_url", "keys_url")},
    )
    with call.site.write() as db:
        register(db, platform)
    return call.redirect(call.path, saved="1")


@router.post(f"{_PLATFORMS}/remove")
def remove(call: Owner) -> Response:
    with call.site.write() as db:
        remove_platform(db, call.number("platform", "The LMS"))
    return _back(call)


@router.get(_COURSE)
def course_page(call: Instructor) -> Response:
    with call.site.write() as db:
        activity = call.activity(db)
        home = home_of(db, activity.id)
    if home.platform is None:
        assert call.visitor  # an instructor may still be signed in from a course that has lost the activity
        code = f"{PARAMETER}={home.code}" if call.visitor.role == "owner" else ""
        return call.page("lti/homeless.html", activity=activity, code=code)
    with call.site.snapshot() as db:
        members = Members(db, activity, find_platform(db, home.platform))
        sent, waiting = standing(db, activity, call.site.now())
        return call.page(
            "lti/course.html",
            activity=activity,
            home=home,
            platform=members.platform,
            sent=sent,
            waiting=waiting,
            known=len(members.everyone()),
            roster=members.roster(),
            movable=members.movable(),
            suggested=members.suggestions(),
            saved=call.field("saved"),
        )


@router.post(f"{_COURSE}/send")
def send_now(call: Instructor) -> Response:
    with call.site.write() as db:
        (owe_scores if call.field("all") else hurry)(db, call.activity(db).id)
    return _back(call)


@router.post(f"{_COURSE}/roster")
def fetch_roster(call: Instructor) -> Response:
    with call.site.write() as db:
        home, members = _course(call, db)
    if not home.roster_url:
        raise Refusal(409, "The LMS has not offered its class list. Switch that on, then open the link once.")
    students = fetch_students(call.request.app.state.gateway, members.platform, home.roster_url)
    with call.site.write() as db:
        members._replace(db=db).add(students)
    return _back(call)


@router.post(f"{_COURSE}/match")
def match(call: Instructor) -> Response:
    named = (name for name in call.form if name.startswith("sub:"))
    with call.site.write() as db:
        _course(call, db)[1].match({name.removeprefix("sub:"): call.field(name) for name in named})
    return _back(call)


@router.post(f"{_COURSE}/detach")
def detach_activity(call: Owner) -> Response:
    with call.site.write() as db:
        detach(db, call.activity(db).id)
    return _back(call)


def _course(call: Call, db: sql.Connection) -> tuple[Home, Members]:
    activity = call.activity(db)
    home = home_of(db, activity.id)
    if home.platform is None:
        raise Refusal(409, f"This {activity.kind} is in no course of an LMS.")
    return home, Members(db, activity, find_platform(db, home.platform))


def _back(call: Call) -> Response:
    return call.redirect(call.path.rpartition("/")[0], saved="1")
