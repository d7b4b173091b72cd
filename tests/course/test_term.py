"""One whole term through the command line, from the roster to the report."""

from pathlib import Path

from click.testing import CliRunner
from support.devices import filled_in, office_scan, phone_photo, save_pdf
from support.exams import answers_file, fill_review, marks, read_csv, scores, write_csv
from support.sheets import fields_of, spot

from paribus.cli.main import app

BANK = """
title: Midterm
questions:
  - {id: slope, exercise: polynomials.effect-at, points: 4}
  - {id: pick, exercise: interactions.group-slope, points: 2}
  - {id: mean, exercise: dummies.group-mean, points: 3, form: typed}
"""


def run_paribus(command):
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_a_whole_term(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exam = Path("exam")
    Path("midterm.yaml").write_text(BANK, encoding="utf-8")
    people = {"ann": "Ann Lee", "bo": "Bo Ødegård", "cy": "Cy Díaz", "di": "Di Rao"}
    write_csv(Path("roster.csv"), [{"student": id, "name": name} for id, name in people.items()])

    # The exam is printed, and a late student changes nobody else's.
    run_paribus("build midterm.yaml --roster roster.csv --seed 1 --to pdf --answer-sheet --out exam")
    printed = (exam / "students/ann.pdf").read_bytes()
    run_paribus("add exam eve --name 'Eve Moss'")
    assert (exam / "students/ann.pdf").read_bytes() == printed
    keys = {student: {} for student in (*people, "eve")}
    for row in read_csv(exam / "instructor/keys.csv"):
        keys[row["student"]][row["part"]] = row["answer"].strip()
    slope, pick, mean = keys["ann"]

    # Ann's answers are typed in. Her slope is 15% too large.
    typed = keys["ann"] | {slope: f"{1.15 * float(keys['ann'][slope]):.6f}"}
    answers_file(Path(), *(("ann", *answer) for answer in typed.items()))
    run_paribus("grade exam answers.csv")
    assert scores(exam)["ann"] == 5

    # Bo gets the mean wrong, Cy ticks a bubble, Eve's sheet is photographed, and Di stays away.
    _, (bo,) = filled_in(exam, "bo", keys["bo"] | {mean: "-9999"})
    sheet, (cy,) = filled_in(exam, "cy", keys["cy"] | {pick: ""})
    ((_, field),) = fields_of(sheet, pick)
    cy.tick(*spot(field, *field.design.groups[0]["ABCDEFG".index(keys["cy"][pick])][:2]))
    _, (eve,) = filled_in(exam, "eve", keys["eve"])
    save_pdf(Path("stack.pdf"), [office_scan(pen.page, pen.random) for pen in (cy, bo)])
    phone_photo(eve.page, eve.random).save("eve.jpg")
    assert "Missing (1):\n  di\n" in run_paribus("scan exam stack.pdf eve.jpg")
    assert scores(exam) == {"ann": 5, "bo": 6, "cy": 7, "di": 0, "eve": 9}

    # The tick waits for a person, with its picture and the right guess.
    (doubt,) = read_csv(exam / "instructor/review.csv")
    assert (doubt["student"], doubt["part"], doubt["answer"]) == ("cy", pick, keys["cy"][pick])
    assert (exam / "instructor" / doubt["picture"]).read_bytes().startswith(b"\x89PNG")
    fill_review(exam, {("cy", pick): {"read as": doubt["answer"]}})
    run_paribus("review exam")
    assert scores(exam)["cy"] == 9

    # An override and a review both outlast a regrade, which a dry run foretells.
    run_paribus(f"override exam bo {mean} 1 --reason 'Right method in the booklet'")
    assert "ann" in run_paribus(f"regrade exam --tolerance {slope}=20% --dry-run")
    assert scores(exam)["ann"] == 5
    run_paribus(f"regrade exam --tolerance {slope}=20% --reason 'The table was hard to read'")
    assert scores(exam) == {"ann": 9, "bo": 7, "cy": 9, "di": 0, "eve": 9}
    assert marks(exam)["bo", mean]["answer"] == "-9999"

    # Appeals tell the whole story.
    appeal = run_paribus("appeal exam bo")
    assert all(fact in appeal for fact in ("-9999", "stack.pdf, page 2", "Right method in the booklet"))
    assert "The table was hard to read" in run_paribus(f"appeal exam ann {slope}")

    run_paribus("report exam")
    report = (exam / "instructor/report.html").read_text(encoding="utf-8")
    assert all(part in report for part in (slope, pick, mean))
    assert {row["pending"] for row in read_csv(exam / "instructor/grades.csv")} == {"0"}
