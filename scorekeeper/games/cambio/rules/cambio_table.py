"""What Cambio adds to a table: starting totals, adjustments, and hands that come in one by one."""

from collections.abc import Container
from dataclasses import dataclass, field, replace

from scorekeeper.engine.match import Match
from scorekeeper.engine.table import (
    Adjustment,
    Counts,
    Joining,
    Lineup,
    MatchSoFar,
    Round,
    Table,
    Tally,
    rounds_before,
)
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.rules.house_rules import Rules
from scorekeeper.games.cambio.rules.scoring import Score

MAX_ADJUSTMENTS = 100
MAX_REASON = 100


@dataclass(frozen=True)
class CambioTable(Table[Rules]):
    starts: dict[str, int] = field(default_factory=dict)
    """Starting totals that the table typed."""
    partial: Entry | None = None
    """The hands sent so far for the round in play."""
    dealt_in: Lineup | None = None
    dealt_rules: Rules | None = None
    """`dealt_in` and `dealt_rules` are fixed by the round's first hand.

    Later changes to the table are for the next round.
    """
    adjustments: tuple[Adjustment, ...] = ()
    joinings: dict[str, Joining] = field(default_factory=dict)
    """Older matches have none: a latecomer starts on the highest total at their first round."""

    @property
    def round_lineup(self) -> Lineup:
        return self.dealt_in or self.lineup

    @property
    def round_rules(self) -> Rules:
        return self.dealt_rules or self.rules

    def without_hands(self) -> "CambioTable":
        return replace(self, partial=None, dealt_in=None, dealt_rules=None)

    def adjusted(self, player: str, to_come: Container[int] = ()) -> int:
        """The sum of a player's adjustments, without those that are still `to_come`."""
        own = (each for each in self.adjustments if each.player == player)
        return sum(each.points for each in own if each.after not in to_come)

    def totals(self, tally: Tally, seats: Lineup, to_come: Container[int] = ()) -> dict[str, int]:
        """The totals of `seats`.

        A newcomer starts on the highest, unless the table typed a start.
        """
        known = {
            p: _unadjusted(tally[p]) + self.adjusted(p, to_come) for p in seats if tally.get(p)
        }
        highest = max(known.values(), default=0)
        return {
            p: known[p]
            if p in known
            else self._start(p, tally, highest) + self.adjusted(p, to_come)
            for p in seats
        }

    def _start(self, newcomer: str, tally: Tally, highest_now: int) -> int:
        if newcomer in self.starts or newcomer not in self.joinings:
            return self.starts.get(newcomer, highest_now)
        joining = self.joinings[newcomer]
        totals_then = (
            tally[player].get(f"after:{joining.after}", _unadjusted(tally[player])) + adjusted
            for player, adjusted in joining.among.items()
            if tally.get(player)
        )
        return max(totals_then, default=0)

    def keep_totals_for_newcomers(
        self, tally: Tally, played: "CambioRound", to_come: Container[int]
    ) -> None:
        """Notes the totals that a latecomer found, before a round without the latecomer changes
        them.
        """
        for newcomer, joining in self.joinings.items():
            if joining.after not in to_come and not (
                tally.get(newcomer) or newcomer in played.lineup
            ):
                for counts in filter(None, map(tally.get, joining.among)):
                    counts.setdefault(f"after:{joining.after}", _unadjusted(counts))


def _unadjusted(counts: Counts) -> int:
    return counts["total"] - counts.get("adjusted", 0)


CambioRound = Round[Rules, Entry, Score]
CambioSoFar = MatchSoFar[Rules, CambioTable, Entry, Score]
CambioMatch = Match[Rules, CambioTable, Entry, Score]


def adjustments_after(play: CambioMatch, number: int) -> list[Adjustment]:
    """The adjustments made between round `number` and the next. Round 0 is the start."""
    return [a for a in play.table.adjustments if rounds_before(play.rounds, a.after) == number]
