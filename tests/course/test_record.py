import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from itertools import count
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy.exc import DBAPIError
from support.exams import answers_file, scores, store_sample_exam
from support.postgres import postgres_url

from paribus.course.answers.intake import Answer, take_in
from paribus.course.appeal import appeal
from paribus.course.folder import record_path
from paribus.course.grade import grade
from paribus.course.marking.marks import read_marks
from paribus.course.override import Decision, set_marks
from paribus.course.record import database, tables
from paribus.course.regrade import regrade
from paribus.grader.errors import ParibusError

FROZEN = Path(__file__).parents[1] / "data/record-1.sqlite"


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.needs("pg_config"))])
def engine(request, tmp_path):
    with postgres_url() if request.param == "postgresql" else nullcontext(tmp_path / "db.sqlite") as target:
        engine = database.connect(target)
        yield engine
        engine.dispose()


def test_exams_share_a_database_and_answers_come_at_once_and_stay(engine):
    with database.begin(engine) as db:
        store_sample_exam(db, code="ONE")
        store_sample_exam(db, code="TWO")

    def submit(_):
        with database.begin(engine) as db:
            answers = [Answer("s001", "q1.a", "0.78", "web"), Answer("s001", "q3.b", "\0", "web")]
            return take_in(database.list_exams(db)[1], answers).stored

    with ThreadPoolExecutor(4) as threads:
        assert sum(threads.map(submit, range(4))) == 2
    with database.begin(engine) as db:
        set_marks(database.list_exams(db)[1], [Decision("s001", "q3.b", 0.5, "Half")], review=True)
        assert [next(read_marks(record)).score for record in database.list_exams(db)] == [0, 3.5]
    for statement in (tables.responses.update().values(answer="1"), tables.responses.delete()):
        with pytest.raises(DBAPIError, match="never altered"), database.begin(engine) as db:
            db.execute(statement)


@pytest.fixture
def frozen(tmp_path):
    """The first format: s001 has 1.14 for q1.a, s002 has an override of 1, and q4 is dropped."""
    record_path(tmp_path).parent.mkdir()
    shutil.copy(FROZEN, record_path(tmp_path))
    return tmp_path


def test_the_frozen_record_opens_and_matches_todays_tables(frozen):
    assert [grade[:3] for grade in regrade(frozen).graded.grades] == [("s001", 0.5, 15.5), ("s002", 1, 15.5)]
    assert "for 400 workers" in appeal(frozen, "s001").page.read_text(encoding="utf-8")
    with database.open_record(frozen) as record:
        assert compare_metadata(MigrationContext.configure(record.db), tables.metadata) == []


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_is_made_whole_or_not_at_all(frozen, monkeypatch, fails):
    scripts = shutil.copytree(database.MIGRATIONS, frozen / "migrations")
    (scripts / "versions/next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', '{tables.FORMAT}'\n"
        f"def upgrade():\n    op.execute('CREATE TABLE extra (a)')\n    assert not {fails}\n",
        encoding="utf-8",
    )
    monkeypatch.setattr(database, "MIGRATIONS", scripts)
    monkeypatch.setattr(tables, "FORMAT", "next")
    with pytest.raises(AssertionError) if fails else nullcontext():
        grade(frozen)
    with closing(sqlite3.connect(record_path(frozen))) as db:
        assert bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = 'extra'").fetchall()) != fails


def test_a_newer_damaged_or_missing_record_is_explained(frozen):
    with closing(sqlite3.connect(record_path(frozen))) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(ParibusError, match=r"format 999.*Upgrade"):
        grade(frozen)
    record_path(frozen).write_bytes(b"not a database" * 100)
    with pytest.raises(ParibusError, match="damaged"):
        grade(frozen)
    with pytest.raises(ParibusError, match="holds no exam"):
        grade(frozen / "elsewhere")


# The nth child dies, with no chance to tidy up, at its nth write to the record or to a file.
KILLER = """
import os, shutil, sys, sqlalchemy, paribus

exam = shutil.copytree(sys.argv[1], f"{sys.argv[1]}-rehearsal")
exec(sys.argv[2])  # so that no child need import anything

def step(*_):
    global left
    if (left := left - 1) < 0:
        os._exit(9)

listen = sqlalchemy.event.listen
listen(sqlalchemy.Engine, "after_cursor_execute", lambda *about: about[2].startswith("INSERT") and step())
listen(sqlalchemy.Engine, "commit", step)
sys.addaudithook(lambda event, _: event == "os.rename" and step())
for left in range(100):
    exam = shutil.copytree(sys.argv[1], f"{sys.argv[1]}-{left}")
    if not os.fork():
        exec(sys.argv[2])
        os._exit(0)
    if os.waitstatus_to_exitcode(os.wait()[1]) != 9:
        break
"""


@pytest.mark.parametrize(
    ("command", "after"),
    [
        ("paribus.grade(exam, exam + '/more.csv')", {"s001": 2, "s002": 1, "s003": 0}),
        (
            "paribus.regrade(exam, tolerance={'q1.a': 0.5}, full_marks=['q1.b'])",
            {"s001": 3, "s002": 0, "s003": 0},
        ),
    ],
)
def test_a_kill_at_any_point_leaves_the_marks_before_or_after(exam, command, after):
    grade(exam, answers_file(exam, ("s001", "q1.a", "1.14")))
    answers_file(exam, ("s001", "q1.a", "0.78"), ("s002", "q2.a", "B"), name="more.csv")
    before, seen = scores(exam), []
    subprocess.run([sys.executable, "-c", KILLER, exam, command], check=True)
    for step in count():
        if not (killed := Path(f"{exam}-{step}")).exists():
            break
        assert scores(killed) in (before, after)
        grade(killed, feedback=False)
        seen.append(scores(killed))
    assert seen.count(before) >= 4
    assert seen == [before] * seen.count(before) + [after] * seen.count(after)
    assert seen[-2:] == [after, after]
