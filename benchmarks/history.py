"""Importing years of play, and reading it back."""

import json
import random
import tracemalloc
from statistics import median

from benchmarks.harness import PLAYERS, serving
from scorekeeper.imports import files, service

ROUNDS_A_SESSION = 16  # one real pair logged 1,135 rounds in 74 sessions


def sheet(rounds, players, a_session=ROUNDS_A_SESSION):
    rng = random.Random(rounds)
    rows = (
        [int(number / a_session), *(rng.randint(-1, 20) for _ in players)]
        for number in range(rounds)
    )
    return "\n".join(",".join(map(str, row)) for row in [["Session", *players], *rows]).encode()


def measure(rounds, players):
    return [median(times) for times in zip(*(once(rounds, players) for _ in range(5)), strict=True)]


def once(rounds, players):
    """Milliseconds to import, for the first page after it, and for the slower page from then on."""
    with serving() as client:
        answer, importing = client.send("POST", "/api/v1/imports", sheet(rounds, players))
        group = f"/g/{json.loads(answer)['group']}"
        first = client.time("GET", f"{group}/history")
        pages = (f"{group}/history", f"{group}/players/p1")
        return (
            importing,
            first,
            max(median(client.time("GET", page) for _ in range(15)) for page in pages),
        )


def peak_memory(rounds):
    content = sheet(rounds, PLAYERS[:2])
    service.understand(content, files.Options())  # the first file also loads chardet
    tracemalloc.start()
    service.understand(content, files.Options())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def imported():
    pair = measure(12_000, PLAYERS[:2])
    for who, (importing, first, later) in (("two", pair), ("four", measure(12_000, PLAYERS))):
        yield (
            f"importing 12,000 rounds of {who} players",
            f"{importing / 1000:.2f} s",
            "under 3 s",
            importing < 3000,
        )
        yield "then the first history page", f"{first:.0f} ms", "under 100 ms", first < 100
        yield "then history and player pages", f"{later:.0f} ms", "under 100 ms", later < 100
    tenth = measure(1_200, PLAYERS[:2])
    growth = [pair[0] / tenth[0], pair[2] / tenth[2], peak_memory(12_000) / peak_memory(1_200)]
    text = "import {:.1f}×, pages {:.1f}×, memory {:.1f}×".format(*growth)
    yield "ten times the rounds", text, "10×, within a tenth", max(growth) <= 11
