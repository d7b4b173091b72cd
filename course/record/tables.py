"""The record's tables, the same on SQLite and PostgreSQL. One database can hold many exams.

A variant is known by its exam, version and slot. Answers, verdicts, overrides and rulings are only ever
added: the latest counts, and the earlier ones are the history that an appeal shows.

To change a table, raise FORMAT and add the revision of that name to `migrations/versions/`.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    event,
)

FORMAT = "1"

metadata = MetaData()


def _required(name: str, kind: Any = Text) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _of_exam(name: str, key: tuple[str, ...], *columns: Column[Any]) -> Table:
    exam = Column("exam", Integer, ForeignKey("exams.id"), primary_key=True)
    return Table(name, metadata, exam, *(Column(part, Text, primary_key=True) for part in key), *columns)


def _log(name: str, *columns: Column[Any] | Index) -> Table:
    exam = Column("exam", Integer, ForeignKey("exams.id"), nullable=False)
    return Table(name, metadata, Column("id", Integer, primary_key=True), exam, *columns)


def _change() -> Column[int]:
    return Column("change", Integer, ForeignKey("changes.id"), nullable=False)


def _student_log(name: str, *columns: Column[Any]) -> Table:
    """Entries about one part, `slot.part`, of the variant that a student held at the time."""
    about = (_required("student"), _required("version"), _required("part"))
    return _log(name, _change(), *about, *columns, Index(f"{name}_by_student", "exam", "student"))


exams = Table(
    "exams",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    _required("exam", LargeBinary),
    _required("bank", LargeBinary),  # with the seed, enough to make further versions
    _required("seed"),
    _required("formats", JSON),
)

versions = _of_exam("versions", ("id",), _required("place", Integer), _required("code"), _required("name"))

variants = _of_exam(
    "variants",
    ("version", "slot"),
    _required("place", Integer),
    _required("code"),
    # Three sizes of the same thing, so that listing and grading need not unpack the question.
    _required("outline", LargeBinary),
    _required("keys", LargeBinary),
    _required("body", LargeBinary),
)
Index("variants_by_code", variants.c.exam, variants.c.code)

students = _of_exam(
    "students",
    ("id",),
    _required("place", Integer),
    _required("name"),
    _required("details", JSON),
    _required("anonymous", Boolean),
)

# The variants that a student holds, with their outlines: on paper one version's, from an LMS a mix.
# Every command reads these for the whole class, so a hand is one packed value.
deals = _of_exam("deals", ("student",), _required("hand", LargeBinary))

changes = _log("changes", _required("time"), _required("kind"), _required("note"))

responses = _student_log(
    "responses",
    _required("answer"),
    _required("source"),
    _required("as_choice", Boolean),
    _required("doubt"),
    Column("picture", LargeBinary),
)

# The verdicts of one student that a change altered, packed together: see `marking/verdicts.py`.
verdicts = _log(
    "verdicts",
    _change(),
    _required("student"),
    _required("given", LargeBinary),
    Index("verdicts_by_student", "exam", "student"),
)

# A null score withdraws an override. A review's decision lapses when the student's answer is replaced.
overrides = _student_log(
    "overrides", Column("score", Float), _required("reason"), _required("review", Boolean)
)

# A null version means every version.
rulings = _log(
    "rulings", _change(), Column("version", Text), _required("part"), _required("kind"), _required("value")
)

# Verdicts on scripts, by a digest of the script and its key, so that no script runs twice.
runs = _of_exam("runs", ("digest",), _required("verdict", LargeBinary))


@event.listens_for(responses, "after_create")
def _guard_responses(_table: Table, db: Connection, **_options: Any) -> None:
    """Have the database itself refuse to alter a raw response."""
    refusal = "'raw responses are never altered'"
    if db.dialect.name == "sqlite":
        action = f"BEGIN SELECT RAISE(ABORT, {refusal}); END"
    else:
        db.exec_driver_sql(
            "CREATE OR REPLACE FUNCTION keep_responses() RETURNS trigger LANGUAGE plpgsql "
            f"AS $$ BEGIN RAISE EXCEPTION {refusal}; END $$"
        )
        action = "FOR EACH ROW EXECUTE FUNCTION keep_responses()"
    for verb in ("UPDATE", "DELETE"):
        db.exec_driver_sql(f"CREATE TRIGGER responses_no_{verb.lower()} BEFORE {verb} ON responses {action}")
