"""Opening a record, and the transaction in which each change is made."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy.exc import DatabaseError, IntegrityError, ProgrammingError

from paribus.course.folder import record_path
from paribus.course.record import tables
from paribus.course.record.packing import pack, unpack
from paribus.generator.variant import Exam
from paribus.grader.errors import ParibusError

MIGRATIONS = Path(__file__).with_name("migrations")

_format = sql.Table(
    "alembic_version", sql.MetaData(), sql.Column("version_num", sql.String(32), primary_key=True)
)


@dataclass(frozen=True)
class Record:
    """One exam, seen from inside one transaction."""

    db: sql.Connection
    id: int
    exam: Exam

    def select(self, table: sql.Table, *columns: str) -> "sql.Select[*tuple[Any, ...]]":
        """A query for these columns of this exam's rows."""
        return sql.select(*(table.c[name] for name in columns)).where(table.c.exam == self.id)

    def rows(self, query: "sql.Select[*tuple[Any, ...]]") -> list[tuple[Any, ...]]:
        """For reading in bulk: the driver's own tuples, in which SQLite's booleans are 0 and 1."""
        with self.db.execute(query) as result:
            return list(result.cursor.fetchall())

    def insert(self, table: sql.Table, rows: Sequence[dict[str, Any]], **shared: Any) -> None:
        if rows:
            self.db.execute(table.insert(), [{"exam": self.id, **shared, **row} for row in rows])

    def append(self, table: sql.Table, change: int, rows: Iterable[tuple[Any, ...]]) -> None:
        """Add entries to responses or verdicts: each holds the table's columns from `student` on.

        These come by the hundred thousand and need no conversion, so they go straight to the driver.
        """
        dialect, columns = self.db.dialect, table.columns.keys()[1:]
        names = ", ".join(map(dialect.identifier_preparer.quote, columns))
        marks = ", ".join("?" if dialect.paramstyle == "qmark" else "%s" for _ in columns)
        if entries := [(self.id, change, *row) for row in rows]:
            self.db.exec_driver_sql(f"INSERT INTO {table.name} ({names}) VALUES ({marks})", entries)

    def log(self, kind: str, note: str) -> int:
        """Enter a change in the history, and return its number."""
        time = datetime.now(UTC).isoformat(timespec="seconds")
        entry = {"exam": self.id, "time": time, "kind": kind, "note": note}
        return int(
            self.db.execute(tables.changes.insert().returning(tables.changes.c.id), entry).scalar_one()
        )

    def recipe(self) -> tuple[bytes, str, list[str]]:
        """The packed bank, the seed and the formats that the exam was built from."""
        exams = tables.exams.c
        row = self.db.execute(
            sql.select(exams.bank, exams.seed, exams.formats).where(exams.id == self.id)
        ).one()
        return row.bank, row.seed, row.formats


def connect(target: Path | str | sql.URL, **pooling: int) -> sql.Engine:
    """Open an SQLite file or a database URL, making its tables or bringing them up to date."""
    engine = sql.create_engine(
        sql.URL.create("sqlite", database=str(target)) if isinstance(target, Path) else target, **pooling
    )
    if engine.dialect.name == "sqlite":
        event = sql.event
        event.listen(engine, "connect", _prepare_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
    with begin(engine, write=False) as db:
        current = _stored_format(db) == tables.FORMAT
    if not current:
        with begin(engine) as db:
            _bring_up_to_date(db)
    return engine


@contextmanager
def begin(engine: sql.Engine, *, write: bool = True) -> Iterator[sql.Connection]:
    """A transaction: all of it is kept, or none."""
    with engine.connect() as db, db.execution_options(writes=write).begin():
        yield db


def create_exam(db: sql.Connection, exam: Exam, bank: object, seed: str, formats: Sequence[str]) -> Record:
    row = {"code": exam.code, "exam": pack(exam), "bank": pack(bank), "seed": seed, "formats": list(formats)}
    return Record(db, db.execute(tables.exams.insert().returning(tables.exams.c.id), row).scalar_one(), exam)


def list_exams(db: sql.Connection) -> list[Record]:
    """Every exam in the database. A built exam's own file holds one."""
    rows = db.execute(sql.select(tables.exams.c.id, tables.exams.c.exam).order_by(tables.exams.c.id))
    return [Record(db, number, unpack(exam, Exam)) for number, exam in rows]


@contextmanager
def open_record(folder: Path, *, write: bool = True) -> Iterator[Record]:
    """The exam that was built into `folder`, for one transaction."""
    path = record_path(folder)
    if not path.is_file() or not path.stat().st_size:
        raise ParibusError(
            f"{folder} holds no exam. Give the folder that `paribus build` made: the one with "
            "instructor/record.sqlite in it."
        )
    try:
        engine = connect(path)
        try:
            with begin(engine, write=write) as db:
                yield list_exams(db)[0]
        finally:
            engine.dispose()
    except (IntegrityError, ProgrammingError):  # our fault, not the file's
        raise
    except DatabaseError as error:
        raise ParibusError(
            f"Can't use the record {path}: {error.orig}. If another command is at work on it, wait for "
            "that to end. If the file is damaged, put back a copy."
        ) from None


def _prepare_sqlite(driver: Any, _entry: object) -> None:
    driver.isolation_level = None  # or the driver would leave reads and new tables outside the transaction
    driver.execute("PRAGMA page_size = 16384")  # for a new file: a variant would waste half a 4 kB page
    driver.execute("PRAGMA busy_timeout = 30000")
    driver.execute("PRAGMA foreign_keys = ON")


def _begin_sqlite(db: sql.Connection) -> None:
    # A writer takes the lock first, so that what it reads still holds when it writes.
    db.exec_driver_sql("BEGIN IMMEDIATE" if db.get_execution_options().get("writes") else "BEGIN")


def _stored_format(db: sql.Connection) -> str | None:
    return db.scalar(sql.select(_format)) if sql.inspect(db).has_table(_format.name) else None


def _bring_up_to_date(db: sql.Connection) -> None:
    if db.dialect.name == "postgresql":  # several web processes may start at once
        db.execute(sql.select(sql.func.pg_advisory_xact_lock(sql.func.hashtext("paribus"))))
    stored = _stored_format(db)
    if stored is None:
        tables.metadata.create_all(db)
        _format.create(db)
        db.execute(_format.insert().values(version_num=tables.FORMAT))
        return
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": db})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(settings, tables.FORMAT)
    except util.CommandError:
        raise ParibusError(
            f"This record has format {stored}, and this Paribus reads up to {tables.FORMAT}. Upgrade Paribus."
        ) from None
