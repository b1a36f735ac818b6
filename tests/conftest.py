import time

import pytest
from hypothesis import HealthCheck, settings

from scorekeeper.app import create_app, store_of
from scorekeeper.config import Settings
from tests.support.api import Api
from tests.support.pages import PlainBrowser
from tests.support.programs import DATABASES, Postgres, Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# These start other programs, wait out timeouts, or send thousands of made-up requests.
_SLOW = (
    "tests/browser/",
    "tests/device/test_runtime.py",
    "tests/project/test_deploy.py",
    "tests/project/test_install.py",
    "tests/server/",
    "tests/store/test_outages.py",
    "tests/store/test_silence.py",
    "tests/web/api/test_openapi.py::test_no_request",
)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="No browser, PostgreSQL or slow tests.")


def pytest_collection_modifyitems(config, items):
    def is_slow(test):
        uses_postgres = "postgres" in test.name or "postgres" in test.fixturenames
        return uses_postgres or test.nodeid.startswith(_SLOW)

    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=[test for test in items if is_slow(test)])
        items[:] = [test for test in items if not is_slow(test)]


@pytest.fixture(scope="session")
def postgres():
    cluster = Postgres()
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session")
def new_database(request, tmp_path_factory):
    def make(kind="sqlite"):
        if kind == "postgresql":
            return request.getfixturevalue("postgres").new_database()
        return f"sqlite:///{tmp_path_factory.mktemp('data') / 'scores.db'}"

    return make


@pytest.fixture(params=DATABASES)
def database(request, new_database):
    """An empty database of each kind."""
    return new_database(request.param)


@pytest.fixture(scope="session")
def sqlite_app(new_database):
    return create_app(Settings(new_database(), rate_limit=False))


@pytest.fixture(scope="session")
def postgresql_app(new_database):
    return create_app(Settings(new_database("postgresql"), rate_limit=False))


@pytest.fixture(params=DATABASES)
def app(request):
    """Tests share an app on each database. Groups keep them apart."""
    return request.getfixturevalue(f"{request.param}_app")


@pytest.fixture
def new_app(new_database):
    """Makes apps of their own, for tests that need another server or other settings."""
    made = []

    def make(database=None, **options):
        made.append(create_app(Settings(database or new_database(), **options)))
        return made[-1]

    yield make
    for each in made:
        store_of(each).engine.dispose()


@pytest.fixture
def api(app):
    return Api.of(app)


@pytest.fixture
def visitor(app):
    return PlainBrowser(app)


@pytest.fixture
def set_clock(app):
    def set_to(moment):
        store_of(app).clock = moment.timestamp

    yield set_to
    store_of(app).clock = time.time


@pytest.fixture
def serve(new_database):
    started = []

    def start(database=None, *flags, **options):
        started.append(Server(new_database() if database is None else database, *flags, **options))
        return started[-1]

    yield start
    for server in started:
        server.stop()
