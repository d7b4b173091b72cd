"""Opens a bank or a built exam as a quiz or a drill."""

import secrets
from math import fsum
from pathlib import Path

import sqlalchemy as sql
from msgspec.structs import replace

from paribus.course.record import papers
from paribus.course.record.database import Record, create_exam, list_exams, open_record
from paribus.course.record.packing import pack
from paribus.course.record.transfer import copy_exam
from paribus.course.student import Student
from paribus.generator.variant import Version
from paribus.grader.errors import ParibusError
from paribus.server.activities import PRACTICE, Activity, admit, ensure_activity
from paribus.server.generating import drill_bank, make_version
from paribus.server.site import Site
from paribus.server.visitors import LOCAL_STUDENT

DEFAULT_GOAL = 20  # questions of a drill


def offered_banks(site: Site) -> dict[str, str]:
    """By name: the files given to `serve`, then the built-in banks."""
    from paribus.generator.content.library import Library

    own = {Path(source).name: source for source in site.settings.banks}
    return own | {name: name for name in sorted(Library([]).bank_files)}


def open_quiz(site: Site, source: str, title: str = "") -> Activity:
    """A new exam with a secret seed. Each student's version is made when the student is admitted."""
    from paribus.generator.bank import exam_of, load_bank

    bank, seed = load_bank(source), secrets.token_hex(16)
    exam = replace(exam_of(bank, seed), title=title or bank.exam.title)
    trial = site.maker.make(make_version, pack(bank), seed, "trial")
    with site.write() as db:
        return _quiz_of(create_exam(db, exam, bank, seed, []), trial)


def open_built_exam(site: Site, folder: Path) -> Activity:
    """The exam in `folder`. It is copied in, once, unless its record is the server's own database."""
    with open_record(folder, write=False) as built, site.write() as db:
        known = (record for record in list_exams(db) if record.exam.code == built.exam.code)
        record = next(known, None) or copy_exam(built, db)
        if record.recipe()[:2] != built.recipe()[:2]:
            raise ParibusError(
                f"The database holds another exam with the seed of {folder}. Build it with a new one."
            )
        first = papers.load_version(record, next(iter(papers.version_codes(record))))
        quiz = _quiz_of(record, first)
        admit(db, quiz, papers.list_students(record))
        return quiz


def open_drill(site: Site, source: str, title: str = "") -> Activity:
    title = title or drill_bank(source).exam.title
    with site.write() as db:
        return _drill_of(db, f"drill:{secrets.token_hex(8)}", source, title)


def open_practice(site: Site) -> Activity:
    """The drill on the front page and in the terminal. Each bank has its own progress."""
    with site.write() as db:
        drill = _drill_of(db, PRACTICE + site.settings.practice, site.settings.practice, "Practice", goal=0)
        admit(db, drill, [Student(LOCAL_STUDENT)])
    return drill


def _quiz_of(record: Record, sample: Version) -> Activity:
    points = fsum(question.variant.points for question in sample.questions)
    columns = {"kind": "quiz", "title": record.exam.title, "points": points, "exam": record.id}
    return ensure_activity(record.db, f"exam:{record.exam.code}", **columns)


def _drill_of(db: sql.Connection, code: str, source: str, title: str, goal: int = DEFAULT_GOAL) -> Activity:
    return ensure_activity(db, code, kind="drill", title=title, points=goal, bank=source)
