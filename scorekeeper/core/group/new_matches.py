"""Starting a group, a session or a match, and which phones follow."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    Command,
    Effect,
    SaveGroup,
    SetSuccessor,
    Source,
    Stamp,
    derived_id,
    found,
    last_successor,
    latest_played,
)
from scorekeeper.core.match.edits import MatchState, check_version
from scorekeeper.core.match.table_changes import ChangeTable, End
from scorekeeper.core.names import clean_names
from scorekeeper.core.people import enrol, retired
from scorekeeper.core.records import (
    Change,
    Group,
    Kind,
    MatchSummary,
    Origin,
    Session,
    StoredMatch,
    living,
    next_number,
)
from scorekeeper.model.game import SomeGame
from scorekeeper.model.house_rules import HouseRules
from scorekeeper.model.lineage import Lineage
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.table import MAX_POINTS, Lineup
from scorekeeper.model.verdict import Impossible

IDLE_MILLISECONDS = 6 * 60 * 60 * 1000


def open_session(
    source: Source, group: Group, at: int
) -> tuple[Session | None, list[MatchSummary]]:
    """The session for a match started at this time, or None if it needs a new one.
    With it come the matches of the latest session, whether or not that is open.
    """
    sessions = latest_first(found(source.sessions, group.id) or [], at)
    session, matches = latest_played(source, group.id, sessions)
    if session is None or session.origin is not Origin.PLAYED:
        return None, matches
    last_played = session.started_at
    for match in sorted(matches, key=lambda each: each.started_at):
        # One that began much later was moved here, and does not open the session again.
        if match.started_at - last_played < IDLE_MILLISECONDS:
            last_played = max(last_played, match.played_at)
    return session if at - last_played < IDLE_MILLISECONDS else None, matches


def start_match(
    command: Command,
    seed: str,
    game: SomeGame,
    players: Sequence[str],
    rules: HouseRules,
    new_session: bool = False,
    starts: Sequence[int | None] = (),
) -> list[Effect]:
    """The new links are made from the secret `seed`.

    `players` are names as typed, and `starts` the totals that they carry on from.
    """
    names = clean_names(players)
    game.check_lineup(rules, len(names))
    group, lineup = enrol(command.group_if_any or Group(derived_id(seed, "group")), names)
    totals = {p: total for p, total in zip(lineup, starts, strict=False) if total is not None}
    if any(abs(total) > MAX_POINTS for total in totals.values()):
        raise Impossible("start_out_of_range", field="starts", most=MAX_POINTS)
    if totals and not game.takes_starts:
        raise Impossible("start_unwanted", field="starts")
    play = Match.of(game, game.table_type(rules, lineup, starts=totals))
    return _begun(command, seed, group, play, new_session)


def _begun(
    command: Command, seed: str, group: Group, play: SomeMatch, new_session: bool = False
) -> list[Effect]:
    source, stamp, lineup = command.source, command.stamp, play.table.lineup
    group = retired(group, lineup, False)
    effects: list[Effect] = [SaveGroup(group)]
    session, latest = open_session(source, group, stamp.at)
    left = [each for each in latest if _is_left_behind(source, each, lineup, stamp.at)]
    endings: list[Effect] = []
    if session is None or new_session:
        sessions = found(source.sessions, group.id) or []
        watch_id = derived_id(seed, "session")
        session = Session(next_number(sessions), watch_id, stamp.at, Origin.PLAYED, stamp.offset)
        effects.append(AddSession(group.id, session))
        endings = _endings(command, sessions, latest, left)
    # A server that lost the last match's rounds must not take this one for a copy of it.
    lineage = Lineage(follows=tuple(identity for each in left for identity in each.identities))
    play = replace(play, table=replace(play.table, lineage=lineage))
    added = started(seed, group, session, play, stamp)
    return [*effects, added, *endings, *(SetSuccessor(each.id, added.match.id) for each in left)]


def started(seed: str, group: Group, session: Session, play: SomeMatch, stamp: Stamp) -> AddMatch:
    match = new_match(seed, group, session, play, stamp.at, stamp.now)
    return AddMatch(match, [Change(stamp.id, 1, stamp.at, stamp.actor, Kind.START)])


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


def _is_left_behind(source: Source, match: MatchSummary, lineup: Lineup, at: int) -> bool:
    """Whether the match's phones should follow these people to their new one."""
    # A start that arrives late does not lead anybody back from a match begun since.
    if match.successor or match.started_at > at:
        return False
    if not match.over:
        return not _goes_on(source.match(match.id).play, lineup)
    # With a queue, those who played there but left before the end may be at another table.
    people = source.match(match.id).play.table.lineup if match.game.table_size else match.scores
    return not set(people).isdisjoint(lineup)


def _endings(
    command: Command,
    sessions: Sequence[Session],
    latest: Sequence[MatchSummary],
    left: Sequence[MatchSummary],
) -> list[Effect]:
    """A match with no limit gets its winner when the next session begins."""
    source, stamp, effects = command.source, replace(command.stamp, if_version=None), []
    unfinished = [each for each in latest if each.is_going]
    dated = {s.number for s in sessions if s.origin is Origin.DATED} - {m.session for m in latest}
    everything = living(source.summaries(command.group.id)) if dated else ()
    unfinished += [each for each in everything if each.session in dated and not each.over]
    for each in unfinished:
        match, idle = source.match(each.id), stamp.at - each.played_at
        is_finished = idle >= IDLE_MILLISECONDS or (each in left and idle >= 0)
        if is_finished and each.rounds and not each.game.has_limit(match.play.table.rules):
            effects += ChangeTable((End(True),)).decide(MatchState(match), stamp)
    return effects


def gone_back_to(source: Source, empty: StoredMatch) -> StoredMatch | None:
    """Its start led these people on from their last match. Only their going back undoes that."""
    lineup = empty.play.table.lineup
    for each in living(source.summaries(empty.group.id, empty.session.number), but=empty.id):
        if each.started_at <= empty.started_at and each.rounds and not each.successor:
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
    table, staying = play.table, len(set(play.table.lineup) - set(leaving))
    return play.game.can_play(table.rules, staying) and 2 * staying >= len(table.lineup)


def rematch(command: Command, seed: str, carries_on: bool = False) -> list[Effect]:
    """The same people and rules again. If it `carries_on`, whoever was due deals (C11, B10)."""
    old, table = command.match, command.match.play.table
    check_version(old, command.stamp)
    fresh = old.play.game.table_type(table.rules, table.lineup, notes=table.notes)
    if carries_on and old.play.rounds:
        fresh = replace(fresh, dealer=old.play.outlook.dealer, starter=old.play.outlook.starter)
    effects = _begun(command, seed, old.group, Match.of(old.play.game, fresh))
    follow = SetSuccessor(old.id, derived_id(seed, "match"))
    return effects if follow in effects else [*effects, follow]


def rematch_seed(source: Source, old: StoredMatch) -> str | None:
    """Returns None when these people already have another match of this game going.

    The seed is made from a link that they share, so phones that are apart start the same rematch.
    """
    latest = last_successor(source, old)
    if latest.id != old.id and latest.play.game is old.play.game and not latest.play.over:
        return None
    seed = derived_id(latest.id, "rematch")
    while found(source.match, derived_id(seed, "match")):
        seed = derived_id(seed, "rematch")
    return seed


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
