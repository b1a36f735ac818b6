"""Which matches of two copies could be one table's record of one evening."""

from collections.abc import Collection, Sequence
from itertools import permutations
from typing import NamedTuple

from scorekeeper.core.comparison.lines import Copy
from scorekeeper.core.group.new_matches import IDLE_MILLISECONDS
from scorekeeper.core.records import MatchSummary
from scorekeeper.engine.game import SomeGame


class Sitting(NamedTuple):
    """Who played what, and from when to when."""

    game: SomeGame
    players: frozenset[str]
    began: int
    ended: int

    @classmethod
    def of(cls, copy: Copy) -> "Sitting":
        play = copy.play
        ended = max([copy.started_at, *(played.entered_at or 0 for played in play.rounds)])
        players = frozenset((*play.scores, *play.table.lineup))
        return cls(play.game, players, copy.started_at, ended)

    @classmethod
    def summed_up(cls, match: MatchSummary) -> "Sitting":
        return cls(match.game, frozenset(match.scores), match.started_at, match.played_at)

    def is_same_table(self, other: "Sitting") -> bool:
        """The same game, on the same evening, with more than half of the same people."""
        apart = max(self.began - other.ended, other.began - self.ended)
        shared = len(self.players & other.players)
        most = 2 * shared > min(len(self.players), len(other.players))
        return self.game is other.game and most and apart < IDLE_MILLISECONDS


def by_table(copies: Sequence[Copy], known: Collection[str]) -> list[list[Copy]]:
    """Both sides' copies, in groups. Those of a match whose id is `known` to both stay together."""
    sittings = {copy: Sitting.of(copy) for copy in copies}
    # A side that has not heard of a second table still has everybody at the first.
    side_by_side = {
        (first.id, second.id)
        for first, second in permutations(copies, 2)
        if first.play.game.table_size
        and set(first.play.table.lineup).isdisjoint(second.play.table.lineup)
    }

    def belong_together(first: Copy, second: Copy) -> bool:
        is_one_match = first.id == second.id and (
            first.id in known or first.started_at == second.started_at
        )
        is_beside = (first.id, second.id) in side_by_side
        return is_one_match or (sittings[first].is_same_table(sittings[second]) and not is_beside)

    tables: list[list[Copy]] = []
    for copy in copies:
        near = [each for each in tables if any(belong_together(copy, other) for other in each)]
        tables = [each for each in tables if each not in near]
        tables.append([*(other for each in near for other in each), copy])
    return sorted(tables, key=lambda each: min(copy.started_at for copy in each))
