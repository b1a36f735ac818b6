"""How a Cambio table's starts, latecomers and adjustments make its totals."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.rules.house_rules import Rules
from scorekeeper.games.cambio.rules.scoring import Score
from scorekeeper.model.match import Match
from scorekeeper.model.table import Counts, Joining, Lineup, MatchSoFar, Round, Table, Tally

MAX_ADJUSTMENTS = 100
MAX_REASON = 100


@dataclass(frozen=True)
class CambioTable(Table[Rules]):
    partial: Entry | None = None

    def adjusted(self, player: str, to_come: Container[int] = ()) -> int:
        """The sum of a player's adjustments, without those that are still `to_come`."""
        own = (each for each in self.adjustments if each.player == player)
        return sum(each.points for each in own if each.after not in to_come)

    def totals(self, tally: Tally, seats: Lineup, to_come: Container[int] = ()) -> dict[str, int]:
        """The totals of `seats`, with the starts of those who have had no round yet."""
        return {
            p: (_unadjusted(tally[p]) if tally.get(p) else self.start(p, tally, seats, to_come))
            + self.adjusted(p, to_come)
            for p in seats
        }

    def start(self, player: str, tally: Tally, seats: Lineup, to_come: Container[int] = ()) -> int:
        """What the table typed, or else the highest total at the moment of joining (C12)."""
        if tally.get(player):
            return tally[player]["start"]
        if player in self.starts or self.late_joining(player):
            return self._start_on_joining(player, tally, ())
        known = tuple(each for each in seats if tally.get(each))
        return max(self.totals(tally, known, to_come).values(), default=0)

    def _start_on_joining(self, player: str, tally: Tally, later: Lineup) -> int:
        """`later` holds the newcomers whose own start waits for this one."""
        if player in self.starts or player not in self.joinings:
            return self.starts.get(player, 0)
        joining, later = self.joinings[player], (*later, player)

        def found(other: str) -> int:
            if counts := tally.get(other):
                return counts.get(f"after:{joining.after}", _unadjusted(counts))
            return self._start_on_joining(other, tally, later)

        among = joining.among.items()
        return max((found(p) + adjusted for p, adjusted in among if p not in later), default=0)

    def late_joining(self, player: str) -> Joining | None:
        """None for whoever came before there were any totals."""
        joining = self.joinings.get(player)
        return joining if joining and joining.among else None

    def was_on_paper(self, player: str, rounds: Sequence["CambioRound"]) -> bool:
        """Whether the player's start is a total that the match carries on from."""
        is_founder = not self.late_joining(player) and (not rounds or player in rounds[0].lineup)
        return is_founder and player in self.starts and any(self.starts.values())

    def moments_awaited(
        self, tally: Tally, played: "CambioRound", to_come: Container[int]
    ) -> set[int]:
        """When the latecomers joined who have a seat by now, and still no round."""
        waiting = (p for p in self.joinings if not (tally.get(p) or p in played.lineup))
        moments = (self.joinings[player].after for player in waiting)
        return {after for after in moments if after not in to_come}


def _unadjusted(counts: Counts) -> int:
    return counts["total"] - counts.get("adjusted", 0)


CambioRound = Round[Rules, Entry, Score]
CambioSoFar = MatchSoFar[Rules, CambioTable, Entry, Score]
CambioMatch = Match[Rules, CambioTable, Entry, Score]
