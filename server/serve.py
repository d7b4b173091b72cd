"""Starts the server: gets the database ready, says where to go, and runs the web processes."""

import gc
import os
import socket
import threading
import webbrowser
from functools import partial
from importlib import import_module
from pathlib import Path
from urllib.parse import urlsplit

import uvicorn
from fastapi import FastAPI
from msgspec import json

from paribus.grader.errors import ParibusError
from paribus.server.app import create_app
from paribus.server.drill.stock import warm_up
from paribus.server.generating import MakerApart, drill_bank
from paribus.server.opening import open_built_exam
from paribus.server.pages import compile_templates
from paribus.server.password import PASSWORD, invent_password, set_password
from paribus.server.settings import Settings
from paribus.server.site import Site

_HANDOVER = "PARIBUS_SETTINGS"  # carries the settings to each web process


def serve(
    settings: Settings,
    port: int,
    *,
    exam: Path | None = None,
    processes: int = 1,
    password: str = "",
    new_password: bool = False,
    proxy: str = "127.0.0.1,::1",
    browse: bool = False,
) -> None:
    _check_url(settings.url)
    _check_port(settings.host, port)
    for source in (settings.practice, *settings.banks):
        drill_bank(source)  # so that a faulty bank is reported now
    shown = "127.0.0.1" if settings.host in ("0.0.0.0", "::") else settings.host
    address = settings.url.rstrip("/") or f"http://{f'[{shown}]' if ':' in shown else shown}:{port}"
    site = Site(settings)
    lines = [f"Practice:    {address}/"] if settings.personal or settings.guests else []
    lines.append(f"Instructor:  {address}/teach")
    if exam:
        quiz = open_built_exam(site, exam)
        lines.append(f"Quiz:        {address}{quiz.home('instructor')}  ({quiz.title})")
    if password:
        set_password(site, password)
    elif new_password or site.recall(PASSWORD) is None:
        set_password(site, invented := invent_password())
        lines.append(f"Password:    {invented}  (shown only this once)")
    else:
        lines.append("Password:    as before. If it is lost, start with --new-password.")
    lines.append(f"Database:    {site.engine.url.database if site.on_sqlite else site.engine.url}")
    site.close()
    if not settings.personal and not address.startswith("https:"):
        lines.append("Without an https --url, links and passwords cross the network in the clear.")
    running = "one process" if processes == 1 else f"{processes} processes"
    print(*lines, f"Serving with {running}. Ctrl-C stops it.", sep="\n", flush=True)
    os.environ[_HANDOVER] = json.encode(settings).decode()
    if browse:
        threading.Timer(1, webbrowser.open, [f"{address}/teach" if exam else address]).start()
    uvicorn.run(
        f"{__name__}:web_process",
        factory=True,
        host=settings.host,
        port=port,
        workers=processes,
        log_level="warning",
        access_log=False,  # it would hold the personal links
        server_header=False,
        proxy_headers=not settings.personal,
        forwarded_allow_ips=proxy,
        timeout_keep_alive=75,  # longer than a proxy keeps its side, and than a student thinks
        timeout_graceful_shutdown=10,
        timeout_worker_healthcheck=60,
    )


def web_process() -> FastAPI:
    site = Site(json.decode(os.environ[_HANDOVER], type=Settings), MakerApart())
    for job in (_load_ahead, partial(warm_up, site)):  # while the first visitor reads the front page
        threading.Thread(target=job, daemon=True).start()
    return create_app(site)


def _load_ahead() -> None:
    compile_templates()
    for grader in ("number", "interval", "gaps", "expression", "sentence", "output"):
        import_module(f"paribus.grader.{grader}")
    gc.freeze()  # or each full collection would pause every request to walk through the libraries


def _check_url(url: str) -> None:
    parts = urlsplit(url)
    if url and (
        parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/") or parts.query
    ):
        raise ParibusError(
            f"--url must be an address with no path, such as https://quiz.example.edu, not '{url}'."
        )


def _check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]  # without Python's repeat of the address
        raise ParibusError(f"Can't listen on {host}, port {port}: {reason}. Try another --port.") from None
