"""Merges two copies of a match's table against their base: rules, seats and the round in play."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from scorekeeper.core.comparison.lines import Copy
from scorekeeper.core.comparison.rows import EITHER, Hands, Option, Questions, RuleSetting, Shown
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.house_rules import amend, declared, values_of
from scorekeeper.engine.table import Lineup, SomeRound, SomeTable
from scorekeeper.engine.verdict import Note, Problem, note

T = TypeVar("T")


@dataclass(frozen=True)
class Ending:
    """One side's copy, where it ends on the resulting sheet."""

    copy: Copy
    reach: int
    """How many of the resulting rounds come before its end."""

    @property
    def table(self) -> SomeTable:
        return self.copy.play.table


@dataclass(frozen=True)
class TableMerge:
    game: SomeGame
    key: str
    base: SomeTable | None
    """None if the two copies share no past. Every difference then goes to `theirs`."""
    questions: Questions

    def _merged(
        self,
        name: str,
        subject: Note,
        read: Callable[[SomeTable], T],
        show: Callable[[SomeTable], Shown],
        tables: tuple[SomeTable, SomeTable],
    ) -> T:
        """Merges one part of the table, and asks only if both sides changed it differently."""
        mine, theirs = tables
        if self.base is None or read(mine) in (read(theirs), read(self.base)):
            return read(theirs)
        if read(theirs) == read(self.base):
            return read(mine)
        key = f"{self.key}-{name}"
        option = self.questions.ask(key, show(mine), show(theirs), EITHER, Option.THEIRS, subject)
        return read(mine if option is Option.MINE else theirs)

    def settings(self, mine: SomeTable, theirs: SomeTable, their_players: Lineup) -> SomeTable:
        """Returns `theirs`, with the rules, notes and starting totals merged from both tables."""
        tables = mine, theirs
        rules = {key: self._rule(key, tables) for key in values_of(theirs.rules)}
        notes = self._merged(
            "notes",
            note("row_notes"),
            lambda table: table.notes,
            lambda table: note("shown_text", text=table.notes),
            tables,
        )
        is_changed = self.base is not None and mine.practice != self.base.practice
        practice = mine.practice if is_changed else theirs.practice
        starts = {
            player: self._start(player, tables, player in their_players)
            for player in {**self.game.starts(theirs), **self.game.starts(mine)}
        }
        typed = {player: total for player, total in starts.items() if total is not None}
        table = replace(
            theirs, rules=amend(self.game.standard, rules), notes=notes, practice=practice
        )
        return self.game.with_extras(table, typed, ())

    def _rule(self, key: str, tables: tuple[SomeTable, SomeTable]) -> object:
        return self._merged(
            f"rule-{key}",
            note("shown_text", text=declared(tables[0].rules)[key].label),
            lambda table: getattr(table.rules, key),
            lambda table: RuleSetting(table.rules, key),
            tables,
        )

    def _start(
        self, player: str, tables: tuple[SomeTable, SomeTable], is_theirs: bool
    ) -> int | None:
        def read(table: SomeTable) -> int | None:
            return self.game.starts(table).get(player)

        def show(table: SomeTable) -> Note:
            total = read(table)
            return note("shown_highest") if total is None else note("shown_total", total=total)

        if self.base is None and not is_theirs:
            return read(tables[0])
        return self._merged(f"start-{player}", note("row_start", player=player), read, show, tables)

    def seating(
        self, table: SomeTable, mine: Ending, theirs: Ending, rounds: Sequence[SomeRound]
    ) -> SomeTable:
        """Who is at the table after these rounds, who deals, and whether the match was ended."""
        is_level = mine.reach == theirs.reach
        ahead, behind = (mine, theirs) if mine.reach > theirs.reach else (theirs, mine)
        order = self._order(mine, theirs, rounds) if is_level else self._order_ahead(ahead, behind)
        lineup = order + tuple(
            player
            for player in dict.fromkeys((*ahead.table.lineup, *behind.table.lineup))
            if player not in order
        )
        for ending in (mine, theirs):
            for player in self._leavers(ending, rounds) & set(lineup):
                with suppress(Problem):  # a table that would be too small keeps its players
                    self.game.check_lineup(table.rules, len(lineup) - 1)
                    lineup = self.game.lineup_without(lineup, player)
        was_ended = self.base.ended if self.base else mine.table.ended
        return replace(
            table,
            lineup=lineup,
            ended=theirs.table.ended if mine.table.ended == was_ended else mine.table.ended,
            dealer=ahead.table.dealer or (behind.table.dealer if is_level else None),
            starter=ahead.table.starter or (behind.table.starter if is_level else None),
        )

    def _leavers(self, ending: Ending, rounds: Sequence[SomeRound]) -> set[str]:
        """The players who left this side's table, and have no round on the sheet since."""
        play = ending.copy.play
        once_here = {*(self.base.lineup if self.base else ()), *play.tally}
        played_since = {p for played in rounds[ending.reach :] for p in played.result.marks}
        return once_here - set(play.table.lineup) - played_since

    def _order_ahead(self, ahead: Ending, behind: Ending) -> Lineup:
        """The side with the later rounds knows the seats, unless only the other has moved them."""
        lineup, rounds = ahead.table.lineup, ahead.copy.play.rounds
        seats_rotate = self.game.seats(lineup) != lineup
        is_as_it_was = self.base is not None and _same_order(lineup, self.base.lineup)
        is_moved_behind = not _same_order(lineup, behind.table.lineup)
        if rounds and is_as_it_was and is_moved_behind and not seats_rotate:
            return behind.table.lineup
        return lineup

    def _order(self, mine: Ending, theirs: Ending, rounds: Sequence[SomeRound]) -> Lineup:
        own, other = mine.table.lineup, theirs.table.lineup
        due = self.game.lineup_after(rounds[-1]) if rounds else other
        if _same_order(own, other):
            return max(other, own, key=len)
        # Where the seats do not rotate, the base tells who moved them, even before the last round.
        base = self.base.lineup if self.base and self.game.seats(due) == due else due
        for unmoved in (base, due):
            if _same_order(own, unmoved):
                return other
            if _same_order(other, unmoved):
                return own
        shown = note("shown_players", players=own), note("shown_players", players=other)
        key = f"{self.key}-seats"
        option = self.questions.ask(key, *shown, EITHER, Option.THEIRS, note("row_seats"))
        return own if option is Option.MINE else other

    def hands_in_play(self, mine: Ending, theirs: Ending, seen: object | None) -> object | None:
        """The hands that either side has for the round that comes next on both."""
        own, other = mine.copy.play.partial, theirs.copy.play.partial
        if own is None or other is None:
            one = own or other
            is_withdrawn = one is not None and seen is not None and self.game.same_entry(one, seen)
            return None if is_withdrawn else one
        mine_last = self.game.with_part(other, own, seen)
        theirs_last = self.game.with_part(own, other, seen)
        if self.game.same_entry(mine_last, theirs_last):
            return theirs_last
        hands = Hands(self.game, own), Hands(self.game, other)
        option = self.questions.ask(f"{self.key}-hands", *hands, EITHER, None, note("row_hands"))
        return mine_last if option is Option.MINE else theirs_last


def _same_order(first: Lineup, second: Lineup) -> bool:
    """Whether the players whom both have sit in the same order."""
    return [p for p in first if p in second] == [p for p in second if p in first]
