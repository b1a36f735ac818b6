"""Sessions and records. All of it is added up from match summaries, so it follows corrections."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.core.records import Group, MatchSummary, Names, Origin, Session
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.table import Tally
from scorekeeper.engine.tally import add_counts, bump
from scorekeeper.errors import NotFound
from scorekeeper.registry import GAMES
from scorekeeper.services.store import Store, Transaction


@dataclass(frozen=True)
class Sitting:
    session: Session
    matches: list[MatchSummary]

    @property
    def totals(self) -> dict[SomeGame, Tally]:
        return {game: add_up(played) for game, played in by_game(self.matches).items()}


@dataclass(frozen=True)
class History:
    group: Group
    sittings: list[Sitting]
    """Oldest first."""

    @property
    def names(self) -> Names:
        return self.group.names

    def between(self, start: int | None, end: int | None) -> list[Sitting]:
        """A session with no date belongs to all time, and to no shorter period."""
        if start is None and end is None:
            return self.sittings
        return [
            sitting
            for sitting in self.sittings
            if sitting.session.origin is not Origin.UNDATED
            and (start is None or start <= sitting.session.started_at)
            and (end is None or sitting.session.started_at < end)
        ]


def whole(store: Store, group_id: str) -> History:
    with store.reading() as transaction:
        group = transaction.group(group_id)
        sittings = {each.number: Sitting(each, []) for each in transaction.sessions(group_id)}
        for summary in transaction.summaries(group_id):
            sittings[summary.session].matches.append(summary)
    return History(group, list(sittings.values()))


def one_session(store: Store, group_id: str, number: int) -> History:
    with store.reading() as transaction:
        for session in transaction.sessions(group_id):
            if session.number == number:
                return _only(transaction, transaction.group(group_id), session)
    raise NotFound("not_found")


def watched_session(store: Store, watch_id: str) -> History:
    with store.reading() as transaction:
        return _only(transaction, *transaction.watched_session(watch_id))


def _only(transaction: Transaction, group: Group, session: Session) -> History:
    return History(group, [Sitting(session, transaction.summaries(group.id, session.number))])


def matches_in(sittings: Iterable[Sitting]) -> list[MatchSummary]:
    return [match for sitting in sittings for match in sitting.matches]


def by_game(matches: Iterable[MatchSummary]) -> dict[SomeGame, list[MatchSummary]]:
    """The games are never added together."""
    found: dict[SomeGame, list[MatchSummary]] = {game: [] for game in GAMES.values()}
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
