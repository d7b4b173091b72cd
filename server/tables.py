"""The server's tables. They lie beside the record's, which hold each quiz's variants, answers and marks.

Times are seconds since 1970. Missing tables are made at start; to change one, add a revision to the record.
"""

from functools import cache
from typing import Any

import sqlalchemy as sql
from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
)
from sqlalchemy.dialects import postgresql, sqlite

from paribus.course.record.tables import exams

metadata = sql.MetaData()


def _of_seat(name: str, *columns: Column[Any]) -> Table:
    owner = (Column("activity", Integer, primary_key=True), Column("student", Text, primary_key=True))
    seat = ForeignKeyConstraint(owner, ["seats.activity", "seats.student"])
    return Table(name, metadata, *owner, *columns, seat)


kept = Table("kept", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False))

activities = Table(
    "activities",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("points", Double, nullable=False),
    Column("exam", Integer, ForeignKey(exams.c.id)),  # of a quiz
    Column("bank", Text),  # of a drill
    Column("rules", LargeBinary, nullable=False),
    Column("settled", Integer, nullable=False, default=0),  # the record's last change that scores reflect
)

seats = Table(
    "seats",
    metadata,
    Column("activity", Integer, ForeignKey("activities.id"), primary_key=True),
    Column("student", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("link", Text, nullable=False, unique=True),
    Column("extra_minutes", Integer, nullable=False, default=0),
    Column("extra_attempts", Integer, nullable=False, default=0),
    Column("score", Double),
    Column("possible", Double),
    Column("pending", Integer, nullable=False, default=0),
    Column("progress", LargeBinary),  # at a drill
)

attempts = _of_seat(
    "attempts",
    Column("number", Integer, primary_key=True),
    Column("version", Text, nullable=False),
    Column("started", Double, nullable=False),
    Column("handed_in", Double),
    Column("result", LargeBinary),  # null until it is marked
)
# The chores look for these all the time, and must not read through the whole term's attempts to find them.
UNMARKED = attempts.c.result.is_(None)
Index("unmarked_attempts", attempts.c.handed_in, sqlite_where=UNMARKED, postgresql_where=UNMARKED)

# What stands in each part's boxes. It goes to the record when the attempt is handed in.
drafts = _of_seat(
    "drafts",
    Column("attempt", Integer, primary_key=True),
    Column("part", Text, primary_key=True),
    Column("boxes", JSON, nullable=False),
    Column("edited", Double, nullable=False),
)

# Variants for drills. Each is made once, and stored before anyone sees it.
stock = Table(
    "stock",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("shelf", Text, nullable=False, index=True),
    Column("body", LargeBinary, nullable=False),
)

tasks = _of_seat(
    "tasks",
    Column("number", Integer, primary_key=True),
    Column("variant", Integer, ForeignKey("stock.id"), nullable=False),
    Column("focus", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("step", Integer, nullable=False),
    Column("work", LargeBinary, nullable=False),
    Column("finished", Boolean, nullable=False),
)


def create_tables(db: sql.Connection) -> None:
    if db.dialect.name == "postgresql":  # several web processes may start at once
        db.execute(sql.select(sql.func.pg_advisory_xact_lock(sql.func.hashtext("paribus"))))
    metadata.create_all(db)


def upsert(db: sql.Connection, table: Table, *replaced: str, latest: str = "") -> sql.Insert:
    """An INSERT that, where the row exists, sets only the `replaced` columns.

    With `latest`, a row that is greater in that column is left alone. `rowcount` says what was written.
    """
    return _upsert(db.dialect.name, table, replaced, latest)


@cache
def _upsert(dialect: str, table: Table, replaced: tuple[str, ...], latest: str) -> sql.Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    insert = insert.execution_options(preserve_rowcount=True)
    if not replaced:
        return insert.on_conflict_do_nothing()
    return insert.on_conflict_do_update(
        index_elements=list(table.primary_key),
        set_={name: insert.excluded[name] for name in replaced},
        where=table.c[latest] <= insert.excluded[latest] if latest else None,
    )


def owned(table: Table, *columns: str) -> sql.ColumnElement[bool]:
    """One student's rows, for a statement that is built once. Run it with `whose(...)`."""
    names = ("activity", "student", *columns)
    return sql.and_(*(table.c[name] == sql.bindparam(f"of_{name}") for name in names))


def whose(activity: int, student: str, **columns: object) -> dict[str, object]:
    return {
        f"of_{name}": value for name, value in {"activity": activity, "student": student, **columns}.items()
    }
