import pytest
from joserfc.jwk import RSAKey
from support.lti.campus import campus_of


@pytest.fixture
def kind():
    return "moodle"


@pytest.fixture(scope="session")
def tool_key():
    """Making one costs more than most of these tests."""
    return RSAKey.generate_key(2048).as_pem(private=True).decode()


@pytest.fixture
def campus(site, app, kind, tool_key):
    site.kept("lti key", lambda: tool_key)
    with campus_of(app, kind) as campus:
        campus.lms.enrol("31", "Ada Byron")
        yield campus


@pytest.fixture
def lms(campus):
    return campus.lms


@pytest.fixture
def link(campus, quiz):
    return campus.link(quiz)


@pytest.fixture
def seated(campus, quiz, link):
    """Ada's browser. Her ID number has given her the seat s001, for which the tests know the answers."""
    campus.register(locked_ids="on")
    campus.lms.enrol("31", "Ada Byron", number="s001")
    return campus.launch("31", link)
