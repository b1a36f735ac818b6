"""Phones that the last release left apart from their server."""

import json
import shutil
import time

import pytest

from scorekeeper.services.sender import new_seed
from tests.support.api import TWELVE, Api, in_process
from tests.support.device import Handset, hands_of, matches_of, together
from tests.support.programs import ROOT

KEPT = ROOT / "tests" / "releases" / "format-3"
WHOLE = [(1, 9, 5), (2, 12, 22), (3, 20, 6), (4, 11, 7)]


@pytest.fixture
def upgraded(new_app, tmp_path):
    app = new_app(f"sqlite:///{shutil.copyfile(KEPT / 'apart.db', tmp_path / 'old.db')}")

    def phone_that_was(how):
        kept = json.loads((KEPT / "apart.json").read_text("utf-8"))[how]
        phone = Handset(records=kept["records"])
        phone.server = in_process(app)
        return Api.of(app), {"id": kept["match"], "group": kept["group"]}, phone

    return phone_that_was


@pytest.mark.parametrize(
    ("how", "rounds"),
    [("alone", [(1, 10, 5), *WHOLE[1:3]]), ("behind", WHOLE[:2]), ("settled", WHOLE)],
)
def test_what_needed_no_question_still_needs_none(upgraded, how, rounds):
    api, match, phone = upgraded(how)
    together(api, match, phone)
    assert hands_of(api, match) == rounds


def test_a_comparison_that_was_not_settled_is_asked_after_the_upgrade(upgraded):
    api, match, phone = upgraded("unsettled")
    assert "Round 5" in phone.read(f"/m/{match['id']}")
    phone.sync().compare().tap("Round 4", "This phone").save()
    together(api, match, phone)
    assert hands_of(api, match) == WHOLE


def left_waiting(app, api, match, *intents):
    """Syncs a phone that has these commands, as the last release stored them."""
    phone = Handset(app).sync(match["id"])
    for order, intent in enumerate(intents, start=1):
        intent = intent | {"seed": new_seed()}
        is_for_a_match = intent["do"].endswith(("match", "table", "final"))
        command = {"version": 2, "id": f"c{order}", "order": order, "intent": intent, "people": {}}
        command |= {"actor": "phone", "at": int(time.time() * 1000), "offset": None}
        command |= {"group": match["group"], "match": match["id"] if is_for_a_match else None}
        phone.records[f"command/c{order}"] = json.dumps(command)
    phone.get("/")
    assert phone.keys("command", "unread") == []
    together(api, match, phone)
    return api.group(match)


def test_commands_for_the_group_are_carried_out(app, api):
    group = left_waiting(
        app,
        api,
        api.start(),
        {"do": "name_group", "name": "Fridays"},
        {"do": "change_person", "player": "p2", "name": "Bob", "retired": True},
        *({"do": "add_season", "name": f"S{n}", "from": f"2025-0{n}-01"} for n in (1, 2, 3)),
        {"do": "remove_season", "name": "S2"},
        {"do": "close_season", "name": "S1", "today": "2025-02-09"},
        {"do": "close_season", "name": "S3", "today": "2025-04-01"},
        {"do": "reopen_season", "name": "S3"},
    )
    assert (group["name"], group["retired"]) == ("Fridays", ["Bob"])
    assert {each["name"]: each.get("to") for each in group["seasons"]} == {
        "S1": "2025-02-09",
        "S3": None,
    }


@pytest.mark.parametrize(("steps", "players"), [(1, 3), (2, 4)])
def test_a_merge_and_its_undoing_are_carried_out(app, api, steps, players):
    match = api.play(api.start(), 1, 9, 5)
    api.start(["Ann", "Bob", "Cy"], group=match["group"])
    intents = {"do": "merge", "kept": "p2", "gone": "p4"}, {"do": "unmerge", "merge": "c1"}
    assert len(left_waiting(app, api, match, *intents[:steps])["players"]) == players


@pytest.mark.parametrize(
    ("intents", "count"),
    [
        ([{"do": "delete_match"}], 0),
        ([{"do": "delete_match"}, {"do": "restore_match"}], 1),
        ([{"do": "rematch", "carry_on": True}], 2),
        ([{"do": "open_table", "players": ["p5", "p6", "p7", "p8"]}], 2),
        ([{"do": "start_final", "players": ["p1", "p2", "p3", "p4"]}], 2),
    ],
)
def test_commands_that_add_or_remove_a_match_are_carried_out(app, api, intents, count):
    match = api.start(TWELVE[:8], game="combo_buster")
    api.call("POST", f"/matches/{match['id']}/rounds", {"round": 1, "order": TWELVE[:4]}, 201)
    left_waiting(app, api, match, *intents)
    assert len(matches_of(api, match)) == count


@pytest.mark.parametrize(("steps", "count"), [(1, 2), (2, 1), (3, 2)])
def test_an_import_and_its_taking_back_are_carried_out(app, api, steps, count):
    match, other = api.start(), api.play(api.start(["Ann", "Di", "Ed"]), 1, 9, 5)
    export = json.dumps(api.group(other, path="/export.json"))
    intents = [{"do": "import", "export": export, "differences": None}]
    intents += [{"do": "take_back", "import": "c1"}, {"do": "bring_back", "import": "c1"}]
    left_waiting(app, api, match, *intents[:steps])
    assert len(matches_of(api, match)) == count
