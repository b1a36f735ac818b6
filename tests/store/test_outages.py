import sqlite3
from pathlib import Path

from sqlalchemy import event

from scorekeeper.app import store_of
from tests.support.api import Api, events_of
from tests.support.programs import Postgres, eventually


def test_a_full_disk_is_a_clear_error_and_the_same_request_works_once_there_is_room(new_app):
    app = new_app()
    api, is_full = Api.of(app), True
    match = api.start(rules={"limit": None})

    @event.listens_for(store_of(app).engine, "checkout")
    def cap_the_file(connection: sqlite3.Connection, *_):
        connection.execute(f"PRAGMA max_page_count = {1 if is_full else 1_000_000}")

    for number in range(1, 100):
        body = {"round": number, "caller": "Ann", "hands": {"Ann": 1, "Bo": 9, "Cy": 5}}
        response = api.client.post(f"/api/v1/matches/{match['id']}/rounds", json=body)
        if response.status_code != 201:
            break
    assert (response.status_code, response.json()["error"]["code"]) == (503, "storage_full")
    assert len(api.get(match)["rounds"]) == number - 1
    is_full = False
    assert len(api.play(match, 1, 9, 5, round=number)["rounds"]) == number


def test_no_round_is_acknowledged_while_the_sqlite_file_is_gone(new_app):
    app = new_app()
    api, path = Api.of(app), Path(store_of(app).engine.url.database)
    match = api.start()
    moved = path.rename(path.with_name("moved.db"))
    assert api.play(match, 1, 9, 5, round=1, status=503)["code"] == "storage_unavailable"
    moved.rename(path)
    api.play(match, 1, 9, 5)


def test_after_postgresql_restarts_writes_work_and_reach_other_processes(serve):
    cluster = Postgres()
    try:
        database = cluster.new_database()
        writer, reader = Api.at(serve(database).url), Api.at(serve(database).url)
        match = writer.start()
        with reader.versions(events_of(match)) as versions:
            assert next(versions) == 1
            cluster.stop()
            assert writer.play(match, 1, 9, 5, round=1, status=503)["code"] == "storage_unavailable"
            assert writer.client.get("/healthz").status_code == 503
            cluster.start()
            eventually(lambda: writer.client.get("/healthz").status_code == 200)
            for version in (2, 3):
                writer.play(match, 1, 9, 5)
                assert next(versions) == version
    finally:
        cluster.remove()
