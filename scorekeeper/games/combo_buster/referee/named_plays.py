"""Compares two plays given by shape and top rank, without their cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

from scorekeeper.games.combo_buster.referee.beats import PlayVerdict, compare, reversing
from scorekeeper.games.combo_buster.rules.house_rules import STANDARD, Rules
from scorekeeper.games.combo_buster.rules.plays import (
    ACE,
    HEIGHT,
    RANK_ORDER,
    SUIT_ORDER,
    TWO,
    WILD,
    WILD_SUIT,
    Kind,
    Play,
    possible_suits,
)
from scorekeeper.model.cards import Card
from scorekeeper.model.verdict import Ambiguous, Impossible, note

WildPlace = tuple[int, int]
"""The side that holds the wild, and the height that it stands for."""


class NamedPlay(NamedTuple):
    kind: Kind
    rank: str
    suit: str | None = None
    """The top card's suit, or `WILD_SUIT`. Needed only where it decides."""
    has_wild: bool = False
    """If not, the wild is still taken where the play cannot do without it."""


def top_ranks(kind: Kind) -> tuple[str, ...]:
    """The ranks on which a play of this kind can end."""
    if kind.shape == "five":
        return RANK_ORDER[1 : ACE + 1]
    return RANK_ORDER[kind.length - 1 : (TWO if kind.length == 1 else ACE) + 1]


def top_suits(kind: Kind, rank: str) -> str:
    """The suits that the top card can have: the higher of a pair is never a spade."""
    suits = SUIT_ORDER[kind.width - 1 + (rank == "3") :]
    return suits.replace(WILD_SUIT, "") if rank == "2" else suits


def _check_rank(named: NamedPlay, field: str) -> None:
    if named.rank not in top_ranks(named.kind):
        fits = top_ranks(named.kind)
        raise Impossible(
            "bomb_cannot_end_there",
            rule="B7",
            field=field,
            rank=named.rank,
            kind=named.kind,
            fits=fits,
        )


def as_play(named: NamedPlay, field: str) -> Play:
    _check_rank(named, field)
    height, suits = HEIGHT[named.rank], _suits(named)
    if not suits:
        raise Impossible("suit_cannot_be_top", rule="B1", field=field, kind=named.kind)
    return Play(named.kind, height, wild_height=height if suits == WILD_SUIT else None)


def as_laid(named: NamedPlay) -> Play:
    """The named play as a play with cards, whose suits are unknown. It holds the wild only if it
    must.
    """
    play, kind = as_play(named, "table"), named.kind
    ranks = RANK_ORDER[play.height - kind.length + 1 : play.height + 1]
    cards = [Card(rank) for rank in ranks for _ in range(kind.width)]
    if play.wild_on_top:
        cards[-1] = WILD
    return play._replace(cards=tuple(cards))


def judge_any(
    played: Sequence[NamedPlay], lying: Sequence[NamedPlay], rules: Rules = STANDARD
) -> PlayVerdict:
    """Each side is every play that it could be. Raises `Ambiguous` if it matters which."""
    verdicts, refusals, doubts = [], [], []
    for play, table in product(played, lying):
        try:
            verdicts.append(judge_named(play, table, rules))
        except Ambiguous as doubt:
            doubts.append(doubt)
        except Impossible as refusal:
            refusals.append(refusal)
    if len(doubts) + len({verdict.legal for verdict in verdicts}) > 1:
        raise Ambiguous("which_size", rule="B6")
    if not verdicts:
        raise (doubts or refusals)[0]
    return verdicts[0]


def judge_named(played: NamedPlay, lying: NamedPlay, rules: Rules = STANDARD) -> PlayVerdict:
    verdict = _judge_named(played, lying, rules)
    keys = ["triples"] * (played.kind.shape == "triple") + ["wild_in_bombs"] * played.has_wild
    depends_on = reversing(
        keys, lambda other: _judge_named(played, lying, other).legal != verdict.legal, rules
    )
    is_ruling = verdict.ruling or any(map(_needs_our_ruling, (played, lying)))
    return replace(verdict, depends_on=depends_on, ruling=is_ruling)


def _judge_named(played: NamedPlay, lying: NamedPlay, rules: Rules) -> PlayVerdict:
    for named, field in ((lying, "table"), (played, "play")):
        _check_rank(named, field)
    if fault := _why_no_play(lying, rules):
        raise Impossible("table_is_no_play", rule=fault.rule, field="table", cause=fault.note)
    if fault := _why_no_play(played, rules):
        return fault
    table, play = as_play(lying, "table"), as_play(played, "play")
    _check_one_deck(play, table)
    pairs = {
        (mine, theirs)
        for place in _wild_places((played, lying), (play, table), rules)
        for mine, theirs in _top_suits_in_one_deck(play, table, place)
        if mine in _suits(played) and theirs in _suits(lying)
    }
    if not pairs:
        raise Impossible("bombs_share_suits", rule="B9", field="play")
    return compare(play, table, lambda: pairs)


def _needs_our_ruling(named: NamedPlay) -> bool:
    """Whether the wild completes a bomb, and cannot be there as the three that it is (B7)."""
    kind = named.kind
    return (
        named.has_wild
        and kind.tier > 0
        and kind.shape != "five"
        and HEIGHT[named.rank] >= kind.length
    )


def _why_no_play(named: NamedPlay, rules: Rules) -> PlayVerdict | None:
    if named.kind.shape == "triple" and not rules.triples:
        return PlayVerdict(False, "B2", note("triples_off"), ruling=True)
    if named.has_wild and named.rank == "2":
        return PlayVerdict(False, "B4", note("wild_is_no_two"))
    if _needs_our_ruling(named) and not rules.wild_in_bombs:
        return PlayVerdict(False, "B7", note("wild_bombs_off"), ruling=True)
    return None


def _wild_places(
    named: Sequence[NamedPlay], sides: Sequence[Play], rules: Rules
) -> list[WildPlace | None]:
    """Where the wild can be. None is in neither play."""
    places = [
        (index, height)
        for index, side in enumerate(sides)
        for height in _needs(side)
        if height != TWO
        and not named[1 - index].has_wild
        and (rules.wild_in_bombs or not side._replace(wild_height=height).is_wild_bomb)
    ]
    return [*places] if any(each.has_wild for each in named) else [None, *places]


def _top_suits_in_one_deck(
    play: Play, table: Play, wild: WildPlace | None
) -> Iterator[tuple[str, str]]:
    """Every pair of top suits with which one deck can make both plays."""
    sides = (play, table)
    needs = [_needs(each) for each in sides]
    if wild:
        needs[wild[0]][wild[1]] -= 1
    if any(count > len(_ordinary(height)) for height, count in (needs[0] + needs[1]).items()):
        return
    tops = [
        [(WILD_SUIT,)]
        if wild == (side, each.height)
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


def _suits(named: NamedPlay) -> str:
    known = WILD_SUIT if named.has_wild and named.kind.length == 1 else named.suit
    return "".join(suit for suit in top_suits(named.kind, named.rank) if known in (None, suit))


def _check_one_deck(play: Play, table: Play) -> None:
    needed = _needs(play) + _needs(table)
    short = {height: count - len(_ordinary(height)) for height, count in needed.items()}
    lacking = {height: count for height, count in short.items() if count > 0}
    if sum(lacking.values()) > 1 or TWO in lacking:  # the wild can make up one card
        ranks = [RANK_ORDER[height] for height in sorted(lacking)]
        raise Impossible("bombs_share_cards", rule="B9", field="play", ranks=ranks)
