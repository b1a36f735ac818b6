"""A match's day and players put right, and removals that harm nothing else."""

import json
import random
import re
from collections import Counter
from datetime import UTC, datetime

import pytest

from tests.support.api import SIX, content_of
from tests.support.device import Handset, as_proposed, every_round

SHEET = "Date,Ann,Bo\n2026-03-14,3,9\n2026-03-14,12,4\n"


def played(api, *rounds, **more):
    match = api.start(**more)
    for hands in rounds or [(4, 9, 13)]:
        api.play(match, *hands, caller=match["seats"][0])
    return api.get(match)


def export(api, match):
    return api.client.get(f"/api/v1/groups/{match['group']}/export.json").content


def sessions(api, match):
    return json.loads(export(api, match))["sessions"]


def live(api, match):
    return [m for s in sessions(api, match) for m in s["matches"] if not m.get("deleted_at")]


def substitute(api, match, player, was, status=200):
    return api.on(match, "POST", "/substitutions", {"player": player, "was": was}, status)


def take_back(api, match, imported, status=204):
    return api.group(match, "DELETE", f"/imports/{imported['id']}", None, status)


def submit(api, address, **fields):
    page = api.client.get("/import").text
    token = re.search('name="csrf_token" value="([^"]+)', page)[1]
    return api.client.post(address, data={"csrf_token": token, **fields})


def bring_back(api, match, imported):
    address = f"/g/{match['group']}/imports/{imported['id']}"
    return submit(api, address, undo="").status_code


def test_a_match_moves_to_its_day_and_back(api):
    match = played(api)
    (older,) = api.sheet(SHEET, group=match["group"])["matches"]
    assert api.table(match, date="2026-03-14", notes="Porch")["date"] == older["date"]
    assert sorted(len(each["matches"]) for each in sessions(api, match))[-1] == 2
    assert content_of(api.undo(match)) == content_of(match)
    assert api.on(match, "POST", "/redo")["date"] == "2026-03-14"
    copy = api.sheet(export(api, match))["matches"]
    assert {each["date"] for each in copy} == {"2026-03-14"}
    assert api.undo(next(each for each in copy if each["notes"]))["date"] == match["date"]


@pytest.mark.parametrize("typed", ["14/3", "1969-01-01", "2999-01-01"])
def test_a_day_that_cannot_be_changes_nothing(api, typed):
    match = played(api)
    assert api.table(match, 422, date=typed, notes="Porch")["field"] == "date"
    assert api.get(match) == match


def test_a_match_that_was_moved_is_still_known_in_an_older_export(api):
    match = played(api)
    before = export(api, match)
    api.table(match, date="2026-03-14")
    assert api.sheet(before, 409, group=match["group"])["code"] == "import_all_known"


def test_the_wrong_person_is_replaced_in_one_match_alone(api):
    first = played(api)
    second = played(api, group=first["group"])
    assert substitute(api, second, "Bo", "Cy", 409)["field"] == "was"
    after = substitute(api, second, "bo", "Di")
    assert after["totals"] == {"Ann": second["totals"]["Ann"], "Di": 9, "Cy": 13}
    assert api.get(first)["totals"] == first["totals"]
    assert api.on(second, "GET", "/log")["changes"][0]["text"] == "Di played, not Bo"
    assert len(api.sheet(export(api, first))["matches"]) == 2
    assert content_of(api.undo(second)) == content_of(second)
    assert api.on(second, "POST", "/redo")["totals"] == after["totals"]


def join(api, own, other):
    return api.group(own, "POST", "/absorb", {"group": other["group"]})


@pytest.mark.parametrize("is_taken_back_first", [True, False])
def test_a_joined_match_outlasts_the_import_of_its_copy(api, is_taken_back_first):
    own, other = played(api), played(api, (2, 20, 21))
    imported = api.sheet(export(api, other), group=own["group"])
    if is_taken_back_first:
        take_back(api, own, imported)
    join(api, own, other)
    take_back(api, own, imported, 404)
    assert len(live(api, own)) == 2
    assert all(each["matches"] for each in sessions(api, own))


@pytest.mark.parametrize("played_on", [(0,), (1,), (0, 1)])
def test_a_match_that_both_groups_have_counts_once_when_they_join(api, played_on):
    own = api.play(api.start(), 1, 9, 5)
    copies = own, api.sheet(export(api, own))["matches"][0]
    later = (2, 12, 7), (3, 20, 8)
    for side in played_on:
        api.play(copies[side], *later[side])
    join(api, *copies)
    assert every_round(api, own) == [[(1, 9, 5), *(later[side] for side in played_on)]]


def test_the_other_groups_copy_leads_to_the_joined_match_and_on_to_its_rematch(api):
    own = api.play(api.start(), 1, 9, 5)
    copy = api.table(api.play(api.sheet(export(api, own))["matches"][0], 2, 12, 7), ended=True)
    rematch = api.play(api.on(copy, "POST", "/rematch", status=201), 3, 20, 8)
    join(api, own, copy)
    assert api.client.get(f"/m/{copy['id']}").headers["Location"] == f"/m/{own['id']}"
    assert api.on(own, "POST", "/rematch")["id"] == rematch["id"]
    assert "Restore" not in api.client.get(f"/g/{own['group']}/history").text


def two_matches_in_two_groups(api):
    first = api.play(api.start(), 1, 9, 5)
    second = api.play(api.start(group=first["group"]), 2, 12, 7)
    return (first, second), api.sheet(export(api, first))["matches"]


def test_matches_that_the_group_has_made_one_take_in_both_copies(api):
    (first, second), copies = two_matches_in_two_groups(api)
    api.on(first, "POST", "/absorb", {"match": second["id"]})
    api.play(copies[0], 3, 20, 8)
    api.play(copies[1], 4, 30, 6)
    join(api, first, copies[0])
    (rounds,) = every_round(api, first)
    assert sorted(rounds) == [(1, 9, 5), (2, 12, 7), (3, 20, 8), (4, 30, 6)]


def test_a_group_that_has_made_two_of_these_matches_one_is_not_joined(api):
    (first, _), copies = two_matches_in_two_groups(api)
    api.on(copies[0], "POST", "/absorb", {"match": copies[1]["id"]})
    refusal = api.group(first, "POST", "/absorb", {"group": copies[0]["group"]}, 409)
    assert refusal["code"] == "absorb_joined"
    assert len(live(api, first)) == 2


def test_merging_other_people_leaves_an_import_alone(api):
    (match,) = api.sheet(SHEET)["matches"]
    imported = api.sheet(SHEET + "2026-03-14,7,7\n", group=match["group"])
    for name in ("Ed", "Eddie"):
        played(api, (4, 9), players=[name, "Fay"], group=match["group"])
    api.group(match, "POST", "/merges", {"keep": "Ed", "merge": "Eddie"})
    assert "merge" not in [line["kind"] for line in api.on(match, "GET", "/log")["changes"]]
    take_back(api, match, imported)
    assert api.get(match)["totals"] == match["totals"]


def entries_of(matches):
    return [[(each["id"], each["entry"]) for each in match["rounds"]] for match in matches]


def test_taking_back_says_what_will_go_and_can_be_undone(api):
    (match,) = api.sheet(SHEET)["matches"]
    imported = api.sheet(SHEET + "2026-03-14,7,7\n2026-04-01,1,30\n", group=match["group"])
    whole, address = live(api, match), f"/g/{match['group']}/imports/{imported['id']}"
    page = api.client.get(address).text
    assert "to “Recently deleted”" in page
    assert "that the group already had" in page
    for _ in range(2):
        for _ in range(2):  # the second phone is late
            assert "is taken back" in api.client.get(submit(api, address).headers["Location"]).text
        assert [len(each["rounds"]) for each in live(api, match)] == [2]
        assert bring_back(api, match, imported) == 303
        assert entries_of(live(api, match)) == entries_of(whole)


def test_a_workbook_keeps_practice_and_unfinished_matches_from_counting(api):
    first = api.table(played(api), practice=True, ended=True)
    played(api, (2, 20, 21), group=first["group"])
    book = api.client.get(f"/api/v1/groups/{first['group']}/export.xlsx").content
    read_back = [(each["practice"], each["over"]) for each in api.sheet(book)["matches"]]
    assert read_back == [(True, True), (False, False)]


def test_a_workbook_does_not_double_a_match_that_began_long_after_its_session(api):
    match = api.table(played(api, (4, 9, 13), (2, 20, 21)), date="2026-03-14")
    book = api.client.get(f"/api/v1/groups/{match['group']}/export.xlsx").content
    assert api.sheet(book, 409, group=match["group"])["code"] == "import_all_known"


class Shuffle:
    """Groups that are changed at random. Every round has a score that no other round has."""

    def __init__(self, api, seed):
        self.api, self.rng = api, random.Random(seed)
        self.marks = iter(range(100, 900))
        self.groups = [self.sheet(None) for _ in range(3)]
        self.imports = []

    def sheet(self, group):
        names = self.rng.sample(["Ann", "Bo", "Cy", "Di", "Ed"], 2)
        day = f"2026-03-{self.rng.randint(1, 4):02}"
        rows = [f"{day},{next(self.marks)},{next(self.marks)}" for _ in range(2)]
        text = "\n".join(["Date," + ",".join(names), *rows])
        imported = self.api.sheet(text, group=group or "", scores="points", players=",".join(names))
        if group:
            self.imports.append((group, imported["id"]))
        return imported["matches"][0]["group"]

    def send(self, method, path, **options):
        answer = self.api.client.request(method, path, **options)
        assert answer.status_code < 500, answer.text
        return answer

    def matches(self, group):
        """The ids of the group's matches that are not deleted, each with its scores."""
        listed = self.api.call("GET", f"/groups/{group}")["sessions"]
        ids = [match["id"] for session in listed for match in session["matches"]]
        return {each: self.scores(each) for each in ids}

    def scores(self, match_id):
        rounds = self.api.get({"id": match_id})["rounds"]
        return {points for each in rounds for points in each["points"].values()}

    def held(self, group):
        return Counter(points for scores in self.matches(group).values() for points in scores)


@pytest.mark.parametrize("seed", range(8))
def test_no_round_is_lost_unless_it_is_what_someone_removed(api, seed):
    world = Shuffle(api, seed)
    rng, deleted, added_by = world.rng, [], {}
    for _ in range(25):
        group, other = rng.choice(world.groups), rng.choice(world.groups)
        before = world.matches(group)
        match, owed = rng.choice([*before, None]), set(world.held(group))
        names = rng.sample(["Ann", "Bo", "Cy", "Di", "Ed"], 2)
        at, imports = f"/api/v1/matches/{match}", [each for g, each in added_by if g == group]
        step = rng.choice(
            [
                "sheet",
                "copy",
                "back",
                "again",
                "merge",
                "join",
                "delete",
                "restore",
                "day",
                "who",
                "undo",
            ]
        )
        if step == "sheet":
            world.sheet(group)
            added_by[world.imports[-1]] = set(world.matches(group)) - set(before)
        elif step == "copy":
            content = export(api, {"group": other})
            answer = world.send("POST", "/api/v1/imports", content=content, params={"group": group})
            if answer.status_code == 201:
                added_by[group, answer.json()["id"]] = set(world.matches(group)) - set(before)
                owed |= set(world.held(other))
        elif step == "back" and imports:
            chosen = rng.choice(imports)
            world.send("DELETE", f"/api/v1/groups/{group}/imports/{chosen}")
            others = (
                scores for each, scores in before.items() if each not in added_by[group, chosen]
            )
            owed = set().union(*others)
        elif step == "again" and imports:
            bring_back(api, {"group": group}, {"id": rng.choice(imports)})
        elif step == "merge":
            pair = dict(zip(("keep", "merge"), names, strict=True))
            world.send("POST", f"/api/v1/groups/{group}/merges", json=pair)
        elif step == "join" and other != group:
            owed |= set(world.held(other))
            join(api, {"group": group}, {"group": other})
            world.groups[world.groups.index(other)] = world.sheet(None)
        elif step == "delete" and match:
            world.send("DELETE", at)
            deleted.append((group, match, before.pop(match)))
            owed = set().union(*before.values())
        elif step == "restore" and (own := [each for each in deleted if each[0] == group]):
            _, match, scores = rng.choice(own)
            api.on({"id": match}, "POST", "/restore")
            owed |= scores
        elif step == "day":
            world.send("PATCH", at, json={"date": f"2026-03-{rng.randint(1, 6):02}"})
        elif step == "who":
            world.send("POST", f"{at}/substitutions", json={"player": names[0], "was": names[1]})
        elif step == "undo":
            world.send("POST", f"{at}/undo")
        assert owed <= set(world.held(group)), step


def test_the_same_penalty_or_swap_from_two_pages_counts_once(api):
    match = played(api)
    penalty = {"player": "p2", "points": "5", "seen": match["version"]}
    swap = {"action": "swap", "player": "p1", "other": "p2", "seen": match["version"]}
    answers = [submit(api, f"/m/{match['id']}/adjustments", **penalty) for _ in range(2)]
    assert "Another phone has just entered 5 for Bo" in answers[1].text
    for _ in range(2):
        submit(api, f"/m/{match['id']}/players", **swap)
    after = api.get(match)
    assert (after["totals"]["Bo"], after["seats"]) == (14, ["Bo", "Ann", "Cy"])


@pytest.mark.parametrize("is_forked", [False, True])
def test_a_day_and_a_player_are_put_right_with_no_signal(app, api, is_forked):
    match = played(api)
    phone, record = Handset(app).sync(match["id"]), f"/m/{match['id']}/record"
    phone.post(record, action="substitute", player="p2", was="Ed")
    phone.pad(match).press("Undo the change of player")
    phone.post(record, action="date", date="2026-03-14")
    phone.play(match, (2, 20, 21))
    if is_forked:
        api.play(match, 2, 20, 21)
        api.play(match, 3, 8, 9)
    else:
        phone.post(record, action="substitute", player="p2", was="Di")
    as_proposed(phone)
    assert phone.sync().waiting == []
    after = api.get(match)
    assert (after["date"], after["seats"][1]) == ("2026-03-14", "Bo" if is_forked else "Di")
    assert phone.export(match) == json.loads(export(api, match))


def test_a_match_moved_to_yesterday_does_not_open_that_session_again(api, set_clock):
    set_clock(datetime(2026, 3, 14, 20, tzinfo=UTC))
    first = played(api, utc_offset=0)
    set_clock(datetime(2026, 3, 15, 10, tzinfo=UTC))
    api.table(played(api, group=first["group"], utc_offset=0), date="2026-03-14")
    assert api.start(group=first["group"], utc_offset=0)["date"] == "2026-03-15"


def test_the_same_skipped_turn_from_two_pages_counts_once(api):
    match = api.start_combo([*SIX, "Gus"])
    for _ in range(2):
        submit(api, f"/m/{match['id']}/players", action="skip", player="p5", seen=match["version"])
    assert api.get(match)["next"]["queue"] == ["Fay", "Ed", "Gus"]


def test_a_match_that_was_taken_back_and_imported_again_is_not_restored_beside_itself(api):
    match = played(api)
    imported = api.sheet(SHEET, group=match["group"])
    take_back(api, match, imported)
    api.sheet(SHEET, group=match["group"])
    assert (
        api.on(imported["matches"][0], "POST", "/restore", status=409)["code"] == "restored_twice"
    )
    assert len(live(api, match)) == 2
