import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from support.exams import sample_folder
from support.lti.platform import ROSTER, SCORE
from support.serving import PRACTICE, Browser, words_of

from paribus.cli.main import app as command
from paribus.server.lti.platforms import describe_platform, origin_of


def paribus(*arguments):
    return CliRunner().invoke(command, ["lti", *map(str, arguments)], catch_exceptions=False).output


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://LMS.example.edu:443/moodle?x", "https://lms.example.edu"),
        ("http://localhost:8080/", "http://localhost:8080"),
        ("http://127.0.0.2", "http://127.0.0.2"),
        ("http://[::1]:81/a", "http://[::1]:81"),
        ("http://lms.example.edu", None),
        ("http://localhost.example.edu", None),
        ("http://192.0.2.1", None),
        ("https://lms.example.edu@another.example", None),
        ("https://a.example;script-src", None),
        ("https://*.example", None),
        ("https://", None),
        ("javascript:alert(1)", None),
        ("lms.example.edu", None),
    ],
)
def test_plain_http_is_for_loopback_alone(url, origin):
    assert origin_of(url) == origin


def test_the_usual_addresses():
    moodle = describe_platform("moodle", ["https://example.edu/moodle/"], "id", ["1"])
    assert (moodle.issuer, moodle.keys_url) == (
        "https://example.edu/moodle",
        "https://example.edu/moodle/mod/lti/certs.php",
    )
    canvas = describe_platform("canvas", ["https://canvas.example.edu"], "id", ["1"])
    assert canvas.origins == ["https://canvas.example.edu", "https://sso.canvaslms.com"]


def test_a_fault_in_the_form_is_named(campus):
    for changes, complaint in [
        ({"addresses": "http://lms.example.edu"}, "must start with https://"),
        ({"token_url": "token"}, "access token URL must"),
        ({"deployments": " "}, "Give the deployment ID"),
        ({"client_id": "two words"}, "must be one word"),
        ({"kind": "other"}, "Give the issuer"),
    ]:
        assert complaint in words_of(campus.register(**changes))


def test_we_refuse_to_be_launched_over_plain_http_from_afar(site, campus, lms, link):
    site.settings = replace(site.settings, url="http://quiz.example.edu")
    assert "Start it with such a --url" in words_of(
        Browser(campus.app).post("/lti/login", data=lms.login("31", link))
    )


def test_the_page_shows_what_to_paste(campus):
    page, settings = words_of(campus.owner.get("/teach/lti")), campus.owner.get("/lti/canvas.json").json()
    assert all(
        settings[name] in page for name in ("oidc_initiation_url", "target_link_uri", "public_jwk_url")
    )
    assert "BEGIN PUBLIC KEY" in page and settings["scopes"] == [SCORE, ROSTER]


def test_set_up_from_a_script_while_the_server_runs(database, campus, lms, link):
    campus.launch("31", link)
    campus.owner.submit("/teach/lti/remove", {"platform": "1"})
    assert Browser(campus.app).post("/lti/login", data=lms.login("31", link)).status_code == 400
    where = ("--database", database)
    paribus("register", "moodle", lms.address, "--client-id", lms.client_id, "--deployment", "1", *where)
    name, code = paribus("open", PRACTICE, "--drill", *where).strip().split("=")
    assert campus.launch("31", lms.add_link({name: code})).page.url.path.startswith("/drill/")
    assert "in Regression <10>, 0 sent" in paribus("status", *where)
    assert "http://127.0.0.1/lti/login" in paribus("urls", "http://127.0.0.1/", *where)


def test_a_built_exam_keeps_its_registration_in_its_own_record(tmp_path):
    exam = sample_folder(tmp_path / "exam")
    assert paribus("open", exam).strip() in paribus("status", "--exam", exam)
