"""Times building and grading, as whole processes: a class of 300, and one of 10,000."""

import shutil
import tempfile
from itertools import groupby
from pathlib import Path

from timing import from_python, run, timed

from paribus.course.folder import record_path
from paribus.course.pretend import Answers, pretend_answers
from paribus.course.record import tables
from paribus.course.record.database import open_record
from paribus.course.record.papers import part_kinds
from paribus.generator.spreadsheet import write_table

TWENTY = Path(__file__).with_name("twenty.yaml")


def call(label: str, code: str) -> dict[str, float]:
    return timed(f"{label}, from Python", *from_python(f"paribus.{code}"))


def typed_answers(exam: Path) -> Answers:
    """Those of a simulated class."""
    with open_record(exam, write=False) as record:
        typed = {part for part, kinds in part_kinds(record).items() if "code" not in kinds}
        return [row for row in pretend_answers(record, "benchmark") if row[1] in typed]


def long_file(exam: Path, answers: Answers) -> Path:
    write_table(path := exam / "long.csv", ("student", "part", "answer"), answers)
    return path


def wide_file(exam: Path, answers: Answers) -> Path:
    parts = sorted({part for _, part, _ in answers})
    rows = {who: {part: text for _, part, text in own} for who, own in groupby(answers, lambda row: row[0])}
    cells = ([who, *(row[part] for part in parts)] for who, row in rows.items())
    write_table(path := exam / "wide.csv", ("student", *parts), cells)
    return path


def midterms(exam: Path) -> dict[str, float]:
    figures = run("build 300 midterms", "build", "midterm", "--versions", 300, "--seed", 1, "--out", exam)
    figures |= run("grade 300 midterms, with feedback", "grade", exam, long_file(exam, typed_answers(exam)))
    return figures | afterwards(exam, "300 midterms")


def afterwards(exam: Path, size: str) -> dict[str, float]:
    """The commands that follow grading."""
    commands = {
        "appeal": ["1"],
        "override": ["1", "q2.a", "50%", "--reason", "Half right."],
        "regrade": ["--drop", "q1"],
        "report": [],
        "add": ["late"],
    }
    runs = (run(f"{name}, {size}", name, exam, *arguments) for name, arguments in commands.items())
    return {label: figure for figures in runs for label, figure in figures.items()}


def a_tenth(exam: Path, students: int) -> dict[str, float]:
    """Beside the large class, this also shows whether time is linear."""
    size, out = f"{students:,} x 20 questions", repr(str(exam))
    figures = call(f"build {size}", f"build({str(TWENTY)!r}, {out}, versions={students}, seed=1)")
    responses = str(long_file(exam, typed_answers(exam)))
    return figures | call(f"grade {size}, with feedback", f"grade({out}, {responses!r})")


def large_class(exam: Path, students: int) -> dict[str, float]:
    size = f"{students:,} x 20 questions"
    figures = run(f"build {size}", "build", TWENTY, "--versions", students, "--seed", 1, "--out", exam)
    answers = typed_answers(exam)
    figures |= numbers_and_choices(exam, answers[: len(answers) // 2])
    figures |= run(f"grade {size}, with feedback", "grade", exam, long_file(exam, answers))
    return figures | afterwards(exam, size)


def numbers_and_choices(built: Path, answers: Answers) -> dict[str, float]:
    """Each run starts from an unmarked copy of the record, in which these students are the whole class."""
    figures, present = {}, {who for who, _, _ in answers}
    for name, write, options in (
        ("long, marks only", long_file, ["--no-feedback"]),
        ("wide, marks only", wide_file, ["--no-feedback"]),
        ("long, with feedback", long_file, []),
    ):
        with tempfile.TemporaryDirectory() as scratch:
            record_path(exam := Path(scratch)).parent.mkdir()
            shutil.copy(record_path(built), record_path(exam))
            with open_record(exam) as record:
                record.db.execute(tables.students.delete().where(tables.students.c.place >= len(present)))
            label = f"grade and store {len(answers):,} numbers and choices, {name}"
            figures |= run(label, "grade", exam, write(exam, answers), *options)
    return figures


def measure(large: int = 10_000) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        return (
            midterms(Path(scratch, "midterm"))
            | a_tenth(Path(scratch, "tenth"), large // 10)
            | large_class(Path(scratch, "large"), large)
        )
