"""A match as a value. Every change gives a new one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from scorekeeper.engine.game import (
    MAX_ROUNDS,
    AnyRound,
    AnyTable,
    Game,
    Lineup,
    Outlook,
    Round,
    Tally,
    seats_of,
)
from scorekeeper.engine.seating import follow_correction
from scorekeeper.engine.tally import copy_tally, count_round, tally_rounds
from scorekeeper.engine.verdict import Conflict, Impossible


@dataclass(frozen=True)
class Match:
    game: Game
    table: AnyTable
    rounds: tuple[AnyRound, ...]
    tally: Tally

    @classmethod
    def of(cls, game: Game, table: AnyTable, rounds: Sequence[AnyRound] = ()) -> "Match":
        return cls(game, table, tuple(rounds), tally_rounds(game, table, rounds))

    @cached_property
    def outlook(self) -> Outlook:
        last = self.rounds[-1] if self.rounds else None
        return self.game.outlook(self.table, self.tally, last, len(self.rounds))

    @property
    def over(self) -> bool:
        return self.outlook.over

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(player for player, rank in self.ranks.items() if rank == 1 and self.over)

    @property
    def ranks(self) -> dict[str, int]:
        """The places of those who have played and are still in the running."""
        standings = self.outlook.standings
        return {row.player: row.rank for row in standings if row.rank and row.player in self.tally}

    @property
    def next_number(self) -> int:
        return len(self.rounds) + 1

    @property
    def seats(self) -> Lineup:
        return seats_of(self.game, self.table.lineup)

    @property
    def queue(self) -> Lineup:
        return self.table.lineup[len(self.seats) :]

    @property
    def players(self) -> Lineup:
        """Everybody who has played or is here, in the order in which they first sat down."""
        first = self.rounds[0].lineup if self.rounds else ()
        here = self.table.lineup
        known = [*first, *self.tally, *here] if self.game.seat_count else [*here, *self.tally]
        return tuple(p for p in dict.fromkeys(known) if p in self.tally or p in here)

    def scored(self, number: int, entry: Any) -> AnyRound:
        """`entry` scored as round `number`: an old one, under its own rules, or the next."""
        if number <= len(self.rounds):
            old = self.rounds[number - 1]
            rules, seats = self.table.rules_of(old.era), seats_of(self.game, old.lineup)
            entry, result = self.game.score(rules, seats, self.game.admit(entry, old.entry))
            if self.game.same_entry(entry, old.entry):
                return old
            return replace(old, entry=entry, result=result)
        entry, result = self.game.score(self.table.rules, self.seats, self.game.admit(entry, None))
        dealer, starter, era = self.outlook.dealer, self.outlook.starter, len(self.table.past_rules)
        return Round(self.table.lineup, entry, result, dealer, starter, era)

    def check_in_play(self, number: int) -> None:
        word = self.game.round_word
        if self.over:
            raise Conflict("match_over", field="round")
        if number != self.next_number:
            raise Conflict(
                "round_skipped", field="round", word=word, number=number, due=self.next_number
            )
        if number > MAX_ROUNDS:
            raise Impossible("too_many_rounds", field="round", most=MAX_ROUNDS)

    def with_round(self, entry: Any) -> "Match":
        played = self.scored(self.next_number, entry)
        lineup = self.game.lineup_after(played)
        table = replace(self.table, lineup=lineup, dealer=None, starter=None, partial=None)
        tally = copy_tally(self.tally)
        count_round(self.game, tally, table, played)
        return Match(self.game, table, (*self.rounds, played), tally)

    def with_correction(self, number: int, played: AnyRound | None) -> "Match":
        """Replaces round `number`, or with None deletes it. Later rounds are always kept."""
        old, table = self.rounds[number - 1], self.table
        if number == len(self.rounds):
            is_due = self.game.lineup_after(played) if played else old.lineup
            lineup = follow_correction(table.lineup, self.game.lineup_after(old), is_due)
            table = replace(table, lineup=lineup)
        middle = (played,) if played else ()
        rounds = self.rounds[: number - 1] + middle + self.rounds[number:]
        return Match.of(self.game, table, rounds)

    def with_table(self, table: AnyTable) -> "Match":
        """Changes the table. If that leaves every hand in, it also completes the round."""
        self.game.check_lineup(table.rules, len(table.lineup))
        if self.over and table.ended == self.table.ended and table.rules == self.table.rules:
            reseated = replace(self, table=replace(self.table, lineup=table.lineup))
            if (reseated.over, reseated.ranks) != (True, self.ranks):
                raise Conflict("result_stands", field="players")
        if table.rules != self.table.rules and self.rounds:
            table = replace(table, past_rules=(*self.table.past_rules, self.table.rules))
        partial, complete = self.game.carry_over(table)
        table = replace(table, partial=partial)
        table = replace(table, starts=self._starts_before_leaving(table))
        if table.starts == self.table.starts:
            changed = Match(self.game, table, self.rounds, self.tally)
        else:
            changed = Match.of(self.game, table, self.rounds)
        return changed.with_round(partial) if complete and not changed.over else changed

    def _starts_before_leaving(self, table: AnyTable) -> dict[str, int]:
        """A newcomer keeps the total that they were shown, even if its holder now goes home."""
        if not (
            self.game.has_totals and self.rounds and set(self.table.lineup) - set(table.lineup)
        ):
            return table.starts
        waiting = set(table.lineup) - set(self.tally)
        shown = {row.player: row.score for row in self.outlook.standings if row.player in waiting}
        return shown | table.starts
