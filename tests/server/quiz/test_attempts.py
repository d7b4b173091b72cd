import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.samples import SECRET, sample_variants
from support.serving import (
    PRACTICE,
    Browser,
    do_chores,
    keys_of,
    let_pass,
    on_both_databases,
    seat_of,
    set_rules,
    words_of,
)

from paribus.course.marking.marks import read_marks
from paribus.course.record import tables
from paribus.course.student import Student
from paribus.server.activities import admit, change_seat
from paribus.server.limits import Room
from paribus.server.opening import open_quiz
from paribus.server.quiz.attempts import attempts_of, drafts_of

FIT = sample_variants()[3].parts
RIGHT = {
    "q1.a": "0.78",
    "q1.b": "3.9",
    "q1.c": ["1.01", "1.99"],
    "q1.d": "2 age b2 + b1",
    "q2.a": "A",
    "q2.b": ["A", "C"],
    "q2.c": "For women, each extra year of education is associated with 1.8 thousand dollars more salary.",
    "q2.d": ["2,4", "more"],
    "q3.a": ["970", "725"],
    "q4.a": FIT[0].key.answer,
}


def marks_of(site, quiz, student="s001"):
    with site.read() as db:
        return {mark.part: mark for result in read_marks(quiz.record(db), [student]) for mark in result.marks}


def give(site, quiz, student, **extra):
    with site.write() as db:
        change_seat(db, quiz.id, student, **extra)


@on_both_databases
def test_each_form_reaches_the_record_and_an_essay_waits(site, quiz, student):
    student.sit(quiz, RIGHT | {"q3.b": "It is the\0 baseline."})
    statuses = {part: mark.verdict.status for part, mark in marks_of(site, quiz).items()}
    assert statuses == dict.fromkeys(RIGHT, "correct") | {"q3.b": "review", "q4.b": "incorrect"}
    assert "13.5 of 18.5 1 to review" in words_of(student.get(quiz.home()))


@pytest.mark.needs("bwrap")
def test_a_script_runs_once_and_outside_any_transaction(site, quiz, student, monkeypatch):
    from paribus.grader import code

    runs, grade_scripts = [], code.grade_scripts

    def watched(jobs, **options):
        runs.append(site.engine.pool.checkedout())
        return grade_scripts(jobs, **options)

    monkeypatch.setattr(code, "grade_scripts", watched)
    student.sit(quiz, {"q4.b": FIT[1].key.solutions["python"]})
    assert (runs, seat_of(site, quiz, "s001").score) == ([0], 2)


def test_without_a_sandbox_a_script_waits_for_a_person(site, quiz, student, monkeypatch):
    from paribus.grader import code

    def refuse(*_, **__):
        raise code.NoSandboxError("No bubblewrap.")

    monkeypatch.setattr(code, "grade_scripts", refuse)
    student.sit(quiz, {"q1.a": "0.78", "q4.b": "slope = 1"})
    seat = seat_of(site, quiz, "s001")
    assert (seat.score, seat.pending) == (2, 1)


@on_both_databases
def test_what_is_sent_twice_counts_once(site, quiz, student):
    heard = []
    site.score_listeners.append(lambda _, score: heard.append(score[1:]))
    with ThreadPoolExecutor(4) as threads:
        for action in (
            lambda _: student.submit(f"{quiz.home()}/1/start").raise_for_status(),
            lambda _: student.save(quiz, "q1.a", "0.78").raise_for_status(),
            lambda _: student.submit(f"{quiz.home()}/1/hand-in").raise_for_status(),
            lambda _: do_chores(site),
        ):
            list(threads.map(action, range(4)))
    with site.read() as db:
        assert len(attempts_of(db, quiz, "s001")) == 1
        assert len(db.execute(quiz.record(db).select(tables.responses, "id")).all()) == 12
    assert heard == [("s001", 2, 18.5, 0)]


def test_a_fault_in_the_grader_costs_no_one_a_mark(site, app, quiz, student, monkeypatch):
    from paribus.grader import interval

    monkeypatch.setattr(interval, "read_interval", lambda *_: 1 / 0)
    student.submit(f"{quiz.home()}/1/start")
    student.save(quiz, "q1.c", ["1.01", "1.99"]).raise_for_status()
    assert 'value="1.99"' in student.get(f"{quiz.home()}/1").text
    student.submit(f"{quiz.home()}/1/hand-in")
    Browser(app).as_student(quiz, "s002").sit(quiz, {"q2.a": "B"})
    assert (seat_of(site, quiz, "s001").pending, seat_of(site, quiz, "s002").score) == (1, 1)


def test_a_score_is_not_kept_unless_its_listeners_keep_it_too(site, quiz, student):
    site.score_listeners.append(lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        student.sit(quiz, {"q1.a": "0.78"})
    assert seat_of(site, quiz, "s001").score is None
    site.score_listeners.clear()
    do_chores(site)
    assert seat_of(site, quiz, "s001").score == 2


@on_both_databases
def test_an_overtaken_save_does_not_replace_a_later_one(site, quiz, student):
    student.submit(f"{quiz.home()}/1/start")
    now = int(time.time() * 1000)
    assert "Saved" in student.save(quiz, "q1.a", "0.78", **{"q1.a:edited": now - 1000}).text
    assert "Not saved" in student.save(quiz, "q1.a", "0.7", **{"q1.a:edited": now - 2000}).text
    assert 'value="0.78"' in student.get(f"{quiz.home()}/1").text


def test_sqlites_log_is_flushed_after_an_answer_is_committed_and_before_the_reply(
    site, database, quiz, student, monkeypatch
):
    def flush(file):
        with site.read() as db:
            flushed.append((os.fstat(file).st_ino, drafts_of(db, attempts_of(db, quiz, "s001")[0])))

    student.submit(f"{quiz.home()}/1/start")
    flushed = []
    monkeypatch.setattr(os, "fsync", flush)
    student.save(quiz, "q1.a", "0.78")
    assert flushed == [(Path(f"{database}-wal").stat().st_ino, {"q1.a": ["0.78"]})]


def test_a_stale_window_erases_nothing_and_a_page_without_scripts_saves_everything(site, quiz, student):
    student.submit(f"{quiz.home()}/1/start")
    student.save(quiz, "q1.a", "0.78")
    form = {
        "q1.a": "",
        "q1.a:edited": "0",
        "q2.a": "A",
        "q2.a:edited": "",
        "q1.b": "3 or 4",
        "q1.b:edited": "",
    }
    assert "9 parts empty. 1 answer can't be read" in words_of(student.submit(f"{quiz.home()}/1", form))
    student.sit(quiz, {})
    assert seat_of(site, quiz, "s001").score == 3


def test_in_a_crowd_only_those_without_a_version_wait_and_no_clock_runs(site, app, quiz, student):
    with site.write() as db:
        admit(db, quiz, [Student("late")])
    app.state.limits.awaiting_versions = Room(0)
    assert student.submit(f"{quiz.home()}/1/start").url.path == f"{quiz.home()}/1"
    assert "being made" in Browser(app).as_student(quiz, "late").submit(f"{quiz.home()}/1/start").text
    with site.read() as db:
        assert attempts_of(db, quiz, "late") == []


def test_time_runs_out_on_the_servers_clock_and_later_for_those_with_extra(site, app, quiz, student):
    quiz = set_rules(site, quiz, minutes=30)
    slower = Browser(app).as_student(quiz, "s002")
    for one in (student, slower):
        one.submit(f"{quiz.home()}/1/start")
    give(site, quiz, "s002", extra_minutes=15)
    let_pass(site, 30 * 60 + 2)
    assert student.save(quiz, "q1.a", "0.78").status_code == 200  # it was on its way
    let_pass(site, 60)
    assert student.save(quiz, "q1.b", "3.9").status_code == 409
    do_chores(site)
    assert seat_of(site, quiz, "s001").score == 2
    assert slower.save(quiz, "q2.a", "B").status_code == 200
    let_pass(site, 15 * 60)
    assert slower.save(quiz, "q2.a", "C").status_code == 409
    do_chores(site)
    assert seat_of(site, quiz, "s002").score == 1


def test_it_opens_and_closes(site, app, quiz, student):
    quiz = set_rules(site, quiz, opens=site.now() + 100, closes=site.now() + 400, minutes=60)
    assert "not open yet" in student.get(quiz.home()).text
    assert student.submit(f"{quiz.home()}/1/start").status_code == 409
    assert student.get(f"{quiz.home()}/1").status_code == 404
    let_pass(site, 200)
    assert "Question 1" in student.submit(f"{quiz.home()}/1/start").text
    let_pass(site, 300)
    assert student.save(quiz, "q1.a", "1").status_code == 409
    assert "closed" in Browser(app).as_student(quiz, "s002").submit(f"{quiz.home()}/1/start").text


def test_no_key_shows_until_the_last_student_is_out_of_time(site, quiz, student):
    quiz = set_rules(site, quiz, closes=site.now() + 600, early_score=False)
    give(site, quiz, "s003", extra_minutes=30)

    def all_that_shows():
        return " ".join(
            student.get(quiz.home() + path).text
            for path in ("", "/1", "/1/check", "/1/clock", "/1/solutions")
        )

    student.submit(f"{quiz.home()}/1/start")
    seen = all_that_shows()
    student.sit(quiz, {"q1.a": "1.14"})
    let_pass(site, 20 * 60)
    seen += all_that_shows()
    secrets = (SECRET, "0.78", "3.90", "b1 + 2*b2*age", "The derivative of x²", "0.5 of 18.5")
    assert [secret for secret in secrets if secret in seen] == []
    let_pass(site, 21 * 60)
    assert all(secret in all_that_shows() for secret in secrets)


@pytest.mark.parametrize(("rule", "status"), [("hand-in", 200), ("closing", 403), ("never", 403)])
def test_when_solutions_show(site, quiz, student, rule, status):
    set_rules(site, quiz, solutions=rule)
    student.submit(f"{quiz.home()}/1/start")
    assert student.get(f"{quiz.home()}/1/solutions").status_code == 403
    assert student.sit(quiz, {}).get(f"{quiz.home()}/1/solutions").status_code == status


@pytest.mark.parametrize(
    ("part", "right", "wrong"),
    [
        ("q1.a", "0.78", "1.14"),
        ("q1.c", ["1.01", "1.99"], ["1.01", "2.50"]),
        ("q3.a", ["970", "725"], ["970", "-95"]),
        ("q2.a", "A", "B"),
    ],
)
def test_autosave_says_the_same_of_right_and_wrong(quiz, student, part, right, wrong):
    student.submit(f"{quiz.home()}/1/start")
    said = [
        student.save(quiz, part, typed).text.translate(dict.fromkeys(b"-0123456789"))
        for typed in (right, wrong)
    ]
    assert said[0] == said[1]


@on_both_databases
def test_each_attempt_has_new_numbers_and_the_best_or_the_last_counts(site, app, owner):
    quiz = set_rules(site, open_quiz(site, PRACTICE), attempts=2, solutions="hand-in")
    with site.write() as db:
        admit(db, quiz, [Student("ann")])
    do_chores(site)
    ann, first = Browser(app).as_student(quiz, "ann"), keys_of(site, quiz, "ann")
    ann.sit(quiz, first).sit(quiz, {}, attempt=2)
    assert keys_of(site, quiz, "ann (attempt 2)") != first
    assert (
        seat_of(site, quiz, "ann").score
        == quiz.points
        == sum(m.points for m in marks_of(site, quiz, "ann").values())
    )
    assert "Attempt 2: 0 of" in words_of(ann.get(f"{quiz.home()}/2/solutions"))
    assert ann.submit(f"{quiz.home()}/3/start").status_code == 409
    owner.submit(f"/teach/{quiz.id}/rules", {"attempts": 2, "counts": "last", "solutions": "never"})
    assert seat_of(site, quiz, "ann").score == 0
    give(site, quiz, "ann", extra_attempts=1)
    assert ann.submit(f"{quiz.home()}/3/start").status_code == 200


def test_a_regrade_reaches_the_attempt_that_did_not_count(site, app, owner):
    quiz = set_rules(site, open_quiz(site, PRACTICE), attempts=2)
    with site.write() as db:
        admit(db, quiz, [Student("ann")])
    do_chores(site)
    ann, keys = Browser(app).as_student(quiz, "ann"), keys_of(site, quiz, "ann")
    part = next(part for part in keys if part.startswith("curve."))
    ann.sit(quiz, {part: float(keys[part]) + 777}).sit(quiz, {}, attempt=2)
    assert seat_of(site, quiz, "ann").score == 0
    owner.submit(
        f"/teach/{quiz.id}/regrade", {"ruling": "tolerance", "part": part, "value": "800", "do": "apply"}
    )
    assert seat_of(site, quiz, "ann").score == marks_of(site, quiz, "ann")[part].possible


def test_an_attempt_that_might_be_the_best_is_reviewed(site, app):
    quiz = set_rules(site, open_quiz(site, PRACTICE), attempts=2)
    with site.write() as db:
        admit(db, quiz, [Student("ann")])
    do_chores(site)
    parts = keys_of(site, quiz, "ann")
    ann = Browser(app).as_student(quiz, "ann").sit(quiz, dict.fromkeys(parts, "3 or 4"))
    ann.sit(quiz, {}, attempt=2)
    assert seat_of(site, quiz, "ann").pending == len(parts)
