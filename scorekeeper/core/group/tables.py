"""A session that spreads over more tables: opening one, the champion, and the final (B18)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.commands import Command, Effect, SetSuccessor, Source
from scorekeeper.core.group.new_matches import started
from scorekeeper.core.group.night import people_at
from scorekeeper.core.match.edits import check_table_size, check_version, move_away, tables_beside
from scorekeeper.core.records import StoredMatch
from scorekeeper.model.match import Match
from scorekeeper.model.table import Lineup, MatchSoFar, Standing, Tally
from scorekeeper.model.tally import add_counts
from scorekeeper.model.verdict import Conflict, Impossible


@dataclass(frozen=True)
class Cut:
    """Who gets a seat in the final."""

    through: Lineup = ()
    level: Lineup = ()
    """The players who are tied for the seats that are left."""
    seats_left: int = 0

    def finalists(self, chosen: Sequence[str]) -> Lineup:
        """The table settles a tie, by choosing among those who are level."""
        picked = tuple(player for player in self.level if player in chosen)
        if len(picked) != self.seats_left:
            raise Impossible("final_tie", field="players", seats=self.seats_left)
        return (*self.through, *picked)


@dataclass(frozen=True)
class Room:
    """A session's matches of one game with a queue, oldest first."""

    matches: Sequence[StoredMatch]

    @classmethod
    def read(cls, source: Source, match: StoredMatch) -> "Room":
        others = [source.match(each.id) for each in tables_beside(source, match)]
        return cls(sorted([*others, match], key=lambda each: (each.started_at, each.id)))

    @property
    def tables(self) -> list[StoredMatch]:
        """The matches at which people are now."""
        return [each for each in self.matches if not each.successor]

    @property
    def is_over(self) -> bool:
        return all(each.play.over for each in self.tables)

    @property
    def final(self) -> StoredMatch | None:
        """One that was finished early decides nothing, and another can be played."""
        finals = (each for each in reversed(self.matches) if each.play.table.final)
        return next((each for each in finals if each.play.winners or people_at(each)), None)

    @property
    def is_decided(self) -> bool:
        """Whatever is played after a final, its winner stays the champion."""
        return self.is_over or bool(self.final and self.final.play.winners)

    @property
    def standings(self) -> list[Standing]:
        """Ranks everybody who has played, over all the games that count, by the latest rules."""
        plays = [each.play for each in self.matches if not each.play.table.practice]
        tally: Tally = {}
        for play in plays:
            for player, counts in play.tally.items():
                add_counts(tally.setdefault(player, {}), counts)
        if not tally:
            return []
        latest = next((play for play in reversed(plays) if not play.table.final), plays[-1])
        rows = latest.game.outlook(
            MatchSoFar(replace(latest.table, final=False), (), tally)
        ).standings
        return [row for row in rows if row.player in tally]

    @property
    def champions(self) -> Lineup:
        if self.final and self.final.play.winners:
            return self.final.play.winners
        return tuple(row.player for row in self.standings if row.rank == 1)

    @property
    def cut(self) -> Cut:
        """The best players who have not gone home. Empty if too few are left to fill a table."""
        here = {player for each in self.tables for player in each.play.table.lineup}
        size = self.matches[0].play.game.table_size or 0
        rows = [row for row in self.standings if row.player in here]
        if not 0 < size <= len(rows):
            return Cut()
        last_rank = rows[size - 1].rank
        if len(rows) == size or rows[size].rank != last_rank:
            return Cut(tuple(row.player for row in rows[:size]))
        through = tuple(row.player for row in rows[:size] if row.rank != last_rank)
        level = tuple(row.player for row in rows if row.rank == last_rank)
        return Cut(through, level, size - len(through))


def first_in_the_queue(match: StoredMatch) -> Lineup:
    size = match.play.game.table_size or 0
    return match.play.table.lineup[size : 2 * size]


def half_of_the_people(match: StoredMatch) -> Lineup:
    """From the head of the queue, so that two tables wait equally long."""
    lineup, size = match.play.table.lineup, match.play.game.table_size or 0
    return lineup[size : size + len(lineup) // 2]


def has_enough_for_two(match: StoredMatch) -> bool:
    is_going = not (match.play.over or match.successor)
    return is_going and len(first_in_the_queue(match)) == match.play.game.table_size


def open_table(command: Command, seed: str, players: Lineup) -> list[Effect]:
    """Some of a match's people leave it, and start another with its rules."""
    match, players = _with_tables(command), tuple(dict.fromkeys(players))
    play, table = match.play, match.play.table
    if play.over or match.successor:
        raise Conflict("match_over") if play.over else Conflict("moved_on")
    for player in players:
        if player not in table.lineup:
            raise Impossible("not_at_this_table", field="players", player=player)
    check_table_size(play, min(len(players), len(table.lineup) - len(players)))
    fresh = play.game.table_type(table.rules, players, notes=table.notes, practice=table.practice)
    return [started(seed, match.group, match.session, Match.of(play.game, fresh), command.stamp)]


def start_final(command: Command, seed: str, players: Lineup) -> list[Effect]:
    """Ends every table, and seats the finalists at a new one."""
    match, stamp = _with_tables(command), command.stamp
    game, table = match.play.game, match.play.table
    if len(set(players)) != len(players) or len(players) != game.table_size:
        raise Impossible("too_few_for_a_final", few=game.table_size)
    fresh = game.table_type(game.final_rules(table.rules), players, notes=table.notes, final=True)
    added = started(seed, match.group, match.session, Match.of(game, fresh), stamp)
    effects: list[Effect] = [added]
    for each in Room.read(command.source, match).tables:
        ending = move_away(each, each.play.table.lineup, added.match.id, stamp)
        effects += ending or [SetSuccessor(each.id, added.match.id)]
    return effects


def _with_tables(command: Command) -> StoredMatch:
    match = command.match
    if match.deleted_at is not None:
        raise Conflict("match_deleted")
    check_version(match, command.stamp)
    if not match.play.game.table_size:
        raise Impossible("one_table_only", game=match.play.game.title)
    return match
