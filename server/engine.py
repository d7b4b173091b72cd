"""Opens the server's database. It is left in autocommit, so that a statement alone is one round trip."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sql
from sqlalchemy.exc import ArgumentError, DatabaseError

from paribus.course.record import database
from paribus.grader.errors import ParibusError

CONNECTIONS = 16

_SQLITE_SETTINGS = (
    "busy_timeout = 30000",
    "foreign_keys = ON",
    "journal_mode = WAL",  # readers and the writer do not wait for each other
    "synchronous = NORMAL",  # a commit does not wait for the disk: `SqliteTurns` does
)


class SqliteTurns:
    """SQLite has one writer, and makes the others sleep and retry. A lock hands over at once.

    A write is on disk when its turn's block ends, so that an acknowledged answer outlives a power cut. The
    wait for that comes after the lock: inside it, a class could save no faster than the disk can flush.
    """

    def __init__(self, engine: sql.Engine) -> None:
        self._lock = threading.Lock()
        self._log = Path(f"{Path(str(engine.url.database)).resolve()}-wal")

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._lock:
            yield
        with self._log.open("r+b", buffering=0) as log:
            os.fsync(log.fileno())


def open_engine(target: str) -> sql.Engine:
    """`target` is an SQLite file or a database URL. The record's tables are made, or brought up to date."""
    try:
        url = _url(target)
        if url.get_backend_name() == "sqlite":
            Path(str(url.database)).touch(0o600)  # it holds keys, links and marks
        database.connect(url).dispose()
    except ImportError:
        raise ParibusError("PostgreSQL needs a driver: pip install 'paribus[postgres]'") from None
    except DatabaseError as error:
        raise ParibusError(f"Can't use the database {url}: {error.orig}") from None
    except OSError as error:
        raise ParibusError(f"Can't use the database {target}: {error.strerror}.") from None
    engine = sql.create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_use_lifo=True,  # the connection used last has its pages and statements at hand
    )
    if engine.name == "sqlite":
        sql.event.listen(engine, "connect", _set_up_sqlite)
    return engine


def _url(target: str) -> sql.URL:
    unfit = ParibusError("Give the database as a file, or as postgresql://user:password@host/name.")
    try:
        url = sql.make_url(target) if "://" in target else sql.URL.create("sqlite", database=target)
    except (ArgumentError, ValueError):
        raise unfit from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise unfit
    return url


def _set_up_sqlite(driver: sql.engine.interfaces.DBAPIConnection, _entry: object) -> None:
    for setting in _SQLITE_SETTINGS:
        driver.execute(f"PRAGMA {setting}")
