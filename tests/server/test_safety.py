import re
from contextlib import closing

import pytest
from support.serving import PASSWORD, PRACTICE, Browser, let_pass, sample_quiz, seat_of, site_at

from paribus.server import limits
from paribus.server.access import Open, sign_in
from paribus.server.app import ROUTERS, create_app
from paribus.server.password import set_password
from paribus.server.refusal import Refusal
from paribus.server.visitors import Visitor

OPEN_TO_ALL = {"/", "/join/{link}", "/drill/{activity}/guest", "/teach/login", "/health"}
GUARDED = [
    (method, route.path_format)
    for router in ROUTERS
    for route in router.routes
    for method in route.methods
    if route.path_format not in OPEN_TO_ALL
]


def statuses(browser, routes, activity, token=""):
    asked = ((method, path.format(activity=activity, number=1)) for method, path in routes)
    headers = {"HX-Request": "true", "Paribus-Token": token}
    return {browser.request(method, path, headers=headers).status_code for method, path in asked}


def launched(app, visitor, path):
    """The token that a page gets when a platform opens it in a frame."""

    @app.get("/launch")
    def launch(call: Open):
        return sign_in(call, visitor, path)

    response = Browser(app).get("/launch")
    assert "set-cookie" not in response.headers
    assert response.headers["content-security-policy"].endswith(f"frame-ancestors {visitor.frame}")
    return re.search(r'"Paribus-Token": "([^"]+)"', response.text)[1]


def test_strangers_get_nothing_even_on_loopback(app, quiz):
    assert statuses(Browser(app), GUARDED, quiz.id) == {401}
    assert Browser(app).get(f"/teach/{quiz.id}/students").url.path == "/teach/login"


def test_a_student_reaches_no_instructors_page_and_no_other_class(site, quiz, student):
    (cookie,) = student.cookies.values()
    student.headers["cookie"] = "; ".join(
        f"paribus-{role}={cookie}" for role in ("student", "instructor", "owner")
    )
    teaching = [route for route in GUARDED if route[1].startswith("/teach")]
    assert statuses(student, teaching, quiz.id, student.hidden["token"]) == {401}
    assert statuses(student, GUARDED, sample_quiz(site, code="OTHER").id, student.hidden["token"]) == {401}


def test_a_student_sees_only_their_own_work(app, quiz, student):
    student.submit(f"{quiz.home()}/1/start")
    student.save(quiz, "q3.b", "My own words")
    other = Browser(app).as_student(quiz, "s002")
    assert other.get(f"{quiz.home()}/1?student=s001").status_code == 404
    assert "My own words" not in other.submit(f"{quiz.home()}/1/start", {"student": "s001"}).text


def test_every_form_needs_its_own_visitors_token(app, quiz, student, owner):
    other = Browser(app).as_student(quiz, "s002").hidden["token"]
    for browser, area in ((student, "/quiz"), (owner, "/teach"), (Browser(app), "/drill")):
        posts = [(method, path) for method, path in GUARDED if method == "POST" and path.startswith(area)]
        activity = app.state.practice.id if area == "/drill" else quiz.id
        assert statuses(browser, posts, activity) == statuses(browser, posts, activity, other) == {403}
    foreign = {"Sec-Fetch-Site": "cross-site"}
    assert Browser(app).post("/teach/login", data={"password": PASSWORD}, headers=foreign).status_code == 403


def test_an_altered_or_expired_cookie_is_refused(site, app, quiz, student):
    (cookie,) = student.cookies.values()
    claim = site.signer.seal("visitor", Visitor("student", quiz.id, "s002", expires=2e9)).partition(".")[0]
    for altered in (f"{claim}.{cookie.partition('.')[2]}", cookie[:-1], ".", "x"):
        assert (
            Browser(app).get(quiz.home(), headers={"cookie": f"paribus-student={altered}"}).status_code == 401
        )
    let_pass(site, 8 * 86400)
    assert student.get(quiz.home()).status_code == 401


def test_a_new_link_or_password_signs_the_old_one_out(site, quiz, student, owner):
    old = seat_of(site, quiz, "s001").link
    owner.submit(f"/teach/{quiz.id}/student", {"student": "s001", "change": "link"})
    assert (student.get(quiz.home()).status_code, student.get(f"/join/{old}").status_code) == (401, 404)
    set_password(site, PASSWORD)
    assert owner.get("/teach").url.path == "/teach"
    set_password(site, "another long one")
    assert owner.get("/teach").url.path == "/teach/login"


@pytest.mark.parametrize(
    ("asked", "landed"), [("/teach/2/rules", "/teach/2/rules"), ("//example.org", "/teach")]
)
def test_signing_in_leads_on_to_the_page_asked_for_if_it_is_ours(site, app, quiz, asked, landed):
    set_password(site, PASSWORD)
    browser = Browser(app)
    assert (
        browser.get("/teach/2/rules").url.path == "/teach/login"
        and browser.hidden["then"] == "/teach/2/rules"
    )
    assert browser.submit("/teach/login", {"password": PASSWORD, "then": asked}).url.path == landed


def test_signing_out(quiz, student, owner):
    student.submit(f"{quiz.home()}/leave")
    owner.submit("/teach/leave")
    assert student.get(quiz.home()).status_code == 401
    assert owner.get("/teach").url.path == "/teach/login"


def test_an_instructor_in_a_frame_needs_no_cookie_and_has_one_class(site, app, quiz):
    token = launched(app, Visitor("instructor", quiz.id, frame="https://lms.example"), f"/teach/{quiz.id}")
    browser = Browser(app)
    assert statuses(browser, [("GET", "/teach/{activity}/review")], quiz.id, token) == {200}
    assert "s002" in browser.post(f"/teach/{quiz.id}/grades.csv", data={"token": token}).text
    assert statuses(browser, GUARDED, sample_quiz(site, code="OTHER").id, token) == {401}
    assert browser.get(f"/teach/{quiz.id}?token={token}").url.path == "/teach/login"


def test_what_people_type_stays_text(quiz, student, owner):
    typed = '</textarea><img src=x onerror="alert(1)">{{ 7 * 191 }}'
    student.submit(f"{quiz.home()}/1/start")
    pages = [student.save(quiz, part, typed) for part in ("q1.a", "q1.d", "q3.b", "q2.a", "q2.d", "q4.a")]
    pages += [student.get(f"{quiz.home()}/1{path}") for path in ("", "/check")]
    student.sit(quiz, {})
    owner.submit(f"/teach/{quiz.id}/students", {"student": typed, "name": "=1+1"})
    pages += [
        owner.get(f"/teach/{quiz.id}{path}") for path in ("/review", "/students", "/student?student=s001")
    ]
    assert all(
        page.status_code == 200 and "<img src=x" not in page.text and ">1337" not in page.text
        for page in pages
    )
    assert "&lt;img src=x" in pages[-1].text
    assert "'=1+1" in owner.submit(f"/teach/{quiz.id}/grades.csv").text


def test_headers_and_cookies_behind_tls(tmp_path):
    with closing(site_at(tmp_path, url="https://quiz.example.edu", practice=PRACTICE)) as site:
        browser, quiz = Browser(create_app(site), "https://quiz.example.edu"), sample_quiz(site)
        entered = browser.get(f"/join/{seat_of(site, quiz, 's001').link}", follow_redirects=False)
        assert {"HttpOnly", "Secure", "SameSite=lax", f"Path=/quiz/{quiz.id}"} <= set(
            entered.headers["set-cookie"].split("; ")
        )
        for response in (browser.get(quiz.home()), browser.get("/missing")):
            assert response.headers["content-security-policy"].startswith(
                "default-src 'none'; script-src 'self';"
            )
            assert response.headers["content-security-policy"].endswith("frame-ancestors 'none'")
            assert response.headers["cache-control"] == "no-store"
            assert "strict-transport-security" in response.headers


def test_the_owners_progress_is_not_served_to_other_machines(app, tmp_path):
    assert Browser(app).get("/").url.path == app.state.practice.home()
    assert Browser(app, "http://other.example").get("/").status_code == 421
    assert Browser(app).get("/", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 421
    with closing(site_at(tmp_path, host="0.0.0.0", practice=PRACTICE)) as public:
        browser, home = Browser(create_app(public)), app.state.practice.home()
        assert (browser.get(home).status_code, browser.post(f"{home}/guest").status_code) == (401, 403)


def test_each_guest_has_their_own_progress(tmp_path, sample_drill):
    with closing(site_at(tmp_path, host="0.0.0.0", practice=PRACTICE, guests=True)) as site:
        app = create_app(site)
        one, other, home = Browser(app), Browser(app), app.state.practice.home()
        one.post(f"{home}/guest")
        one.submit(f"{home}/next", {"after": 0})
        assert "Carry on" in one.post(f"{home}/guest").text
        assert "Carry on" not in other.post(f"{home}/guest").text
        assert other.get(f"{home}/1").status_code == 404


def test_sizes_past_the_limits_and_odd_addresses_are_refused(quiz, student, owner):
    student.submit(f"{quiz.home()}/1/start")
    assert student.save(quiz, "q3.b", "é" * limits.LONGEST_ANSWER).status_code == 200
    assert student.save(quiz, "q3.b", "x" * (limits.LONGEST_ANSWER + 1)).status_code == 413
    assert student.save(quiz, "q1.c", [""] * (limits.MOST_BOXES + 1)).status_code == 413
    assert (
        student.post(f"{quiz.home()}/1/save", content=b"x" * (limits.LARGEST_REQUEST + 1)).status_code == 413
    )
    assert student.save(quiz, "q9.z", "1").status_code == 404
    for path in (
        f"/teach/{10**30}",
        "/teach/77",
        f"/teach/{quiz.id}/student?student=%00",
        "/join/%00",
        "/static/..%2Fapp.py",
    ):
        assert owner.get(path).status_code == 404


def test_one_students_haste_does_not_slow_a_neighbour(app, quiz, student):
    app.state.limits.visitor = limits.Rate(3, 0)
    assert [student.get(quiz.home()).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert Browser(app).as_student(quiz, "s002").get(quiz.home()).status_code == 200


def test_passwords_can_be_tried_only_slowly(app, owner):
    app.state.limits.passwords = limits.Rate(1, 0)
    assert [Browser(app).post("/teach/login", data={"password": "x"}).status_code for _ in range(2)] == [
        401,
        429,
    ]
    assert owner.get("/teach").url.path == "/teach"


def test_an_allowance_grows_back(monkeypatch):
    clock = iter([0, 0, 0.4, 0.6])
    monkeypatch.setattr(limits, "monotonic", lambda: next(clock))
    rate = limits.Rate(2, 2)
    rate.spend("ann")
    rate.spend("ann")
    with pytest.raises(Refusal):
        rate.spend("ann")
    rate.spend("ann")
