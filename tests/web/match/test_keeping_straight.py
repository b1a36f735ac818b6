import re

import pytest

from tests.support.api import content_of, won_by
from tests.support.device import Handset, every_round
from tests.support.pad import Pad
from tests.support.pages import text_of


def undo_merge(visitor, match, status=200):
    path = f"/g/{match['group']}/settings"
    merge = re.search('name="merge" value="(.*?)"', visitor.get(path).text)[1]
    return visitor.post(path, status, action="unmerge", merge=merge)


@pytest.fixture
def bob_and_bobby(api):
    """Bobby has a match of his own, and took over from Bob in another."""
    alone = won_by(api, "Bobby", ("Ann", "Bobby"))
    both = api.play(api.start(["Ann", "Bob", "Cy"], group=alone["group"]), 1, 25, 70)
    both = api.table(both, players=["Ann", "Bobby", "Cy"])
    return api.get(alone), api.play(both, 1, 25, 5)


def test_a_merge_is_suggested_previewed_and_undone(api, visitor, bob_and_bobby):
    path = f"/g/{bob_and_bobby[0]['group']}/merge"
    page = visitor.get(path)
    assert ("Bobby and Bob" in text_of(page), " selected" in page.text) == (True, False)
    preview = visitor.get(path, player="Bob", other="Bobby")
    assert "That changes 2 matches" in text_of(preview)
    visitor.submit(preview, path.replace("merge", "settings"), action="merge")
    assert api.group(bob_and_bobby[0])["players"] == ["Ann", "Bob", "Cy"]
    api.call("POST", "/imports", api.group(bob_and_bobby[0], path="/export.json"), 201)
    undo_merge(visitor, bob_and_bobby[0])
    assert [content_of(api.get(each)) for each in bob_and_bobby] == list(
        map(content_of, bob_and_bobby)
    )
    api.call("POST", "/imports", api.group(bob_and_bobby[0], path="/export.json"), 201)


def test_a_merge_is_not_undone_over_later_changes_to_a_match_that_had_both(
    api, visitor, bob_and_bobby
):
    both = bob_and_bobby[1]
    api.group(both, "POST", "/merges", {"keep": "Bob", "merge": "Bobby"})
    api.table(both, notes="Later")
    assert "has changed since" in text_of(undo_merge(visitor, both, 409))


def test_records_lead_to_their_round_and_a_broken_one_is_announced(api, visitor):
    first = api.start()
    for hands in ((30, 2, 9), (2, 40, 40), (1, 50, 40)):
        api.play(first, *hands)
    page = visitor.get(f"/g/{first['group']}/records")
    for line in (
        "Biggest comeback Ann won from 36 behind",
        "Boldest call Ann was right on 2",
        "Longest streak Ann won 2 rounds in a row",
        "Lowest match Ann won on 35, in 3 rounds",
        "Worst call Ann called on 30",
    ):
        assert line in text_of(page)
    assert visitor.get(re.findall(r'href="(/m/[^"]*)"', page.text)[1]).url.fragment == "round2"
    second = api.play(api.on(first, "POST", "/rematch", status=201), 4, 9, 9)
    board = visitor.read(second["url"])
    assert "Boldest call: Ann was right on 4" in board
    assert "Longest streak: Ann won 3 rounds in a row" in board
    assert "New record" not in visitor.read(api.play(second, 3, 1, 9)["url"])


def test_one_tap_records_a_bomb_and_a_dragon_gets_its_moment(app, api, visitor):
    match = api.finish(api.start_combo(), "Bo Cy Di")
    visitor.post(f"{match['url']}/bombs", serial=1, player="p3", tier=1)
    pad = Pad(app, match).press("Cy’s Dragon")
    assert api.get(match)["rounds"][0]["bombs"] == [{"player": "Cy", "tier": 5}]
    assert "Dragon! Cy" in visitor.read(match["url"])
    assert "Most Dragons Cy" in visitor.read(f"/g/{match['group']}/records")
    pad.look().press("No bomb by Cy")
    assert api.get(match)["rounds"][0]["bombs"] == []


def test_an_empty_match_leaves_no_session_and_no_names(api, visitor):
    first = won_by(api, "Ann")
    api.table(api.start(["Ann", "Typo"], group=first["group"], new_session=True), ended=True)
    assert "Sessions 1" in visitor.read(f"/g/{first['group']}/history")
    assert "Typo" not in visitor.get(f"/g/{first['group']}/new/cambio").text


def test_the_league_sorts_and_the_recap_has_its_date_and_winners(api, visitor):
    first = won_by(api, "Cy")
    history = f"/g/{first['group']}/history"
    assert "Form 1 C Cy" in visitor.read(history)
    assert "Form 2 A Ann" in visitor.read(history, sort="player")
    recap = visitor.get(f"/g/{first['group']}/sessions/1").text
    assert re.search(r"(?s)Scorekeeper, \w{3} \d+ \w{3} \d{4}.*Match 1, Cambio: Cy won", recap)


def test_a_watcher_of_a_deleted_match_is_led_on_and_gets_no_link_that_edits(api, visitor):
    first = won_by(api, "Ann")
    mistake = api.on(first, "POST", "/rematch", status=201)
    api.on(mistake, "DELETE", status=204)
    page = visitor.get(mistake["watch_url"], 404).text
    assert first["watch_url"][-22:] in page
    assert not any(secret in page for secret in (mistake["id"], first["group"]))


def test_an_entry_for_a_deleted_match_waits_and_can_bring_it_back(app, api):
    match = api.start()
    phone = Handset(app).sync(match["id"])
    phone.play(match, (1, 9, 5))
    api.on(match, "DELETE", status=204)
    sheets = phone.sync().compare()
    assert "This phone The other Played on, to round 1 Deleted it" in sheets.text
    sheets.save()
    phone.sync()
    assert len(api.get(match)["rounds"]) == 1


def test_after_two_groups_join_no_entry_goes_to_the_wrong_player(app, api, visitor):
    own, other = api.start(), api.start(["Cy", "Ann"])
    phone, pad = Handset(app).sync(other["id"]), Pad(app, other)
    phone.play(other, (1, 9))
    preview = visitor.post(f"/g/{own['group']}/absorb", link=other["url"])
    assert "link will then open this one" in text_of(preview)
    visitor.submit(preview, join="")
    pad.play(2, 8, refused="groups_joined")
    phone.sync().get("/")
    phone.sync()
    assert [each["hands"] for each in api.get(other)["rounds"]] == [{"Cy": 1, "Ann": 9}]


@pytest.mark.parametrize("unsent", [[], [(3, 20, 8)]])
def test_a_phone_that_keeps_the_other_groups_copy_goes_on_in_the_joined_match(app, api, unsent):
    own = api.play(api.start(), 1, 9, 5)
    copy = api.call("POST", "/imports", api.group(own, path="/export.json"), 201)["matches"][0]
    phone = Handset(app).sync(api.play(copy, 2, 12, 7)["id"])
    phone.play(copy, *unsent)
    api.group(own, "POST", "/absorb", {"group": copy["group"]})
    phone.sync().get("/")
    assert phone.sync().get(f"/m/{copy['id']}").url.path == f"/m/{own['id']}"
    assert own["group"] in phone.get("/").text
    assert every_round(api, own) == [[(1, 9, 5), (2, 12, 7), *unsent]]


def test_the_preview_of_a_joining_knows_a_renamed_player(api, visitor):
    own = api.play(api.start(), 1, 9, 5)
    copy = api.call("POST", "/imports", api.group(own, path="/export.json"), 201)["matches"][0]
    api.group(copy, "PATCH", "/players/Bo", {"name": "Bob"})
    preview = text_of(visitor.post(f"/g/{own['group']}/absorb", link=copy["url"]))
    assert "the same people: Ann, Bo and Cy" in preview
    assert "New here" not in preview


def test_with_no_server_seasons_deletions_and_merges_all_work():
    phone = Handset()
    match = phone.start()
    settings = f"/g/{match['group']}/settings"
    phone.play(match, (1, 90, 5))
    mistake = phone.start(["Ann", "Bob"], group=match["group"])
    phone.post(settings, action="season", name="Spring", day="2020-01-01")
    phone.post(settings, action="merge", player="Bo", other="Bob")
    undo_merge(phone, match)
    phone.post(f"/m/{mistake['id']}/delete", 404)
    page = phone.read(f"/g/{match['group']}/history")
    assert all(
        words in page for words in ("Spring", "1 A Ann 1 1 100", "Cambio, 0 rounds Ann and Bob")
    )
