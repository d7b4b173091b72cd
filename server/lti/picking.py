"""An instructor chooses what a link opens: while making it (deep linking), or on first following it."""

from math import ceil

from msgspec import Struct
from starlette.responses import Response

from paribus.server.access import Call, Open, sign_in
from paribus.server.activities import Activity
from paribus.server.lti.courses import PARAMETER, Place, activities_of, home_of, note_place, take
from paribus.server.lti.frames import explained, frame_of, framed_page
from paribus.server.lti.message import Linking
from paribus.server.lti.names import CLAIM, LINKING, VERSION
from paribus.server.lti.platforms import Platform, find_platform
from paribus.server.lti.tool import addresses_at, sign
from paribus.server.opening import offered_banks
from paribus.server.refusal import Refusal
from paribus.server.routing import router_at
from paribus.server.teach.lobby import open_chosen
from paribus.server.visitors import Visitor

_LASTS = 3600  # seconds in which to choose

router = router_at("/lti")


class _Ticket(Struct):
    """The right to choose for one course. It lives in the page, so no other site can send it."""

    place: Place
    linking: Linking | None
    expires: float


def offer_choice(
    call: Call, platform: Platform, place: Place, linking: Linking | None, *, strayed: bool = False
) -> Response:
    """`strayed`: the link has a code that is not this course's, as after copying a course."""
    if linking:
        platform.check_own(linking.deep_link_return_url)
    ticket = call.site.signer.seal("lti choice", _Ticket(place, linking, call.site.now() + _LASTS))
    return _choices(call, platform, place, ticket, strayed=strayed)


@router.post("/choose")
@explained
def choose(call: Open) -> Response:
    ticket = call.site.signer.open("lti choice", call.field("ticket"), _Ticket)
    if ticket is None or call.site.now() > ticket.expires:
        raise Refusal(403, "This page is too old. Open it again from your course.")
    with call.site.read() as db:
        platform = find_platform(db, ticket.place.platform)
    code = _open_new(call) if "bank" in call.form else call.field("code").removeprefix(f"{PARAMETER}=")
    with call.site.write() as db:
        if activity := take(db, ticket.place, code):
            note_place(db, ticket.place, activity)
    if activity is None:
        return _choices(call, platform, ticket.place, call.field("ticket"), status=404, wrong_code=True)
    if ticket.linking is None:
        visitor = Visitor("instructor", activity.id, frame=frame_of(call, platform))
        return sign_in(call, visitor, activity.home("instructor"))
    claims = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        CLAIM + "deployment_id": ticket.place.deployment,
        CLAIM + "version": VERSION,
        CLAIM + "message_type": "LtiDeepLinkingResponse",
        LINKING + "content_items": [_item(call, platform, activity, code)],
    } | ({} if ticket.linking.data is None else {LINKING + "data": ticket.linking.data})
    back = ticket.linking.deep_link_return_url
    return framed_page(
        call, platform, "lti/chosen.html", activity=activity, back=back, jwt=sign(call.site, claims)
    )


def _choices(call: Call, platform: Platform, place: Place, ticket: str, **notes: object) -> Response:
    with call.site.read() as db:
        own = activities_of(db, place)
    values = {"course": place.title, "own": own, "banks": offered_banks(call.site), "ticket": ticket}
    return framed_page(call, platform, "lti/choose.html", **values, **notes)


def _open_new(call: Call) -> str:
    activity = open_chosen(call)
    with call.site.write() as db:
        return home_of(db, activity.id).code


def _item(call: Call, platform: Platform, activity: Activity, code: str) -> dict[str, object]:
    # Moodle's form takes only a whole maximum. Each score comes with its own, and is scaled to the column's.
    whole = platform.kind == "moodle" or activity.points == ceil(activity.points)
    return {
        "type": "ltiResourceLink",
        "title": activity.title,
        "url": addresses_at(call.address).launch,
        "custom": {PARAMETER: code},
        "lineItem": {"scoreMaximum": ceil(activity.points) if whole else activity.points},
    }
