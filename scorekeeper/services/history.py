"""Sessions and records. All of it is added up from match summaries, so it follows corrections."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.engine.game import Game, Tally
from scorekeeper.engine.tally import add_counts, bump
from scorekeeper.registry import GAMES
from scorekeeper.store import groups
from scorekeeper.store.database import Store, Transaction
from scorekeeper.store.records import Group, MatchSummary, Person, Session


@dataclass(frozen=True)
class Sitting:
    session: Session
    matches: list[MatchSummary]

    @property
    def totals(self) -> dict[Game, Tally]:
        return {game: add_up(played) for game, played in by_game(self.matches).items()}


@dataclass(frozen=True)
class History:
    group: Group
    people: list[Person]
    sittings: list[Sitting]
    """Oldest first."""

    @property
    def names(self) -> dict[str, str]:
        return {person.id: person.name for person in self.people}

    def between(self, start: int | None, end: int | None) -> list[Sitting]:
        """A session with no date belongs to all time, and to no shorter period."""
        if start is None and end is None:
            return self.sittings
        return [
            sitting
            for sitting in self.sittings
            if sitting.session.origin != "undated"
            and (start is None or start <= sitting.session.started_at)
            and (end is None or sitting.session.started_at < end)
        ]


def whole(store: Store, group_id: str) -> History:
    with store.reading() as transaction:
        return read_history(transaction, groups.load(transaction, group_id))


def read_history(transaction: Transaction, group: Group) -> History:
    sittings = {s.key: Sitting(s, []) for s in groups.sessions_of(transaction, group)}
    for summary in groups.summaries(transaction, group):
        sittings[summary.session_key].matches.append(summary)
    return History(group, groups.people(transaction, group), list(sittings.values()))


def one_session(store: Store, group_id: str, number: int) -> History:
    with store.reading() as transaction:
        group = groups.load(transaction, group_id)
        return _only(transaction, group, groups.session_by_number(transaction, group, number))


def watched_session(store: Store, watch_id: str) -> History:
    with store.reading() as transaction:
        return _only(transaction, *groups.watched_session(transaction, watch_id))


def _only(transaction: Transaction, group: Group, session: Session) -> History:
    sitting = Sitting(session, groups.summaries(transaction, session))
    return History(group, groups.people(transaction, group), [sitting])


def matches_in(sittings: Iterable[Sitting]) -> list[MatchSummary]:
    return [match for sitting in sittings for match in sitting.matches]


def by_game(matches: Iterable[MatchSummary]) -> dict[Game, list[MatchSummary]]:
    """The games are never added together."""
    found: dict[Game, list[MatchSummary]] = {game: [] for game in GAMES.values()}
    for match in matches:
        found[match.game].append(match)
    return {game: played for game, played in found.items() if played}


def add_up(matches: Iterable[MatchSummary]) -> Tally:
    """Each player's counters over matches of one game, oldest first."""
    totals: Tally = {}
    for match in matches:
        for player in match.scores:
            career = totals.setdefault(player, {})
            if player in match.tally:
                add_counts(career, match.tally[player])
        if match.over:
            _count_places(totals, match.ranks)
    return totals


def _count_places(totals: Tally, ranks: dict[str, int]) -> None:
    """First wins and last loses. The places between are neither."""
    last = max(ranks.values(), default=0)
    for player, rank in ranks.items():
        bump(totals[player], "matches")
        if rank == 1:
            bump(totals[player], "matches_won")
        elif rank == last:
            bump(totals[player], "matches_lost")
