import re

import pytest
from playwright.sync_api import expect
from starlette.responses import HTMLResponse
from support.chromium import audit, chromium, tab_to, watched_page
from support.samples import sample_variants
from support.serving import PASSWORD, let_pass, running, seat_of, set_rules

from paribus.course.pretend import mistaken_answers
from paribus.server.access import Open, sign_in
from paribus.server.drill.practice import Practice
from paribus.server.password import set_password
from paribus.server.visitors import Visitor

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, site, app):
    with running(site, app) as address, watched_page(browser, address) as page:
        yield page


def press(page, selector):
    tab_to(page, selector)
    page.keyboard.press("Enter")


def test_a_drill_with_a_slip_a_hint_the_slider_and_the_map(page, site, app):
    page.goto("/")
    audit(page)
    press(page, "[value=polynomials]")
    tab_to(page, "[name=answer]")
    task = Practice.load(site, app.state.practice.id, "me").task
    page.keyboard.type(mistaken_answers(task.part.key)[0][1] + "\n")
    expect(page.locator(".feedback")).to_contain_text(task.part.key.wrong[0].mistakes[0].message)
    expect(page.locator("[name=answer]")).to_be_focused()
    press(page, "[value=hint]")
    expect(page.locator(".hints > li")).to_be_focused()
    audit(page)
    page.fill("[name=answer]", task.part.key.answer)
    page.keyboard.press("Enter")
    expect(page.locator(".feedback.correct")).to_be_focused()
    tab_to(page, "[type=range]")
    lines = set()
    for key, stop in (("Home", 0), ("End", -1)):
        page.keyboard.press(key)
        shown = float(page.inner_text("[data-slope]").replace("−", "-"))
        assert shown == pytest.approx(task.variant.explorer.slopes[stop], rel=0.01)
        lines.add(page.get_attribute(".tangent", "d"))
    assert len(lines) == 2
    audit(page)
    press(page, "[name=same]")
    expect(page).to_have_url(re.compile(r"/2$"))
    expect(page.locator(".source")).not_to_contain_text(task.variant.code)
    page.goto(f"{app.state.practice.home()}/map")
    expect(page.locator(".key")).to_contain_text("Needs work 1")
    audit(page)


@pytest.mark.needs("bwrap")
def test_every_form_works_by_keyboard_alone(page, sample_drill):
    _, interaction, _, fit = sample_variants()

    def answer(*keys, right=True):
        """Single words that begin with a capital are keys. The rest is typed."""
        done = page.locator(".feedback.correct").count()
        tab_to(page, "#in-hand [name=answer]")
        for key in keys:
            (page.keyboard.press if re.fullmatch(r"[A-Z][\w+]+", key) else page.keyboard.insert_text)(key)
        if right:
            expect(page.locator(".feedback.correct")).to_have_count(done + 1)

    def onward():
        press(page, ".onward button")
        expect(page.locator(".onward")).to_have_count(0)

    page.goto("/")
    press(page, ".hero button")
    answer("0.78", "Enter")
    answer("3.9", "Enter")
    answer("1.01", "Tab", "1.99", "Enter")
    answer("b1 + 2 b2 (age", right=False)
    expect(page.locator(".reading .problem")).to_be_visible()
    answer(")", right=False)
    expect(page.locator(".reading math")).to_contain_text("β")
    answer("Enter")
    onward()
    answer("Space", "Enter")
    answer("Space", "Tab", "Tab", "Space", "Enter")
    answer(interaction.parts[2].key.answer, "Control+Enter")
    answer("2.4", "Tab", "ArrowDown", "ArrowDown", "Enter")
    onward()
    answer("970", "Tab", "725", "Enter")
    answer("It is the baseline.", "Tab", "Enter", right=False)
    tab_to(page, "[value=agree]")
    audit(page)
    page.keyboard.press("Enter")
    onward()
    with page.expect_download() as download:
        press(page, ".download")
    assert download.value.path().read_text(encoding="utf-8") == fit.parts[0].lead[1].text
    answer(fit.parts[0].key.answer, "Control+Enter")
    press(page, "[data-starter^=import]")
    answer("slope = d.x.cov(d.y) / d.x.var()", "Control+Enter")


def test_a_timed_quiz_saves_through_an_outage_and_hands_itself_in(page, site, quiz):
    set_rules(site, quiz, minutes=20, solutions="hand-in")
    page.clock.install()
    page.goto(f"/join/{seat_of(site, quiz, 's001').link}")
    audit(page)
    press(page, "main button")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"(19:\d\d|20:00) left"))
    page.fill("[name='q1.a']", "0.78")
    page.check("[name='q2.b'][value=A]")
    page.check("[name='q2.b'][value=C]")
    expect(page.locator(".tick")).to_have_count(2)
    page.context.set_offline(True)
    page.fill("[name='q1.d']", "b1 + 2 b2 age")
    expect(page.locator("#q1-4 .reading")).to_contain_text("Not saved yet")
    page.context.set_offline(False)
    page.clock.fast_forward(3000)
    expect(page.locator("#q1-4 .reading")).to_contain_text("Saved Read as")
    page.reload()
    expect(page.locator("[name='q2.b'][value=C]")).to_be_checked()
    audit(page)
    page.check("[name='q2.a'][value=A]")
    page.click("text=Check over")  # before autosave has sent it
    expect(page.locator(".lede")).to_contain_text("8 parts empty")
    audit(page)
    let_pass(site, 21 * 60)
    page.clock.fast_forward("21:00")
    expect(page.locator(".listing")).to_contain_text("6 of 18.5")
    press(page, "[href$=solutions]")
    expect(page.locator(".feedback.correct")).to_have_count(4)
    audit(page)


def test_the_instructor_reviews_regrades_and_downloads(page, site, quiz, student):
    student.sit(quiz, {"q1.a": "1.14", "q1.b": "about four", "q3.b": "It is the baseline."})
    set_password(site, PASSWORD)
    page.goto("/teach")
    audit(page)
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator(".listing")).to_contain_text("2 to review")
    audit(page)
    page.goto(f"/teach/{quiz.id}/review")
    audit(page)
    page.locator("[name=points]").last.fill("9")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not a mark from 0 to 3")
    page.locator("[name=points]").last.fill("2")
    page.fill("[name=read_as]", "3.9")
    page.keyboard.press("Enter")
    expect(page.locator(".callout")).to_have_text("Marked: 1 of 1 point.")
    page.locator("[name=points]").press("Enter")  # what was typed in the other form is still there
    expect(page.locator(".callout")).to_have_count(2)
    page.goto(f"/teach/{quiz.id}/regrade")
    page.check("[value=full-marks]")
    page.click("[value=apply]")
    expect(page.locator("#outcome")).to_contain_text("Changed 1 mark")
    audit(page)
    page.goto(f"/teach/{quiz.id}/rules")
    page.fill("[name=minutes]", "45")
    page.keyboard.press("Enter")
    expect(page.locator(".callout")).to_have_text("Saved.")
    audit(page)
    for path in ("", "/students", "/student?student=s001", "/misconceptions", "/gradebook"):
        page.goto(f"/teach/{quiz.id}{path}")
        audit(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download grades.csv").click()
    assert ",5,18.5,0" in download.value.path().read_text(encoding="utf-8")


def test_a_quiz_in_another_sites_frame_needs_no_cookie(page, site, app, quiz):
    page.goto("/health")
    address = page.url.removesuffix("/health")
    platform = address.replace("127.0.0.1", "localhost")

    @app.get("/course")
    def course():
        frame = f'<iframe src="{address}/launch" width="300" height="600"></iframe>'
        return HTMLResponse(frame, headers={"content-security-policy": "frame-src *"})

    @app.get("/launch")
    def launch(call: Open):
        return sign_in(call, Visitor("student", quiz.id, "s001", frame=platform), quiz.home())

    page.goto(f"{platform}/course")
    frame = page.frame_locator("iframe")
    frame.get_by_text("Start the quiz").click()
    frame.locator("[name='q1.a']").fill("0.78")
    expect(frame.locator(".tick")).to_have_count(1)
    frame.get_by_text("Check over").click()
    frame.get_by_text("Back to the questions").click()
    expect(frame.locator("[name='q1.a']")).to_have_value("0.78")
    frame.get_by_text("Check over").click()
    frame.get_by_role("button", name="Hand in", exact=True).click()
    expect(frame.locator(".listing")).to_contain_text("2 of 18.5")
    assert page.context.cookies() == []
