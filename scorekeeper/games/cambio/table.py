"""What Cambio adds to a table: starting totals, and hands that come in one by one."""

from dataclasses import dataclass, field, replace

from scorekeeper.engine.match import Match
from scorekeeper.engine.table import Lineup, Round, Table, Tally
from scorekeeper.games.cambio.entry import Entry
from scorekeeper.games.cambio.rules import Rules
from scorekeeper.games.cambio.scoring import Score


@dataclass(frozen=True)
class CambioTable(Table[Rules]):
    starts: dict[str, int] = field(default_factory=dict)
    """Starting totals that the table typed."""
    partial: Entry | None = None
    """The hands sent so far for the round in play."""
    dealt_in: Lineup | None = None
    dealt_rules: Rules | None = None
    """With `dealt_in`, how that round stood at its first hand. Later changes are for the next."""

    @property
    def round_lineup(self) -> Lineup:
        return self.dealt_in or self.lineup

    @property
    def round_rules(self) -> Rules:
        return self.dealt_rules or self.rules

    def without_hands(self) -> "CambioTable":
        return replace(self, partial=None, dealt_in=None, dealt_rules=None)

    def totals(self, tally: Tally, seats: Lineup) -> dict[str, int]:
        """A newcomer has the highest total of those seated, unless the table typed another."""
        known = {player: tally[player]["total"] for player in seats if tally.get(player)}
        highest = max(known.values(), default=0)
        return {player: known.get(player, self.starts.get(player, highest)) for player in seats}


CambioRound = Round[Rules, Entry, Score]
CambioMatch = Match[Rules, CambioTable, Entry, Score]
