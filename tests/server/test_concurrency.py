import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.support.api import Api
from tests.support.programs import DATABASES, Server, eventually

EIGHT = [f"P{seat}" for seat in range(8)]


@pytest.fixture(scope="module", params=DATABASES)
def api(request, new_database):
    workers = ["--workers", "2"] if request.param == "postgresql" else []
    server = Server(new_database(request.param), *workers)
    yield Api.at(server.url, limits=httpx.Limits(max_keepalive_connections=0))
    server.stop()


def together(act, count):
    barrier = threading.Barrier(count)

    def act_on_the_signal(index):
        barrier.wait()
        return act(index)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(act_on_the_signal, range(count)))


def statuses(api, count, method, path, body, **options):
    def send(index):
        return api.client.request(method, f"/api/v1{path}", json=body(index), **options).status_code

    return sorted(together(send, count))


def test_hands_sent_in_the_same_instant_make_exactly_one_round(api):
    match = api.start(EIGHT, rules={"limit": None})
    for number in range(1, 6):
        together(
            lambda seat, n=number: api.hand(match, n, EIGHT[seat], seat + 1, called=seat == 0), 8
        )
    assert [played["points"]["P7"] for played in api.get(match)["rounds"]] == [8] * 5


def test_of_many_entries_for_one_round_the_first_stands(api):
    match = api.start(["Ann", "Bo"])

    def entry(index):
        return {"round": 1, "caller": "Ann", "hands": {"Ann": 1, "Bo": 5 + index}}

    assert statuses(api, 12, "POST", f"/matches/{match['id']}/rounds", entry) == [201] + [409] * 11


def test_many_undos_from_one_screen_take_back_one_change(api):
    match = api.play(api.play(api.start(), 1, 9, 5), 1, 9, 5)
    seen = {"If-Match": str(match["version"])}
    assert (
        statuses(api, 8, "POST", f"/matches/{match['id']}/undo", lambda _: None, headers=seen)
        == [200] + [409] * 7
    )


def test_one_key_sent_many_times_at_once_starts_one_match(api):
    body, key = {"game": "cambio", "players": ["Ann", "Bo"]}, {"Idempotency-Key": "once"}
    assert statuses(api, 8, "POST", "/matches", lambda _: body, headers=key) == [200] * 7 + [201]


def test_matches_started_at_once_share_a_session_and_their_new_people(api):
    first = api.start()
    together(lambda _: api.start(["Di", "Ed"], group=first["group"]), 6)
    group = api.group(first)
    assert (len(group["players"]), [len(session["matches"]) for session in group["sessions"]]) == (
        5,
        [7],
    )


def test_kill_9_loses_no_acknowledged_round_and_leaves_no_half_round(database, serve):
    server = serve(database)
    api = Api.at(server.url)
    matches, acknowledged = [api.start(rules={"limit": None}) for _ in range(6)], [0] * 6

    def play(index, number):
        return api.play(matches[index], 1, 9, 5, round=number)

    def keep_playing(index):
        with suppress(httpx.TransportError):
            while True:
                acknowledged[index] = len(play(index, acknowledged[index] + 1)["rounds"])

    with ThreadPoolExecutor(6) as pool:
        writers = [pool.submit(keep_playing, index) for index in range(6)]
        try:
            eventually(lambda: min(acknowledged) >= 10)
        finally:
            server.kill()
    assert [writer.exception() for writer in writers] == [None] * 6
    server.start()
    for match, count in zip(matches, acknowledged, strict=True):
        stored = api.get(match)
        rounds = len(stored["rounds"])
        assert count <= rounds <= count + 1
        assert stored["version"] == len(api.on(match, "GET", "/log")["changes"]) == rounds + 1
        assert api.group(match)["sessions"][0]["totals"]["cambio"]["Bo"]["points"] == 9 * rounds
