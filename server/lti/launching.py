"""A launch: the LMS sends the browser to our login, we send it back, and it brings a signed message."""

from urllib.parse import urlencode

import httpx
from starlette.responses import JSONResponse, RedirectResponse, Response

from paribus.server.access import Call, Open, proof_of, sign_in
from paribus.server.activities import find_seat
from paribus.server.lti.courses import PARAMETER, linked_activity, note_place, place_of, take
from paribus.server.lti.frames import explained, frame_of, framed_page, in_frame
from paribus.server.lti.logins import (
    Login,
    begin_login,
    end_login,
    find_login,
    is_marked,
    mark_browser,
    unmark_browser,
)
from paribus.server.lti.members import Members
from paribus.server.lti.message import Message, one_line, read_message
from paribus.server.lti.names import INSTRUCTOR, LEARNER
from paribus.server.lti.picking import offer_choice
from paribus.server.lti.platforms import Platform, find_caller
from paribus.server.lti.tool import addresses_at, canvas_settings, key_set
from paribus.server.refusal import Refusal
from paribus.server.routing import router_at
from paribus.server.visitors import Visitor

router = router_at("/lti")


@router.get("/keys")
def keys(call: Open) -> Response:
    return JSONResponse(key_set(call.site))


@router.get("/canvas.json")
def settings_for_canvas(call: Open) -> Response:
    return JSONResponse(canvas_settings(addresses_at(call.address)))


@router.api_route("/login", methods=["GET", "POST"])
@explained
def log_in(call: Open) -> Response:
    """`target_link_uri` is not used: anyone can send one, and only the signed message says what to open."""
    if not call.field("iss") or not call.field("login_hint"):
        raise Refusal(400, "An LMS begins a launch here. Open this from your course.")
    with call.site.read() as db:
        platform = find_caller(db, call.field("iss"), call.field("client_id"))
    login = begin_login(call.site, platform)
    if in_frame(call):
        response = call.redirect("/lti/check", state=login.state, **_hints(call))
    else:
        response = _authenticate(call, login)
    mark_browser(call, login, response)
    return response


@router.get("/check")
@explained
def check_cookie(call: Open) -> Response:
    """A frame may get no cookie. That must be known now: Moodle takes its hint only once, so after a failed
    launch a new window could not begin again."""
    login = find_login(call.site, call.field("state"))
    if is_marked(call, login):
        return _authenticate(call, login)
    again = {"iss": login.platform.issuer, "client_id": login.platform.client_id, **_hints(call)}
    return framed_page(call, login.platform, "lti/window.html", again=f"/lti/login?{urlencode(again)}")


@router.api_route("/launch", methods=["GET", "POST"])
@explained
def launch(call: Open) -> Response:
    if error := call.field("error"):
        raise Refusal(
            400, f"The LMS turned the launch down ({one_line(error)}). Open it again from your course."
        )
    if "id_token" not in call.form:
        raise Refusal(400, "An LMS ends a launch here. Open this from your course.")
    login = find_login(call.site, call.field("state"))
    if not is_marked(call, login):
        raise Refusal(
            403,
            "This launch began in another browser, or this one has dropped our cookie. "
            "Allow cookies, or open it from your course in a new window.",
        )
    message = read_message(
        call.request.app.state.gateway, login.platform, call.field("id_token"), login.nonce
    )
    end_login(call.site, login)
    response = _enter(call, login.platform, message)
    unmark_browser(call, login, response)
    return response


def _hints(call: Call) -> dict[str, str]:
    """They mean something to the LMS alone, and go back unchanged."""
    return {name: text for name in ("login_hint", "lti_message_hint") for text in call.fields(name)}


def _authenticate(call: Call, login: Login) -> Response:
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": login.platform.client_id,
        "redirect_uri": addresses_at(call.address).launch,
        "state": login.state,
        "nonce": login.nonce,
        **_hints(call),
    }
    return RedirectResponse(str(httpx.URL(login.platform.auth_url).copy_merge_params(query)), 302)


def _enter(call: Call, platform: Platform, message: Message) -> Response:
    place, teaches = place_of(platform, message), INSTRUCTOR in message.roles
    if message.picks:
        if not teaches:
            raise Refusal(403, "Only an instructor of this course can add a quiz or a drill.")
        return offer_choice(call, platform, place, message.linking)
    if not teaches and not LEARNER.intersection(message.roles):
        raise Refusal(
            403, "This is for the course's students and instructors, and the LMS says you are neither."
        )
    code, frame = one_line((message.custom or {}).get(PARAMETER)), frame_of(call, platform)
    with call.site.write() as db:
        if activity := take(db, place, code) or linked_activity(db, place):
            note_place(db, place, activity)
            visitor = Visitor("instructor", activity.id, frame=frame)
            if not teaches:
                student = Members(db, activity, platform).seat(str(message.sub), message.person)
                proof = proof_of(call.site, find_seat(db, activity.id, student)[1].link)
                visitor = Visitor("student", activity.id, student, frame, proof)
    if activity:
        return sign_in(call, visitor, activity.home(visitor.role))
    if teaches:
        return offer_choice(call, platform, place, None, strayed=bool(code))
    raise Refusal(
        404, "This link is not ready. Your instructor has to open it once, and choose what it holds."
    )
