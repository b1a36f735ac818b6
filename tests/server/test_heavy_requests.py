"""How long each refusal takes, and in how much memory, is in `benchmarks/refusals.py`."""

import asyncio
import select
import socket
import threading
from contextlib import ExitStack
from unittest.mock import patch

import httpx
import pytest
import uvicorn

from scorekeeper.config import Settings
from scorekeeper.imports import service
from scorekeeper.server import windows
from scorekeeper.server.asgi import THREADS, Application
from tests.support.api import Api
from tests.support.heavy import HEAVY, heavy
from tests.support.programs import eventually


@pytest.mark.parametrize("name", HEAVY)
def test_it_is_refused_in_a_few_words(sqlite_app, name):
    path, body, headers = heavy(name)
    answer = sqlite_app.test_client().post(path, data=body, headers=headers)
    assert (answer.status_code in (413, 422), len(answer.data) < 10_000) == (True, True)


def test_imports_that_take_long_leave_the_other_threads_free(sqlite_app):
    release, match = threading.Event(), Api.of(sqlite_app).start()
    understand = service.understand

    def slowly(*arguments):
        assert release.wait(60)
        return understand(*arguments)

    async def meanwhile():
        transport = httpx.ASGITransport(Application(sqlite_app, Settings()))
        async with httpx.AsyncClient(transport=transport, base_url="http://test") as client:
            slow = [client.post("/api/v1/imports", content="A,B\n1,2") for _ in range(2 * THREADS)]
            waiting = asyncio.gather(*slow)
            await asyncio.sleep(0.2)
            others = [await client.get(path) for path in ("/healthz", f"/m/{match['id']}")]
            release.set()
            return {answer.status_code for answer in (*others, *await waiting)}

    with patch.object(service, "understand", slowly):
        assert asyncio.run(meanwhile()) == {200, 201}


def test_changing_the_rules_again_and_again_adds_the_same_each_time(sqlite_app):
    api, sizes = Api.of(sqlite_app), []
    match = api.start(rules={"limit": None})
    for number in range(1, 41):
        match = api.play(api.table(match, rules={"correct_call": -number}), 1, 9, 5)
        if number % 20 == 0:
            sizes.append(
                len(api.client.get(f"/api/v1/groups/{match['group']}/export.json").content)
            )
    assert sizes[1] < 2.1 * sizes[0]


def test_the_loop_for_windows_refuses_connections_before_its_selector_would_fail(monkeypatch):
    monkeypatch.setattr(windows, "MOST_CONNECTIONS", 5)

    async def answer(scope, receive, send):
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    listener = socket.create_server(("127.0.0.1", 0))
    address = listener.getsockname()
    config = uvicorn.Config(
        answer, loop=f"{windows.__name__}:Loop", lifespan="off", log_config=None
    )
    server = uvicorn.Server(config)
    (thread := threading.Thread(target=server.run, args=([listener],))).start()
    try:
        with ExitStack() as stack:
            phones = [stack.enter_context(socket.create_connection(address, 20)) for _ in range(8)]
            assert [phone.recv(12) for phone in phones[5:]] == [b"HTTP/1.1 503"] * 3
            assert select.select(phones[:5], [], [], 0)[0] == []

        def is_served():
            with socket.create_connection(address, 20) as phone:
                phone.sendall(b"GET / HTTP/1.1\r\nHost: x\r\n\r\n")
                return phone.recv(12) == b"HTTP/1.1 204"

        eventually(is_served)
    finally:
        server.should_exit = True
        thread.join()
        listener.close()
