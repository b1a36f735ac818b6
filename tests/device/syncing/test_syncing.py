"""Phones that were apart end alike, and nothing goes until someone chooses."""

import json
import time

import pytest

from scorekeeper.config import Limits
from scorekeeper.sync import exchange
from tests.support.api import Api
from tests.support.device import Handset, as_proposed, hands_of, together
from tests.support.programs import ROOT


def test_a_group_made_offline_arrives_once_under_the_links_that_the_phone_used(app, api):
    phone = Handset(app)
    match = phone.start()
    phone.play(match, (1, 9, 5), (2, 90, 5))
    rematch = phone.match_on(phone.post(f"/m/{match['id']}/rematch"))
    phone.play(rematch, (3, 9, 5))
    phone.sync(loses_answer=True)
    together(api, match, phone)
    assert [hands_of(api, each) for each in (match, rematch)] == [
        [(1, 9, 5), (2, 90, 5)],
        [(3, 9, 5)],
    ]
    assert len(api.group(match)["sessions"][0]["matches"]) == 2


def test_every_change_to_a_group_waits_and_goes_in(app, api):
    phone = Handset(app)
    match = phone.start()
    settings = f"/g/{match['group']}/settings"
    phone.post("/import", pasted="Date,Ann,Bobby\n2020-01-31,1,2", save=1, group=match["group"])
    phone.post(settings, action="name", name="Ferry")
    phone.post(settings, action="rename", player="Cy", name="Cyrus")
    phone.post(settings, action="merge", player="Bo", other="Bobby")
    phone.post(settings, action="retire", player="Ann")
    shown = phone.read(f"/g/{match['group']}/history")
    phone.sync(loses_answer=True)
    together(api, match, phone)
    assert phone.read(f"/g/{match['group']}/history") == shown
    export = phone.export(match)
    people = [(each["name"], each["retired"]) for each in export["players"]]
    assert (export["name"], people) == ("Ferry", [("Ann", True), ("Bo", False), ("Cyrus", False)])
    assert len(export["sessions"]) == 2


def test_corrections_of_different_hands_both_stand_without_a_question(api, match, phones):
    api.play(api.play(match, 1, 13, 20), 2, 9, 5)
    phones[0].sync().pad(match).correct(1, p2=5)
    phones[1].sync().pad(match).correct(1, p3=25)
    together(api, match, *phones)
    assert hands_of(api, match) == [(1, 5, 25), (2, 9, 5)]


def test_own_hands_from_phones_that_were_apart_complete_the_round(api, match, phones):
    phones[0].pad(match).hand("p1", 1, called=True).look().hand("p2", 9)
    phones[1].pad(match).hand("p3", 5)
    together(api, match, *phones)
    assert hands_of(api, match) == [(1, 9, 5)]
    assert "Undo round 1" in phones[0].read(f"/m/{match['id']}")


def test_one_scorers_changes_keep_their_lines_in_the_log(api, match, phones):
    phones[0].play(match, (1, 9, 5), (2, 9, 5))
    phones[0].sync(loses_answer=True).pad(match).press("Undo round 2")
    together(api, match, phones[0])
    assert [line["kind"] for line in api.on(match, "GET", "/log")["changes"]] == [
        "undo",
        "add",
        "add",
        "start",
    ]


def test_two_connected_phones_that_save_one_round_at_once_count_it_once(api, match, phones):
    for phone in phones:
        phone.play(match, (1, 9, 5))
    for phone in phones:
        phone.sync(is_connected=True)
    assert hands_of(api, match) == [(1, 9, 5)]
    assert "at the same moment. It counts once" in phones[1].read(f"/m/{match['id']}")
    together(api, match, *phones)


def test_a_like_penalty_from_two_connected_phones_is_a_question(api, match, phones):
    for phone in phones:
        adjust(phone, match, 10)
        phone.sync(is_connected=True)
    phones[1].compare().tap("Points added", "Both").save()
    together(api, match, *phones)
    assert api.get(match)["totals"]["Bo"] == 20


def test_a_clashing_round_that_its_sender_took_back_is_no_conflict(api, match, phones):
    api.play(match, 1, 9, 5)
    phones[0].play(match, (1, 10, 5))
    phones[0].pad(match).press("Undo round 1")
    together(api, match, phones[0])
    assert hands_of(api, match) == [(1, 9, 5)]


def test_newcomers_on_two_phones_keep_their_own_hands_and_phones(api, match, phones):
    for phone, name in zip(phones, ("Di", "Ed"), strict=True):
        phone.post(f"/m/{match['id']}/join", name=name)
    phones[1].play(match, (1, 9, 5, 7))
    for phone in phones:
        phone.sync(is_connected=True)
    together(api, match, *phones)
    assert api.get(match)["rounds"][0]["hands"] == {"Ann": 1, "Bo": 9, "Cy": 5, "Ed": 7}
    owners = [phone.get(f"/m/{match['id']}").headers["Scorekeeper-Owner"] for phone in phones]
    assert owners == ["p4", "p5"]


def test_two_phones_that_are_apart_start_one_rematch(api, match, phones):
    for phone in phones:
        phone.play(match, (1, 9, 5))
        phone.post(f"/m/{match['id']}/end")
        rematch = phone.match_on(phone.post(f"/m/{match['id']}/rematch"))
        phone.play(rematch, (2, 9, 5))
    as_proposed(*phones)
    together(api, match, *phones)
    assert len(api.group(match)["sessions"][0]["matches"]) == 2
    assert hands_of(api, rematch) == [(2, 9, 5)]


def test_what_waited_under_an_ended_link_goes_in_under_the_new(api, match, phones):
    phone = phones[0]
    phone.play(match, (1, 9, 5))
    renewed = api.group(match, "POST", "/links")
    assert "link has ended, with 1 change" in phone.sync().read(f"/m/{match['id']}")
    assert len(phone.export(match)["sessions"][0]["matches"][0]["rounds"]) == 1
    phone.sync(renewed["id"]).get(f"/g/{renewed['id']}/now")
    phone.sync()
    assert hands_of(api, renewed["sessions"][0]["matches"][0]) == [(1, 9, 5)]
    assert match["group"] not in "".join(phone.records)


def test_a_deleted_group_leaves_the_phone(api, match, phones):
    api.group(match, "DELETE", status=204)
    phones[0].sync().get(f"/m/{match['id']}", 404)
    assert phones[0].keys("group", "match", "summary") == []


def test_a_phone_whose_clock_is_wrong_goes_by_the_servers(app, api, match):
    phone = Handset(app, clock=lambda: time.time() + 2 * 24 * 60 * 60).sync(match["id"])
    phone.play(phone.start(group=match["group"]), (1, 9, 5))
    together(api, match, phone)
    assert len(api.group(match)["sessions"]) == 1


def test_only_what_changed_is_sent_again(api, match, phones):
    other = api.start(["Di", "Ed"], group=match["group"])
    phones[0].sync()
    api.play(other, 1, 9, caller="Di")
    sent = [key for key, text in phones[0].sync().answer["records"].items() if text]
    assert [key.split("/")[::2] for key in sent] == [
        ["match", other["id"]],
        ["summary", other["id"]],
        ["server"],
    ]


def test_a_group_past_the_limit_for_new_ones_waits_with_all_its_rounds(new_app):
    app = new_app(limits=Limits(new_groups="1/day"))
    Api.of(app).start()
    phone = Handset(app)
    phone.play(phone.start(), (1, 9, 5))
    assert (len(phone.sync().waiting), phone.keys("fate")) == (2, [])


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"watch_id": "short"}, "must be an id"),
        ({"game": "cheat"}, "no game"),
        ({"people": {"p1": ["Ann"]}}, "contradict"),
        ({"log": []}, "contradict"),
    ],
)
def test_a_record_that_makes_no_sense_is_refused_and_holds_up_no_other(
    api, match, phones, change, reason
):
    phone, other = phones[0], api.start(["Di", "Ed"], group=match["group"])
    phone.sync().play(match, (1, 9, 5))
    phone.post(f"/m/{other['id']}/end")
    own = phone.own_records()
    own[match["group"]][match["id"]] |= change
    phone.call_once(own=own)
    assert reason in phone.read("/waiting")
    assert (api.get(other)["over"], hands_of(api, match)) == (True, [])
    together(api, match, phone)
    assert hands_of(api, match) == [(1, 9, 5)]


@pytest.mark.parametrize("link", ["short", "match"])
def test_a_phone_cannot_begin_a_group_under_a_link_that_is_guessable_or_in_use(
    app, api, match, link
):
    phone, link = Handset(app), match["id"] if link == "match" else link
    own = phone.start()
    phone.call_once(own=json.loads(json.dumps(phone.own_records()).replace(own["group"], link)))
    assert api.call("GET", f"/groups/{link}", status=404)["code"] == "not_found"


def test_a_phone_cannot_change_another_groups_match(app, api, match, phones):
    other = api.play(api.start(), 1, 9, 5)
    phones[0].play(match, (2, 8, 7))
    phones[0].call_once(
        own=json.loads(json.dumps(phones[0].own_records()).replace(match["id"], other["id"]))
    )
    assert hands_of(api, other) == [(1, 9, 5)]


def test_a_form_cannot_sync(api):
    assert api.client.post("/sync", data={"nonce": "n"}).status_code == 400


@pytest.mark.parametrize(
    "kept",
    sorted((ROOT / "tests" / "releases").glob("*/phone.json")),
    ids=lambda path: path.parent.name,
)
def test_what_a_release_left_on_a_phone_opens_and_syncs(app, kept):
    phone = Handset(records=json.loads(kept.read_text("utf-8")))
    phone.server = Api.of(app).client
    commands = [json.loads(phone.records[key])["group"] for key in phone.keys("command")]
    match = {"group": [*commands, *(key.split("/")[1] for key in phone.keys("own"))][0]}
    shown = phone.read(f"/g/{match['group']}/history")
    assert "Cambio, 2 matches" in shown
    together(Api.of(app), match, phone)
    assert phone.read(f"/g/{match['group']}/history") == shown


THREE_ROUNDS = [(1, 9, 5), (2, 20, 6), (3, 30, 7)]


@pytest.mark.parametrize("loses_answer", [False, True])
@pytest.mark.parametrize("who_slipped", [[0], [1], [0, 1]])
def test_a_slip_that_was_undone_leaves_two_evenings_alike(
    api, match, phones, who_slipped, loses_answer
):
    for each in who_slipped:
        phones[each].play(match, (1, 90, 5))
        phones[each].pad(match).press("Undo round 1")
    for phone in phones:
        phone.play(match, *THREE_ROUNDS)
    phones[0].sync()
    phones[1].sync(loses_answer=loses_answer).play(match, (4, 40, 8))
    as_proposed(*phones)
    together(api, match, *phones)
    assert hands_of(api, match) == [*THREE_ROUNDS, (4, 40, 8)]


def test_after_such_a_slip_a_rival_is_that_of_the_same_deal(api, match, phones):
    phones[0].play(match, (1, 90, 5))
    phones[0].pad(match).press("Undo round 1")
    phones[0].play(match, *THREE_ROUNDS)
    phones[1].play(match, THREE_ROUNDS[0], (2, 21, 6), THREE_ROUNDS[2])
    phones[0].sync()
    phones[1].sync().compare().tap("Round 2", "This phone").save()
    together(api, match, *phones)
    assert hands_of(api, match) == [THREE_ROUNDS[0], (2, 21, 6), THREE_ROUNDS[2]]


def test_an_undo_waits_with_its_round_for_the_new_link(api, match, phones):
    phone = phones[0]
    phone.play(match, (1, 90, 5))
    phone.pad(match).press("Undo round 1")
    group = api.group(match, "POST", "/links")
    phone.sync().sync(group["id"]).get(f"/g/{group['id']}/now")
    assert phone.sync().waiting == []
    assert hands_of(api, group["sessions"][0]["matches"][0]) == []


def adjust(phone, match, points):
    phone.post(f"/m/{match['id']}/adjustments", player="p2", points=points, reason="peeked")


def test_one_adjustment_from_two_phones_counts_once_and_two_from_one_count_twice(
    api, match, phones
):
    for phone in phones:
        phone.play(match, (1, 9, 5))
        adjust(phone, match, 10)
    adjust(phones[1], match, 10)
    as_proposed(*phones)
    together(api, match, *phones)
    assert api.get(match)["totals"]["Bo"] == 29


def test_a_late_adjustment_counts_from_where_it_was_made(app, api):
    match = api.start(rules={"limit": 100, "exact_limit_reset": 50})
    phone = Handset(app).sync(match["id"])
    api.play(match, 1, 45, 5)
    phone.sync()
    adjust(phone, match, 10)
    api.play(match, 1, 45, 5)
    together(api, match, phone)
    assert api.get(match)["totals"]["Bo"] == 50


def test_someone_renamed_meanwhile_is_still_the_one_in_a_match_started_apart(api, match, phones):
    second = phones[1].start(group=match["group"])
    phones[1].play(second, (1, 9, 5))
    phones[0].post(f"/g/{match['group']}/settings", action="rename", player="Bo", name="Bob")
    together(api, match, *phones)
    assert api.get(second)["totals"] == {"Ann": -2, "Bob": 9, "Cy": 5}


def test_rounds_that_wait_follow_a_player_through_merges(api, match, phones):
    api.start(["Bobby", "Robert"], group=match["group"])
    second = phones[1].sync().start(group=match["group"])
    phones[1].sync().play(second, (1, 9, 5), (2, 9, 5))
    api.start(["Rob", "Zed"], group=match["group"])
    for kept, gone in (("Bobby", "Bo"), ("Rob", "Ann")):
        phones[0].sync().post(
            f"/g/{match['group']}/settings", action="merge", player=kept, other=gone
        )
    together(api, match, *phones)
    assert api.get(second)["totals"] == {"Rob": -3, "Bobby": 18, "Cy": 10}


def test_a_rename_sends_no_match_again_and_versions_still_agree(api, match, phones):
    api.play(match, 1, 9, 5)
    phones[0].sync()
    api.group(match, "PATCH", "/players/Bo", {"name": "Bob"})
    sent = [key.split("/")[0] for key, text in phones[0].sync().answer["records"].items() if text]
    assert sent == ["group", "server"]
    together(api, match, phones[0])


def test_a_group_comes_in_pages_newest_first_and_is_not_exported_in_part(app, api, monkeypatch):
    monkeypatch.setattr(exchange, "CHARACTERS_AT_ONCE", 1)
    first = api.play(api.start(), 1, 9, 5)
    later = [api.play(api.start(group=first["group"]), 1, 9, 5) for _ in range(2)]
    phone = Handset(app)
    assert phone.call_once(first["group"])
    assert [key.split("/")[2] for key in phone.keys("match")] == [later[-1]["id"]]
    assert "Round 2" in phone.read(f"/m/{later[-1]['id']}")
    assert "still fetching" in phone.read(f"/g/{first['group']}/export.json", 503)
    together(api, first, phone)


def test_a_phone_of_another_format_is_only_told_to_upgrade(api, match, phones):
    phones[0].play(match, (1, 9, 5))
    phones[0].call_once(loses_answer=True, format=1)
    assert (phones[0].answer.keys(), hands_of(api, match)) == ({"nonce", "format"}, [])
