"""Putting a match's record right: the day that it was played, and who played it."""

from dataclasses import dataclass, replace
from datetime import date

from scorekeeper.core.commands import Effect, Stamp
from scorekeeper.core.group.merges import mentions, play_with_ids
from scorekeeper.core.match.edits import Edit, MatchIntent, MatchState
from scorekeeper.core.names import clean_name
from scorekeeper.core.people import enrol
from scorekeeper.core.records import (
    DAY_MILLISECONDS,
    Change,
    Kind,
    Origin,
    Placement,
    known_day,
    noon_of,
)
from scorekeeper.model.codec import replacing
from scorekeeper.model.verdict import Conflict, Impossible

_FIRST_YEAR = 1971


@dataclass(frozen=True)
class SetDay(MatchIntent):
    """Moves a match to a session of that day.

    `started_at` stays, since it identifies the match's copies.
    """

    day: date
    besides: MatchIntent | None = None
    """Other changes to the table, which one Undo then takes back too."""

    def edit(self, state: MatchState) -> Edit | None:
        others = self.besides.edit(state) if self.besides else None
        if known_day(state.match.session) == self.day:
            return others
        that_day = [each for each in state.sessions() if known_day(each) == self.day]
        added = Placement(0, noon_of(self.day), Origin.DATED)
        moves_to = Placement.of(that_day[-1]) if that_day else added
        return replace(others or Edit(Kind.TABLE, state.match.play), moves_to=moves_to)

    def decide(self, state: MatchState, stamp: Stamp) -> list[Effect]:
        # Somewhere it is tomorrow already.
        if self.day.year < _FIRST_YEAR or noon_of(self.day) > stamp.now + 3 * DAY_MILLISECONDS // 2:
            raise Impossible("day_out_of_range", field="date", day=self.day.isoformat())
        return super().decide(state, stamp)


@dataclass(frozen=True)
class Substitute(MatchIntent):
    """What stands under `player` in this match was played by someone else."""

    player: str
    was: str
    """A name, which may be new to the group."""

    def edit(self, state: MatchState) -> Edit | None:
        play = state.match.play
        group, (other,) = enrol(state.match.group, [clean_name(self.was, field="was")])
        if not mentions(play, self.player):
            if any(_is_this(line, self.player, other) for line in state.log):
                return None
            raise Impossible("substitute_absent", field="player", player=self.player)
        if other in play.scores or other == self.player:
            raise Conflict("substitute_present", field="was", player=other)
        # If the other only waited in the queue once, that was really this player.
        exchange = {self.player: other, other: self.player}
        swapped = play_with_ids(play, replacing(exchange))
        return Edit(Kind.SUBSTITUTE, swapped, 1, group, player=other, replaced=self.player)


def _is_this(line: Change, replaced: str, player: str) -> bool:
    """Whether another phone has made the same substitution."""
    is_standing = line.kind is Kind.SUBSTITUTE and not line.undone
    return is_standing and (line.before.player, line.after.player) == (replaced, player)
