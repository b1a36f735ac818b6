import random
from collections import Counter
from itertools import combinations
from math import comb, prod

import pytest

from scorekeeper.engine import Card
from scorekeeper.engine.combo_buster import judge
from scorekeeper.games.combo_buster.rules.plays import readings
from scorekeeper.wording import explain
from tests.support.combo import DECK, ORDER, WILD, brute_force_readings, near_play

RUNS = [952, 3984, 16128, 63232, 239616, 872448, 3014656, 9633792, 26738688, 51380224]
PLAY_COUNTS = {
    ("single", 1): 52,
    ("pair", 2): 122,
    ("triple", 3): 118,
    ("four", 4): 57,
    ("five", 5): 11,
    **{("run", size): count for size, count in enumerate(RUNS, start=3)},
    ("pair_run", 6): 6192,
    ("pair_run", 8): 40608,
    ("pair_run", 10): 254016,
    ("pair_run", 12): 1524096,
    ("triple_run", 9): 3280,
    ("triple_run", 12): 14880,
}


def test_the_play_counts_up_to_four_cards_card_by_card():
    sets = (cards for size in range(1, 5) for cards in combinations(DECK, size))
    counts = Counter((found[0].shape, len(cards)) for cards in sets if (found := readings(cards)))
    assert counts == {kind: count for kind, count in PLAY_COUNTS.items() if kind[1] <= 4}


def even_patterns():
    """Any ranks at all with the same number of each, and those with one card taken away."""
    patterns = set()
    for width in range(1, 6):
        for ranks in (
            r for length in range(1, 13 // width + 1) for r in combinations(ORDER, length)
        ):
            whole = tuple(rank for rank in ranks for _ in range(width))
            patterns.add((whole, ()))
            patterns.update((whole[:gap] + whole[gap + 1 :], (WILD,)) for gap in range(len(whole)))
    return patterns


def test_every_play_count_by_rank_patterns_weighted_by_suits():
    counts = Counter()
    for ranks, wild in even_patterns():
        if found := readings([*map(Card, ranks), *wild]):
            suits = prod(comb(3 if rank == "3" else 4, n) for rank, n in Counter(ranks).items())
            counts[found[0].shape, len(ranks) + len(wild)] += suits
    assert counts == PLAY_COUNTS


def test_the_wild_reads_as_brute_force_reads_it():
    rng, plays = random.Random(7), 0
    for _ in range(6000):
        cards = near_play(rng, DECK)
        found = [(play.shape, play.top_rank, play.wild_as) for play in readings(cards)]
        assert found == brute_force_readings(cards), cards
        plays += bool(found) and WILD in cards
    assert plays > 1000


@pytest.mark.parametrize(
    ("cards", "rule", "words"),
    [
        ("K A 2", "B3", "A two cannot be in a run"),
        ("K A 3", "B3", "does not wrap"),
        ("6 6 7 7", "B2", "one pair short of a bomb"),
        ("6 6 7 3S", "B2", "one pair short of a bomb"),
        ("6 6 6 7 7 7", "B2", "one triple short of a bomb"),
        ("9 9 9 4 4", "B2", "full house"),
        ("5 6", "B2", "one short of a run"),
        ("5 6 8", "B2", "a seven short of a run of four"),
        ("5 6 7 K", "B2", "Without a king"),
        ("2 2 3S", "B4", "never joins twos"),
        ("4 4 5 5 6 6 7 7 8 8 9 9 10 10", "B14", "a hand has only 13"),
    ],
)
def test_no_play_says_what_is_nearest(cards, rule, words):
    verdict = judge(cards)
    assert (verdict.legal, verdict.rule, verdict.play) == (False, rule, None)
    assert words in explain(verdict)


def test_b5_the_wild_cannot_be_declared_as_what_does_not_fit():
    verdict = judge("5 6 3S", wild_as="9")
    assert (verdict.legal, verdict.rule) == (False, "B5")
    assert "seven or four" in explain(verdict)
