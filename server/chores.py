"""Work that no request asks for. Each chore has a thread, and finds its work in the database."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sql

from paribus.server.site import Chore, Site

_CLAIM = sql.select(sql.func.pg_try_advisory_xact_lock(sql.func.hashtext(sql.bindparam("name"))))


@contextmanager
def doing_chores(site: Site) -> Iterator[None]:
    stop = threading.Event()
    threads = [
        threading.Thread(target=_repeat, args=(site, chore, stop), name=chore.name, daemon=True)
        for chore in site.chores
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(5)  # one that is cut short starts again with the server


def _repeat(site: Site, chore: Chore, stop: threading.Event) -> None:
    more = False
    while not stop.wait(0 if more else chore.seconds):
        try:
            more = bool(_do_alone(site, chore))
        except Exception:
            more = False
            if not stop.is_set():
                logging.getLogger("paribus").exception(
                    "The chore '%s' failed, and will run again", chore.name
                )


def _do_alone(site: Site, chore: Chore) -> bool | None:
    if site.on_sqlite:
        return chore.work(site)
    with site.write() as db:  # the lock ends with this transaction, or with the process
        return chore.work(site) if db.scalar(_CLAIM, {"name": chore.name}) else None
