"""The whole way through the command line: a roster, every built-in exercise, a quiz, marks and an upload."""

import pytest
from click.testing import CliRunner
from support.exams import marks, read_csv
from support.lms.canvas import write_analysis
from support.lms.moodle import write_responses
from support.lms.record import SAMPLES
from support.lms.sitting import READERS, model_answers

from paribus.cli.main import app
from paribus.course.record import papers
from paribus.course.record.database import open_record
from paribus.generator.content.library import Library

ZOE = {
    "moodle": (write_responses, ("Zoë", "Quillfeather", "zq101@example.edu")),
    "canvas": (write_analysis, ("Zoë Quillfeather", "5101", "0041207")),
}


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize(("lms", "sentences"), [("moodle", "essay"), ("canvas", "choice")])
def test_model_answers_come_back_as_full_marks(tmp_path, lms, sentences):
    bank, exam, gradebook = tmp_path / "bank.yaml", tmp_path / "exam", SAMPLES / f"{lms}-gradebook.csv"
    names = [exercise.id for exercise in Library([]).exercises() if "code" not in exercise.kinds]
    bank.write_text(f"title: Regression 1\nquestions: [{', '.join(names)}]\n", encoding="utf-8")
    roster = tmp_path / "roster.csv"
    roster.write_text(
        "id,name,email\n0041207,Zoë Quillfeather,zq101@example.edu\n7,Al,al@example.edu", "utf-8"
    )
    options = ("--seed", 1, "--to", lms, "--sentences", sentences, "--workers", 1)
    run("build", bank, "--roster", roster, *options, "--out", exam)

    with open_record(exam, write=False) as record:
        variants = {
            code: papers.load_variant(record, *at[0]) for code, at in papers.variant_codes(record).items()
        }
    attempt = []
    for n, pool in enumerate(READERS[lms](exam / "instructor").values()):
        question = pool.questions[n % len(pool.questions)]
        variant = variants[question.label.partition("/")[0]]
        attempt.append((question, pool.points or question.points, model_answers(question, variant)))
    write, person = ZOE[lms]
    report = write(tmp_path / "report.csv", [(person, attempt)])
    run("grade", exam, report, "--gradebook", gradebook, "--out-of", 4, "--workers", 1)

    own = [row for (student, _), row in marks(exam).items() if student == "0041207"]
    assert {row["exercise"] for row in own} == set(names)
    assert [row for row in own if row["status"] != "correct"] == []
    (upload,) = read_csv(exam / f"instructor/gradebook-{lms}.csv")
    assert list(upload.values())[-1] == "4.00"
