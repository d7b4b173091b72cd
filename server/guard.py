"""What every response says to the browser, and the names under which we answer."""

import re
from base64 import b64encode
from functools import lru_cache
from hashlib import sha256

from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paribus.server.settings import Settings

_OWN_NAME = re.compile(rb"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
# A Markdown table aligns its columns with these. No other inline style is allowed, and no inline script.
_ALIGNMENTS = " ".join(
    f"'sha256-{b64encode(sha256(f'text-align:{side}'.encode()).digest()).decode()}'"
    for side in ("left", "center", "right")
)


@lru_cache(64)
def policy(frame_ancestors: str = "'none'", form_action: str = "'self'") -> str:
    """The content security policy: nothing is loaded from, or sent to, anywhere else."""
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        f"style-src-attr 'unsafe-hashes' {_ALIGNMENTS}; base-uri 'none'; "
        f"form-action {form_action}; frame-ancestors {frame_ancestors}"
    )


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app, self.settings = app, settings
        headers = {
            "content-security-policy": policy(),
            "x-content-type-options": "nosniff",
            "referrer-policy": "same-origin",
            "cache-control": "no-store",
        }
        if settings.url.startswith("https:"):
            headers["strict-transport-security"] = "max-age=31536000"
        self.headers = {name.encode(): value.encode() for name, value in headers.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = {name for name, _ in message["headers"]}
                usual = (header for header in self.headers.items() if header[0] not in own)
                message["headers"] = [*message["headers"], *usual]
            await send(message)

        if scope["type"] == "http" and self.settings.personal and _from_outside(dict(scope["headers"])):
            refusal = "This server answers only its own machine. Behind a proxy, start it with --url."
            await PlainTextResponse(refusal, 421)(scope, receive, guarded)
        else:
            await self.app(scope, receive, guarded)


def _from_outside(headers: dict[bytes, bytes]) -> bool:
    """Loopback can still be reached through a proxy, or by a site that points its own name at it."""
    forwarded = b"x-forwarded-for" in headers or b"forwarded" in headers
    return forwarded or not _OWN_NAME.fullmatch(headers.get(b"host", b""))
