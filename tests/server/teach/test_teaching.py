import csv
import io
import zipfile
from contextlib import closing

import pytest
from support.exams import sample_folder, scores
from support.serving import PRACTICE, Browser, do_chores, on_both_databases, seat_of, site_at, words_of

import paribus
from paribus.course.folder import record_path
from paribus.course.marking.marks import read_marks
from paribus.server.activities import find_activity, list_seats
from paribus.server.app import create_app
from paribus.server.opening import open_built_exam

RULES = {"attempts": 1, "counts": "best", "solutions": "closing", "zone": "America/Detroit"}


def rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def decide(owner, quiz, page, part, **fields):
    with owner.site.read() as db:
        (mark,) = (
            mark
            for result in read_marks(quiz.record(db), ["s001"])
            for mark in result.marks
            if mark.part == part
        )
    return owner.submit(
        f"/teach/{quiz.id}/{page}", {"student": "s001", "part": part, "response": mark.response, **fields}
    )


def test_from_a_bank_and_a_roster_to_personal_links(tmp_path):
    with closing(site_at(tmp_path, practice=PRACTICE, banks=(PRACTICE,))) as site:
        app = create_app(site)
        owner = Browser(app).as_owner()
        assert owner.submit("/teach", {"bank": "/etc/other.yaml"}).status_code == 400
        root = owner.submit("/teach", {"bank": "practice.yaml", "title": "Week 3"}).url.path.removesuffix(
            "/rules"
        )
        roster = "id;name;email\n007;Zoë;zoe@example.edu\n8;Bo;bo@example.edu\n".encode("cp1252")
        owner.submit(f"{root}/students", file=("../class list.csv", roster))
        links = rows(owner.submit(f"{root}/links.csv"))
        assert [(row["student"], row["email"]) for row in links] == [
            ("8", "bo@example.edu"),
            ("007", "zoe@example.edu"),
        ]
        owner.submit(f"{root}/students", file=("again.csv", roster))
        assert rows(owner.submit(f"{root}/links.csv")) == links
        assert "Zoë Week 3" in words_of(Browser(app).get(links[1]["link"]))
        refused = owner.submit(f"{root}/students", file=("marks.csv", b"colour,size\nred,1\n"))
        assert (refused.status_code, "marks.csv has no column of students" in refused.text) == (400, True)


def test_times_are_typed_in_the_quizs_zone(site, quiz, owner):
    page = owner.submit(f"/teach/{quiz.id}/rules", RULES | {"closes": "2030-07-01T08:00", "minutes": "50"})
    with site.read() as db:
        rules = find_activity(db, quiz.id).rules
    assert (rules.closes, rules.minutes, rules.early_score) == (1909137600, 50, False)  # noon, UTC
    assert 'value="2030-07-01T08:00"' in page.text


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"opens": "2030-07-02T08:00", "closes": "2030-07-01T08:00"}, "must close after it opens"),
        ({"closes": "2030-03-10T02:30"}, "The clocks change"),
        ({"closes": "soon"}, "is not a time"),
        ({"zone": "America/Detriot"}, "Did you mean 'America/Detroit'?"),
        ({"minutes": "-5"}, "The time limit must be a whole number"),
        ({"solutions": "always"}, "when solutions show"),
    ],
)
def test_unsound_rules_are_refused(quiz, owner, fields, complaint):
    assert complaint in words_of(owner.submit(f"/teach/{quiz.id}/rules", RULES | fields))


@on_both_databases
def test_review_override_and_regrade_each_change_the_score(site, quiz, student, owner):
    student.sit(quiz, {"q1.a": "1.14", "q3.a": ["970", "seven two five"], "q3.b": "It is the baseline."})
    heard = []
    site.score_listeners.append(lambda _, score: heard.append((score.points, score.pending)))
    assert "2 answers to review" in owner.get(f"/teach/{quiz.id}/review").text
    assert "Dropped power rule" in owner.get(f"/teach/{quiz.id}/misconceptions").text
    for unsound in ({"points": "4"}, {"read_as": "3 or 4"}, {}):
        assert decide(owner, quiz, "review", "q3.a", **unsound).status_code == 400
    assert decide(owner, quiz, "review", "q3.b", points="1", response="0").status_code == 409
    decide(owner, quiz, "review", "q3.b", points="1,5", comment="Name the group.")
    assert "Nothing waits" in decide(owner, quiz, "review", "q3.a", read_as="970; 725").text
    decide(owner, quiz, "override", "q2.a", points="1", comment="Appeal")
    decide(owner, quiz, "override", "q2.a")
    ruling = {"ruling": "accept", "part": "q1.a", "value": "dropped-power-rule"}
    assert "would change 1 mark" in owner.submit(f"/teach/{quiz.id}/regrade", ruling | {"do": "preview"}).text
    assert "Changed 1 mark" in owner.submit(f"/teach/{quiz.id}/regrade", ruling | {"do": "apply"}).text
    assert heard == [(2, 1), (4, 0), (5, 0), (4, 0), (5.5, 0)]
    grades = {row["student"]: row["score"] for row in rows(owner.submit(f"/teach/{quiz.id}/grades.csv"))}
    assert grades == {"s001": "5.5", "s002": "0", "s003": "0"}


def test_a_corrected_keys_file_regrades(site, quiz, student, owner):
    student.sit(quiz, {"q1.a": "7.77"})
    keys = owner.submit(f"/teach/{quiz.id}/keys.csv").content.replace(b"number,0.78", b"number,7.77")
    owner.submit(f"/teach/{quiz.id}/regrade", {"ruling": "keys", "do": "apply"}, file=("keys.csv", keys))
    assert seat_of(site, quiz, "s001").score == 2


def test_an_lms_gradebook_holds_back_those_with_answers_to_review(app, quiz, student, owner):
    student.sit(quiz, {"q1.a": "0.78"})
    Browser(app).as_student(quiz, "s002").sit(quiz, {"q3.b": "An essay."})
    book = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (55)\nPoints Possible,,,,,37\n"
    book += "A,1,s001,a,X,\nB,2,s002,b,X,\n"
    ask = {
        "path": f"/teach/{quiz.id}/gradebook",
        "fields": {"column": "Quiz"},
        "file": ("canvas.csv", book.encode()),
    }
    assert [(row["ID"], row["Quiz (55)"]) for row in rows(owner.submit(**ask))] == [("1", "4.00")]
    assert "Held back" in owner.submit(**ask, htmx=True).text


def test_the_command_line_and_the_server_share_a_built_exams_record(tmp_path):
    folder = sample_folder(tmp_path / "exam")
    with closing(site_at(tmp_path, str(record_path(folder)), practice=PRACTICE)) as site:
        quiz = open_built_exam(site, folder)
        Browser(create_app(site)).as_student(quiz, "s001").sit(quiz, {"q1.a": "0.78"})
        paribus.regrade(folder, full_marks=["q2.b"])
        assert scores(folder)["s001"] == 4
        do_chores(site)
        assert seat_of(site, quiz, "s001").score == 4


@on_both_databases
def test_a_built_exam_goes_in_with_its_history_and_comes_out_again(site, app, owner, tmp_path):
    folder = sample_folder(tmp_path / "exam")
    paribus.override(folder, "s003", "q3.b", 2, "Sat on paper")
    quiz = open_built_exam(site, folder)
    assert open_built_exam(site, folder) == quiz
    Browser(app).as_student(quiz, "s001").sit(quiz, {"q1.a": "0.78", "q2.a": "A"})
    with site.read() as db:
        assert {seat.student: seat.score for seat in list_seats(db, quiz)} == {
            "s001": 3,
            "s002": None,
            "s003": 2,
        }
    zipfile.ZipFile(io.BytesIO(owner.submit(f"/teach/{quiz.id}/record.zip").content)).extractall(
        tmp_path / "back"
    )
    paribus.grade(tmp_path / "back")
    assert scores(tmp_path / "back") == {"s001": 3, "s002": 0, "s003": 2}
