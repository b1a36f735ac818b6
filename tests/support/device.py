"""A phone's Python with no browser. This stands in for the service worker's storage and sync."""

import html
import json
import re
import time

import httpx

from scorekeeper.device.app import Device
from scorekeeper.sync.exchange import format_number
from tests.support.api import THREE, in_process
from tests.support.pad import Pad
from tests.support.pages import PlainBrowser, text_of

ROOT = "http://scores.test/"
_DEVICE = Device()


class Handset(PlainBrowser):
    """It restarts before every request, so whatever it shows has been stored."""

    def __init__(self, app=None, records=None, root=ROOT, clock=time.time):
        self.records, self.root, self.clock = dict(records or {}), root, clock
        self.server = app and in_process(app)
        transport = httpx.MockTransport(self._answer)
        super().__init__(
            client=httpx.Client(transport=transport, base_url=root, follow_redirects=True)
        )
        if app:
            self.sync()

    def restart(self):
        _DEVICE.store, _DEVICE.clock = None, self.clock
        _DEVICE.load(self.records, self.records.get, has_server=bool(self.server))
        return _DEVICE.store

    def _answer(self, request):
        self.restart()
        answer = _DEVICE.answer(
            request.method, self.root, str(request.url), dict(request.headers), request.read()
        )
        self.keep(answer.changes)
        return httpx.Response(answer.status, headers=answer.headers, content=answer.body)

    def keep(self, changes):
        self.records = {key: text for key, text in (self.records | changes).items() if text}

    def keys(self, *kinds):
        return [key for key in self.records if key.split("/")[0] in kinds]

    @property
    def waiting(self):
        """The keys of the records that the server has not taken, oldest first."""
        own = {key: json.loads(self.records[key]) for key in self.keys("own")}
        fates = {
            key: json.loads(self.records.get(key.replace("own", "fate", 1), "{}")) for key in own
        }
        taken = [
            key
            for key in own
            if fates[key].items() >= {"state": "taken", "mark": own[key]["mark"]}.items()
        ]
        return sorted(own.keys() - taken, key=lambda key: own[key].get("order", 0))

    def own_records(self):
        own = {}
        for key in self.waiting:
            _, group, name = key.split("/")
            own.setdefault(group, {})[name] = json.loads(self.records[key])
        return own

    def call_once(self, *find, loses_answer=False, is_connected=False, **changes):
        """One request, as `static/js/worker/sync.js` makes it. Says whether another is due."""
        have, own = {}, self.own_records()
        for key in self.keys("group", "match"):
            have.setdefault(key.split("/")[1], []).append(key.split("/")[-1])
        call = {
            "nonce": "n",
            "format": format_number(),
            "now": int(self.clock() * 1000),
            "own": own,
            "was_cut_off": not is_connected,
            "have": have,
            "owners": json.loads(self.records.get("session", "{}")).get("owners", {}),
            "find": find,
            "first": "server" not in self.records,
        }
        if "invite" in self.records:
            call["invite"] = json.loads(self.records["invite"])["word"]
        tried = {self.records[key] for key in self.waiting}
        response = self.server.post("/sync", json=call | changes)
        assert response.status_code == 200, response.text
        self.answer = response.json()
        if loses_answer:
            return False
        self._take_in(self.answer["records"])
        self.keep(self.restart().records.take_changes())
        return self.answer["more"] or any(self.records[key] not in tried for key in self.waiting)

    def _take_in(self, arrived):
        renewed = {key.rpartition("/")[0] for key in arrived}
        changes = {}
        for key in self.keys("group", "match", "summary"):
            if key.rpartition("/")[0] in renewed and key not in arrived:
                kind, group, rest = key.split("/", 2)
                changes[key] = None
                if kind != "summary":
                    name = "group/" if kind == "group" else ""
                    changes[f"earlier/{group}/{name}{rest}"] = self.records[key]
        self.keep(changes | arrived)

    def sync(self, *find, **options):
        for _ in range(100):
            if not self.call_once(*find, **options):
                return self
        raise AssertionError("the sync never ends")

    def compare(self):
        """The page that the scoreboard's quiet line leads to."""
        address = re.search(r"/waiting/copies/[\w-]+", self.get("/waiting").text)[0]
        return Sheets(self, self.get(address))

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


class Sheets:
    """The comparison page, with no JavaScript."""

    def __init__(self, browser, page):
        self.browser, self.page = browser, page
        action = re.search(r'id="settling"[^>]*action="([^"]*)"', page.text)
        self.address = action and action[1]

    @property
    def text(self):
        return text_of(self.page)

    @property
    def questions(self):
        """The titles of the rows that are not folded away."""
        unfolded = re.sub(r"(?s)<details.*?</details>", "", self.page.text)
        return [title.strip() for title in re.findall(r"<legend>([^<]*)", unfolded)]

    def tap(self, title, label):
        """With no `title`, the choice at the top of the page."""
        row = re.search(rf"(?s)<legend>\s*{re.escape(title)}.*?</fieldset>", self.page.text)[0]
        row = row if title else self.page.text
        value = re.search(rf'value="([^"]*)"[^>]*>\s*{label}\s*<', row)[1]
        self.page = self.browser.submit(self.page, self.address, tapped=value)
        return self

    def save(self, status=200):
        self.page = self.browser.submit(self.page, self.address, status, save="yes")
        return self.page


def hands_of(api, match):
    return [tuple(played["hands"].values()) for played in api.get(match)["rounds"]]


def matches_of(api, match):
    return [each for session in api.group(match)["sessions"] for each in session["matches"]]


def every_round(api, match):
    return [hands_of(api, each) for each in matches_of(api, match)]


def as_proposed(*phones):
    """Syncs each phone, and saves whatever comparison it is shown without a tap."""
    for phone in phones:
        if phone.sync().keys("to-choose"):
            phone.compare().save()
            phone.sync()


def together(api, match, *phones):
    """Syncs until every phone has what the server has, with nothing left to send or choose."""
    for phone in (*phones, *phones):
        phone.sync()
    for phone in phones:
        assert (phone.waiting, phone.keys("to-choose", "earlier", "own", "lost")) == ([], []), (
            phone.compare().text
        )
        assert phone.export(match) == api.group(match, path="/export.json")
