from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sql
from support.samples import SECRET
from support.serving import PRACTICE, Browser, let_pass, on_both_databases, seat_of, words_of

from paribus.course.pretend import mistaken_answers
from paribus.course.student import Student
from paribus.grader.errors import ParibusError
from paribus.server.activities import admit
from paribus.server.drill import stock
from paribus.server.drill.mastery import mastery_of
from paribus.server.drill.practice import Practice
from paribus.server.generating import drill_bank
from paribus.server.opening import open_drill, open_practice

CURVE = "polynomials.effect-at"


@pytest.fixture
def practice(site):
    return Practice.load(site, open_practice(site).id, "me")


def solve(practice, task):
    while not task.finished:
        task = practice.answer([task.part.key.answer])
        assert task.work[task.place - 1].right
    return task


def levels(practice):
    return {
        skill.id: skill.level
        for skill in mastery_of(Practice.load(practice.site, practice.drill.id, practice.student)).skills
    }


@on_both_databases
def test_a_slip_comes_back_until_it_is_overcome(site, practice):
    task = practice.move_on("polynomials")
    name, typed = mistaken_answers(task.part.key)[0]
    solve(practice, practice.answer([typed]))
    assert levels(practice)[CURVE] == "shaky"
    assert [slip.name for slip in mastery_of(practice).slips] == [name]
    assert solve(practice, practice.move_on()).reason == "new"
    let_pass(site, 120)
    again = practice.move_on()
    assert (again.variant.exercise, again.reason) == (CURVE, "misconception")
    assert again.variant != task.variant
    solve(practice, again)
    assert levels(practice)[CURVE] == "learning"
    let_pass(site, 3600)
    solve(practice, practice.move_on(CURVE))
    assert (levels(practice)[CURVE], mastery_of(practice).slips) == ("solid", [])


def test_new_skills_come_in_the_syllabus_order_and_known_ones_when_due(site, practice):
    first = [solve(practice, practice.move_on()) for _ in range(3)]
    assert [task.variant.skill.partition(".")[0] for task in first] == [
        "dummies",
        "polynomials",
        "interactions",
    ]
    assert solve(practice, practice.move_on()).reason == "weakest"
    let_pass(site, 3600)
    due = practice.move_on()
    assert (due.variant.exercise, due.reason) == (CURVE, "due")


def test_try_another_never_repeats_a_variant_and_costs_nothing(practice):
    codes = {practice.move_on(CURVE, same=True).variant.code for _ in range(4)}
    assert len(codes) == 4
    assert set(levels(practice).values()) == {"new"}


def test_an_unreadable_answer_is_no_slip_but_leaving_after_a_wrong_one_is(practice):
    practice.move_on(CURVE)
    assert solve(practice, practice.answer(["3 or 4"])).solved
    practice.move_on(CURVE)
    practice.answer(["123456"])
    practice.move_on()
    assert levels(practice)[CURVE] == "shaky"


def test_a_faulty_exercise_is_passed_over(practice, monkeypatch):
    make = stock.make_variant

    def faulty(bank, exercise, seed):
        if exercise != CURVE:
            raise ParibusError("No sound variant.")
        return make(bank, exercise, seed)

    monkeypatch.setattr(stock, "make_variant", faulty)
    assert practice.move_on().variant.exercise == CURVE


def test_a_class_drill_is_stocked_ahead_and_the_emptiest_shelf_first(site, sample_drill, monkeypatch):
    monkeypatch.setattr(stock, "FULL", 5)
    assert not stock.fill_shelves(site)  # nobody shares the front page's drill
    drill = open_drill(site, PRACTICE)
    shelves = [stock.shelf_of(site, PRACTICE, name) for name in drill_bank(PRACTICE).exercises]
    for size in range(1, 6):
        assert stock.fill_shelves(site) and {len(shelf.ids) for shelf in shelves} == {size}
    assert not stock.fill_shelves(site)
    with site.write() as db:
        admit(db, drill, [Student("ann")])
    monkeypatch.setattr(stock, "make_variant", None)
    assert Practice.load(site, drill.id, "ann").move_on().stocked.id in shelves[0].ids


def test_a_crowd_at_an_empty_shelf_waits_for_one_variant(site, sample_drill):
    shelf = stock.shelf_of(site, PRACTICE, CURVE)
    with ThreadPoolExecutor(8) as threads:
        assert {found.id for found in threads.map(shelf.take, [()] * 8)} == {1}


@on_both_databases
def test_a_stale_window_undoes_no_progress(site, practice, sample_drill):
    practice.move_on()
    stale = Practice.load(site, practice.drill.id, "me")
    solve(practice, practice.task)
    assert stale.move_on().number == 2
    assert stale.progress.solved == Practice.load(site, practice.drill.id, "me").progress.solved == 1


def test_an_answer_and_a_next_question_take_few_statements(site, app, practice, sample_drill, monkeypatch):
    monkeypatch.setattr(stock, "FULL", 1)
    browser, home, run = Browser(app), practice.drill.home(), []
    browser.get("/")
    stock.shelf_of(site, PRACTICE, CURVE).take(())
    sql.event.listen(site.engine, "before_cursor_execute", lambda *told: run.append(told[2].split()[0]))
    browser.submit(f"{home}/next", {"after": 0, "focus": CURVE}, htmx=True)
    browser.submit(f"{home}/1", browser.hidden | {"move": "check", "answer": "1.14"}, htmx=True)
    assert run == ["SELECT", "INSERT", "SELECT", "UPDATE"]


def test_hints_come_a_step_at_a_time_and_the_key_only_after(app, practice, sample_drill):
    browser, home = Browser(app), practice.drill.home()
    browser.get("/")
    page = browser.submit(f"{home}/next", {"after": 0})
    assert SECRET not in page.text and "in 5 years" not in page.text

    def move(**fields):
        return browser.submit(f"{home}/1", browser.hidden | fields, htmx=True)

    assert "Partly right read as 1.14 Dropped power rule." in words_of(move(move="check", answer="1.14"))
    hinted = move(move="hint", answer="0.7").text
    assert (SECRET in hinted, 'value="0.7"' in hinted, "0.78" in hinted) == (True, True, False)
    shown = words_of(move(move="solution"))
    assert "Answer: 0.78" in shown and "in 5 years" in shown


@on_both_databases
def test_a_double_click_counts_once_and_a_class_drill_is_scored(site, app, owner):
    drill = open_drill(site, PRACTICE)
    with site.write() as db:
        admit(db, drill, [Student("ann")])
    owner.submit(f"/teach/{drill.id}/rules", {"topics": "polynomials", "goal": 2})
    ann = Browser(app).as_student(drill, "ann")
    assert ann.submit(f"{drill.home()}/next", {"after": 0, "focus": "dummies"}).status_code == 404
    with ThreadPoolExecutor(4) as threads:
        assert {
            page.url.path
            for page in threads.map(lambda _: ann.submit(f"{drill.home()}/next", {"after": 0}), range(4))
        } == {f"{drill.home()}/1"}
        fields = {
            "step": 0,
            "move": "check",
            "answer": Practice.load(site, drill.id, "ann").task.part.key.answer,
        }
        assert all(
            "Correct" in page.text
            for page in threads.map(lambda _: ann.submit(f"{drill.home()}/1", fields), range(4))
        )
    seat, practice = seat_of(site, drill, "ann"), Practice.load(site, drill.id, "ann")
    assert (practice.task.step, levels(practice)[CURVE], seat.score, seat.possible) == (1, "learning", 1, 2)
    for path, expected in (
        ("", "1 of 2"),
        ("/misconceptions", f"{CURVE} 100%"),
        ("/student?student=ann", "Learning 1"),
    ):
        assert expected in words_of(owner.get(f"/teach/{drill.id}{path}"))
