"""Saving a round and showing the scoreboard, beside the baseline and on a full server."""

import tempfile
from collections import defaultdict
from statistics import median

from benchmarks.harness import serving
from scorekeeper.app import create_app, store_of
from scorekeeper.config import Settings
from scorekeeper.imports import files, service
from scorekeeper.imports.readings.reading import Answers
from scorekeeper.services.sender import Sender
from tests.support.releases import LAST_RELEASE, checked_out

SAMPLES = 200
PAIRS_OF_SERVERS = 6
"""Two processes of the same code can differ by more than two releases do."""
GROUPS, MATCHES_EACH, ROUNDS_EACH = 1000, 100, 5


def ratio(what, times, name, to, most=None):
    measured = median(times[name]) / median(times[to])
    text = f"{median(times[name]):.2f} ms, {measured:.2f}× {to}"
    return what, text, f"at most {most}×" if most else "", measured <= most if most else None


def beside_the_baseline():
    times = defaultdict(list)
    with serving() as client:
        young, old = (client.start(rounds=count) for count in (18, 198))
        twins = [client.copies(match, SAMPLES) for match in (young, young, old, old)]
        # Interleaved, so that the machine's moods touch every figure alike.
        for page_20, api_20, page_200, api_200 in zip(*twins, strict=True):
            for match, number in ((page_20, 19), (api_20, 19), (api_200, 199)):
                client.save_by_api(match, number)
            cold = client.save_from_page(page_200, 199)
            client.send("GET", f"/m/{page_200['id']}")
            times["cold"].append(cold)
            times["the baseline"].append(client.time("POST", "/baseline/model"))
            times["sqlite3 alone"].append(client.time("POST", "/baseline/raw"))
            times["round 20"].append(client.save_from_page(page_20, 20))
            times["page 200"].append(client.save_from_page(page_200, 200))
            times["round 20 by the API"].append(client.save_by_api(api_20, 20))
            times["api 200"].append(client.save_by_api(api_200, 200))
            times["first view"].append(client.time("GET", f"/m/{page_200['id']}"))
            times["next view"].append(client.time("GET", f"/m/{page_200['id']}"))
    yield "the baseline", f"{median(times['the baseline']):.2f} ms", "", None
    yield ratio("the same with sqlite3 alone", times, "sqlite3 alone", "the baseline")
    yield ratio("saving round 20 from a page", times, "round 20", "the baseline", 2)
    yield ratio("saving round 20 by the API", times, "round 20 by the API", "the baseline", 2)
    yield ratio("saving round 200 from a page", times, "page 200", "round 20", 1.5)
    yield ratio("saving round 200 by the API", times, "api 200", "round 20 by the API", 2)
    yield ratio("the first save to a long match after a restart", times, "cold", "round 20")
    yield ratio(
        "the scoreboard at round 200, first view after a change",
        times,
        "first view",
        "the baseline",
        2,
    )
    yield ratio("the same, for the next phone", times, "next view", "the baseline", 2)


def save_in_turns(clients, times):
    for _ in range(SAMPLES // 2):
        clients.reverse()
        for name, client in clients:
            match = client.start(rounds=3)
            for number in (4, 6, 8):
                times[name, "from a page"].append(client.save_from_page(match, number))
                times[name, "by the API"].append(client.save_by_api(match, number + 1))


def beside_the_last_release():
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as checkout:
        checked_out(LAST_RELEASE, checkout)
        for _ in range(PAIRS_OF_SERVERS):
            with serving() as present, serving(checkout=checkout) as last:
                save_in_turns([("present", present), ("last", last)], times)
    for way in ("from a page", "by the API"):
        pair = {"present": times["present", way], "the last release": times["last", way]}
        yield ratio(f"saving {way}", pair, "present", "the last release", 1)


def fill(database):
    store = store_of(create_app(Settings(database)))
    rows = (f"{match},3,9,12,7\n" for match in range(MATCHES_EACH) for _ in range(ROUNDS_EACH))
    sheet = f"Session,Ann,Bo,Cy,Di\n{''.join(rows)}".encode()
    for _ in range(GROUPS):
        service.import_file(
            store, sheet, files.Options(answers=Answers(scores="points")), Sender("import")
        )
    store.engine.dispose()


def on_a_full_server():
    times = defaultdict(list)
    with serving(fill) as full, serving() as empty:
        for _ in range(SAMPLES):
            for name, client in (("full", full), ("empty", empty)):
                match = client.start(rounds=3)
                times[f"{name} save"].append(client.save_from_page(match, 4))
                times[f"{name} view"].append(client.time("GET", f"/m/{match['id']}"))
    for action, what in (("save", "saving"), ("view", "the scoreboard")):
        pair = {"full": times[f"full {action}"], "an empty one": times[f"empty {action}"]}
        yield ratio(
            f"{what}, on a server of {GROUPS * MATCHES_EACH:,} matches",
            pair,
            "full",
            "an empty one",
            1.2,
        )
