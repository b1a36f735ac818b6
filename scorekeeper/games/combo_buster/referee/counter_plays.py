"""The lowest plays that would beat a given one."""

from collections.abc import Iterator
from itertools import combinations

from scorekeeper.games.combo_buster.referee.beats import Situation, judge_cards, read_table
from scorekeeper.games.combo_buster.referee.named_plays import top_ranks
from scorekeeper.games.combo_buster.rules.house_rules import STANDARD, Rules
from scorekeeper.games.combo_buster.rules.plays import (
    BOMBS,
    HEIGHT,
    RANK_ORDER,
    WILD,
    Kind,
    Play,
    check_one_deck,
)
from scorekeeper.games.combo_buster.rules.spoken_plays import read_play_text
from scorekeeper.model.cards import SUITS, Card
from scorekeeper.model.verdict import Impossible, Problem


def lowest_answers(
    table: str, *, rules: Rules = STANDARD, table_wild_as: str | None = None
) -> list[Play]:
    """The lowest play of the table's own shape that beats it, then of each bomb that can.

    Only the lowest tier that has an answer is listed. The plays use cards still in the deck,
    with a suit only where it decides, and the wild only where nothing lower will do.
    """
    return answers_to(table_play(table, rules, table_wild_as), rules)


def table_play(table: str, rules: Rules, wild_as: str | None = None) -> Play:
    cards = read_play_text(table, "table")
    if not cards:
        raise Impossible("no_cards_played", field="table")
    check_one_deck(cards, "table")
    return read_table(cards, wild_as, rules)


def answers_to(table: Play, rules: Rules) -> list[Play]:
    same_shape = None if table.tier else _lowest(table.kind, table, rules)
    bombs: list[Play] = []
    for kind in BOMBS:
        if bombs and kind.tier > bombs[0].tier:
            break
        if kind.tier >= table.tier and (bomb := _lowest(kind, table, rules)):
            bombs.append(bomb)
    return [same_shape, *bombs] if same_shape else bombs


def _lowest(kind: Kind, table: Play, rules: Rules) -> Play | None:
    for rank in top_ranks(kind):
        for cards, wild_as in _candidates(kind, rank, table):
            try:
                check_one_deck([*cards, *table.cards])
                verdict = judge_cards(cards, wild_as, table, Situation(), rules)
            except Problem:
                continue
            if verdict.legal:
                return verdict.play
    return None


def _candidates(kind: Kind, rank: str, table: Play) -> Iterator[tuple[list[Card], str | None]]:
    """Ways to hold `kind` up to `rank`, lowest first, each with what the wild stands for."""
    first = HEIGHT[rank] - kind.length + 1
    body = [Card(lower) for lower in RANK_ORDER[first : HEIGHT[rank]] for _ in range(kind.width)]
    tops = [[Card(rank)] * kind.width]
    if rank == table.top_rank and kind.tier == table.tier:
        suits = sorted(combinations(SUITS, kind.width), key=lambda held: SUITS.index(held[-1]))
        tops = [[Card(rank, suit) for suit in held] for held in suits]
    for top in (top for top in tops if WILD not in top):
        yield body + top, None
        for position in range(0, len(body), kind.width):
            yield [*body[:position], WILD, *body[position + 1 :], *top], body[position].rank
    if kind.size > 1 or rank == "A":  # alone, the wild is laid as high as it goes
        yield [*body, *[Card(rank)] * (kind.width - 1), WILD], rank
