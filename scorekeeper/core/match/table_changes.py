"""Changing who plays a match, by what rules, and whether it goes on."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace

from scorekeeper.core.match.edits import Edit, MatchIntent, MatchState
from scorekeeper.core.names import clean_text, naming
from scorekeeper.core.people import enrol, renamed, with_name_freed
from scorekeeper.core.records import Kind
from scorekeeper.model.game import SomeGame
from scorekeeper.model.house_rules import HouseRules, amend, declared, differences
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.table import MAX_NOTES, Lineup, SomeTable, swap
from scorekeeper.model.verdict import Conflict, Impossible


class Step(ABC):
    """One part of a change to the table. A step applies to the table as the step finds it."""

    @abstractmethod
    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable: ...

    def check(self, play: SomeMatch) -> None:  # noqa: B027 (most need only the table)
        """Raises a `Problem` if the match's rounds rule this step out."""

    def meant_for(self, play: SomeMatch) -> "Step":
        """The step that this one stands for, given the match before any of the steps."""
        return self

    def insisted(self) -> "Step":
        """The same, whatever anybody else has changed."""
        return self


@dataclass(frozen=True)
class ChangeTable(MatchIntent):
    steps: tuple[Step, ...]
    newcomers: tuple[str, ...] = ()
    """Clean names that the group may not have yet. The steps use the ids that `enrol` gives."""

    def edit(self, state: MatchState) -> Edit | None:
        play, table = state.match.play, state.match.play.table
        group, _ = enrol(state.match.group, self.newcomers)
        with naming(group.names):
            for step in self.steps:
                step.check(play)
                table = step.meant_for(play).apply(play.game, table)
            if not group.names.keys() >= set(table.lineup):
                raise Impossible("player_gone", field="player")
            play.game.check_lineup(table.rules, len(table.lineup))
            _check_result_stands(play, table)
            changed = play.with_table(table, self._keeps_dealer(play, table))
        if changed.table == play.table:
            return None
        completed = play.next_number if changed.next_number > play.next_number else None
        return Edit(Kind.TABLE, changed, completed, group)

    def _keeps_dealer(self, play: SomeMatch, table: SomeTable) -> bool:
        """A round has its dealer from the moment it is due, wherever people then sit.

        Only a whole new list, before anything is entered, is read as a new match's list is (C11).
        """
        kinds = set(map(type, self.steps))
        is_new_list = SetLineup in kinds and play.is_untouched
        return table.lineup != play.table.lineup and not (is_new_list or GiveDeal in kinds)

    def insisted(self, play: SomeMatch) -> MatchIntent:
        return replace(self, steps=tuple(step.insisted() for step in self.steps))


@dataclass(frozen=True)
class Rescore(MatchIntent):
    """Scores every round again, by the rules that the table has after `besides`."""

    besides: ChangeTable

    def edit(self, state: MatchState) -> Edit | None:
        others = self.besides.edit(state)
        edit = others or Edit(Kind.TABLE, state.match.play)
        play = edit.play.scored_again()
        if play.rounds != edit.play.rounds:
            return replace(edit, kind=Kind.RESCORE, play=play, number=1)
        return others if play.table == edit.play.table else replace(edit, play=play)


def _check_result_stands(play: SomeMatch, table: SomeTable) -> None:
    """Who comes or goes after the end must not change who won."""
    if play.over and (table.ended, table.rules) == (play.table.ended, play.table.rules):
        reseated = replace(play, table=replace(play.table, lineup=table.lineup))
        if not reseated.over or reseated.ranks != play.ranks:
            raise Conflict("result_stands", field="players")


def here(table: SomeTable, player: str) -> str:
    if player not in table.lineup:
        raise Impossible("player_gone", field="player")
    return player


@dataclass(frozen=True)
class SetLineup(Step):
    lineup: Lineup

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        return replace(table, lineup=self.lineup)


@dataclass(frozen=True)
class Join(Step):
    """Seats a player. Changes nothing if the player is here already."""

    player: str
    after: str | None = None
    """The newcomer sits next after this player.

    If None, or if this player has left, the newcomer comes last.
    """

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        lineup = table.lineup
        if self.player in lineup:
            return table
        place = lineup.index(self.after) + 1 if self.after in lineup else len(lineup)
        return replace(table, lineup=(*lineup[:place], self.player, *lineup[place:]))


@dataclass(frozen=True)
class Leave(Step):
    player: str

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        return replace(table, lineup=game.lineup_without(table.lineup, self.player))


@dataclass(frozen=True)
class Swap(Step):
    player: str
    other: str

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        lineup = swap(table.lineup, here(table, self.player), here(table, self.other))
        return replace(table, lineup=lineup)


@dataclass(frozen=True)
class GiveDeal(Step):
    player: str

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        if self.player not in table.lineup:
            raise Impossible("not_seated", field="dealer", player=self.player)
        return replace(table, dealer=self.player)


@dataclass(frozen=True)
class GiveStart(Step):
    player: str

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        if self.player not in game.seats(table.lineup):
            raise Impossible("not_seated", field="starter", player=self.player)
        return replace(table, starter=self.player)


@dataclass(frozen=True)
class ChangeRules(Step):
    values: Mapping[str, object]
    was: HouseRules | None = None
    """The rules that the sender began from: only what differs from them is changed."""

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        if self.was is None:
            return replace(table, rules=amend(table.rules, self.values))
        mine = differences(self.was, amend(self.was, self.values))
        theirs = differences(self.was, table.rules)
        for key in mine.keys() & theirs.keys():
            if mine[key] != theirs[key]:
                label = declared(self.was)[key].label
                raise Conflict("rule_changed", field=f"rules.{key}", label=label)
        return replace(table, rules=amend(table.rules, mine))

    def insisted(self) -> Step:
        if self.was is None:
            return self
        return ChangeRules(differences(self.was, amend(self.was, self.values)))


@dataclass(frozen=True)
class SetNotes(Step):
    notes: str
    was: str | None = None
    """What the sender began from. None: whatever is there."""

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        notes = clean_text(self.notes, "notes", MAX_NOTES)
        was = None if self.was is None else clean_text(self.was, "notes", MAX_NOTES)
        if notes == was:
            return table
        if was is not None and table.notes not in (was, notes):
            raise Conflict("notes_changed", field="notes", notes=table.notes)
        return replace(table, notes=notes)

    def insisted(self) -> Step:
        return self if self.notes == self.was else SetNotes(self.notes)


@dataclass(frozen=True)
class SetPractice(Step):
    practice: bool

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        return replace(table, practice=self.practice)


@dataclass(frozen=True)
class End(Step):
    ended: bool

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        return replace(table, ended=self.ended)


@dataclass(frozen=True)
class RenameInMatch(MatchIntent):
    """Renames someone all through the group, as a change that this match can undo."""

    player: str
    name: str

    def edit(self, state: MatchState) -> Edit | None:
        match = state.match
        freed = with_name_freed(match.group, self.player, self.name, state.summaries)
        group = renamed(freed, self.player, self.name)
        if group == match.group:
            return None
        return Edit(Kind.RENAME, match.play, group=group, renamed=self.player)
