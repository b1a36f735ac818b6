"""Ladders, the next trick, the bomb house rules, and plays as people say them."""

import random

import pytest

from scorekeeper.engine import Unreadable
from scorekeeper.engine.combo_buster import Move, house_rules, judge, replay_trick
from scorekeeper.games.combo_buster.referee.headlines import headline
from scorekeeper.games.combo_buster.rules.spoken_plays import read_play_text
from scorekeeper.games.combo_buster.web import guide_parts
from scorekeeper.wording import explain
from tests.support.combo_referee import CLASSES, RULES, disagreements


def replay(script, **rules):
    """`A 8D!` goes out, `A >8D` leads the next trick, and a lone `B` knocks."""
    moves = [
        Move(each[0], each[2:].strip(">!") or None, each.endswith("!"), lead=">" in each)
        for each in script.split(", ")
    ]
    return replay_trick("ABCD", moves, rules=house_rules(changes=rules))


def test_a_sample_of_every_class_against_every_other_agrees_with_brute_force():
    rng = random.Random(1)
    found = [each for _ in range(1500) for each in disagreements(*rng.sample(CLASSES, 2))]
    assert len(found) > 10_000
    assert [each for each in found if each] == []


@pytest.mark.parametrize(
    ("play", "table", "tops"),
    [
        ("J 10 J 10", "8 8", "10 J"),
        ("9 9 9 9", "8 8", "9 9"),
        ("2H 9 wild", "8", "9 A 2"),
        ("5 6 7H 7S 8 9", "5 6 7D", "7 9"),
    ],
)
def test_b13_rungs_may_be_laid_together(play, table, tops):
    verdict = judge(play, table, ladder=True)
    assert (verdict.legal, [rung.top_rank for rung in verdict.rungs]) == (True, tops.split())


@pytest.mark.parametrize(
    ("script", "at", "turn"),
    [
        ("A 8D!, B, C, D, B 4 4", None, "C"),
        ("A 8D, B, C, D, A >4 4, B 5 5", None, "C"),
        ("A 8 8, B, C, D, A 10 10 J J, A >4, B", None, "C"),
        ("A 8D, B, C, D, B >4", 4, None),
        ("A 8D, B, A >4", 2, None),
    ],
)
def test_b12_play_goes_on_to_the_next_trick(script, at, turn):
    verdict = replay(script)
    assert (verdict.at, verdict.turn) == (at, turn)


@pytest.mark.parametrize(
    ("script", "rule", "turn"),
    [
        ("A 8D, B, C 9D, D 10D, A JD, B 4444", "bomb_after_knock", "C"),
        ("A 8D, C 4444", "bomb_out_of_turn", "D"),
    ],
)
def test_b11_a_house_rule_lets_a_bomb_in_and_play_goes_on_from_the_bomber(script, rule, turn):
    refused, allowed = replay(script), replay(script, **{rule: True})
    assert (refused.legal, refused.ruling) == (False, rule == "bomb_out_of_turn")
    assert (allowed.turn, refused.depends_on, allowed.depends_on) == (turn, (rule,), (rule,))


def test_b11_such_a_bomb_waits_its_turn_and_is_too_late_once_the_trick_is_won():
    assert replay("A 8D, B, C 9D, B 4444", bomb_after_knock=True).depends_on == (
        "bomb_out_of_turn",
    )
    late = replay("A 8D, B, C, D, B 4444", bomb_after_knock=True, bomb_out_of_turn=True)
    assert (late.at, "too late" in explain(late)) == (4, True)


@pytest.mark.parametrize(
    ("said", "cards"),
    [
        ("Four nines", "9 9 9 9"),
        ("9999", "9 9 9 9"),
        ("four 9s", "9 9 9 9"),
        ("4 9s", "9 9 9 9"),
        ("four threes", "3 3 3 3S"),
        ("a pair of 8’s", "8 8"),
        ("two sixes", "6 6"),
        ("run 5 to 9", "5 6 7 8 9"),
        ("9-Q", "9 10 J Q"),
        ("10-10-J-J", "10 10 J J"),
        ("1010jj", "10 10 J J"),
        ("three pairs to the eight", "6 6 7 7 8 8"),
        ("pairs 6 to 8", "6 6 7 7 8 8"),
        ("straight of 3 to the ace", "Q K A"),
        ("wild", "3S"),
        ("three nines and the wild", "9 9 9 3S"),
        ("8C wild", "8C 3S"),
        ("four of a kind, kings", "K K K K"),
    ],
)
def test_plays_are_read_as_people_say_them(said, cards):
    assert " ".join(map(str, read_play_text(said))) == cards


def test_the_hint_for_an_unreadable_play_is_about_this_game():
    with pytest.raises(Unreadable, match="unreadable_card") as refused:
        judge("Banana")
    assert explain(refused.value).startswith("“Banana” is not a card. Try four nines")


@pytest.mark.parametrize(
    ("play", "table", "words"),
    [
        ("9999", "667788", "Four nines beat three pairs"),
        ("7 7", "8 8", "A pair of sevens does not beat a pair of eights"),
        ("9H", "9S", "The nine of hearts beats the nine of spades"),
        ("5 5 6 6", "8", "Not a play"),
    ],
)
def test_the_headline_names_the_plays(play, table, words):
    assert explain(headline(judge(play, table))).removesuffix(".") == words


@pytest.mark.parametrize("rules", RULES)
def test_every_example_in_the_guide_is_as_the_engine_has_it(rules):
    for each in (contest for step in guide_parts.CONTESTS.values() for contest in step):
        assert judge(each.play, each.table, rules=rules, ladder=each.ladder).legal == each.wins
    assert all(judge(cards, rules=rules).legal for cards in guide_parts.leads(rules).values())
    assert all(judge(cards).play.tier == tier for tier, cards in guide_parts.BOMB_BY_TIER.items())
