import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from scorekeeper.app import store_of
from scorekeeper.formats.earlier.version_1 import STANDARD_RULES
from scorekeeper.model.house_rules import values_of
from scorekeeper.model.verdict import SetupError
from scorekeeper.registry import GAMES
from scorekeeper.store import migrate
from scorekeeper.store.backup import restore
from scorekeeper.store.models import Base
from tests.support.api import Api, content_of
from tests.support.programs import ROOT, eventually

RELEASES = sorted(path for path in (ROOT / "tests" / "releases").iterdir() if path.is_dir())


def test_the_migrations_build_exactly_the_models(app):
    with store_of(app).engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_processes_that_start_together_migrate_once(database, serve):
    with ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda _: serve(database), range(3)))
    match = Api.at(servers[0].url).start()
    assert [Api.at(server.url).get(match)["id"] for server in servers] == [match["id"]] * 3
    warned = 2 if database.startswith("sqlite") else 0
    eventually(lambda: sum("Another server" in server.log for server in servers) == warned)
    assert sum(len(server.log.splitlines()) for server in servers) == warned


def test_a_database_from_a_newer_release_is_refused_untouched(database, new_app):
    store = store_of(new_app(database))
    with store.writing() as transaction:
        transaction.run(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="database_newer"):
        new_app(database)
    with store.reading() as transaction:
        assert transaction.run(text("SELECT version_num FROM alembic_version")).scalar() == "9999"


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("CREATE TABLE groups (x)", "database_foreign"),
        ("CREATE TABLE alembic_version AS SELECT 'z' AS version_num", "database_newer"),
    ],
)
def test_a_refused_sqlite_file_keeps_every_byte(tmp_path, new_app, script, code):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(SetupError, match=code):
        new_app(f"sqlite:///{path}")
    assert path.read_bytes() == before


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a migration that runs the given line."""

    def add(line):
        folder = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
        head = max(path.name[:4] for path in (folder / "versions").glob("*.py"))
        source = f"from alembic import op\nrevision, down_revision = 'next', '{head}'\n"
        source += f"def upgrade():\n    {line}"
        (folder / "versions" / "next.py").write_text(source)
        monkeypatch.setattr(migrate, "MIGRATIONS", folder)

    return add


def test_sqlite_is_copied_before_a_migration(tmp_path, new_app, next_release):
    database = f"sqlite:///{tmp_path / 'scores.db'}"
    api = Api.of(new_app(database))
    api.play(api.start(), 1, 9, 5)
    next_release("op.execute('DELETE FROM rounds')")
    new_app(database)
    (copy,) = tmp_path.glob("scores.db.format-*.backup")
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("SELECT count(*) FROM rounds").fetchone() == (1,)


def test_a_migration_that_fails_changes_nothing(database, new_app, next_release):
    api = Api.of(new_app(database))
    match = api.start()
    next_release("op.execute('DROP TABLE receipts'); op.execute('NONSENSE')")
    with pytest.raises(SetupError, match="database_unopened"):
        new_app(database)
    api.play(match, 1, 9, 5, headers={"Idempotency-Key": "needs the receipts"})


def holds(now, then):
    """Whether `now` has everything that `then` had. A later release may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
class TestWhatEveryReleaseStoredStillOpens:
    def check(self, api, release):
        for position, saved in enumerate(json.loads((release / "matches.json").read_text("utf-8"))):
            now = api.get(saved)
            assert holds(now, content_of(saved))
            assert (now["version"], now["watch_url"][-22:]) == (
                saved["version"],
                saved["watch_url"][-22:],
            )
            assert api.client.get(now["url"] + "/log").status_code == 200
            assert api.client.get(f"/g/{saved['group']}/history").status_code == 200
            self.check_undoing(api, release, api.get(saved), position)

    def check_undoing(self, api, release, match, position):
        """Undo goes back through the same states as it did then, and redo comes forward again."""
        states = [{}]
        if (release / "undone.json").exists():
            states = json.loads((release / "undone.json").read_text("utf-8"))[position]
        for state in states:
            assert holds(api.undo(match), content_of(state))
        for _ in states:
            api.on(match, "POST", "/redo")
        assert content_of(api.get(match)) == content_of(match)

    def test_its_database(self, release, tmp_path, new_app):
        path = shutil.copyfile(release / "scorekeeper.db", tmp_path / "old.db")
        self.check(Api.of(new_app(f"sqlite:///{path}")), release)

    def test_its_database_as_a_backup(self, release, database, new_app):
        app = new_app(database)
        restore(store_of(app).engine.url, release / "scorekeeper.db", None)
        self.check(Api.of(app), release)

    def test_its_export(self, release, api):
        imported = api.call(
            "POST", "/imports", None, 201, content=(release / "export.json").read_bytes()
        )
        saved = json.loads((release / "matches.json").read_text("utf-8"))
        assert holds(imported["matches"], list(map(content_of, saved)))
        for position, match in enumerate(imported["matches"]):
            self.check_undoing(api, release, match, position)


@pytest.mark.parametrize("game", STANDARD_RULES)
def test_the_standard_rules_never_change_since_rounds_store_how_they_differ(game):
    assert values_of(GAMES[game].standard).items() >= STANDARD_RULES[game].items()
