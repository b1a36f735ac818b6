"""What only Combo Buster can be asked."""

from dataclasses import dataclass, replace

from scorekeeper.core.tables import Step, here
from scorekeeper.engine.codec import PLAYER, Field, Record
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.seating import swap
from scorekeeper.engine.table import SomeTable
from scorekeeper.engine.verdict import Impossible
from scorekeeper.games.combo_buster.rules import SEATS


@dataclass(frozen=True)
class SkipTurn(Step):
    """Lets whoever waits next go first."""

    player: str

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        lineup = table.lineup
        following = max(lineup.index(here(table, self.player)) + 1, SEATS)
        if following >= len(lineup):
            raise Impossible("nobody_to_let_in", player=self.player)
        return replace(table, lineup=swap(lineup, self.player, lineup[following]))


STEPS = {"skip_turn": Record(SkipTurn, Field("player", "player", PLAYER))}
