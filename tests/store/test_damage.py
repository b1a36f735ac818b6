import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text

from scorekeeper.app import store_of
from scorekeeper.store import backup
from tests.support.api import Api
from tests.support.commands import run
from tests.support.device import Handset
from tests.support.programs import ROOT

ROW_FAULTS = [
    "UPDATE rounds SET data = substr(data, 1, 40) WHERE match_id = 1",
    "DELETE FROM rounds WHERE match_id = 1",
    "UPDATE matches SET state = '{}' WHERE id = 1",
    "UPDATE matches SET summary = '' WHERE id = 1",
]


class Live:
    """A database of two matches, with a backup, that no app has open."""

    def __init__(self, new_app, folder):
        self.path, self.backup = folder / "live.db", folder / "backup.db"
        self.url = f"sqlite:///{self.path}"
        api = Api.of(app := new_app(self.url))
        first = api.play(api.start(), 1, 9, 5)
        second = api.play(api.start(group=first["group"]), 2, 8, 7)
        self.matches = [api.get(first), second]
        store_of(app).engine.dispose()
        self.run("backup", self.backup)

    def run(self, *arguments, code=0):
        return run(*arguments, "--database", self.url, code=code)

    def execute(self, statement):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(statement).fetchone()

    def overwrite(self, at, content):
        with self.path.open("r+b") as file:
            file.seek(at)
            file.write(content)

    def spoil_page(self, name):
        (page,) = self.execute(f"SELECT rootpage FROM sqlite_schema WHERE name = '{name}'")
        self.overwrite((page - 1) * 4096, b"\xff" * 4096)


FAULTS = {
    "a row": lambda live: live.execute(ROW_FAULTS[0]),
    "a table": lambda live: live.spoil_page("rounds"),
    "an index": lambda live: live.spoil_page("ix_receipts_expires_at"),
    "the header": lambda live: live.overwrite(0, b"\0" * 200),
}


@pytest.fixture
def live(new_app, tmp_path):
    return Live(new_app, tmp_path)


@pytest.mark.parametrize("fault", FAULTS)
def test_damage_makes_no_backup_and_is_set_aside_by_a_restore(live, new_app, fault):
    FAULTS[fault](live)
    damaged, target = live.path.read_bytes(), live.path.with_name("second.db")
    assert "damaged" in live.run("backup", target, code=1)
    assert not target.exists()
    assert "--replace" in live.run("restore", live.backup, code=1)
    aside = live.run("restore", live.backup, "--replace").rpartition(" is in ")[2].strip()
    assert Path(aside).read_bytes() == damaged
    assert list(map(Api.of(new_app(live.url)).get, live.matches)) == live.matches


@pytest.mark.parametrize("lost", [1, 100, 4096])
def test_a_backup_that_is_cut_short_is_refused(live, new_app, lost):
    live.backup.write_bytes(live.backup.read_bytes()[:-lost])
    assert "Nothing was changed" in live.run("restore", live.backup, "--replace", code=1)
    assert list(map(Api.of(new_app(live.url)).get, live.matches)) == live.matches


@pytest.mark.parametrize("fault", ROW_FAULTS)
def test_a_damaged_match_is_named_and_the_rest_goes_on(database, new_app, caplog, fault):
    api = Api.of(app := new_app(database))
    first = api.play(api.start(), 1, 9, 5)
    second = api.start(group=first["group"])
    with store_of(app).engine.begin() as connection:
        connection.execute(text(fault))
    api = Api.of(app := new_app(database))
    assert "the match in row 1 cannot be read" in caplog.text
    health = api.client.get("/healthz")
    assert (health.status_code, health.json()) == (503, {"status": "damaged"})
    assert api.on(first, "GET", status=500)["code"] == "match_damaged"
    second = api.play(second, 2, 8, 7)
    export = api.client.get(f"/g/{first['group']}/export.json")
    assert "without-1-damaged" in export.headers["Content-Disposition"]
    assert (
        api.call("POST", "/imports", export.json(), 201)["matches"][0]["totals"] == second["totals"]
    )
    assert "Bo 8" in Handset(app).sync(first["group"]).read(f"/g/{first['group']}/sessions/1")


def test_a_match_whose_log_is_damaged_can_be_deleted(database, new_app):
    api = Api.of(app := new_app(database))
    first = api.table(api.play(api.start(), 1, 9, 5), ended=True)
    api.on(first, "POST", "/rematch", status=201)
    with store_of(app).engine.begin() as connection:
        connection.execute(
            text("UPDATE changes SET after = '{' WHERE match_id = 1 AND version = 2")
        )
    api = Api.of(new_app(database))
    assert api.on(first, "GET", "/log", status=500)["code"] == "match_damaged"
    assert api.client.delete(f"/api/v1/matches/{first['id']}").status_code == 204


def test_a_damaged_match_does_not_stop_an_upgrade(new_app, tmp_path):
    release = ROOT / "tests" / "releases" / "format-1"
    path = shutil.copy(release / "scorekeeper.db", tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(ROW_FAULTS[0])
    client = Api.of(new_app(f"sqlite:///{path}")).client
    saved = json.loads((release / "matches.json").read_text("utf-8"))
    statuses = sorted(client.get(f"/m/{match['id']}").status_code for match in saved)
    assert statuses == [*[200] * (len(saved) - 1), 500]


def test_a_read_only_database_says_so_and_can_still_be_read(live, new_app, caplog):
    live.overwrite(18, b"\x03")  # SQLite's own mark for it, which binds even root
    api = Api.of(new_app(live.url))
    assert "read-only" in caplog.text
    assert api.client.get("/healthz").json() == {"status": "read-only"}
    assert api.play(live.matches[1], 1, 9, 5, status=503)["code"] == "storage_read_only"


def test_a_full_disk_under_backup_is_called_that(live, monkeypatch):
    def fill(source, target):
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            new.execute("PRAGMA max_page_count = 2")
            old.backup(new)

    monkeypatch.setattr(backup, "copy_sqlite", fill)
    assert "The disk is full" in live.run("backup", live.path.with_name("second.db"), code=1)


def test_a_damaged_file_is_not_moved_from_under_a_server(live, serve):
    serve(live.url)
    live.execute(ROW_FAULTS[0])
    assert "Stop the server" in live.run("restore", live.backup, "--replace", code=1)


def test_a_mistyped_database_is_not_created(tmp_path):
    assert "no Scorekeeper" in run("groups", "--database", f"sqlite:///{tmp_path}/tpyo.db", code=1)
    assert list(tmp_path.iterdir()) == []
