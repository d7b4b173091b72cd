"""Puts the web application together."""

import asyncio
import logging
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from sqlalchemy.exc import OperationalError, TimeoutError
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import Response

from paribus.grader.errors import ParibusError
from paribus.server import entrance
from paribus.server.access import Call
from paribus.server.chores import doing_chores
from paribus.server.drill import routes as drill
from paribus.server.drill.stock import fill_shelves
from paribus.server.guard import Guard
from paribus.server.limits import LARGEST_REQUEST, Limits
from paribus.server.lti.hooks import install_lti
from paribus.server.opening import open_practice
from paribus.server.quiz import routes as quiz
from paribus.server.quiz.marking import close_overdue, mark_handed_in
from paribus.server.quiz.standing import follow_command_line
from paribus.server.quiz.versions import prepare_versions
from paribus.server.refusal import Refusal
from paribus.server.routing import THREADS
from paribus.server.site import Chore, Site
from paribus.server.teach import downloads, lobby, marks, misconceptions, setup, students
from paribus.server.wording import REFUSALS

ROUTERS = [
    module.router
    for module in (drill, quiz, entrance, lobby, setup, students, marks, misconceptions, downloads)
]


def create_app(site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        with doing_chores(site):
            yield
        site.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.site, app.state.limits, app.state.practice = site, Limits(), open_practice(site)
    for router in ROUTERS:
        app.include_router(router)
    app.add_api_route("/static/{name}", entrance.static_file)
    for kind in (ParibusError, HTTPException, OperationalError, TimeoutError):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_REQUEST)
    app.add_middleware(Guard, settings=site.settings)
    site.chores += [
        Chore("close overdue attempts", 2, close_overdue),
        Chore("mark attempts", 0.5, mark_handed_in),
        Chore("prepare versions", 1, prepare_versions),
        Chore("fill shelves", 2, fill_shelves),
        Chore("follow the command line", 3, follow_command_line),
    ]
    install_lti(app, site)
    return app


async def _explain(request: Request, error: Exception) -> Response:
    """A page that says what went wrong, or for htmx a notice over the page, which keeps what was typed."""
    if isinstance(error, HTTPException):
        status = error.status_code
        message = "There is no such page." if status == 404 else error.detail
    elif isinstance(error, ParibusError):
        status, message = error.status if isinstance(error, Refusal) else 400, str(error)
    else:
        logging.getLogger("paribus").error("The database did not answer: %s", getattr(error, "orig", error))
        status, message = 503, "The server can't reach its database just now. Try again in a moment."
    call = getattr(request.state, "call", None) or Call(request.app.state.site, request, FormData())
    if call.wants_fragment:
        response = call.page("notice.html", status, message=message)
        response.headers.update(
            {"hx-retarget": "#notice", "hx-reswap": "innerHTML show:none", "hx-push-url": "false"}
        )
        return response
    if status == 401 and request.method == "GET" and call.path.startswith("/teach"):
        return call.redirect(entrance.LOGIN, then="" if request.query_params else call.path)
    return call.page(
        "refusal.html", status, heading=REFUSALS.get(status, "That did not work"), message=message
    )
