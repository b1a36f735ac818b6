"""What only Combo Buster can be asked."""

from dataclasses import dataclass, replace

from scorekeeper.core.match.edits import Edit, MatchState
from scorekeeper.core.match.rounds import ForRound, correction, saved_number
from scorekeeper.core.match.table_changes import Step, here
from scorekeeper.formats.intents import GameCommands
from scorekeeper.games.combo_buster.rules.entry import DRAGON, Bomb, Entry
from scorekeeper.games.combo_buster.rules.house_rules import SEATS
from scorekeeper.model.codec import PLAYER, Field, Json, Record, whole_number
from scorekeeper.model.game import SomeGame
from scorekeeper.model.stored import SERIAL
from scorekeeper.model.table import SomeTable, swap
from scorekeeper.model.verdict import Impossible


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


@dataclass(frozen=True)
class SetBomb(ForRound):
    """Puts a player's best bomb of a game on record, or with tier 0 takes it off."""

    player: str
    tier: int

    def edit(self, state: MatchState) -> Edit | None:
        play = state.match.play
        number = saved_number(play, self.serial)
        entry = play.rounds[number - 1].entry
        if not isinstance(entry, Entry):
            raise Impossible("no_bombs_in_this_game")
        others = tuple(bomb for bomb in entry.bombs or () if bomb.player != self.player)
        own = (Bomb(self.player, self.tier),) if self.tier else ()
        return correction(play, number, play.rescored(number, replace(entry, bombs=others + own)))


_INTENTS: dict[str, Record[Json]] = {
    "set_bomb": Record(
        SetBomb,
        Field("serial", SERIAL),
        Field("player", PLAYER),
        Field("tier", whole_number(0, DRAGON)),
    )
}
_STEPS: dict[str, Record[Json]] = {"skip_turn": Record(SkipTurn, Field("player", PLAYER))}
COMMANDS = GameCommands(_INTENTS, _STEPS)
