"""Totals and turns when people come and go, or the rules change, around a round."""

from dataclasses import replace

import pytest

from scorekeeper.engine.match import Match
from scorekeeper.engine.table import Adjustment
from scorekeeper.games.cambio.rules.cambio_table import CambioTable
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.rules.game import GAME
from scorekeeper.games.cambio.rules.house_rules import STANDARD
from tests.support.api import FOUR, THREE
from tests.support.pad import Pad

RULES = {"limit": 200, "call_limit": None, "correct_call": 0}


@pytest.fixture
def match(api):
    """Ann has 1, Bo 36 and Cy 30."""
    return api.play(api.start(rules=RULES), 1, 36, 30)


def penalty(visitor, match, player, points):
    visitor.post(f"/m/{match['id']}/adjustments", player=player, points=points)


def join(visitor, match, name, **fields):
    visitor.post(f"/m/{match['id']}/players", action="join", name=name, **fields)


def total(api, match, name):
    return api.get(match)["totals"][name]


def test_a_latecomers_start_follows_a_correction_but_no_later_penalty(api, visitor, match):
    penalty(visitor, match, "p2", 4)
    four = api.table(match, players=FOUR)
    penalty(visitor, match, "p2", 10)
    penalty(visitor, match, "p3", 12)
    assert total(api, match, "Di") == 40
    assert api.play(four, 1, 5, 5, 9)["totals"] == {"Ann": 2, "Bo": 55, "Cy": 47, "Di": 49}
    assert api.correct(match, 1, 1, 33, 30)["totals"]["Di"] == 37 + 9
    assert api.correct(match, 1, 1, 3, 30)["totals"]["Di"] == 30 + 9


def test_a_latecomers_start_ignores_who_comes_back_or_goes(api, match):
    api.table(match, players=["Ann", "Cy"])
    api.table(match, players=["Ann", "Cy", "Di"])
    assert api.table(match, players=FOUR)["totals"]["Di"] == 30
    three = api.table(match, players=["Ann", "Bo", "Di"])
    assert api.play(three, 1, 5, 9)["totals"]["Di"] == 39


def test_a_latecomers_start_ignores_the_round_that_they_watched(api, match):
    api.hand(match, 2, "Ann", 1, called=True)
    four = api.table(match, players=FOUR)
    api.hand(match, 2, "Bo", 20)
    assert api.hand(match, 2, "Cy", 5)["totals"]["Di"] == 36
    assert api.play(four, 1, 5, 5, 9)["totals"]["Di"] == 45
    assert api.correct(match, 1, 1, 35, 30)["totals"]["Di"] == 44


@pytest.mark.parametrize(("typed", "back_on"), [("40", 40), ("0", 0), ("36", 36), ("", 36)])
def test_someone_who_comes_back_on_a_total_has_it_and_moves_nobody(
    api, visitor, match, typed, back_on
):
    api.play(api.table(match, players=FOUR), 0, 0, 5, 9)
    api.table(match, players=["Ann", "Cy", "Di"])
    join(visitor, match, "Bo", other_start=typed)
    assert (total(api, match, "Bo"), total(api, match, "Di")) == (back_on, 45)
    assert api.undo(match)["totals"]["Bo"] == 36


def test_a_program_brings_someone_back_on_a_total(api, match):
    api.table(match, players=["Ann", "Cy"])
    assert api.table(match, players=THREE, starts={"Bo": 40})["totals"]["Bo"] == 40


def test_the_round_in_play_can_take_new_rules_and_keep_its_hands(app, api):
    match = api.start(rules={"jokers": 0})
    api.hand(match, 1, "Ann", 9, called=True)
    api.table(match, rules={"jokers": 2, "wrong_call_penalty": 10})
    api.hand(match, 1, "Bo", "JK 5", status=422)
    Pad(app, match).press("The new rules")
    api.hand(match, 1, "Bo", "JK 5")
    assert api.hand(match, 1, "Cy", 7)["totals"] == {"Ann": 19, "Bo": 5, "Cy": 7}


def test_new_rules_that_a_hand_breaks_are_refused_for_that_round(app, api):
    match = api.start()
    api.hand(match, 1, "Bo", "JK 5")
    api.table(match, rules={"jokers": 0})
    Pad(app, match).press("The new rules", refused="no_jokers")


def test_a_tapped_number_and_another_typed_get_a_question(api, visitor, match):
    page = visitor.post(f"/m/{match['id']}/adjustments", 422, player="p2", points="10", other="3")
    assert "You tapped 10 and typed 3" in page.text
    assert total(api, match, "Bo") == 36


def test_nobody_deals_twice_when_someone_joins_from_the_pad(api, visitor):
    match = api.play(api.start(rules={"dealer": "in_turn"}), 1, 9, 5)
    assert match["next"]["dealer"] == "Ann"
    join(visitor, match, "Di", after="p3", dealt="yes")
    assert api.play(api.get(match), 1, 9, 5, 6)["next"]["dealer"] == "Bo"


def test_watchers_leave_an_empty_match_once_its_players_play_on_in_the_old_one(api, visitor, match):
    mistake = api.start(group=match["group"])
    assert visitor.get(mistake["watch_url"]).url == mistake["watch_url"]
    api.play(match, 1, 9, 5)
    assert visitor.get(mistake["watch_url"] + "/big").url == match["watch_url"] + "/big"


def test_session_totals_show_penalties_beside_the_points(api, visitor, match):
    penalty(visitor, match, "p2", 4)
    api.play(match, 1, 2, 5)
    penalty(visitor, match, "p2", 10)
    assert "38 +14 penalty" in visitor.read(f"/g/{match['group']}/sessions/1")


def test_a_call_that_adds_nothing_is_announced_without_a_number(visitor, match):
    assert "Ann called with 1: right. " in visitor.read(match["url"])


def test_a_latecomer_who_was_stored_without_a_moment_of_joining_keeps_their_total():
    play = Match.of(GAME, CambioTable(STANDARD, THREE))
    play = play.with_round(play.deal, Entry({"Ann": 1, "Bo": 36, "Cy": 30}, "Ann"), None)
    later_penalty = Adjustment("a1", "Bo", 10, "", after=1)
    stored = replace(play.table, lineup=FOUR, adjustments=(later_penalty,))
    play = Match.of(GAME, stored, play.rounds)
    assert play.scores["Di"] == 46
    assert play.with_table(replace(stored, lineup=("Ann", "Cy", "Di"))).scores["Di"] == 46


def test_an_export_keeps_the_moment_of_joining(api, visitor, match):
    four = api.table(match, players=FOUR)
    penalty(visitor, match, "p2", 10)
    api.play(four, 1, 5, 5, 9)
    (copy,) = api.call("POST", "/imports", api.group(match, path="/export.json"), 201)["matches"]
    assert total(api, copy, "Di") == 45
