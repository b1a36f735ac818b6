import html
import json
import re

import pytest

from scorekeeper.engine import cambio
from scorekeeper.games.cambio.referee import examples
from scorekeeper.wording import explain
from tests.support.api import FOUR
from tests.support.pages import text_of

TABLES = [
    ("standard", {}),
    ("traveller", {}),
    ("official", {"values": {"A": 11}, "swap_between_others": True, "burned_powers": True}),
]


@pytest.mark.parametrize(("preset", "changes"), TABLES)
def test_cambios_guide_says_what_the_engine_does(visitor, preset, changes):
    rules, query = (
        cambio.house_rules(preset, changes),
        {"preset": preset, "rules": json.dumps(changes)},
    )
    steps, crib = (visitor.read(path, game="cambio", **query) for path in ("/learn", "/crib"))
    for row in examples.worths(rules):
        for card, value in zip(row.cards.split(), row.values, strict=True):
            assert cambio.score_round({"A": card, "B": 30}, "B", rules).lines["A"].hand == value
            actions = ("peek_own", "peek_other", "blind_swap", "look_swap", "swap_others")
            granted = [cambio.judge_power(card, action, rules=rules) for action in actions]
            said = [explain(verdict) for verdict in granted if verdict.legal]
            assert bool(said) == bool(row.power)
            assert not row.power or explain(row.power) in said[-1]
            assert not row.power or explain(row.power)[1:] in crib
    points = cambio.score_round(examples.HANDS, "You", rules).points["Cy"]
    assert f"Cy: {points}" in steps
    assert ("top discard" in steps) == cambio.judge_draw("discard", "replace", rules=rules).legal
    assert ("or burn it" in steps) == cambio.judge_power(
        "7", "peek_own", how="burned", rules=rules
    ).legal


@pytest.mark.parametrize(
    ("word", "rule"),
    [
        ("trump", "B6"),
        ("passing", "B11"),
        ("pass", "B11"),
        ("queens", "C14"),
        ("peek", "C14"),
        ("choice card", "C14"),
        ("ace", "C1"),
        ("snap", "C15"),
        ("straights", "B2"),
        ("deal", "C21"),
    ],
)
def test_a_search_finds_its_rule_and_marks_the_word(visitor, word, rule):
    page = visitor.get("/rules", q=word).text
    body = re.search(rf'data-answer="{rule}">(.*?)</section>', page, re.S)[1]
    assert re.search(rf"(?i)<mark>{word[:3]}", body)
    assert not re.search(r"\w<mark>", page)


def test_from_anywhere_the_referee_has_the_matchs_rules_and_names(api, visitor):
    match = api.start_combo(rules={"triples": True})
    visitor.get(match["url"])
    for query in ({}, {"game": "combo_buster"}):
        page = visitor.read("/referee", mode="type", table="555", play="777", **query)
        assert "Three sevens beat three fives" in page
        assert "Your match’s rules" in page
    assert " ".join(FOUR) in visitor.read("/referee", mode="trick")


def test_a_rule_that_is_only_tried_is_not_called_the_tables(api, visitor):
    visitor.get(api.start_combo()["url"])
    tried = visitor.get("/referee", mode="type", table="555", play="777", flip="triples")
    assert "Trying other rules" in text_of(tried)
    link = html.unescape(re.search(r'href="(/rules\?[^"#]*)', tried.text)[1])
    assert "At this table: Three of a kind is a play No" in visitor.read(link)


def test_we_play_it_differently_sets_the_rule_and_is_logged(api, visitor):
    match = api.start()
    visitor.get(match["url"])
    page = visitor.get("/referee?game=cambio&question=power&card=7&action=peek_own&how=burned")
    value, address = map(
        html.unescape, re.search('name="set" value="(.*?)" formaction="(.*?)"', page.text).groups()
    )
    for _ in range(2):
        assert "YES A seven lets you" in text_of(visitor.post(address, set=value))
    log = [line["text"] for line in api.on(match, "GET", "/log")["changes"]]
    assert log == ["Changed “A burned card has its power” from No to Yes", "Started the match"]


def test_blanking_a_name_leaves_its_moves_with_its_seat(visitor):
    page = visitor.read("/referee", mode="trick", seat=["", "Bo", "Cy"], move=["0:8D", "1:9D"])
    assert "Cy’s turn, to beat a single nine from Bo" in page


def test_changing_mode_keeps_a_tricks_moves_and_the_referee_still_opens_on_shapes(visitor):
    assert "tap its shape" in visitor.read("/referee")
    page = visitor.get("/referee", mode="trick", move="0:8D", switch="type")
    assert 'name="move" value="0:8D"' in page.text
    assert "tap its shape" in visitor.read("/referee")


def test_a_declared_wild_goes_with_its_cards(visitor):
    dispute = {"mode": "cards", "side": "play", "table": "KD", "play": "3S 5D", "wild_as": "5"}
    assert "The wild beats the king" in visitor.read("/referee", **dispute, pick="5D")


def test_cards_typed_without_suits_can_be_taken_off_in_the_picker(visitor):
    assert (
        visitor.get("/referee", mode="cards", table="three nines", erase="").url.params["table"]
        == "9 9"
    )


def test_the_api_takes_a_lead_and_lists_rungs(api):
    moves = [
        {"player": "A", "play": "8"},
        {"player": "B", "knock": True},
        {"player": "A", "play": "4 4", "lead": True},
    ]
    trick = api.call("POST", "/referee/combo-buster/trick", {"seats": ["A", "B"], "moves": moves})
    ladder = api.call(
        "POST", "/referee/combo-buster", {"play": "10 10 J J", "table": "8 8", "ladder": True}
    )
    assert (trick["turn"], [rung["top"] for rung in ladder["rungs"]]) == ("B", ["10", "J"])
