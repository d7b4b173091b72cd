import itertools
from contextlib import closing

import pytest
import sqlalchemy as sql
from msgspec.structs import replace
from support.postgres import postgres_url
from support.samples import sample_variants
from support.serving import PRACTICE, Browser, sample_quiz, site_at

from paribus.server import password
from paribus.server.app import create_app
from paribus.server.drill import stock

_names = (f"test_{number}" for number in itertools.count())


@pytest.fixture(scope="session")
def postgres():
    with postgres_url() as url:
        yield sql.make_url(url)


@pytest.fixture(autouse=True)
def quick_passwords(monkeypatch):
    monkeypatch.setitem(password.COST, "n", 16)


@pytest.fixture
def database(request, tmp_path):
    """SQLite, unless the test is marked `on_both_databases`."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return str(tmp_path / "server.sqlite")
    url, name = request.getfixturevalue("postgres"), next(_names)
    with sql.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sql.NullPool).connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {name}")
    return url.set(database=name).render_as_string()


@pytest.fixture
def site(database, tmp_path):
    with closing(site_at(tmp_path, database, practice=PRACTICE)) as site:
        yield site


@pytest.fixture
def app(site):
    return create_app(site)


@pytest.fixture
def quiz(site):
    return sample_quiz(site)


@pytest.fixture
def student(app, quiz):
    return Browser(app).as_student(quiz, "s001")


@pytest.fixture
def owner(app):
    return Browser(app).as_owner()


@pytest.fixture
def sample_drill(monkeypatch):
    """Drills serve the hand-made variants in turn, which between them have every form."""
    variants = itertools.cycle(sample_variants())
    monkeypatch.setattr(stock, "make_variant", lambda _, name, seed: replace(next(variants), exercise=name))
