"""Thousands of phones at once, all on 127.0.0.1."""

import asyncio
import gc
import random
import re
import resource
import signal
import time

import psutil

from benchmarks.harness import PAD_HEADERS, PLAYERS, pad_form, percentile, serving

TABLES, PHONES, MINUTES = 1000, 5, 2


def _allow_many_connections():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 32_768), hard))
    gc.disable()  # this client's pauses are not the server's


class Connection:
    def __init__(self, client):
        self.client, self.lock, self.writer = client, asyncio.Lock(), None

    async def begin(self, method, path, body=b"", **headers):
        if self.writer is None or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.client.port)
        headers = {
            "Host": "127.0.0.1",
            "Content-Length": len(body),
            **self.client.headers,
            **headers,
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        if head[9:10] != b"2":
            raise RuntimeError(head[:30])
        return head

    async def ask(self, *request, **headers):
        """The milliseconds until the whole answer is in."""
        began = time.perf_counter()
        async with self.lock:
            length = re.search(rb"content-length: (\d+)", await self.begin(*request, **headers))
            await self.reader.readexactly(int(length[1]) if length else 0)
        return (time.perf_counter() - began) * 1000

    async def save(self, match, number, players):
        form = pad_form(self.client.token, number, players)
        return await self.ask("POST", f"/m/{match['id']}/rounds", form, **PAD_HEADERS)

    async def next_version(self):
        await self.reader.readuntil(b'"version": ')
        return int((await self.reader.readuntil(b"}"))[:-1])


async def follow(client, match):
    stream = Connection(client)
    await stream.begin("GET", f"/api/v1/matches/{match['id']}/events?beat")
    await stream.next_version()
    return stream


def streams():
    async def measure(client, matches):
        tables = [await asyncio.gather(*(follow(client, m) for _ in range(10))) for m in matches]
        scorer, delays, pages = Connection(client), [], []

        async def arrival(stream):
            await stream.next_version()
            return time.perf_counter()

        for number in (1, 2, 3):
            for match, phones in zip(matches, tables, strict=True):
                began = time.perf_counter()
                _, *arrivals = await asyncio.gather(
                    scorer.save(match, number, 4), *map(arrival, phones)
                )
                delays += [(moment - began) * 1000 for moment in arrivals]
                pages.append(await scorer.ask("GET", f"/m/{match['id']}"))
                await asyncio.sleep(0.01)  # so that the run spans the server's heartbeat
        memory = psutil.Process(client.process.pid).memory_info().rss / 1e6
        began = time.perf_counter()
        client.process.send_signal(signal.SIGINT)
        client.process.wait(30)
        return (
            memory,
            percentile(delays, 0.99),
            percentile(pages, 0.99),
            time.perf_counter() - began,
        )

    _allow_many_connections()
    with serving() as client:
        memory, delay, page, stopping = asyncio.run(
            measure(client, [client.start() for _ in range(500)])
        )
    yield (
        "memory, with 5,000 streams on 500 matches",
        f"{memory:.0f} MB",
        "under 250 MB",
        memory < 250,
    )
    yield (
        "from sending a round to its table's phones, p99",
        f"{delay:.1f} ms",
        "within 50 ms",
        delay < 50,
    )
    yield "the scoreboard meanwhile, p99", f"{page:.1f} ms", "", None
    yield "Ctrl-C with them open", f"{stopping:.2f} s", "within 2 s", stopping < 2


def tables():
    rng, saves, boards = random.Random(2), [], []

    async def phone(match, stream, connection):
        """Fetches the board after every event, as the page does."""
        version = 1
        while version <= MINUTES:
            shown, version = version, await stream.next_version()
            boards.append(await connection.ask("GET", f"/m/{match['id']}?since={shown}"))

    async def scorer(match, connection):
        await asyncio.sleep(rng.uniform(0, 60))
        for number in range(1, MINUTES + 1):
            saves.append(await connection.save(match, number, PHONES))
            await asyncio.sleep(60 if number < MINUTES else 0)

    async def evening(client, matches):
        parts = []
        for match in matches:
            connections = [Connection(client) for _ in range(PHONES)]
            opened = await asyncio.gather(*(follow(client, match) for _ in connections))
            parts += [phone(match, *pair) for pair in zip(opened, connections, strict=True)]
            parts.append(scorer(match, connections[0]))
        limited = (asyncio.wait_for(part, 60 * MINUTES + 30) for part in parts)
        return sum(map(bool, await asyncio.gather(*limited, return_exceptions=True)))

    _allow_many_connections()
    with serving() as client:
        errors = asyncio.run(
            evening(client, [client.start([*PLAYERS, "Ed"]) for _ in range(TABLES)])
        )
    slow = percentile(saves, 0.99)
    text = f"{errors} errors in {len(saves):,} saves; p99 {slow:.0f} ms"
    yield (
        "1,000 tables of five phones, a round a minute",
        text,
        "no errors; under 100 ms",
        not errors and slow < 100,
    )
    yield "their phones' new boards, p99", f"{percentile(boards, 0.99):.0f} ms", "", None
