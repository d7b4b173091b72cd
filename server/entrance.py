"""The ways in: the front page, personal links, guests, and the instructor's login."""

import re
import secrets

from starlette.responses import Response

from paribus.course.student import Student
from paribus.server.access import Call, Instructor, Open, Seated, proof_of, recognise, sign_in, sign_out
from paribus.server.activities import admit, find_link
from paribus.server.pages import HERE, MEDIA, static_files
from paribus.server.password import PASSWORD, is_password
from paribus.server.refusal import Refusal
from paribus.server.routing import router_at
from paribus.server.visitors import Visitor

LOGIN = "/teach/login"
_A_CLASS_PAGE = re.compile(r"/teach/[0-9]+(/[a-z]+)?")

router = router_at()


@router.get("/")
def front_page(call: Open) -> Response:
    practice = call.request.app.state.practice
    if call.site.settings.personal:
        return call.redirect(practice.home())
    return call.page("welcome.html", practice=practice if call.site.settings.guests else None)


@router.get("/join/{link}")
def follow_link(call: Open) -> Response:
    """This starts no clock, so a mail scanner that follows the link does no harm."""
    with call.site.read() as db:
        activity, seat = find_link(db, call.request.path_params["link"].replace("\0", ""))
    visitor = Visitor("student", activity.id, seat.student, proof=proof_of(call.site, seat.link))
    return sign_in(call, visitor, activity.home())


@router.post("/drill/{activity:serial}/guest")
def enter_as_guest(call: Open) -> Response:
    _refuse_other_sites(call)
    practice = call.request.app.state.practice
    if not call.site.settings.guests or call.request.path_params["activity"] != practice.id:
        raise Refusal(403, "This drill is not open to guests.")
    if recognise(call, "student"):
        return call.redirect(practice.home())
    call.limits.guests.spend(call.client)
    guest = Student(f"guest-{secrets.token_hex(8)}")
    with call.site.write() as db:
        admit(db, practice, [guest])
    return sign_in(call, Visitor("student", practice.id, guest.id), practice.home(), remember=True)


@router.post("/quiz/{activity:serial}/leave")
@router.post("/drill/{activity:serial}/leave")
def leave(call: Seated) -> Response:
    return sign_out(call, call.path.removesuffix("/leave"))


@router.get(LOGIN)
def login_page(call: Open) -> Response:
    return call.page("teach/login.html", failed=False, then=call.field("then"))


@router.post(LOGIN)
def log_in(call: Open) -> Response:
    _refuse_other_sites(call)
    call.limits.passwords.spend(call.client)
    if not is_password(call.site, call.field("password")):
        return call.page("teach/login.html", 401, failed=True, then=call.field("then"))
    proof = proof_of(call.site, call.site.recall(PASSWORD) or "")
    then = call.field("then") if _A_CLASS_PAGE.fullmatch(call.field("then")) else ""
    return sign_in(call, Visitor("owner", proof=proof), "/teach", then)


@router.post("/teach/leave")
@router.post("/teach/{activity:serial}/leave")
def log_out(call: Instructor) -> Response:
    return sign_out(call, call.path.removesuffix("/leave"))


@router.get("/health")
def health(call: Open) -> Response:
    """For a load balancer: we are up, and so is the database."""
    call.site.recall(PASSWORD)
    return Response("ok", media_type="text/plain")


async def static_file(name: str) -> Response:
    if name not in static_files():
        raise Refusal(404, "There is no such file.")
    keep = {"cache-control": "public, max-age=31536000, immutable"}
    return Response(static_files()[name], media_type=MEDIA[(HERE / name).suffix], headers=keep)


def _refuse_other_sites(call: Call) -> None:
    """These forms come before any sign-in, so they have no token. The browser says where they come from."""
    if call.request.headers.get("sec-fetch-site", "same-origin") not in ("same-origin", "none"):
        raise Refusal(403, "This form was sent from another site.")
