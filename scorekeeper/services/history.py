"""Sessions and their totals, added up from match summaries so that they follow corrections."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from cachetools import LRUCache

from scorekeeper.core.group.seasons import Moment, extent, measure_of, moments
from scorekeeper.core.records import (
    Group,
    MatchSummary,
    Measure,
    Names,
    Origin,
    Season,
    Session,
    StoredMatch,
    day_of,
    living,
    local_time,
    summary_of,
)
from scorekeeper.model.game import Feat, SomeGame
from scorekeeper.model.table import Tally, with_leavers
from scorekeeper.model.tally import add_counts, bump
from scorekeeper.model.verdict import NotFound
from scorekeeper.registry import GAMES
from scorekeeper.services import league
from scorekeeper.services.storage import Store, Transaction

Days = tuple[Moment | None, Moment | None]
"""A start and an end. The end itself is outside the period."""
ALL_TIME: Days = (None, None)
_MATCHES_REMEMBERED = 5000


@dataclass(frozen=True)
class Sitting:
    session: Session
    matches: list[MatchSummary]

    @cached_property
    def day(self) -> date:
        return day_of(self.session)

    @cached_property
    def played(self) -> list[MatchSummary]:
        return [match for match in self.matches if match.rounds]

    @property
    def totals(self) -> dict[SomeGame, Tally]:
        return {game: add_up(played) for game, played in by_game(self.matches).items()}


@dataclass(frozen=True)
class Period:
    sittings: list[Sitting]
    """The sittings in which something was played, oldest first."""
    _tables: dict[tuple[SomeGame, Measure], list[league.Row]] = field(default_factory=dict)

    @cached_property
    def matches(self) -> dict[SomeGame, list[MatchSummary]]:
        return by_game(match for sitting in self.sittings for match in sitting.played)

    def table(self, game: SomeGame, by: Measure) -> list[league.Row]:
        if (game, by) not in self._tables:
            self._tables[game, by] = league.table(self.matches.get(game, ()), by)
        return self._tables[game, by]

    @cached_property
    def records(self) -> dict[SomeGame, league.Records]:
        return {game: league.Records(game, played) for game, played in self.matches.items()}


@dataclass(frozen=True)
class History:
    group: Group
    sittings: list[Sitting]
    """Oldest first. One whose matches are all deleted is left out."""
    deleted: list[MatchSummary]
    sessions: dict[int, Session]
    """Every session of the group, by its number."""
    _periods: dict[Days, Period] = field(default_factory=dict)

    @property
    def names(self) -> Names:
        return self.group.names

    @cached_property
    def matches(self) -> list[MatchSummary]:
        return [match for sitting in self.sittings for match in sitting.matches]

    @cached_property
    def listed(self) -> list[str]:
        """Everybody but those who are left in no match."""
        present = {player for match in self.matches for player in match.scores}
        return [each.id for each in self.group.people if each.id in present or not each.retired]

    def today(self, now: float) -> date:
        known = (each.session.offset for each in reversed(self.sittings))
        return local_time(int(now * 1000), next((o for o in known if o is not None), None)).date()

    def period(self, days: Days = ALL_TIME) -> Period:
        found = self._periods.get(days)
        if found is None:
            parts = (_part_in(self.group, each, days) for each in self.sittings)
            found = Period([each for each in parts if each.played])
            if len(self._periods) <= len(self.group.seasons) + len(GAMES):
                self._periods[days] = found
        return found

    def season(self, season: Season) -> Period:
        return self.period(extent(self.group, season))

    def champions(self, season: Season) -> dict[SomeGame, list[str]]:
        """Who leads each game of a season."""
        period, by = self.season(season), measure_of(self.group, season)
        leaders = {game: league.leaders(period.table(game, by)) for game in period.matches}
        return {game: players for game, players in leaders.items() if players}

    def in_play(self, season: Season) -> int:
        """How many of a season's matches are being played, and so may change its champion."""
        latest = self.season(season).sittings[-1:]
        return sum(each.is_going and not each.practice for one in latest for each in one.matches)


def _part_in(group: Group, sitting: Sitting, days: Days) -> Sitting:
    """A session with no date belongs to all time, and to no shorter period."""
    if days == ALL_TIME:
        return sitting
    session = sitting.session
    dated = [] if session.origin is Origin.UNDATED else sitting.matches
    when = moments(group, session, dated)
    return Sitting(session, [match for match in dated if when[match.id].is_in(days)])


_lock = threading.Lock()
_remembered: LRUCache[tuple[str, str | None], tuple[object, History]] = LRUCache(
    _MATCHES_REMEMBERED, getsizeof=lambda entry: min(len(entry[1].matches) + 5, _MATCHES_REMEMBERED)
)


def whole(store: Store, group_id: str, but: str | None = None) -> History:
    """A group's history, without the match `but`.

    The history is remembered until something in it changes.
    """
    with store.reading() as transaction:
        fingerprint = transaction.fingerprint(group_id, but)
        with _lock:
            known, found = _remembered.get((group_id, but), (None, None))
        if found and known == fingerprint:
            return found
        summaries = [each for each in transaction.summaries(group_id) if each.id != but]
        found = _history(transaction.group(group_id), transaction.sessions(group_id), summaries)
    with _lock:
        _remembered[group_id, but] = fingerprint, found
    return found


def today(store: Store, group_id: str) -> date:
    return whole(store, group_id).today(store.clock())


def new_records(store: Store, match: StoredMatch) -> list[Feat]:
    """The group's records that the match's latest round has just broken."""
    play = match.play
    if not play.rounds or play.table.practice or match.successor:
        return []
    summary, serial = summary_of(match), play.rounds[-1].serial
    if not league.may_break_a_record(summary, serial):  # most rounds cannot, and need no query
        return []
    before = whole(store, match.group.id, but=match.id).period().records.get(play.game)
    return before.broken_by(summary, serial) if before else []


def _history(group: Group, sessions: list[Session], summaries: list[MatchSummary]) -> History:
    sittings = {each.number: Sitting(each, []) for each in sessions}
    for summary in living(summaries):
        sittings[summary.session].matches.append(summary)
    deleted = [summary for summary in summaries if summary.deleted_at is not None]
    present = [each for each in sittings.values() if each.matches]
    return History(group, present, deleted, {each.number: each for each in sessions})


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
    found = _history(group, [session], transaction.summaries(group.id, session.number))
    if found.sittings:
        return found
    if moved_to := _where_it_went(transaction, group, session):
        return _only(transaction, group, moved_to)
    raise NotFound("not_found")


def _where_it_went(transaction: Transaction, group: Group, emptied: Session) -> Session | None:
    """A recap's link follows the session's last match to the day that it was given."""
    sessions = {each.number: each for each in transaction.sessions(group.id)}
    for each in transaction.summaries(group.id):
        now = sessions[each.session]
        was_first = each.started_at == emptied.started_at
        is_dated = now.origin is Origin.DATED and not each.imported_by
        if each.deleted_at is None and (was_first or is_dated):
            left = (line.before.session for line in transaction.log(transaction.match(each.id)))
            if any(one and one.number == emptied.number for one in left):
                return now
    return None


def by_game(matches: Iterable[MatchSummary]) -> dict[SomeGame, list[MatchSummary]]:
    """Sorts matches by game, since games are never added together. Practice is left out."""
    found: dict[SomeGame, list[MatchSummary]] = {game: [] for game in GAMES.values()}
    for match in matches:
        if not match.practice:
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
            _count_places(totals, match)
    return totals


def _count_places(totals: Tally, match: MatchSummary) -> None:
    """First wins and last loses. The places between are neither, and nor is leaving early."""
    last = max(match.ranks.values(), default=0)
    for player, rank in with_leavers(match.ranks, match.tally).items():
        bump(totals[player], "matches")
        if rank == 1:
            bump(totals[player], "matches_won")
        elif rank == last:
            bump(totals[player], "matches_lost")
