"""A phone's Python with no browser. This stands in for the service worker's storage and sync."""

import html
import json
import re
import time

import httpx

from scorekeeper.device.app import Device
from tests.support.api import THREE, in_process
from tests.support.pad import Pad
from tests.support.pages import PlainBrowser

ROOT = "http://scores.test/"
_DEVICE = Device()


class Handset(PlainBrowser):
    """It restarts before every request, so whatever it shows has been stored."""

    def __init__(self, app=None, records=None, root=ROOT):
        self.records, self.root = dict(records or {}), root
        self.server = app and in_process(app)
        transport = httpx.MockTransport(self._answer)
        super().__init__(
            client=httpx.Client(transport=transport, base_url=root, follow_redirects=True)
        )
        if app:
            self.sync()

    def _answer(self, request):
        _DEVICE.store = None
        _DEVICE.load(self.records, self.records.get, has_server=bool(self.server))
        answer = _DEVICE.answer(
            request.method, self.root, str(request.url), dict(request.headers), request.read()
        )
        self._store(answer.changes)
        return httpx.Response(answer.status, headers=answer.headers, content=answer.body)

    def _store(self, changes):
        self.records = {key: text for key, text in (self.records | changes).items() if text}

    def keys(self, *kinds):
        return [key for key in self.records if key.split("/")[0] in kinds]

    @property
    def waiting(self):
        commands = (json.loads(self.records[key]) for key in self.keys("command"))
        return sorted(commands, key=lambda command: command["order"])

    def sync(self, *find, loses_answer=False, **changes):
        have = {}
        for key in self.keys("group", "match"):
            have.setdefault(key.split("/")[1], []).append(key.split("/")[-1])
        call = {
            "nonce": "n",
            "now": int(time.time() * 1000),
            "commands": self.waiting,
            "refused": [key.split("/")[1] for key in self.keys("refused")],
            "have": have,
            "owners": json.loads(self.records.get("session", "{}")).get("owners", {}),
            "find": find,
            "first": "server" not in self.records,
        }
        response = self.server.post("/sync", json=call | changes)
        assert response.status_code == 200, response.text
        self.answer = answer = response.json()
        if not loses_answer:
            outdated = [key for key in self.records if key.split("/")[-1] in answer["outdated"]]
            self._store(dict.fromkeys(outdated) | answer["records"])
        return self

    def start(self, players=THREE, game="cambio", group=None):
        page = self.submit(
            self.get(f"/g/{group}/new/{game}" if group else f"/new/{game}"), name=players
        )
        return self.match_on(page)

    def match_on(self, page):
        group = re.search(r"/g/([\w-]+)/history", page.text)[1]
        return {"id": page.url.path.rpartition("/")[2], "group": group}

    def pad(self, match):
        return Pad(None, match, self.client)

    def play(self, match, *rounds):
        for hands in rounds:
            self.pad(match).play(*hands)

    def choose(self, label, path="/waiting"):
        address = re.search(f'formaction="([^"]*)">{label}<', self.get(path).text)[1]
        return self.post(html.unescape(address))

    def export(self, match):
        return self.get(f"/g/{match['group']}/export.json").json()
