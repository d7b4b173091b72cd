"""Routes that take a `call`, and run on a thread, since they wait for the database."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from starlette.convertors import IntegerConvertor, register_url_convertor

THREADS = 32


class _Serial(IntegerConvertor):
    regex = "[0-9]{1,9}"  # fits a database's integer


register_url_convertor("serial", _Serial())


class _CallRoute(APIRoute):
    """Its one dependency admits the visitor, so a route that names no audience can't be declared.

    FastAPI's own handler would do the same, but its general solver and its thread pool cost a fifth of
    a drill's request.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        (admit,) = (audience.call for audience in self.dependant.dependencies if audience.call)

        async def handle(request: Request) -> Response:
            call = await admit(request)
            response: Response = await asyncio.get_running_loop().run_in_executor(None, self.endpoint, call)
            return response

        return handle


def router_at(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=prefix, route_class=_CallRoute)
