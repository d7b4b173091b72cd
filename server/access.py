"""Who may ask for what. A route names its audience by the type of its `call`.

A visitor is carried in one of two ways. Usually it is a cookie, and then a form must also bring a token
that no other site can know. In a platform's frame it is the page's token itself, which no other site can
make the browser send.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import urlencode

import sqlalchemy as sql
from fastapi import Depends, Request
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.responses import HTMLResponse, RedirectResponse, Response

from paribus.server.activities import Activity, Seat, find_activity, find_seat
from paribus.server.guard import policy
from paribus.server.limits import Limits
from paribus.server.pages import render
from paribus.server.password import PASSWORD
from paribus.server.refusal import Refusal
from paribus.server.signing import same
from paribus.server.site import Site
from paribus.server.visitors import LOCAL_STUDENT, Role, Visitor

_HOUR = 3600
_MOST_FIELDS = 5000
_SIGN_IN_AGAIN = "You are not signed in here. Open your personal link again, or open this from your course."


@dataclass
class Call:
    site: Site
    request: Request
    form: FormData
    visitor: Visitor | None = None
    token: str = ""

    @property
    def limits(self) -> Limits:
        limits: Limits = self.request.app.state.limits
        return limits

    @property
    def address(self) -> str:
        return (self.site.settings.url or str(self.request.base_url)).rstrip("/")

    @property
    def path(self) -> str:
        return str(self.request.scope["path"])

    @property
    def client(self) -> str:
        return self.request.client.host if self.request.client else ""

    @property
    def wants_fragment(self) -> bool:
        return "hx-request" in self.request.headers

    def fields(self, name: str) -> list[str]:
        """The texts of this name in the form, or else in the query. PostgreSQL can't hold a NUL."""
        given = self.form.getlist(name) or self.request.query_params.getlist(name)
        return [text.replace("\0", "").replace("\r\n", "\n") for text in given if isinstance(text, str)]

    def field(self, name: str) -> str:
        return next(iter(self.fields(name)), "").strip()

    def number(self, name: str, label: str, least: int = 0, most: int = 10**9) -> int:
        text = self.field(name)
        if not (text.isdecimal() and len(text) < 11 and least <= int(text) <= most):
            raise Refusal(400, f"{label} must be a whole number from {least:,} to {most:,}.")
        return int(text)

    def seat(self, db: sql.Connection) -> tuple[Activity, Seat]:
        """The calling student's own place."""
        assert self.visitor
        activity, seat = find_seat(db, self.visitor.activity, self.visitor.student)
        self.check_seat(activity, seat.link)
        return activity, seat

    def check_seat(self, activity: Activity, link: str) -> None:
        """Refuse a student whose link has been replaced, or who asks a quiz for a drill's page."""
        assert self.visitor
        replaced = self.visitor.proof and self.visitor.proof != proof_of(self.site, link)
        if replaced or not self.path.startswith(activity.home()):
            raise Refusal(401, _SIGN_IN_AGAIN)

    def activity(self, db: sql.Connection) -> Activity:
        """The one that an instructor's page is about."""
        return find_activity(db, self.request.path_params["activity"])

    def page(self, template: str, status: int = 200, **values: Any) -> Response:
        response = HTMLResponse(render(template, self.visitor, self.token, **values), status)
        if self.visitor and self.visitor.frame:
            response.headers["content-security-policy"] = policy(frame_ancestors=self.visitor.frame)
        return response

    def redirect(self, path: str, **query: str) -> Response:
        return RedirectResponse(f"{path}?{urlencode(query)}" if query else path, 303)


def proof_of(site: Site, secret: str) -> str:
    return site.signer.sign("proof", secret)[:16]


def sign_in(call: Call, visitor: Visitor, path: str, then: str = "", *, remember: bool = False) -> Response:
    """Send the visitor on to `path`, which is the root of all that they may see, or to `then` below it.

    Unless we `remember` them, the cookie ends with the browser, which may be a lab's.
    """
    lasts = _HOUR * (365 * 24 if remember else 7 * 24 if visitor.role == "student" else 12)
    visitor = replace(visitor, expires=call.site.now() + lasts)
    sealed = call.site.signer.seal("visitor", visitor)
    if visitor.frame:
        return Call(call.site, call.request, call.form, visitor, sealed).page("enter.html", path=path)
    response = call.redirect(then or path)
    age, secure = lasts if remember else None, call.address.startswith("https:")
    response.set_cookie(f"paribus-{visitor.role}", sealed, age, path=path, secure=secure, httponly=True)
    return response


def sign_out(call: Call, path: str) -> Response:
    assert call.visitor
    response = call.redirect("/")
    response.delete_cookie(f"paribus-{call.visitor.role}", path)
    return response


def recognise(call: Call, *roles: Role) -> tuple[Visitor, str] | None:
    """The visitor, if they have one of these roles here, with the token that their forms must bring."""
    site, request = call.site, call.request
    here = request.path_params.get("activity")

    def opened(sealed: str) -> Visitor | None:
        visitor = site.signer.open("visitor", sealed, Visitor) if "." in sealed else None
        fits = visitor and visitor.role in roles and (visitor.role == "owner" or visitor.activity == here)
        return visitor if visitor and fits and site.now() < visitor.expires else None

    if framed := opened(_token(call)):
        return (framed, _token(call)) if framed.frame else None
    found = [opened(request.cookies.get(f"paribus-{role}", "")) for role in roles]
    if site.settings.personal and "student" in roles and here == request.app.state.practice.id:
        found.insert(0, Visitor("student", here, LOCAL_STUDENT))
    if visitor := next(filter(None, found), None):
        # The same for each sign-in, so that opening the link again does not break a quiz in another tab.
        who = f"{visitor.role} {visitor.activity} {visitor.proof} {visitor.student}"
        return visitor, site.signer.sign("form", who)
    return None


def _token(call: Call) -> str:
    """Never from the query: addresses end up in logs."""
    posted = call.form.get("token")
    return call.request.headers.get("paribus-token") or (posted if isinstance(posted, str) else "")


async def _call(request: Request) -> Call:
    posted = request.method == "POST"
    form = await request.form(max_files=1, max_fields=_MOST_FIELDS) if posted else FormData()
    return Call(request.app.state.site, request, form)


async def _anyone(request: Request) -> Call:
    call = await _call(request)
    call.limits.strangers.spend(call.client)
    return call


def _only(*roles: Role) -> Callable[[Request], Awaitable[Call]]:
    async def admitted(request: Request) -> Call:
        call = await _call(request)
        found = recognise(call, *roles)
        if found and found[0].role == "owner":
            password = await run_in_threadpool(call.site.recall, PASSWORD)
            found = found if found[0].proof == proof_of(call.site, password or "") else None
        if found is None:
            call.limits.strangers.spend(call.client)
            raise Refusal(401, "Sign in to see this page." if "owner" in roles else _SIGN_IN_AGAIN)
        call.visitor, call.token = found
        request.state.call = call  # so that a refusal is shown in the visitor's own frame
        call.limits.visitor.spend((call.visitor.role, call.visitor.activity, call.visitor.student))
        if request.method == "POST" and not same(_token(call), call.token):
            raise Refusal(403, "This page is out of date, or someone else has signed in. Load it again.")
        return call

    return admitted


Open = Annotated[Call, Depends(_anyone)]
Seated = Annotated[Call, Depends(_only("student"))]
Instructor = Annotated[Call, Depends(_only("instructor", "owner"))]
Owner = Annotated[Call, Depends(_only("owner"))]
