"""The files that a reader of the manual would bring, each made when a command first names it."""

import csv
import re
import shutil
import zipfile
from functools import partial
from pathlib import Path

from support.authoring import write
from support.exams import answers_file, read_csv
from support.lms.canvas import write_analysis
from support.lms.moodle import write_responses
from support.lms.sitting import READERS, model_answers

import paribus
from paribus.course.record import papers
from paribus.course.record.database import open_record

ROOT = Path(__file__).parents[2]
EXAM = Path("exam")
ROSTER = "student,name\ns001,Amara Okafor\ns002,Ben Lindqvist\n"


def cut_down(bank, *slots):
    """A built-in bank with only these questions, so that the manual's part ids stay true to it."""
    lines = (ROOT / f"banks/{bank}.yaml").read_text(encoding="utf-8").splitlines(keepends=True)
    return "".join(line for line in lines if not (slot := re.search(r"id: (\w+)", line)) or slot[1] in slots)


def lay_out(folder):
    write(folder, "banks/midterm.yaml", cut_down("midterm", "q1", "q6"))
    write(folder, "homework.yaml", cut_down("homework-polynomials", "code"))
    write(folder, "roster.csv", ROSTER)
    write(folder, "new-roster.csv", ROSTER + "s003,Cy Díaz\n")
    write(folder, "responses.csv", "student,q1.a,q6.a\ns001,A,1\ns002,B,2\n")


def graded_exam(folder):
    """Both students tick a wrong option, so a report has a misconception to find."""
    lay_out(folder)
    exam = folder / EXAM
    paribus.build(folder / "banks/midterm.yaml", exam, roster=folder / "roster.csv", seed=1)
    keys = [row for row in read_csv(exam / "instructor/keys.csv") if row["part"] == "q1.a"]
    wrong = [(row["student"], "q1.a", "B" if row["answer"] == "A" else "A") for row in keys]
    paribus.grade(exam, answers_file(folder, *wrong))
    return exam


def _lms_responses(lms, write_report, person, path):
    """One student's right answers, from our imitation of the LMS with the exam imported."""
    with open_record(EXAM, write=False) as record:
        found = papers.variant_codes(record)
        variants = {code: papers.load_variant(record, *places[0]) for code, places in found.items()}
    attempt = []
    for pool in READERS[lms](EXAM / "instructor").values():
        question = pool.questions[0]
        variant = variants[question.label.partition("/")[0]]
        attempt.append((question, pool.points or question.points, model_answers(question, variant)))
    write_report(path, [(person, attempt)])


def _gradebook(sample, path):
    text = (ROOT / f"tests/data/lms/{sample}-gradebook.csv").read_text(encoding="utf-8")
    path.write_text(text.replace("Regression 1", "Midterm").replace("0041207", "s001"), encoding="utf-8")


def _sheet_of(student):
    from support.devices import filled_in  # which loads OpenCV

    return filled_in(EXAM, student, {"q1.a": "B", "q6.a": "62.3"})[1][0].page


def _photos(path):
    path.mkdir()
    _sheet_of("s002").save(path / "sheet.jpg")


def _submissions(path):
    with open("hw3/instructor/keys.csv", encoding="utf-8", newline="") as keys:
        key = next(csv.DictReader(keys))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{key['student']}.R", key["answer"])


MAKERS = {
    "moodle-responses.csv": partial(
        _lms_responses, "moodle", write_responses, ("Zoë", "Quillfeather", "zq101@example.edu")
    ),
    "canvas-analysis.csv": partial(
        _lms_responses, "canvas", write_analysis, ("Zoë Quillfeather", "5101", "s001")
    ),
    "moodle-gradebook.csv": partial(_gradebook, "moodle"),
    "canvas-gradebook.csv": partial(_gradebook, "canvas"),
    "blackboard-gradebook.csv": partial(_gradebook, "blackboard"),
    "brightspace-gradebook.csv": partial(_gradebook, "d2l"),
    "stack.pdf": lambda path: _sheet_of("s001").save(path, resolution=200),
    "photos/": _photos,
    "submissions.zip": _submissions,
    "penguins.csv": partial(shutil.copy, ROOT / "tests/data/reference/penguins.csv"),
}


def bring(names, exam):
    """Makes those of `names` that the reader would have by now. `exam` stands for any that was graded."""
    makers = MAKERS | dict.fromkeys(["exam", "paper-exam"], partial(shutil.copytree, exam))
    for name in names:
        if name in makers and not Path(name).exists():
            makers[name](Path(name))
