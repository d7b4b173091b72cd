"""What a web process holds. All that lasts is in the database, so any process can answer any request."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NamedTuple

import sqlalchemy as sql

from paribus.server import tables
from paribus.server.engine import SqliteTurns, open_engine
from paribus.server.generating import Maker
from paribus.server.settings import Settings
from paribus.server.signing import Signer

_KEPT = sql.select(tables.kept.c.value).where(tables.kept.c.name == sql.bindparam("name"))


class Score(NamedTuple):
    activity: int
    student: str
    points: float
    possible: float
    pending: int  # parts that wait for a person


class Chore(NamedTuple):
    name: str
    seconds: float  # between one round and the next
    work: Callable[["Site"], bool | None]  # True if more is waiting, so that the next round starts at once


class Site:
    def __init__(self, settings: Settings, maker: Maker | None = None) -> None:
        self.settings, self.maker = settings, maker or Maker()
        self.now: Callable[[], float] = time.time
        self.chores: list[Chore] = []
        self.score_listeners: list[Callable[[sql.Connection, Score], None]] = []
        self.engine = open_engine(settings.database)
        self.on_sqlite = self.engine.name == "sqlite"
        self._turn: Callable[[], AbstractContextManager[None]] = (
            SqliteTurns(self.engine).take if self.on_sqlite else nullcontext
        )
        with self.write() as db:
            tables.create_tables(db)
        self.signer = Signer(self.kept("secret", secrets.token_hex))

    def read(self) -> AbstractContextManager[sql.Connection]:
        """Each statement sees what is committed when it runs."""
        return self.engine.connect()

    def snapshot(self) -> AbstractContextManager[sql.Connection]:
        """Reads that all see the same moment."""
        return self._transaction("BEGIN" if self.on_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")

    @contextmanager
    def write(self) -> Iterator[sql.Connection]:
        """A transaction that is on disk when the block ends. Do nothing slow in it, and open no other."""
        with self._turn(), self._transaction("BEGIN IMMEDIATE" if self.on_sqlite else "BEGIN") as db:
            yield db

    @contextmanager
    def write_one(self) -> Iterator[sql.Connection]:
        """For a single statement, which is its own transaction."""
        with self._turn(), self.engine.connect() as db:
            yield db

    def recall(self, name: str) -> str | None:
        with self.read() as db:
            value: str | None = db.scalar(_KEPT, {"name": name})
        return value

    def kept(self, name: str, make: Callable[[], str]) -> str:
        """A value that is made once. If two processes make it together, both get the first."""
        while (value := self.recall(name)) is None:
            row = {"name": name, "value": make()}
            with self.write_one() as db:
                db.execute(tables.upsert(db, tables.kept), row)
        return value

    def close(self) -> None:
        self.maker.close()
        self.engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sql.Connection]:
        with self.engine.connect() as db:  # which rolls back whatever is not committed
            db.exec_driver_sql(begin)
            yield db
            db.commit()
