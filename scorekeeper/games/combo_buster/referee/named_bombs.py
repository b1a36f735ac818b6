"""Compares two bombs given by kind and top rank, without their cards."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from scorekeeper.engine.cards import Card
from scorekeeper.engine.verdict import Impossible
from scorekeeper.games.combo_buster.referee.beats import PlayVerdict, compare
from scorekeeper.games.combo_buster.rules.deck import (
    ACE,
    HEIGHT,
    RANK_ORDER,
    SUIT_ORDER,
    TWO,
    WILD,
    WILD_SUIT,
    possible_suits,
)
from scorekeeper.games.combo_buster.rules.plays import Kind, Play


class NamedBomb(NamedTuple):
    kind: Kind
    rank: str
    suit: str | None = None
    """The top card's suit, or `WILD_SUIT`. Needed only where it decides."""


def top_ranks(kind: Kind) -> tuple[str, ...]:
    """The ranks on which a play of this kind can end."""
    if kind.shape == "five":
        return RANK_ORDER[1 : ACE + 1]
    return RANK_ORDER[kind.length - 1 : (TWO if kind.length == 1 else ACE) + 1]


def top_suits(kind: Kind, rank: str) -> str:
    """The suits that the top card can have: the higher of a pair is never a spade."""
    suits = SUIT_ORDER[kind.width - 1 + (rank == "3") :]
    return suits.replace(WILD_SUIT, "") if rank == "2" else suits


def as_play(bomb: NamedBomb, field: str) -> Play:
    if bomb.rank not in top_ranks(bomb.kind):
        fits = top_ranks(bomb.kind)
        raise Impossible(
            "bomb_cannot_end_there",
            rule="B7",
            field=field,
            rank=bomb.rank,
            kind=bomb.kind,
            fits=fits,
        )
    height, suits = HEIGHT[bomb.rank], _suits(bomb)
    if not suits:
        raise Impossible("suit_cannot_be_top", rule="B1", field=field, kind=bomb.kind)
    return Play(bomb.kind, height, wild_height=height if suits == WILD_SUIT else None)


def as_laid(bomb: NamedBomb) -> Play:
    """The bomb as a play with cards, whose suits are unknown. It holds the wild only if it must."""
    play, kind = as_play(bomb, "table"), bomb.kind
    ranks = RANK_ORDER[play.height - kind.length + 1 : play.height + 1]
    cards = [Card(rank) for rank in ranks for _ in range(kind.width)]
    if play.wild_on_top:
        cards[-1] = WILD
    return play._replace(cards=tuple(cards))


def judge_named(played: NamedBomb, lying: NamedBomb) -> PlayVerdict:
    table, play = as_play(lying, "table"), as_play(played, "play")
    _check_one_deck(play, table)
    pairs = {
        (mine, theirs)
        for mine, theirs in _top_suits_in_one_deck(play, table)
        if mine in _suits(played) and theirs in _suits(lying)
    }
    if not pairs:
        raise Impossible("bombs_share_suits", rule="B9", field="play")
    return compare(play, table, lambda: pairs)


def _top_suits_in_one_deck(play: Play, table: Play) -> Iterator[tuple[str, str]]:
    """Every pair of top suits with which one deck can make both bombs."""
    sides = (play, table)
    wild_places = [(side, height) for side in (0, 1) for height in _needs(sides[side])]
    for place in (None, *(each for each in wild_places if each[1] != TWO)):
        needs = [_needs(each) for each in sides]
        if place:
            needs[place[0]][place[1]] -= 1
        if any(count > len(_ordinary(height)) for height, count in (needs[0] + needs[1]).items()):
            continue
        tops = [
            [(WILD_SUIT,)]
            if place == (side, each.height)
            else list(combinations(_ordinary(each.height), each.kind.width))
            for side, each in enumerate(sides)
        ]
        for mine, theirs in product(*tops):
            if play.height != table.height or not set(mine) & set(theirs):
                yield mine[-1], theirs[-1]


def _needs(play: Play) -> Counter[int]:
    """How many cards of each height a play holds."""
    heights = range(play.height - play.kind.length + 1, play.height + 1)
    return Counter(dict.fromkeys(heights, play.kind.width))


def _ordinary(height: int) -> str:
    return possible_suits(Card(RANK_ORDER[height]))


def _suits(bomb: NamedBomb) -> str:
    return "".join(suit for suit in top_suits(bomb.kind, bomb.rank) if bomb.suit in (None, suit))


def _check_one_deck(play: Play, table: Play) -> None:
    needed = _needs(play) + _needs(table)
    short = {height: count - len(_ordinary(height)) for height, count in needed.items()}
    lacking = {height: count for height, count in short.items() if count > 0}
    if sum(lacking.values()) > 1 or TWO in lacking:  # the wild can make up one card
        ranks = [RANK_ORDER[height] for height in sorted(lacking)]
        raise Impossible("bombs_share_cards", rule="B9", field="play", ranks=ranks)
