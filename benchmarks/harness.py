"""A server to measure, and a light client. Every part yields (what, measured, goal, holds)."""

import gzip
import http.client
import json
import random
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from urllib.parse import urlencode

PLAYERS = ["Ann", "Bo", "Cy", "Di"]
_random = random.Random(1)


@contextmanager
def serving(prepare=None, checkout=None):
    with tempfile.TemporaryDirectory() as folder:
        if prepare:
            prepare(f"sqlite:///{folder}/scores.db")
        command = [sys.executable, "-m", "benchmarks.server", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=checkout) as process:
            try:
                yield Client(process, int(re.search(r":(\d+)", process.stdout.readline())[1]))
            finally:
                process.send_signal(signal.SIGINT)


class Client:
    """One kept-alive connection, with a phone's cookie."""

    def __init__(self, process, port):
        self.process, self.port = process, port
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self.headers = {"Accept-Encoding": "gzip"}
        self.token = self.json("GET", "/csrf-token")["token"]

    def send(self, method, path, body=None, **headers):
        """The answer's body, and the milliseconds that it took."""
        began = time.perf_counter()
        self.connection.request(method, path, body, {**self.headers, **headers})
        response = self.connection.getresponse()
        content = response.read()
        took = (time.perf_counter() - began) * 1000
        if response.status >= 300:
            raise RuntimeError(f"{response.status} from {path}: {content[:300]}")
        if cookie := response.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.split(";")[0]
        return gzip.decompress(content) if response.getheader("Content-Encoding") else content, took

    def time(self, method, path, body=None, **headers):
        return self.send(method, path, body, **headers)[1]

    def json(self, method, path, body=None):
        return json.loads(self.send(method, path, json.dumps(body).encode() if body else None)[0])

    def start(self, players=PLAYERS, rounds=0, group=None):
        new = {"group": group} if group else {}
        new |= {"game": "cambio", "players": players, "rules": {"limit": None}}
        match = self.json("POST", "/api/v1/matches", new)
        for number in range(1, rounds + 1):
            self.save_by_api(match, number)
        return match

    def copies(self, match, count):
        """Each in a group of its own."""
        export = self.json("GET", f"/api/v1/groups/{match['group']}/export.json")
        return [self.json("POST", "/api/v1/imports", export)["matches"][0] for _ in range(count)]

    def save_by_api(self, match, number):
        hands = dict(zip(PLAYERS, dealt(4), strict=True))
        body = json.dumps({"round": number, "caller": "Ann", "hands": hands}).encode()
        return self.time("POST", f"/api/v1/matches/{match['id']}/rounds", body)

    def save_from_page(self, match, number):
        return self.time(
            "POST", f"/m/{match['id']}/rounds", pad_form(self.token, number), **PAD_HEADERS
        )


PAD_HEADERS = {"Accept": "application/json", "Content-Type": "application/x-www-form-urlencoded"}


def dealt(players):
    deck = ["A", *map(str, range(2, 11)), "J", "Q"] * 4 + ["RK", "BK", "JK"] * 2
    cards = _random.sample(deck, 3 * players)
    return [" ".join(cards[seat::players]) for seat in range(players)]


def pad_form(token, number, players=4):
    """What the pad sends for a round of cards."""
    fields = [("csrf_token", token), ("key", secrets.token_urlsafe(16)), ("caller", "p1")]
    lineup = [f"p{seat}" for seat in range(1, players + 1)]
    deal = {"serial": number, "after": number - 1, "lineup": lineup, "rules": {"limit": None}}
    basis = json.dumps({"deal": deal, "was": None})
    fields += [("round", number), ("seen", number), ("basis", basis)]
    for seat, cards in enumerate(dealt(players), start=1):
        fields += [("player", f"p{seat}"), ("cards", cards), ("total", "")]
    return urlencode(fields).encode()


def percentile(samples, share):
    return sorted(samples)[min(int(len(samples) * share), len(samples) - 1)]
