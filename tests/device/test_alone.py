"""The phone's pages with no server in reach, or none at all."""

import json

import pytest

from tests.support.api import SIX, content_of
from tests.support.device import Handset
from tests.support.evening import play_a_full_evening
from tests.support.pages import text_of
from tests.support.programs import ROOT


def test_every_page_reads_as_it_does_on_the_server(app, api, visitor):
    matches = play_a_full_evening(api)
    phone, group = Handset(app).sync(matches[0]["id"]), f"/g/{matches[0]['group']}"
    ends = ("", "/players", "/rules", "/log", "/rounds/1")
    paths = [f"/m/{match['id']}{end}" for match in matches if match["rounds"] for end in ends]
    paths += [group + end for end in ("/history", "/settings", "/sessions/1", "/players/p1")]
    paths += ["/", "/rules", "/referee?table=8D+8H&play=3S+9C", "/referee?game=cambio"]
    for path in paths:
        assert phone.read(path) == visitor.read(path), path


@pytest.mark.parametrize(
    ("path", "action", "line"),
    [
        ("/g/{group}/settings", "links", "Replacing the links needs the server"),
        ("/g/{group}/settings", "delete", "Deleting a group needs the server"),
    ],
)
def test_what_needs_a_server_says_so_and_asks_the_worker_to_try_it(app, path, action, line):
    phone = Handset(app)
    path = path.format(**phone.start())
    page = (
        phone.post(path, 503, action=action, confirm="delete") if action else phone.get(path, 503)
    )
    assert (line in text_of(page), page.headers["Scorekeeper-Needs"]) == (True, "server")


def test_a_group_moves_from_a_server_to_a_phone_with_none_and_back(api):
    matches = play_a_full_evening(api)
    export, phone = api.group(matches[0], path="/export.json"), Handset()
    page = phone.post("/import", pasted=json.dumps(export), save=1)
    assert phone.export({"group": page.url.path.split("/")[2]}) == export
    assert phone.waiting == []
    back = api.call("POST", "/imports", phone.export({"group": page.url.path.split("/")[2]}), 201)
    assert sorted(map(str, map(content_of, back["matches"]))) == sorted(
        map(str, map(content_of, matches))
    )


def test_with_no_server_home_keeps_every_group_and_the_end_offers_a_backup():
    phone = Handset()
    matches = [phone.start([f"Ann {number}", "Bo"]) for number in range(14)]
    assert phone.read("/").count("Play Cambio") == 14
    phone.play(matches[0], (1, 90))
    assert "Save a backup" in phone.read(f"/m/{matches[0]['id']}")


def test_under_a_path_every_address_stays_under_it():
    phone = Handset(root="http://scores.test/cards/")
    page = phone.submit(phone.get("/new/combo_buster"), "/new/combo_buster", name=SIX)
    assert page.url.path.startswith("/cards/m/")
    assert page.text.count('href="/') == page.text.count('href="/cards/') > 8


def test_a_second_tap_on_start_starts_nothing_more(app):
    phone = Handset(app)
    form = phone.get("/new/cambio")
    pages = [phone.submit(form, name=SIX).url for _ in range(2)]
    assert (pages[0], len(phone.restart().contents.matches)) == (pages[1], 1)


def test_another_sites_form_changes_nothing():
    phone = Handset()
    page = phone.post("/new/cambio", 400, csrf_token="guessed", name=SIX)
    assert ("nothing was saved" in text_of(page), phone.keys("group")) == (True, [])


@pytest.mark.parametrize("words", ["{}", "Join us: {} tonight!", " <{}>\n"])
def test_home_opens_a_pasted_link(api, visitor, words):
    match = api.start()
    assert visitor.post("/import", pasted=words.format(match["url"])).url == match["url"]


@pytest.mark.parametrize(
    "kept",
    sorted((ROOT / "tests" / "releases").glob("*/alone.json")),
    ids=lambda path: path.parent.name,
)
def test_what_a_release_stored_on_a_phone_with_no_server_opens(kept):
    phone = Handset(records=json.loads(kept.read_text("utf-8")))
    assert "Cambio, 2 matches" in phone.read("/history")
    export = phone.export({"group": phone.keys("group")[0].split("/")[1]})
    assert export["sessions"][1]["matches"][0]["rounds"][0]["result"]["points"]["p2"] == 10
