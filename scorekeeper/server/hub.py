"""Passes news of changes to the open streams of this process."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

from scorekeeper.config import Settings
from scorekeeper.model.verdict import Corrupt, TooMany, Unavailable
from scorekeeper.services import matches
from scorekeeper.store.database import SqlStore
from scorekeeper.store.examine import Examination
from scorekeeper.store.listener import listen
from scorekeeper.store.work import GONE, News

SWEEP_SECONDS = 20
_PURGE_SECONDS = 600
_EXAMINING_SECONDS, _RESTING_SECONDS = 0.01, 0.2
_FEW_TABLES = 200
_BATCH = 20
_BACKLOG = 200


class Stream:
    """Yields each new version of a match, and None as a sign of life."""

    def __init__(self, watch_id: str, version: int, address: str) -> None:
        self.watch_id, self.version, self.address = watch_id, version, address
        # There are thousands of streams, and an asyncio.Queue takes nearly four times the memory.
        self._waiting: list[int | None] = []
        self._has_news = asyncio.Event()

    def tell(self, version: int | None) -> None:
        if version == GONE or len(self._waiting) > _BACKLOG:
            self.end()
        elif version is None or version > self.version:
            self.version = version or self.version
            self._put(version)

    def end(self) -> None:
        self._put(GONE)

    def _put(self, version: int | None) -> None:
        self._waiting.append(version)
        self._has_news.set()

    async def _take(self) -> int | None:
        if not self._waiting:
            self._has_news.clear()
            await self._has_news.wait()
        return self._waiting.pop(0)

    async def __aiter__(self) -> AsyncIterator[int | None]:
        while (version := await self._take()) != GONE:
            yield version


class Hub:
    def __init__(self, store: SqlStore, settings: Settings) -> None:
        self._store, self._settings = store, settings
        self._streams: dict[str, set[Stream]] = {}
        self._per_address: Counter[str] = Counter()
        self._count = 0
        self._unchecked: set[str] = set()
        self._wake = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self._ending = False

    def start(self, examination: Examination) -> None:
        loop = asyncio.get_running_loop()
        self._tasks = [
            loop.create_task(self._check()),
            loop.create_task(self._sweep()),
            loop.create_task(self._purge()),
            loop.create_task(self._examine(examination)),
        ]
        if self._store.is_sqlite:
            self._store.on_news = lambda news: loop.call_soon_threadsafe(self._publish, news)
            self._tasks.append(loop.create_task(self._notice_other_writers()))
        else:
            hearing = listen(self._store, self._publish, lambda: self._recheck(self._streams))
            self._tasks.append(loop.create_task(hearing))

    async def stop(self) -> None:
        self._store.on_news = None
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._store.engine.dispose()

    def open(self, watch_id: str, version: int, address: str) -> Stream:
        limits = self._settings.limits
        crowded = (
            self._settings.rate_limit and self._per_address[address] >= limits.streams_per_address
        )
        if crowded or self._count >= limits.streams:
            raise TooMany("too_many_streams")
        stream = Stream(watch_id, version, address)
        self._streams.setdefault(watch_id, set()).add(stream)
        self._per_address[address] += 1
        self._count += 1
        self._recheck([watch_id])  # a change may have come since `version` was read
        if self._ending:
            stream.end()
        return stream

    def close(self, stream: Stream) -> None:
        self._count -= 1
        self._per_address[stream.address] -= 1
        if not self._per_address[stream.address]:
            del self._per_address[stream.address]
        self._streams[stream.watch_id].discard(stream)
        if not self._streams[stream.watch_id]:
            del self._streams[stream.watch_id]

    def end_all(self) -> None:
        self._ending = True
        self._publish([News(watch_id, GONE) for watch_id in self._streams])

    def _publish(self, news: Iterable[News]) -> None:
        for watch_id, version in news:
            self._tell(watch_id, version)

    def _tell(self, watch_id: str, version: int | None) -> None:
        for stream in self._streams.get(watch_id, ()):
            stream.tell(version)

    def _recheck(self, watch_ids: Iterable[str]) -> None:
        self._unchecked.update(watch_ids)
        self._wake.set()

    async def _check(self) -> None:
        """Asks the database about matches whose news may have been missed."""
        while await self._wake.wait():
            batch = [self._unchecked.pop() for _ in range(min(len(self._unchecked), 500))]
            if not self._unchecked:
                self._wake.clear()
            with suppress(Unavailable, Corrupt):  # the next sweep asks again
                found = await asyncio.to_thread(self._store.versions, batch)
                self._publish(News(watch_id, found.get(watch_id, GONE)) for watch_id in batch)

    async def _purge(self) -> None:
        while True:
            await asyncio.sleep(_PURGE_SECONDS)
            with suppress(Unavailable, Corrupt):
                await asyncio.to_thread(matches.purge, self._store)

    async def _examine(self, examination: Examination) -> None:
        with suppress(Unavailable):
            while await asyncio.to_thread(examination.go_on, _EXAMINING_SECONDS):
                await asyncio.sleep(_RESTING_SECONDS)

    async def _notice_other_writers(self) -> None:
        """Polls for writes by other processes, since SQLite sends no notifications."""
        while True:
            await asyncio.sleep(1)
            if 0 < len(self._streams) <= _FEW_TABLES:
                self._recheck(self._streams)

    async def _sweep(self) -> None:
        """Keeps idle streams open through proxies, a few at a time so that news never waits."""
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            watched = list(self._streams)
            for first in range(0, len(watched), _BATCH):
                for watch_id in watched[first : first + _BATCH]:
                    self._tell(watch_id, None)
                await asyncio.sleep(0.02)
            self._recheck(watched)  # another program may have written to a SQLite file
