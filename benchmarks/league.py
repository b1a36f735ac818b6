"""The league and the records of a group with years of play, beside its scoreboard."""

import json
from collections import defaultdict
from statistics import median

from benchmarks.harness import PLAYERS, serving
from benchmarks.history import sheet

ROUNDS = 11_350
SESSIONS = 740


def measure(rounds, sessions):
    times = defaultdict(list)
    with serving() as client:
        content = sheet(rounds, PLAYERS, rounds / sessions)
        group = json.loads(client.send("POST", "/api/v1/imports", content)[0])["group"]
        match = client.start(rounds=12, group=group)
        pages = {"the league": f"/g/{group}/history", "the records": f"/g/{group}/records"}
        for number in range(13, 43):
            client.save_by_api(match, number)
            times["scoreboard"].append(client.time("GET", f"/m/{match['id']}"))
            for name, path in pages.items():
                times[f"{name}, first after a change"].append(client.time("GET", path))
                times[name].append(client.time("GET", path))
    return {name: median(taken) for name, taken in times.items()}


def opening():
    large, small = measure(ROUNDS, SESSIONS), measure(ROUNDS // 10, SESSIONS // 10)
    board = large.pop("scoreboard")
    for name, took in large.items():
        growth = took / small[name]
        text = f"{took:.1f} ms, {took / board:.1f}× a scoreboard; {growth:.1f}× a tenth the size"
        yield name, text, "at most 3×; at most 10×", took <= 3 * board and growth <= 10
