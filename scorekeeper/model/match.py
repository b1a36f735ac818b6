"""A match as a frozen value: every change gives a new match."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Self, cast

from scorekeeper.model.game import Game
from scorekeeper.model.house_rules import HouseRules, RulesT
from scorekeeper.model.table import (
    Deal,
    EntryT,
    Lineup,
    MatchSoFar,
    Outlook,
    Result,
    ResultT,
    Round,
    SomeTable,
    TableT,
    follow_moves,
)
from scorekeeper.model.tally import copy_tally, count_round, tally_rounds
from scorekeeper.model.verdict import Impossible, Problem


@dataclass(frozen=True)
class Match(MatchSoFar[RulesT, TableT, EntryT, ResultT]):
    game: Game[RulesT, TableT, EntryT, ResultT]

    @classmethod
    def of(
        cls,
        game: Game[RulesT, TableT, EntryT, ResultT],
        table: TableT,
        rounds: Sequence[Round[RulesT, EntryT, ResultT]] = (),
    ) -> Self:
        return cls(table, tuple(rounds), tally_rounds(game, table, rounds), game)

    @cached_property
    def outlook(self) -> Outlook:
        outlook = self.game.outlook(self)
        if not (outlook.over and self.rounds):
            return outlook
        # Whoever came after the last round belongs to the next match.
        took_part = {*self.tally, *self.rounds[-1].lineup}
        standings = tuple(row for row in outlook.standings if row.player in took_part)
        return replace(outlook, standings=standings)

    @property
    def over(self) -> bool:
        return self.outlook.over

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(player for player, rank in self.ranks.items() if rank == 1 and self.over)

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Each player's place. Players who have left, or have not played yet, have none."""
        from_paper = self.table.starts if self.over else {}
        took_part = (
            row for row in self.outlook.standings if row.player in {*self.tally, *from_paper}
        )
        return {row.player: row.rank for row in took_part if row.rank}

    @cached_property
    def scores(self) -> dict[str, int]:
        """What each player is ranked by, best first."""
        return {row.player: row.score for row in self.outlook.standings}

    @cached_property
    def players(self) -> Lineup:
        """Everybody in the standings, in the game's own order."""
        listed = self.scores
        return tuple(player for player in dict.fromkeys(self.game.roll(self)) if player in listed)

    @cached_property
    def columns(self) -> Lineup:
        """The players in the order that they first sat down, so changing seats moves no column."""
        first = self.rounds[0].lineup if self.rounds else ()
        order = dict.fromkeys((*first, *self.tally, *self.players))
        return tuple(player for player in order if player in self.scores)

    @property
    def seats(self) -> Lineup:
        return self.game.seats(self.table.lineup)

    @property
    def queue(self) -> Lineup:
        return () if self.over else self.table.lineup[len(self.seats) :]

    @property
    def is_untouched(self) -> bool:
        return not self.rounds and self.partial is None

    @property
    def next_number(self) -> int:
        return len(self.rounds) + 1

    @cached_property
    def deal(self) -> Deal[RulesT]:
        """The round in play."""
        lineup, rules = self.table.round_lineup, cast(RulesT, self.table.round_rules)
        return Deal(self.table.last_serial + 1, self.serial_before(self.next_number), lineup, rules)

    @property
    def partial(self) -> EntryT | None:
        """What has been entered of the round in play."""
        return cast(EntryT | None, self.table.partial)

    def deal_at(self, number: int) -> Deal[RulesT]:
        """The deal of round `number`, counted from 1.

        The round may be saved, in play or to come.
        """
        if number < self.next_number:
            played = self.rounds[number - 1]
            return Deal(played.serial, self.serial_before(number), played.lineup, played.rules)
        if number == self.next_number:
            return self.deal
        serial = self.deal.serial + number - self.next_number
        return Deal(serial, serial - 1, self.table.lineup, cast(RulesT, self.table.rules))

    def serial_before(self, number: int) -> int:
        """The serial of the round before round `number`, or 0 for the first round."""
        return self.rounds[number - 2].serial if number > 1 else 0

    def number_of(self, serial: int) -> int | None:
        """The number of the round with this serial, counted from 1. None if it is not saved."""
        if serial > self.table.last_serial:
            return None
        numbers = range(len(self.rounds), 0, -1)
        return next((each for each in numbers if self.rounds[each - 1].serial == serial), None)

    def rescored(self, number: int, entry: EntryT) -> Round[RulesT, EntryT, ResultT]:
        """Round `number` scored with another entry, under the round's own rules.

        If the entry says what the saved entry says, the saved round itself comes back.
        """
        old, game = self.rounds[number - 1], self.game
        entry, result = game.score(old.rules, game.seats(old.lineup), game.admit(entry, old.entry))
        return (
            old if game.same_entry(entry, old.entry) else replace(old, entry=entry, result=result)
        )

    def scored(self, deal: Deal[RulesT], entry: EntryT) -> Round[RulesT, EntryT, ResultT]:
        """A new round, scored with the deal's players and rules, even if the table has changed."""
        game = self.game
        game.check_lineup(deal.rules, len(deal.lineup))
        entry, result = game.score(deal.rules, game.seats(deal.lineup), game.admit(entry, None))
        outlook = self.outlook
        if deal.lineup != self.table.lineup:
            outlook = replace(self, table=replace(self.table, lineup=deal.lineup)).outlook
        return Round(
            deal.serial, deal.lineup, deal.rules, entry, result, outlook.dealer, outlook.starter
        )

    def with_round(self, deal: Deal[RulesT], entry: EntryT, seen: EntryT | None) -> Self:
        """The match with one more round. `seen` is as much of `partial` as the sender knew of."""
        played = self.scored(deal, entry)
        table = replace(
            self.game.close_round(self.table, played.entry, seen),
            lineup=follow_moves(self.table.lineup, played.lineup, self.game.lineup_after(played)),
            dealer=None,
            starter=None,
            last_serial=played.serial,
        )
        tally = copy_tally(self.tally)
        count_round(self.game, tally, table, played)
        return replace(self, table=table, rounds=(*self.rounds, played), tally=tally)

    def with_correction(self, number: int, played: Round[RulesT, EntryT, ResultT] | None) -> Self:
        """The match with round `number` replaced, or deleted if `played` is None.

        Later rounds are always kept.
        """
        old, table = self.rounds[number - 1], self.table
        if number == len(self.rounds):
            is_due = self.game.lineup_after(played) if played else old.lineup
            lineup = follow_moves(table.lineup, self.game.lineup_after(old), is_due)
            table = replace(table, lineup=lineup)
        if played is None:
            table = table.with_moments_moved({old.serial: self.serial_before(number)})
        middle = (played,) if played else ()
        changed = self.of(
            self.game, table, self.rounds[: number - 1] + middle + self.rounds[number:]
        )
        is_due_again = played is None and number == len(self.rounds) and self.partial is None
        if not is_due_again:
            return changed
        # Whom the table has chosen since stands. A dealer who only kept the deal does not.
        unchosen = replace(self.table, lineup=self.game.lineup_after(old), dealer=None)
        is_chosen = table.dealer not in (None, replace(self, table=unchosen).outlook.dealer)
        due = replace(changed, table=replace(table, dealer=None))
        return due.led_by(table.dealer if is_chosen else old.dealer, table.starter or old.starter)

    def led_by(self, dealer: str | None, starter: str | None = None) -> Self:
        """The round in play keeps this dealer and this starter, so far as they are here."""
        table = self.table
        if dealer in self.deal.lineup and dealer != self.outlook.dealer:
            table = replace(table, dealer=dealer)
        if starter in self.seats and starter != self.outlook.starter:
            table = replace(table, starter=starter)
        return self if table is self.table else replace(self, table=table)

    def scored_again(self) -> Self:
        """Every round by the table's present rules. Raises a `Problem` that names the round."""
        game, rules, rounds = self.game, cast(RulesT, self.table.rules), []
        for number, old in enumerate(self.rounds, start=1):
            try:
                entry, result = game.score(rules, game.seats(old.lineup), old.entry)
            except Problem as why:
                raise _cannot_rescore(game.round_word, number, why) from why
            rounds.append(replace(old, rules=rules, entry=entry, result=result))
        try:
            table = game.with_rules_in_play(self.table)
        except Problem as why:
            raise _cannot_rescore(game.round_word, self.next_number, why) from why
        return self.of(game, self.table, rounds).with_table(table)

    def with_table(self, table: TableT, keeps_dealer: bool = False) -> Self:
        """The match with a changed table.

        The change may complete the round in play, as when the last player whose hand was missing
        leaves. That round is then saved too.
        """
        table, complete = self.game.settle(self, table)
        changed = replace(self, table=table)
        counted = attrgetter("starts", "adjustments", "joinings")
        if counted(self.table) != counted(table):
            changed = self.of(self.game, table, self.rounds)
        if keeps_dealer:
            changed = changed.led_by(self.outlook.dealer)
        if complete is None or changed.over:
            return changed
        return changed.with_round(changed.deal, complete, changed.partial)


def _cannot_rescore(word: str, number: int, why: Problem) -> Impossible:
    return Impossible(
        "cannot_rescore", rule=why.rule, field="rescore", word=word, number=number, why=why.note
    )


SomeMatch = Match[HouseRules, SomeTable, object, Result]
