"""Says why some cards are no play, and what is nearest."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.games.combo_buster.rules.house_rules import HAND_SIZE, Rules
from scorekeeper.games.combo_buster.rules.plays import (
    ACE,
    HEIGHT,
    RANK_ORDER,
    TWO,
    WILD,
    Play,
    readings,
)
from scorekeeper.model.cards import Card
from scorekeeper.model.verdict import Note, note


def why_no_play(cards: Sequence[Card], rules: Rules) -> tuple[str, Note]:
    """The rule that the cards break, and the reason."""
    if len(cards) > HAND_SIZE:
        return "B14", note("more_than_a_hand", count=len(cards), most=HAND_SIZE)
    wilds = cards.count(WILD)
    counts = Counter(HEIGHT[card.rank] for card in cards if card != WILD)
    if wilds and set(counts) == {TWO}:
        return "B4", note("wild_is_no_two")
    if TWO in counts and len(counts) + wilds >= 3 and _in_a_ring(counts, wilds):
        return "B3", note("two_in_run")
    if _wraps_past_ace(counts, wilds):
        return "B3", note("no_wrapping")
    return "B2", _named_miss(counts, wilds) or _one_card_off(cards, rules) or note("no_shape")


def _in_a_ring(counts: dict[int, int], wilds: int) -> bool:
    """Whether the ranks would be a run of some width if twos counted and the order wrapped."""
    width, ranks = max(counts.values()), len(RANK_ORDER)
    spans = (max((height - first) % ranks for height in counts) + 1 for first in counts)
    return min(spans) * width - sum(counts.values()) <= wilds


def _wraps_past_ace(counts: dict[int, int], wilds: int) -> bool:
    """Whether ranks like king, ace, three would be a run if the order wrapped, skipping twos."""
    has_both_ends = 0 in counts and ACE in counts and TWO not in counts and len(counts) + wilds >= 3
    return has_both_ends and _in_a_ring({**counts, TWO: counts[0]}, wilds)


def _named_miss(counts: dict[int, int], wilds: int) -> Note | None:
    if len(counts) != 2:
        return None
    fewer, more = sorted(counts.values())
    in_a_row = max(counts) - min(counts) == 1 and TWO not in counts
    layout = (fewer + wilds, more)
    if layout == (1, 1):
        return note("run_too_short" if in_a_row else "no_pair")
    if layout == (2, 2):
        return note("one_pair_short" if in_a_row else "two_pairs")
    if layout == (3, 3) and in_a_row:
        return note("one_triple_short")
    return note("full_house") if sorted(layout) == [2, 3] else None


def _one_card_off(cards: Sequence[Card], rules: Rules) -> Note | None:
    def best(tried: Sequence[Card]) -> Play | None:
        plays = (play for play in readings(tried) if rules.triples or play.shape != "triple")
        return next((play for play in plays if rules.wild_in_bombs or not play.is_wild_bomb), None)

    for rank in RANK_ORDER:
        in_deck = 3 if rank == WILD.rank else 4
        held = sum(card.rank == rank and card != WILD for card in cards)
        if held < in_deck and (play := best([*cards, Card(rank)])):
            return note("one_card_short", rank=rank, play=play)
    for position, card in enumerate(cards):
        if play := best([*cards[:position], *cards[position + 1 :]]):
            return note("one_card_over", card=card, play=play)
    return None
