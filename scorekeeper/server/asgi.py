"""Puts Flask behind an event loop, so that slow senders and open streams hold no thread."""

import asyncio
import gc
import io
import json
import signal
import sys
import threading
from collections.abc import Awaitable, Callable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from a2wsgi.wsgi import build_environ
from flask import Flask

from scorekeeper.app import store_of
from scorekeeper.config import (
    BODY_SECONDS,
    IMPORT_BODY_SECONDS,
    MAX_BODY_BYTES,
    MAX_IMPORT_BYTES,
    Settings,
    body_limit,
)
from scorekeeper.model.verdict import Problem, TooMany
from scorekeeper.runtime.runtime_routes import runtime_of
from scorekeeper.server.hub import Hub
from scorekeeper.store.daily_backups import keep_backing_up
from scorekeeper.web.api.answers import FOLLOW_HEADER, event_for
from scorekeeper.web.kit.errors import error_body

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 10
_LARGE_UPLOADS = 8
_LARGE_BYTES = 3 * MAX_IMPORT_BYTES
_FOLLOW = FOLLOW_HEADER.lower().encode()
_COMMENT = b": still here\n\n"
# A page's script cannot see a stream's comments, so pages ask for this event as a heartbeat.
_BEAT = b"event: beat\ndata: \n\n"


class Application:
    def __init__(self, flask: Flask, settings: Settings) -> None:
        self._flask, self._backups = flask, settings.backups
        self._threads = ThreadPoolExecutor(THREADS)
        # Imports and exports take turns, to limit memory. Health checks have their own thread.
        self._importer, self._exporter = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._doctor = ThreadPoolExecutor(2)
        self._templates = flask.jinja_env
        self._hub = Hub(store_of(flask), settings)
        self._uploads: list[int] = []
        """The sizes of the large bodies that are in memory."""
        self._deadlines: set[asyncio.Timeout] = set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._lifespan(receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        size = _large_size(scope)
        is_crowded = (
            len(self._uploads) >= _LARGE_UPLOADS or sum(self._uploads) + size > _LARGE_BYTES
        )
        if size and is_crowded:
            return await _refuse(send, 429, TooMany("too_many_uploads"))
        self._uploads += [size] if size else []
        try:
            return await self._answer(scope, receive, send, is_large=bool(size))
        finally:
            if size:
                self._uploads.remove(size)

    async def _answer(self, scope: Message, receive: Receive, send: Send, is_large: bool) -> None:
        try:
            body = await self._read_body(scope, receive, is_large)
        except TimeoutError:
            return await _refuse(send, 408, Problem("too_slow"))
        if body is None:
            return None
        loop = asyncio.get_running_loop()
        threads = self._threads_for(scope["path"], body)
        start, content = await loop.run_in_executor(threads, self._ask_flask, scope, body)
        if is_large:  # a refusal's traceback keeps the whole body alive, in a reference cycle
            await loop.run_in_executor(threads, gc.collect)
        follow = next((value for name, value in start["headers"] if name == _FOLLOW), None)
        if follow is None or scope["method"] != "GET":
            await send(start)
            return await send({"type": "http.response.body", "body": content})
        return await self._stream(scope, receive, send, start, content, follow.decode())

    def _threads_for(self, path: str, body: bytes) -> ThreadPoolExecutor:
        if path == "/healthz":
            return self._doctor
        if len(body) > MAX_BODY_BYTES or (body and path.endswith(("/import", "/imports"))):
            return self._importer
        return self._exporter if path.endswith(("/export.json", "/export.xlsx")) else self._threads

    async def _read_body(self, scope: Message, receive: Receive, is_large: bool) -> bytes | None:
        """Reads the whole body, or returns None if the sender left.

        Flask refuses an oversized body.
        """
        headers, limit = dict(scope["headers"]), body_limit(scope["path"])
        size, chunked = int(headers.get(b"content-length", 0)), b"transfer-encoding" in headers
        if size > limit:
            return b""
        body, more = bytearray(), True
        deadline = asyncio.timeout(IMPORT_BODY_SECONDS if is_large else BODY_SECONDS)
        try:
            async with deadline:
                self._deadlines.add(deadline)
                while more and len(body) <= limit:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
        finally:
            self._deadlines.discard(deadline)
        if chunked:
            kept = [header for header in scope["headers"] if header[0] != b"transfer-encoding"]
            scope["headers"] = [*kept, (b"content-length", b"%d" % len(body))]
        return bytes(body)

    def _ask_flask(self, scope: Message, body: bytes) -> tuple[Message, bytes]:
        """Calls Flask with a whole request and collects its whole answer, in one go."""
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> None:
            start["status"] = int(status.split()[0])
            start["headers"] = [(k.lower().encode(), v.encode("latin-1")) for k, v in headers]

        environ = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        return start, b"".join(self._flask(environ, start_response))  # type: ignore[arg-type]

    async def _stream(
        self,
        scope: Message,
        receive: Receive,
        send: Send,
        start: Message,
        first: bytes,
        follow: str,
    ) -> None:
        """Sends a stream's events from the hub.

        Flask has checked the link and written the first.
        """
        watch_id, version = follow.split()
        try:
            stream = self._hub.open(watch_id, int(version), (scope.get("client") or [""])[0])
        except TooMany as problem:
            return await _refuse(send, 429, problem)

        async def end_on_disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            stream.end()

        sign_of_life = _BEAT if scope["query_string"] == b"beat" else _COMMENT
        watcher = asyncio.create_task(end_on_disconnect())
        try:
            headers = [h for h in start["headers"] if h[0] not in (_FOLLOW, b"content-length")]
            await send({**start, "headers": headers})
            await send({"type": "http.response.body", "body": first, "more_body": True})
            async for news in stream:
                chunk = sign_of_life if news is None else event_for(news).encode()
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            watcher.cancel()
            self._hub.close(stream)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        self._warm_up()
        self._hub.start(self._flask.extensions["examination"])
        runtime_of(self._flask).prepare()
        if self._backups:
            backing_up = partial(keep_backing_up, store_of(self._flask), self._backups)
            threading.Thread(target=backing_up, daemon=True).start()
        self._stop_waiting_on_signal()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await self._hub.stop()
        await send({"type": "lifespan.shutdown.complete"})

    def _warm_up(self) -> None:
        """Compiles the templates and tunes the interpreter, so that requests see no long pauses."""
        for name in self._templates.list_templates():
            self._templates.get_template(name)
        gc.collect()
        gc.freeze()
        gc.set_threshold(20_000)
        # A save releases the GIL at every query, and may wait this long to get it back.
        sys.setswitchinterval(0.0005)

    def _stop_waiting(self) -> None:
        self._hub.end_all()
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)

    def _stop_waiting_on_signal(self) -> None:
        """Ends open streams when the stop signal comes.

        uvicorn announces shutdown only after open responses have ended, which streams never do.
        """
        loop = asyncio.get_running_loop()
        if threading.current_thread() is not threading.main_thread():
            return
        for number in (signal.SIGINT, signal.SIGTERM):

            def handle(*arguments: Any, then: Any = signal.getsignal(number)) -> None:  # noqa: B008
                loop.call_soon_threadsafe(self._stop_waiting)
                if callable(then):
                    then(*arguments)

            signal.signal(number, handle)


def _large_size(scope: Message) -> int:
    """How large a request's body could be, if it may be a large upload. Otherwise 0."""
    limit = body_limit(scope["path"])
    if limit == MAX_BODY_BYTES:
        return 0
    headers = dict(scope["headers"])
    size = limit if b"transfer-encoding" in headers else int(headers.get(b"content-length", 0))
    return size if MAX_BODY_BYTES < size <= limit else 0


async def _refuse(send: Send, status: int, problem: Problem) -> None:
    headers = [
        (b"content-type", b"application/json"),
        (b"connection", b"close"),
        (b"retry-after", b"60"),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps(error_body(problem)).encode()})
