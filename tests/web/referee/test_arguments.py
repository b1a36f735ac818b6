"""The referee's first screens, and the book that its verdicts cite."""

import re

import pytest

from scorekeeper.games.cambio.referee.examples import ARGUMENTS
from tests.support.programs import ROOT


@pytest.mark.parametrize(
    ("table", "played", "more", "answer"),
    [
        ("pair-2 2", "bomb 9", {}, "YES That bomb beats a pair."),
        ("pair_run-6 8", "four-4 J", {"play_wild": "on"}, "YES Four jacks beat three pairs."),
        ("run 9", "pair-2 K", {}, "NO A pair does not beat that run."),
        ("pair-2 2", "run K", {}, "How many cards?"),
        ("pair-2 2", "run K", {"play_size": "run-9"}, "YES A run of nine beats a pair of twos."),
        ("four-4 9", "bomb K", {}, "YES That bomb beats four of a kind."),
        ("pair-2 9", "pair-2 9", {}, "The suit decides"),
        ("pair-2 9", "pair-2 9", {"play_wild": "on"}, "YES"),
        ("pair-2 9", "pair-2 2", {"play_wild": "on"}, "NO"),
        ("single-1 A", "single-1 A", {"table_suit": "H", "play_suit": "D"}, "NO"),
        ("pair-2 2", "four-4 J", {"play_wild": "on", "rules": '{"wild_in_bombs":false}'}, "NO"),
        ("pair-2 2", "four-4 3", {"play_wild": "on", "rules": '{"wild_in_bombs":false}'}, "YES"),
    ],
)
def test_the_picker_asks_only_what_decides(visitor, table, played, more, answer):
    fields = ("table_kind", "table_rank", "play_kind", "play_rank")
    asked = dict(zip(fields, f"{table} {played}".split(), strict=True))
    assert visitor.read("/referee", verdict_only=1, **asked, **more).startswith(answer)


@pytest.mark.parametrize(
    ("key", "standard", "traveller"),
    [
        ("others", "NO", "YES"),
        ("kings", "YES", "YES"),
        ("second", "NO", "NO"),
        ("jack", "look at one of someone else’s", "without looking"),
        ("king", "no power", "one of yours and one of theirs"),
        ("discards", "YES", "NO"),
        ("replaced", "NO", "NO"),
        ("caller", "NO", "YES"),
        ("call", "YES", "NO"),
        ("tie", "right, −3. Ann and Bo share", "right. Ann and Bo share"),
        ("empty", "automatic Cambio: right, −3", "automatic Cambio: right."),
    ],
)
def test_a_common_argument_is_answered_by_the_tables_rules(visitor, key, standard, traveller):
    assert ARGUMENTS[key].question in visitor.read("/referee", game="cambio")
    for preset, words in (("standard", standard), ("traveller", traveller)):
        assert words in visitor.read(
            "/referee", game="cambio", preset=preset, ask=key, verdict_only=1
        )


def test_a_ruling_that_no_house_rule_reverses_is_left_to_the_table(visitor):
    assert "may decide otherwise" in visitor.read("/referee", play="9999", mode="type")
    assert "may decide otherwise" not in visitor.read("/referee", play="J J J wild", mode="type")


def test_every_rule_that_is_cited_is_in_the_book(visitor):
    sources = [*(ROOT / "scorekeeper").rglob("*.py"), *(ROOT / "templates").rglob("*.html")]
    cited = {
        rule for each in sources for rule in re.findall(r'["(#]([BC]\d\d?)\b', each.read_text())
    }
    assert "B18" in cited
    assert cited <= set(re.findall(r'<article id="(\w+)"', visitor.get("/rules").text))


@pytest.mark.parametrize(
    ("words", "rule"),
    {
        **dict.fromkeys(("two tables", "final"), "B18"),
        **dict.fromkeys(("wildcard", "joker"), "B4"),
        **dict.fromkeys(("Tien Len", "Thirteen", "Cambodian Poker"), "about-combo-buster"),
        **dict.fromkeys(("Kabo", "Cabo", "Kaboo", "Pablo", "Cactus", "Golf"), "about-cambio"),
        **dict.fromkeys(("snap", "stick", "slap"), "C15"),
        **{"trump": "B6", "pass": "B11", "straight": "B2", "choice card": "C14"},
    }.items(),
)
def test_other_words_find_their_rule(visitor, words, rule):
    page = visitor.get("/rules", q=words, game="combo_buster")
    assert rule in re.findall(r'data-answer="([^"]+)"', page.text)[:2]


@pytest.mark.parametrize(("game", "rule"), [("cambio", "C13"), ("combo_buster", "B11")])
def test_my_turn_is_about_my_game(visitor, game, rule):
    page = visitor.get("/rules", q="what do I do on my turn", game=game)
    assert re.findall(r'data-answer="([^"]+)"', page.text)[0] == rule
