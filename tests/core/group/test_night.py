"""A person is at one running table, whatever is done to the night (B18)."""

import random
from collections import Counter

import pytest

from scorekeeper.core.group.night import people_at
from tests.support.api import FOUR, TWELVE
from tests.support.pages import text_of


def running(app, match):
    """The people at each running table."""
    store = app.extensions["store"]
    with store.reading() as source:
        matches = [source.match(each.id) for each in source.summaries(match["group"])]
    return {
        each.id: sorted(map(each.names.get, people_at(each))) for each in matches if people_at(each)
    }


def step(api, visitor, dice, first, known):
    match = dice.choice(known)
    state = api.client.get(f"/api/v1/matches/{match}").json()
    api_path, name, other = f"/api/v1/matches/{match}", *dice.sample((*TWELVE, "Mo"), 2)
    seats = state.get("seats", FOUR)
    game = {"round": len(state.get("rounds", ())) + 1, "order": dice.sample(seats, 3)}
    start = {"game": "combo_buster", "group": first["group"], "players": dice.sample(TWELVE, 4)}
    requests = [
        *[("POST", f"{api_path}/rounds", game)] * 3,
        *(("POST", f"{api_path}/{what}", None) for what in ("tables", "undo", "redo", "restore")),
        *(("PATCH", api_path, {"ended": ended}) for ended in (True, False)),
        ("POST", f"{api_path}/rematch", None),
        ("DELETE", api_path, None),
        ("POST", f"{api_path}/substitutions", {"player": name, "was": other}),
        ("POST", f"/api/v1/groups/{first['group']}/merges", {"keep": name, "merge": other}),
        ("POST", "/api/v1/matches", start),
    ]
    pages = [
        ("final", {}),
        ("players", {"action": "join", "name": name}),
        ("tables", {"other": dice.choice(known)}),
    ]
    if dice.random() < 0.25:
        page, fields = dice.choice(pages)
        token = visitor.client.get("/csrf-token").json()["token"]
        return visitor.client.post(f"/m/{match}/{page}", data={"csrf_token": token, **fields})
    method, path, body = dice.choice(requests)
    return api.client.request(method, path, json=body)


@pytest.mark.parametrize("seed", range(6))
def test_nobody_is_ever_at_two_running_tables(app, api, visitor, seed):
    dice, first = random.Random(seed), api.start_combo(TWELVE)
    known = [first["id"], api.on(first, "POST", "/tables", status=201)["id"]]
    for _ in range(40):
        answer = step(api, visitor, dice, first, known)
        assert answer.status_code < 500, answer.text
        tables = running(app, first)
        known += [each for each in tables if each not in known]
        seats = Counter(name for people in tables.values() for name in people)
        assert max(seats.values(), default=1) == 1, (answer.request, tables)


@pytest.fixture
def two(api):
    first = api.start_combo(TWELVE[:8])
    second = api.on(first, "POST", "/tables", status=201)
    return api.finish(first, "Ann Bo Cy"), api.finish(second, "Ed Fay Gus")


def test_a_substitution_that_would_leave_a_table_short_is_refused_with_the_reason(api, two):
    error = api.on(two[0], "POST", "/substitutions", {"player": "Di", "was": "Ed"}, 422)
    assert error["message"].startswith("Ed is at another table")
    assert [api.get(each)["version"] for each in two] == [each["version"] for each in two]


def test_a_house_rule_holds_at_both_tables_and_one_undo_takes_it_back_at_both(api, two):
    api.table(two[0], rules={"triples": True})
    assert api.get(two[1])["rules"]["triples"]
    api.undo(two[0])
    assert [api.get(each)["rules"]["triples"] for each in two] == [False, False]


def test_twelve_are_offered_six_and_six(api, visitor):
    match = api.start_combo(TWELVE)
    assert visitor.get(f"{match['url']}/tables").text.count(" checked") == 6


@pytest.fixture
def final(api, visitor, two):
    page = visitor.post(f"{two[0]['url']}/final")
    return api.get({"id": page.url.path.rpartition("/")[2]})


def test_a_final_that_is_finished_early_crowns_nobody(api, visitor, two, final):
    api.finish(final, "Fay Bo Ann")
    assert api.table(final, ended=True)["winners"] == []
    recap = visitor.read(f"/g/{final['group']}/sessions/1")
    assert "winning the final" not in recap
    assert "first to win two games" in recap


def test_playing_on_at_a_table_during_the_final_is_refused(api, two, final):
    api.finish(final, "Fay Bo Ann")
    assert "another table" in api.table(two[0], 422, ended=False)["message"]


def test_neither_a_rematch_nor_a_date_takes_the_title_away(api, visitor, two, final):
    api.finish(api.finish(final, "Fay Bo Ann"), "Fay Bo Ann")
    recap = api.group(final)["sessions"][0]["watch_url"]
    rematch = api.finish(api.on(final, "POST", "/rematch", status=201), "Ann Bo Ed")
    assert "Fay is the session’s champion" in visitor.read(recap)
    for match in (*two, final, rematch):
        api.table(match, date="2024-03-14")
    assert "Fay is the session’s champion" in visitor.read(recap)
    assert "won by Fay" in visitor.read(f"/g/{final['group']}/history")


def test_a_restored_table_whose_people_are_playing_comes_back_finished(app, api):
    first = api.finish(api.start_combo(group=api.start(TWELVE[8:])["group"]), "Ann Bo Cy")
    api.on(first, "DELETE", status=204)
    second = api.start_combo(group=first["group"])
    assert api.on(first, "POST", "/restore")["winners"] == ["Ann"]
    assert list(running(app, first)) == [second["id"]]


def test_someone_who_only_queued_can_be_replaced_and_can_replace(api, visitor):
    first = api.finish(api.start_combo(TWELVE[:6]), "Ann Bo Cy")
    api.table(first, players=["Ann", "Bo", "Cy", "Di"])
    assert "Fay" in text_of(visitor.get(f"{first['url']}/record"))
    api.on(first, "POST", "/substitutions", {"player": "Ed", "was": "Mo"})
    swapped = api.on(first, "POST", "/substitutions", {"player": "Ann", "was": "Fay"})
    assert swapped["rounds"][0]["order"][0] == "Fay"
