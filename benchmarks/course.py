"""Times building and grading, as whole processes: a class of 300, and one of 10,000."""

import shutil
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from paribus.course.folder import record_path
from paribus.course.pretend import Answers, pretend_answers
from paribus.course.record import tables
from paribus.course.record.database import open_record
from paribus.course.record.papers import part_kinds
from paribus.generator.spreadsheet import write_table

PARIBUS = [sys.executable, "-c", "from paribus.cli.main import main; main()"]
TWENTY = Path(__file__).with_name("twenty.yaml")

# A process starts with its parent's peak memory to its name, so each is started by this small one.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def timed(label: str, *command: object) -> dict[str, float]:
    said = subprocess.check_output([sys.executable, "-c", LAUNCHER, *map(str, command)])
    seconds, cpu, peak = map(float, said.split())
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return {f"{label}, s": seconds, f"{label}, CPU s": cpu, f"{label}, largest process, MB": megabytes}


def run(label: str, *arguments: object) -> dict[str, float]:
    return timed(label, *PARIBUS, *arguments)


def call(label: str, code: str) -> dict[str, float]:
    return timed(f"{label}, from Python", sys.executable, "-c", f"import paribus; paribus.{code}")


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
    figures |= run("regrade 300 midterms, dropping a question", "regrade", exam, "--drop", "q1")
    return figures | run("report on 300 midterms", "report", exam)


def from_python(exam: Path, students: int) -> dict[str, float]:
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
    return figures | run(f"grade {size}, with feedback", "grade", exam, long_file(exam, answers))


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
            run("--help", "--help")
            | midterms(Path(scratch, "midterm"))
            | from_python(Path(scratch, "tenth"), large // 10)
            | large_class(Path(scratch, "large"), large)
        )
