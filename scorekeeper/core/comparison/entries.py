"""Compares the rounds that wait in a page's outbox with the match that they were meant for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.core.comparison.compare import Comparison, compare
from scorekeeper.core.comparison.lines import Copy
from scorekeeper.core.comparison.own_copy import before_deal
from scorekeeper.core.comparison.rows import Choices
from scorekeeper.core.match.rounds import AddRound
from scorekeeper.core.records import Logged, StoredMatch


class WaitingRound(NamedTuple):
    key: str
    at: int
    intent: AddRound


def compare_entries(
    logged: Logged,
    successors: Sequence[StoredMatch],
    waiting: Sequence[WaitingRound],
    choices: Choices,
) -> Comparison:
    """The page's own copy is the match as it was before these rounds, with them added."""
    match = logged[0]
    base = play = before_deal(logged, waiting[0].intent.deal.serial)[0].play
    for _, at, intent in waiting:
        deal = replace(intent.deal, serial=play.deal.serial, after=play.deal.after)
        play = play.with_round(deal, intent.entry, play.partial)
        play = replace(play, rounds=(*play.rounds[:-1], replace(play.rounds[-1], entered_at=at)))
    theirs = [Copy(each.id, each.started_at, each.play) for each in (match, *successors)]
    began_from, mine = (Copy(match.id, match.started_at, each) for each in (base, play))
    return compare([began_from], [mine], theirs, choices)
