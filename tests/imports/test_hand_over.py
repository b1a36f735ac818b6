"""A match goes from phone to phone in a link, and back again."""

import json
import random
import re
import time

import pytest

from scorekeeper.app import store_of
from scorekeeper.formats import hand_over
from scorekeeper.services import matches
from tests.support.api import SIX, Api, content_of
from tests.support.device import Handset, Sheets, hands_of, together
from tests.support.evening import play_a_full_evening
from tests.support.pages import text_of
from tests.support.programs import ROOT

ADDRESS = "https://someone-with-a-name.example.org/scorekeeper/"
EIGHT = ["Alexandra", "Christopher", "Michelle", "Zoë", "Bartholomew", "Guillermo", "Ngozi", "Wei"]
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]


def link_from(store, match):
    return hand_over.write_link(ADDRESS, matches.leading_to(store, matches.get(store, match["id"])))


def link_on(phone, match):
    return link_from(phone.restart(), match).link


def take(phone, link):
    page = phone.post("/import", pasted=link)
    return phone.match_on(phone.submit(page, "/take-over", save="yes"))


def totals_on(phone, match):
    stored = matches.get(phone.restart(), match["id"])
    return {stored.names[player]: total for player, total in stored.play.scores.items()}


def rounds_of_cards(app, count):
    """Four cards each, all with their suits, and some minutes between the rounds."""
    api, rng, store, now = Api.of(app), random.Random(count), store_of(app), time.time()
    match = api.start(EIGHT, rules={"limit": None})
    for _ in range(count):
        now += rng.randint(100, 600)
        store.clock = lambda at=now: at
        deck = rng.sample([rank + suit for rank in RANKS for suit in "SCDH"], 32)
        hands = [" ".join(deck[seat::8]) for seat in range(8)]
        match = api.play(match, *hands, caller=rng.choice(EIGHT))
    return match


def test_every_kind_of_match_arrives_as_it_left(app, api):
    for match in play_a_full_evening(api):
        link = link_from(store_of(app), match).link
        assert match["id"] not in link
        (copy,) = api.sheet(f"Here you are: {link} Have fun!")["matches"]
        own, arrived = (content_of(each) | {"session": None} for each in (match, copy))
        assert arrived == own


def test_eight_players_and_twenty_rounds_of_cards_fit_one_code(new_app):
    app = new_app()
    api, match = Api.of(app), rounds_of_cards(app, 20)
    link, has_cards = link_from(store_of(app), match)
    assert (has_cards, len(link) <= 1273) == (True, True)
    assert api.sheet(link)["matches"][0]["rounds"] == match["rounds"]


def test_past_that_the_cards_are_left_out_and_then_there_is_no_link(new_app):
    app = new_app()
    api, store = Api.of(app), store_of(app)
    match = rounds_of_cards(app, 40)
    link, has_cards = link_from(store, match)
    assert (has_cards, api.sheet(link)["matches"][0]["totals"]) == (False, match["totals"])
    assert link_from(store, rounds_of_cards(app, 120)) is None


def test_a_link_that_is_cut_altered_or_oversized_changes_nothing(app, api):
    match = api.play(api.start(), 1, 9, 5)
    link = link_from(store_of(app), match).link
    start = link.index("#match2.") + len("#match2.")
    cut = [link[:end] for end in range(start, len(link), 7)]
    altered = [
        link[:at] + "AB"[link[at] == "A"] + link[at + 1 :] for at in range(start, len(link), 5)
    ]
    assert {api.sheet(each, 422)["code"] for each in (*cut, *altered, link[:-1])} == {
        "link_damaged"
    }
    assert api.sheet(link + "A" * 9000, 422)["code"] == "link_too_long"
    assert api.sheet(link.replace("#match2.", "#match3."), 422)["code"] == "link_newer"


@pytest.mark.parametrize("part", ["game", "at", "names", "table", "renamed", "before", "rounds"])
@pytest.mark.parametrize(
    "value", [None, [], [[]], ["0,1,1,9,9"], {"a": "b"}, [{"lineup": ["p9"]}, "0,1,1,0,1"]]
)
def test_a_link_that_no_release_wrote_is_refused(sqlite_app, part, value):
    api = Api.of(sqlite_app)
    link = link_from(store_of(sqlite_app), api.play(api.start(), 1, 9, 5)).link
    content = hand_over.unpacked(link.encode())[1] | {part: value}
    status = 201 if (part, value) in (("rounds", []), ("before", [])) else 422
    api.sheet(f"#match2.{hand_over.packed(content)}", status)


@pytest.fixture
def handed():
    """Ann's phone has handed a match to Bo's. Neither has a server."""
    ann, bo = Handset(), Handset()
    match = ann.start()
    ann.play(match, ("A", "4 5", "5"), (2, 12, 22))
    return ann, match, bo, take(bo, link_on(ann, match))


def test_the_friend_sees_the_totals_and_carries_on_once_however_often_they_scan():
    ann, bo = Handset(), Handset()
    match = ann.start(SIX[:3])
    ann.play(match, (1, 9, 5))
    page = text_of(bo.post("/import", pasted=link_on(ann, match)))
    assert re.search("Cambio, after 1 round.*Ann −2.*Cy 5.*Bo 9.*Carry on here", page)
    assert bo.keys("match") == []
    assert take(bo, link_on(ann, match)) == take(bo, link_on(ann, match))
    assert len(bo.keys("match")) == 1


def test_handing_back_brings_every_change_without_a_question(handed):
    ann, match, bo, copy = handed
    bo.pad(copy).correct(2, p2=13)
    bo.post(f"/m/{copy['id']}/players", action="rename", player="p2", name="Bob")
    bo.post(f"/m/{copy['id']}/players", action="join", name="Dee", start=0)
    bo.submit(bo.get(f"/m/{copy['id']}/rules"), limit="100")
    bo.play(copy, (3, 20, 6, 7))
    assert take(ann, link_on(bo, copy)) == match
    assert totals_on(ann, match) == {"Ann": -3, "Bob": 42, "Cy": 33, "Dee": 7}
    assert "to 100" in ann.read(f"/m/{match['id']}")
    ann.play(match, (1, 9, 5, 6))
    assert take(bo, link_on(ann, match)) == copy
    assert totals_on(bo, copy) == {"Ann": -5, "Bob": 51, "Cy": 38, "Dee": 13}


def test_if_both_played_on_the_copies_are_compared_and_undo_takes_that_back(handed):
    ann, match, bo, copy = handed
    ann.play(match, (3, 21, 6))
    bo.play(copy, (3, 20, 6), (4, 10, 7))
    sheets = Sheets(ann, ann.post("/import", pasted=link_on(bo, copy)))
    assert "Ann 3 (called) 3 (called) Bo 21 20 Cy 6 6" in sheets.text
    sheets.tap("Round 3", "The other").save()
    assert totals_on(ann, match) == totals_on(bo, copy)
    ann.pad(match).press("Undo joining the two copies")
    assert totals_on(ann, match)["Bo"] == 42


def test_a_phone_with_a_server_out_of_reach_takes_a_match_and_syncs_it_later(app, api):
    ann, bo = Handset(), Handset(app)
    match = ann.start()
    ann.play(match, (1, 9, 5))
    copy = take(bo, link_on(ann, match))
    bo.play(copy, (2, 12, 22))
    assert bo.sync().waiting == []
    assert api.get(copy)["totals"]["Bo"] == 21


def test_a_file_goes_by_default_to_the_group_that_has_its_match(handed):
    ann, match, bo, copy = handed
    ann.start(["Ann", "Zed"])
    bo.play(copy, (3, 20, 6))
    page = ann.post("/import", pasted=json.dumps(bo.export(copy)))
    assert f'<option value="{match["group"]}" selected' in page.text


def test_the_links_of_every_version_still_open(api):
    kept = json.loads((ROOT / "tests" / "releases" / "links.json").read_text("utf-8"))
    assert len(kept) == 4
    for each in kept:
        (match,) = api.sheet(each["link"])["matches"]
        assert {name: match[name] for name in each["match"]} == each["match"]


def test_a_match_starts_from_totals_on_paper(app, api):
    assert api.start(starts={"ann": 23, "Bo": -2})["totals"] == {"Ann": 23, "Bo": -2, "Cy": 0}
    assert api.start(starts={"Zed": 1}, status=422)["field"] == "starts"
    assert api.start_combo(starts={"Ann": 1}, status=422)["code"] == "start_unwanted"
    phone = Handset(app)
    form = phone.get("/new/cambio")
    assert "one total for each" in text_of(
        phone.submit(form, status=422, name=SIX[:3], totals="1 2")
    )
    match = phone.match_on(phone.submit(form, name=SIX[:3], totals="23, 41 −3"))
    phone.sync()
    assert api.get(match)["totals"] == {"Ann": 23, "Bo": 41, "Cy": -3}


def test_no_run_of_a_link_is_long_enough_for_a_messenger_to_cut(new_app):
    app = new_app()
    link = link_from(store_of(app), rounds_of_cards(app, 20)).link
    assert max(map(len, link.split("-"))) < 300


def test_a_second_hand_over_brings_a_deletion_a_finish_and_a_rename_as_its_preview_shows(handed):
    ann, match, bo, copy = handed
    for _ in range(2):
        take(ann, link_on(bo, copy))
        take(bo, link_on(ann, match))
    ann.pad(match).delete(2)
    ann.post(f"/m/{match['id']}/players", action="rename", player="p2", name="Bob")
    ann.post(f"/m/{match['id']}/end")
    assert re.search(
        "after 1 round.*Bob 9", text_of(bo.post("/import", pasted=link_on(ann, match)))
    )
    take(bo, link_on(ann, match))
    assert totals_on(bo, copy) == {"Ann": -2, "Bob": 9, "Cy": 5}
    assert matches.get(bo.restart(), copy["id"]).play.over


def test_a_link_that_goes_to_and_fro_changes_nothing_more(handed):
    ann, match, bo, copy = handed
    bo.play(copy, (3, 20, 6))
    ann.pad(match).correct(1, p2=10)
    for _ in range(3):
        take(ann, link_on(bo, copy))
        take(bo, link_on(ann, match))
    assert totals_on(ann, match) == totals_on(bo, copy) == {"Ann": -3, "Bo": 42, "Cy": 33}
    assert [line["kind"] for line in ann.export(match)["sessions"][0]["matches"][0]["log"]].count(
        "settle"
    ) == 1


def test_handing_back_after_a_rematch_finishes_the_first_match_too(handed):
    ann, match, bo, copy = handed
    bo.play(copy, (1, 90, 5))
    rematch = bo.match_on(bo.post(f"/m/{copy['id']}/rematch"))
    bo.play(rematch, (1, 7, 7))
    assert "brought up to date too" in text_of(ann.post("/import", pasted=link_on(bo, rematch)))
    second = take(ann, link_on(bo, rematch))
    first = matches.get(ann.restart(), match["id"])
    assert (first.play.over, first.successor) == (True, second["id"])
    assert len(ann.export(match)["sessions"]) == 1


def test_an_earlier_match_that_does_not_fit_is_named(handed, monkeypatch):
    ann, _, bo, copy = handed
    bo.play(copy, (1, 90, 5))
    rematch = bo.match_on(bo.post(f"/m/{copy['id']}/rematch"))
    monkeypatch.setattr(hand_over, "LINK_BYTES", len(link_on(bo, rematch)) - 20)
    assert "more of an earlier match" in text_of(ann.post("/import", pasted=link_on(bo, rematch)))


def test_a_hand_over_that_was_undone_can_be_taken_again(handed):
    ann, match, bo, copy = handed
    bo.play(copy, (3, 20, 6))
    take(ann, link_on(bo, copy))
    ann.pad(match).press("Undo joining the two copies")
    take(ann, link_on(bo, copy))
    assert totals_on(ann, match) == totals_on(bo, copy)


@pytest.mark.parametrize("order", [1, -1])
def test_a_match_handed_to_and_fro_with_the_server_away_ends_as_one(app, api, order):
    group = api.play(api.start(["Ann", "Yo"]), 1, 90)
    ann, bo = (Handset(app).sync(group["id"]) for _ in range(2))
    match = ann.start(group=group["group"])
    ann.play(match, (1, 9, 5))
    bo.get(f"/m/{group['id']}")
    page = bo.post("/import", pasted=link_on(ann, match))
    copy = bo.match_on(bo.submit(page, "/take-over", save="yes", group=group["group"]))
    bo.play(copy, (2, 12, 22))
    take(ann, link_on(bo, copy))
    ann.play(match, (3, 20, 6))
    together(api, group, *(ann, bo)[::order])
    (session,) = api.group(group)["sessions"]
    assert hands_of(api, session["matches"][1]) == [(1, 9, 5), (2, 12, 22), (3, 20, 6)]
    assert len(session["matches"]) == 2
    assert "Round 4" in bo.read(f"/m/{copy['id']}")
