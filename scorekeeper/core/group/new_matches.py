"""Starting a group, a session or a match, and which phones follow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    Effect,
    Intent,
    SaveGroup,
    SetSuccessor,
    Stamp,
    derived_id,
)
from scorekeeper.core.match.edits import MatchState, check_version
from scorekeeper.core.match.table_changes import ChangeTable, End
from scorekeeper.core.names import clean_names
from scorekeeper.core.people import enrol, retired
from scorekeeper.core.records import Change, Group, Kind, MatchSummary, Origin, Session, StoredMatch
from scorekeeper.core.source import Source, Subject, found, last_successor, latest_played
from scorekeeper.model.game import SomeGame
from scorekeeper.model.house_rules import HouseRules
from scorekeeper.model.lineage import Lineage
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.table import MAX_POINTS, Lineup, SomeTable
from scorekeeper.model.verdict import Impossible

IDLE_MILLISECONDS = 6 * 60 * 60 * 1000


@dataclass(frozen=True)
class Evening:
    """A group, and its latest session."""

    group: Group | None = None
    """None if the command starts a new group."""
    last_session_number: int = 0
    session: Session | None = None
    matches: Sequence[MatchSummary] = ()
    """The matches of `session`."""
    going: Sequence[StoredMatch] = ()
    """The session's matches that are unfinished, and have no successor."""
    last_lineups: Mapping[str, Lineup] = field(default_factory=dict)
    """Who was at each finished table to the end. Others who played there may be at another."""

    dated: Callable[[], Sequence[StoredMatch]] = list
    """Reads the unfinished matches that were moved to another day."""

    @classmethod
    def read(cls, source: Source, group: Group | None, at: int) -> "Evening":
        if group is None:
            return cls()
        sessions = source.sessions(group.id)
        session, matches = latest_played(source, group.id, latest_first(sessions, at))
        going = [source.match(each.id) for each in matches if each.is_going]
        last_number = max((each.number for each in sessions), default=0)
        last_lineups = {
            each.id: source.match(each.id).play.table.lineup
            for each in matches
            if each.game.table_size and each.over and not each.successor
        }
        days = {s.number for s in sessions if s.origin is Origin.DATED and s != session}

        def dated() -> list[StoredMatch]:
            moved = (each for each in source.summaries(group.id) if each.session in days)
            return [source.match(s.id) for s in moved if not s.over and s.deleted_at is None]

        return cls(
            group, last_number, session, matches, going, last_lineups, dated if days else list
        )

    def open_session(self, at: int) -> Session | None:
        """The session that a match started at this time belongs to, unless it needs a new one."""
        if self.session is None or self.session.origin is not Origin.PLAYED:
            return None
        last_played = self.session.started_at if self.matches else 0
        for match in sorted(self.matches, key=lambda each: each.started_at):
            # One that began much later was moved here, and does not open the session again.
            if match.started_at - last_played < IDLE_MILLISECONDS:
                last_played = max(last_played, match.played_at)
        return self.session if at - last_played < IDLE_MILLISECONDS else None


@dataclass(frozen=True)
class StartMatch(Intent[Evening]):
    seed: str
    """A secret, from which the new links are made."""
    game: SomeGame
    players: tuple[str, ...]
    """Names, as typed."""
    rules: HouseRules
    new_session: bool = False
    table: SomeTable | None = field(default=None, kw_only=True)
    """Set for a rematch, which keeps more of the old table than its people and rules."""
    known: tuple[str | None, ...] = field(default=(), kw_only=True)
    """The id of each player whom the sender knew. The player may have another name by now."""
    starts: tuple[int | None, ...] = field(default=(), kw_only=True)
    """Totals to carry on from, in the order of `players`."""

    def load(self, source: Source, subject: Subject, at: int) -> Evening:
        return Evening.read(source, subject.group, at)

    def decide(self, state: Evening, stamp: Stamp, now: int) -> list[Effect]:
        current = state.group.names if state.group else {}
        pairs = zip_longest(self.players, self.known[: len(self.players)])
        names = clean_names(current.get(player or "", typed) for typed, player in pairs)
        self.game.check_lineup(self.rules, len(names))
        group, lineup = enrol(state.group or Group(derived_id(self.seed, "group")), names)
        group = retired(group, lineup, False)
        effects: list[Effect] = [] if group == state.group else [SaveGroup(group)]
        session = None if self.new_session else state.open_session(stamp.at)
        if session is None:
            number = state.last_session_number + 1
            session = Session(
                number, derived_id(self.seed, "session"), stamp.at, Origin.PLAYED, stamp.offset
            )
            effects.append(AddSession(group.id, session))
        left_behind = _left_behind(state, lineup, stamp.at)
        # A server that lost the last match's rounds must not take this one for a copy of it.
        earlier = tuple(i for m in state.matches if m.id in left_behind for i in m.identities)
        table = replace(self.table or self._first_table(lineup), lineage=Lineage(follows=earlier))
        match = new_match(self.seed, group, session, Match.of(self.game, table), stamp.at, now)
        effects.append(AddMatch(match, [Change(stamp.id, 1, stamp.at, stamp.actor, Kind.START)]))
        if session != state.session:
            effects += _endings(state, left_behind, stamp, now)
        return effects + [SetSuccessor(left, match.id) for left in left_behind]

    def _first_table(self, lineup: Lineup) -> SomeTable:
        game, pairs = self.game, zip(lineup, self.starts, strict=False)
        starts = {player: total for player, total in pairs if total is not None}
        if any(abs(total) > MAX_POINTS for total in starts.values()):
            raise Impossible("start_out_of_range", field="starts", most=MAX_POINTS)
        if starts and not game.takes_starts:
            raise Impossible("start_unwanted", field="starts")
        return game.table_type(self.rules, lineup, starts=starts)


def new_match(
    seed: str, group: Group, session: Session, play: SomeMatch, started_at: int, now: int
) -> StoredMatch:
    return StoredMatch(
        id=derived_id(seed, "match"),
        watch_id=derived_id(seed, "watch"),
        reference=derived_id(seed, "reference"),
        group=group,
        session=session,
        version=1,
        started_at=started_at,
        played_at=started_at,
        changed_at=now,
        play=play,
    )


def _left_behind(state: Evening, lineup: Lineup, at: int) -> list[str]:
    """The matches whose phones should follow these people to their new one."""
    finished = [
        match.id
        for match in state.matches
        if match.over
        and not match.successor
        and not set(state.last_lineups.get(match.id, match.scores)).isdisjoint(lineup)
    ]
    abandoned = [match.id for match in state.going if not _goes_on(match.play, lineup)]
    # A start that arrives late does not lead anybody back from a match begun since.
    later = {match.id for match in state.matches if match.started_at > at}
    return [match_id for match_id in (*finished, *abandoned) if match_id not in later]


def _endings(state: Evening, left_behind: list[str], stamp: Stamp, now: int) -> list[Effect]:
    """A match with no limit gets its winner when the next session begins."""
    effects, ending = [], ChangeTable((End(True),))
    for match in (*state.going, *state.dated()):
        play, idle = match.play, stamp.at - match.played_at
        is_finished = idle >= IDLE_MILLISECONDS or (match.id in left_behind and idle >= 0)
        if is_finished and play.rounds and not play.game.has_limit(play.table.rules):
            effects += ending.decide(MatchState(match), replace(stamp, if_version=None), now)
    return effects


def gone_back_to(source: Source, empty: StoredMatch) -> StoredMatch | None:
    """Its start led these people on from their last match. Only their going back undoes that."""
    lineup = empty.play.table.lineup
    for each in source.summaries(empty.group.id, empty.session.number):
        is_earlier = each.started_at <= empty.started_at and each.id != empty.id
        if is_earlier and each.rounds and each.deleted_at is None and not each.successor:
            other = source.match(each.id)
            is_theirs = set(other.play.table.lineup) >= set(lineup)
            is_resumed = (other.played_at if each.over else other.changed_at) > empty.changed_at
            if is_theirs and is_resumed and not _goes_on(other.play, lineup):
                return other
    return None


def _goes_on(play: SomeMatch, leaving: Lineup) -> bool:
    """Whether an unfinished match goes on without these players.

    Half of its people must stay, and be enough to play.
    """
    staying = set(play.table.lineup) - set(leaving)
    try:
        play.game.check_lineup(play.table.rules, len(staying))
    except Impossible:
        return False
    return 2 * len(staying) >= len(play.table.lineup)


@dataclass(frozen=True)
class RematchState:
    evening: Evening
    match: StoredMatch


@dataclass(frozen=True)
class Rematch(Intent[RematchState]):
    """The same people and rules again."""

    seed: str
    carries_on: bool = False
    """Whoever was due to deal and to start does so (C11, B10)."""

    def load(self, source: Source, subject: Subject, at: int) -> RematchState:
        return RematchState(Evening.read(source, subject.group, at), subject.needed_match())

    def decide(self, state: RematchState, stamp: Stamp, now: int) -> list[Effect]:
        old = state.match
        check_version(old, stamp)
        table = old.play.table
        players = tuple(old.names[player] for player in table.lineup)
        fresh = old.play.game.table_type(table.rules, table.lineup, notes=table.notes)
        if self.carries_on and old.play.rounds:
            fresh = replace(fresh, dealer=old.play.outlook.dealer, starter=old.play.outlook.starter)
        start = StartMatch(self.seed, old.play.game, players, table.rules, table=fresh)
        effects = start.decide(state.evening, stamp, now)
        follow = SetSuccessor(old.id, derived_id(self.seed, "match"))
        return effects if follow in effects else [*effects, follow]


def rematch_of(source: Source, old: StoredMatch, carries_on: bool) -> Rematch | None:
    """Returns None when these people already have another match of this game going.

    The seed is made from a link that they share, so phones that are apart start the same rematch.
    """
    latest = last_successor(source, old)
    if latest.id != old.id and latest.play.game is old.play.game and not latest.play.over:
        return None
    seed = derived_id(latest.id, "rematch")
    while found(source.match, derived_id(seed, "match")):
        seed = derived_id(seed, "rematch")
    return Rematch(seed, carries_on)


def latest_first(sessions: Sequence[Session], at: int | None = None) -> list[Session]:
    """Of sessions given oldest first, those that were played, and then those imported.

    `at` is when a match was started that may have waited on a phone for days.
    """
    begun = [each for each in sessions if at is None or each.started_at < at + IDLE_MILLISECONDS]
    return sorted(begun, key=lambda session: session.origin is Origin.PLAYED)[::-1]


def now_playing(matches: Sequence[MatchSummary]) -> MatchSummary | None:
    """The match that was played last, of a session's matches given oldest first."""
    current = [match for match in matches if not match.successor] or list(matches)
    if not current:
        return None
    latest = _played_last(current)
    going = [match for match in current if not match.over]
    if latest.over:
        # A match left unfinished before this one began was abandoned, not waiting.
        later = current[current.index(latest) :]
        going = [match for match in going if match in later or match.played_at > latest.started_at]
    return _played_last(going) if going else latest


def _played_last(matches: Sequence[MatchSummary]) -> MatchSummary:
    return max(reversed(matches), key=lambda match: match.played_at)
