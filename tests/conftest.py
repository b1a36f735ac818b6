import os
import time

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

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

# These go first, so that no process is left to finish one of them alone.
_LONGEST = ("tests/browser/test_offline.py", "tests/project/test_install.py")

# What --quick leaves out, by the start of each test's id.
_SLOW = (
    # These start other programs, or wait out timeouts.
    "tests/browser/",
    "tests/device/test_runtime.py",
    "tests/project/test_deploy.py",
    "tests/project/test_install.py",
    "tests/project/test_third_game.py",
    "tests/server/",
    "tests/store/test_backup.py::test_a_backup_taken_while",
    "tests/store/test_damage.py::test_a_damaged_file_is_not_moved",
    "tests/store/test_migrations.py::test_processes_that_start_together",
    "tests/store/test_outages.py",
    "tests/store/test_silence.py",
    # These try thousands of made-up cases.
    "tests/core/test_many_phones.py",
    "tests/device/syncing/test_true_evening.py",
    "tests/games/combo_buster/referee/test_as_played.py::test_a_sample_of_every_class",
    "tests/imports/test_layouts.py::test_in_any_separator",
    "tests/imports/test_layouts.py::test_no_mutation",
    "tests/web/group/test_exports_api.py::test_a_damaged_export",
    "tests/web/history/test_league_api.py::test_the_league_equals_a_recount",
    "tests/web/api/test_openapi.py::test_no_request",
    "tests/web/api/test_round_trips.py::test_an_export_of_20_001",
    "tests/web/kit/test_safety.py::test_no_form_gives_a_500",
)


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Only what --quick leaves out.")
    parser.addoption("--quick", action="store_true", help="No browser, PostgreSQL or slow tests.")


def pytest_collection_modifyitems(config, items):
    def is_slow(test):
        uses_postgres = "postgres" in test.name or "postgres" in test.fixturenames
        return uses_postgres or test.nodeid.startswith(_SLOW)

    items.sort(key=lambda test: not test.nodeid.startswith(_LONGEST))
    wants_slow = config.getoption("--slow")
    if wants_slow or config.getoption("--quick"):
        config.hook.pytest_deselected(items=[test for test in items if is_slow(test) != wants_slow])
        items[:] = [test for test in items if is_slow(test) == wants_slow]


@pytest.fixture(scope="session", autouse=True)
def _quick_installs():
    """Compiling every module of every library is half of an install."""
    os.environ["PIP_COMPILE"] = "0"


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
    """Tests share an app on each database. Groups keep them apart, and a clock is put back."""
    shared = request.getfixturevalue(f"{request.param}_app")
    yield shared
    store_of(shared).clock = time.time


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def new_app(new_database, compiled_templates):
    """Makes apps of their own, for tests that need another server or other settings."""
    made = []

    def make(database=None, **options):
        made.append(create_app(Settings(database or new_database(), **options)))
        made[-1].jinja_env.bytecode_cache = compiled_templates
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

    return set_to


@pytest.fixture
def serve(new_database):
    started = []

    def start(database=None, *flags, **options):
        started.append(Server(new_database() if database is None else database, *flags, **options))
        return started[-1]

    yield start
    for server in started:
        server.stop()
