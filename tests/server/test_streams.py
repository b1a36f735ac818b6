import asyncio
import socket
from contextlib import ExitStack

import httpx
import pytest

from scorekeeper.app import store_of
from scorekeeper.config import MAX_BODY_BYTES, Limits, Settings
from scorekeeper.model.verdict import TooMany
from scorekeeper.server.asgi import Application
from scorekeeper.server.hub import Hub
from tests.support.api import Api, events_of
from tests.support.programs import posix_only


def test_an_event_on_connecting_and_after_every_change_until_the_link_ends(database, serve):
    api = Api.at(serve(database).url)
    match, other = api.start(), api.start()
    with (
        api.versions(events_of(match)) as table,
        api.versions(match["watch_events_url"]) as watcher,
    ):
        assert next(table) == next(watcher) == 1
        api.play(other, 1, 9, 5)
        api.undo(api.play(api.hand(match, 1, "Bo", 4), 1, 9, 5))
        assert [next(table) for _ in range(3)] == [next(watcher) for _ in range(3)] == [2, 3, 4]
        api.group(match, "POST", "/links")
        assert list(table) == list(watcher) == []


@posix_only
def test_changes_reach_phones_on_every_worker(new_database, serve):
    server = serve(new_database("postgresql"), "--workers", "2")
    api = Api.at(server.url)
    match = api.start()
    with ExitStack() as stack:
        streams = [stack.enter_context(api.versions(events_of(match))) for _ in range(20)]
        api.play(match, 1, 9, 5)
        assert [(next(stream), next(stream)) for stream in streams] == [(1, 2)] * 20
        assert server.stop() == 0


@posix_only
def test_open_streams_hold_no_thread_and_do_not_hold_up_ctrl_c(serve):
    server = serve()
    api = Api.at(server.url)
    match = api.start()
    with ExitStack() as stack:
        streams = [stack.enter_context(api.versions(events_of(match))) for _ in range(30)]
        api.get(match)
        assert server.stop() == 0
        assert [list(stream) for stream in streams] == [[1]] * 30
    assert server.log == ""


@posix_only
def test_half_sent_requests_block_nobody(serve):
    server = serve()
    with ExitStack() as stack:
        for _ in range(40):
            phone = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            phone.sendall(
                b"POST /api/v1/matches HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{"
            )
        Api.at(server.url).start()
        assert server.stop() == 0
    assert "Traceback" not in server.log


def test_a_body_past_the_limit_is_refused_unread_or_as_it_arrives(serve):
    server = serve()
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as phone:
        phone.sendall(
            b"POST /api/v1/matches HTTP/1.1\r\nHost: x\r\nContent-Length: 9999999999\r\n\r\n"
        )
        assert phone.recv(100).startswith(b"HTTP/1.1 413")
    api = Api.at(server.url)
    chunks = iter([b" " * MAX_BODY_BYTES, b"{}"])
    assert api.call("POST", "/matches", None, 413, content=chunks)["code"] == "too_large"
    api.call(
        "POST",
        "/matches",
        None,
        201,
        content=iter([b'{"game": "cambio",', b'"players": ["A", "B"]}']),
    )


def test_a_body_that_never_comes_is_given_up_on(sqlite_app, monkeypatch):
    monkeypatch.setattr("scorekeeper.server.asgi.BODY_SECONDS", 0.01)

    async def stalled():
        await asyncio.Event().wait()
        yield b""

    async def send():
        transport = httpx.ASGITransport(Application(sqlite_app, Settings()))
        return await httpx.AsyncClient(transport=transport).post(
            "http://x/api/v1/matches", content=stalled()
        )

    assert asyncio.run(send()).status_code == 408


def test_streams_are_limited_by_address_unless_limits_are_off(sqlite_app):
    limits = Limits(streams_per_address=1, streams=3)
    hub = Hub(store_of(sqlite_app), Settings(limits=limits))
    first, _ = hub.open("w", 1, "one address"), hub.open("w", 1, "another")
    with pytest.raises(TooMany, match="too_many_streams"):
        hub.open("w", 1, "one address")
    hub.close(first)
    hub.open("w", 1, "one address")
    unlimited = Hub(store_of(sqlite_app), Settings(limits=limits, rate_limit=False))
    for _ in range(3):
        unlimited.open("w", 1, "one address")
    with pytest.raises(TooMany, match="too_many_streams"):
        unlimited.open("w", 1, "a fourth in all")
