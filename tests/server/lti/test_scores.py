import time
from contextlib import closing

import pytest
from support.lti.campus import campus_of, on_both_platforms
from support.lti.platform import P
from support.serving import (
    PRACTICE,
    Browser,
    do_chores,
    let_pass,
    on_both_databases,
    sample_quiz,
    set_rules,
    site_at,
)

from paribus.server.activities import list_seats, post_score
from paribus.server.app import create_app
from paribus.server.drill.practice import Practice
from paribus.server.opening import open_drill
from paribus.server.site import Score

RIGHT = {"q1.a": "0.78"}  # 1.5 - 2 * 0.012 * 30, for 2 of 18.5 points


@pytest.fixture(autouse=True)
def still_clock(site):
    now = int(time.time()) + 0.25
    site.now = lambda: now


def score(site, quiz, points, student="s001", pending=0):
    with site.write() as db:
        post_score(site, db, Score(quiz.id, student, points, 18.5, pending))


def after(site, seconds):
    let_pass(site, seconds)
    do_chores(site)


@on_both_platforms
def test_a_score_arrives_once(site, campus, lms, quiz, link, seated):
    seated.sit(quiz, RIGHT)
    assert lms.grades == {(link, "31"): 2}
    campus.launch("31", link)
    after(site, 1000)
    assert lms.asked.count("scores") == 1 and "In the gradebook1" in campus.tab(quiz)


def test_a_drill_scores_the_questions_solved_out_of_its_goal(site, campus, lms):
    drill = open_drill(site, PRACTICE)
    campus.launch("31", link := lms.add_link({"activity": campus.code(drill)}, maximum=100))
    with site.read() as db:
        (seat,) = list_seats(db, drill)
    practice = Practice.load(site, drill.id, seat.student)
    task = practice.move_on()
    while not task.finished:
        task = practice.answer([task.part.key.answer])
    do_chores(site)
    assert lms.grades == {(link, "31"): 100 / 20}


def test_moodle_takes_a_second_score_only_in_a_later_second(site, campus, lms, quiz, link, seated):
    for points in (2, 3):
        score(site, quiz, points)
        do_chores(site)
    assert lms.grades[link, "31"] == 2 and "409" in campus.tab(quiz)
    after(site, 1)
    assert lms.grades[link, "31"] == 3


@on_both_platforms
def test_a_score_under_review_is_held_and_erases_nothing(site, campus, lms, quiz, link, seated):
    seated.sit(quiz, RIGHT)
    score(site, quiz, 3, pending=1)
    after(site, 5)
    assert lms.grades[link, "31"] == 2 and "await your review" in campus.tab(quiz)
    score(site, quiz, 0)
    after(site, 5)
    assert lms.grades[link, "31"] == 0


def test_a_hidden_total_waits_for_its_release(site, campus, lms, quiz, link, seated):
    set_rules(site, quiz, early_score=False, closes=site.now() + 100)
    seated.sit(quiz, RIGHT)
    assert lms.grades == {} and "hide totals" in campus.tab(quiz)
    after(site, 120)
    assert lms.grades == {(link, "31"): 2}


@pytest.mark.parametrize(
    ("outage", "reason"),
    [
        ("silence", "Can't reach"),
        ((503, []), "down or busy: 503"),
        ((429, []), "down or busy: 429"),
        ((403, {"errors": "Rate Limit Exceeded"}), "Rate Limit Exceeded"),
        ((500, []), "did not take the score: 500"),
        ((200, "<!DOCTYPE html>Sign in"), "did not take the score"),
        ((307, [], {"Location": "/moved"}), "did not take the score: 307"),
    ],
)
def test_the_latest_score_outlasts_an_outage(site, campus, lms, quiz, link, seated, outage, reason):
    score(site, quiz, 1)
    do_chores(site)
    lms.outage = outage
    for points in (2, 3):
        score(site, quiz, points)
        after(site, 2)
    assert reason in campus.tab(quiz) and "moved" not in lms.asked
    lms.outage = None
    after(site, 2)
    assert lms.grades[link, "31"] == 3 and "Waiting0" in campus.tab(quiz)


@on_both_databases
def test_a_score_outlasts_a_restart(database, tmp_path, site, campus, lms, quiz, link, seated):
    lms.outage, keys = "silence", lms.tool_keys()
    seated.sit(quiz, RIGHT)
    site.close()
    lms.outage = None
    with closing(site_at(tmp_path, database, practice=PRACTICE)) as restarted:
        campus.site, campus.app = restarted, create_app(restarted)
        after(restarted, 5)
        assert lms.grades == {(link, "31"): 2} and lms.tool_keys() == keys


def test_an_outage_costs_one_request_a_round_and_holds_up_no_other_platform(
    app, site, campus, lms, quiz, link, seated
):
    campus.launch(lms.enrol("32", number="s002"), link)
    other = sample_quiz(site, code="OTHER")
    with campus_of(app, "canvas") as second:
        second.register(locked_ids="on")
        second.launch(second.lms.enrol("9", number="s001"), second.link(other))
        lms.outage, lms.asked = (503, []), []
        for activity, student in ((quiz, "s001"), (quiz, "s002"), (other, "s001")):
            score(site, activity, 4, student)
        for _ in range(8):
            after(site, 1)
        assert second.lms.grades == {("1", "9"): 4}
    assert len(lms.asked) == 4  # at 1, 2, 4 and 8 seconds


def test_a_score_that_changes_on_its_way_is_sent_again(site, lms, quiz, link, seated):
    score(site, quiz, 2)
    lms.on_score = lambda: score(site, quiz, 5)
    after(site, 1)
    after(site, 1)
    assert lms.grades[link, "31"] == 5


@on_both_platforms
def test_a_refused_score_is_kept_and_holds_up_no_other(site, campus, lms, quiz, link, seated):
    campus.launch(lms.enrol("32", number="s002"), link)
    ada = lms.people.pop("31")
    score(site, quiz, 2)
    score(site, quiz, 3, "s002")
    do_chores(site)
    assert lms.grades == {(link, "32"): 3}
    assert f"did not take the score: {400 if lms.moodle else 422}" in campus.tab(quiz)
    lms.people["31"] = ada
    campus.owner.submit(f"/teach/{quiz.id}/lms/send")
    do_chores(site)
    assert lms.grades[link, "31"] == 2


def test_a_token_is_kept_until_it_ends_or_is_withdrawn(site, lms, quiz, link, seated):
    for points, seconds, tokens in ((1, 1, 1), (2, 1, 1), (3, 3600, 2)):
        score(site, quiz, points)
        after(site, seconds)
        assert (lms.grades[link, "31"], lms.asked.count("token.php")) == (points, tokens)
    lms.tokens.clear()
    score(site, quiz, 4)
    after(site, 1)
    assert lms.grades[link, "31"] == 4


def test_nothing_goes_to_an_origin_that_is_not_registered(site, campus, lms, quiz, link, seated):
    alias = lms.address.replace("localhost", "127.0.0.1")
    campus.launch(
        "31", link, {P + "lti-ags/claim/endpoint": {"lineitem": f"{alias}/items/1/lineitem?type_id=1"}}
    )
    seated.sit(quiz, RIGHT)
    assert lms.asked == ["certs.php"] and f"The LMS named {alias}, which is not" in campus.tab(quiz)
    campus.register(addresses=f"{lms.address} {alias}")
    after(site, 1)
    assert lms.grades == {(link, "31"): 2}


def test_earlier_work_is_sent_once_there_is_a_column_and_a_match(site, app, campus, lms, quiz, link):
    Browser(app).as_student(quiz, "s001").sit(quiz, RIGHT)
    campus.launch("2", link, {P + "lti-ags/claim/endpoint": None})
    lms.enrol("31", email="s001@example.edu")
    campus.owner.submit(f"/teach/{quiz.id}/lms/roster")
    assert "has no column" in campus.tab(quiz)
    campus.launch("2", link)
    assert "matched to nobody" in campus.tab(quiz)
    campus.owner.submit(f"/teach/{quiz.id}/lms/match", {"sub:31": "s001"})
    do_chores(site)
    assert lms.grades == {(link, "31"): 2}
    lms.grades.clear()
    campus.owner.submit(f"/teach/{quiz.id}/lms/send", {"all": "1"})
    after(site, 1)
    assert lms.grades == {(link, "31"): 2}


def test_a_mended_match_sends_the_score_to_its_rightful_owner(site, campus, lms, quiz, link, seated):
    seated.sit(quiz, RIGHT)
    campus.launch(lms.enrol("32", number="s002"), link)
    campus.owner.submit(f"/teach/{quiz.id}/lms/match", {"sub:31": "s002", "sub:32": "s001"})
    do_chores(site)
    assert lms.grades[link, "32"] == 2
