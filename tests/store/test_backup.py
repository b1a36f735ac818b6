import threading

import pytest

from tests.support.api import Api
from tests.support.commands import run
from tests.support.evening import play_a_full_evening
from tests.support.programs import DATABASES


@pytest.mark.parametrize("target", DATABASES)
def test_a_backup_restores_whole_into_either_database(
    database, target, new_database, new_app, tmp_path
):
    matches = play_a_full_evening(Api.of(new_app(database)))
    assert "1 group" in run("backup", tmp_path / "b.db", "--database", database)
    run("restore", tmp_path / "b.db", "--database", restored := new_database(target))
    api = Api.of(new_app(restored))
    assert list(map(api.get, matches)) == matches
    api.start()


def test_a_backup_taken_while_rounds_arrive_has_no_half_round(database, serve, new_app, tmp_path):
    api, done = Api.at(serve(database).url), threading.Event()
    match = api.play(api.start(rules={"limit": None}), 1, 9, 5)

    def keep_playing():
        while not done.is_set():
            api.play(match, 1, 9, 5)

    (writer := threading.Thread(target=keep_playing)).start()
    try:
        run("backup", tmp_path / "b.db", "--database", database)
    finally:
        done.set()
        writer.join()
    copy = Api.of(new_app(f"sqlite:///{tmp_path / 'b.db'}"))
    saved, log = copy.get(match), copy.on(match, "GET", "/log")["changes"]
    assert len(saved["rounds"]) + 1 == saved["version"] == log[0]["version"]


def test_restore_never_silently_overwrites(database, new_app, tmp_path):
    api = Api.of(new_app(database))
    api.start()
    run("backup", tmp_path / "b.db", "--database", database)
    later = api.start()
    assert "already holds 2 groups" in run(
        "restore", tmp_path / "b.db", "--database", database, code=1
    )
    api.get(later)
    run("restore", tmp_path / "b.db", "--replace", "--database", database)
    api.on(later, "GET", status=404)
    (rescue,) = tmp_path.glob("before-restore-*.db")
    assert Api.of(new_app(f"sqlite:///{rescue}")).get(later) == later


def test_a_wrong_file_is_refused_and_nothing_is_lost(new_database, new_app, tmp_path):
    api = Api.of(new_app(database := new_database()))
    match, notes = api.start(), tmp_path / "notes.txt"
    notes.write_text("not a database " * 100)
    assert "already exists" in run("backup", notes, "--database", database, code=1)
    assert "not a database" in run("restore", notes, "--replace", "--database", database, code=1)
    assert "no Scorekeeper database" in run(
        "backup", tmp_path / "b.db", "--database", new_database(), code=1
    )
    assert api.get(match) == match
