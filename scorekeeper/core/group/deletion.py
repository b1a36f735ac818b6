"""Deleting and restoring a match."""

from collections.abc import Sequence

from scorekeeper.core.commands import (
    Command,
    Effect,
    SaveGroup,
    SaveMatch,
    SetDeleted,
    SetSuccessor,
    Source,
    Stamp,
)
from scorekeeper.core.match.edits import MatchState, check_version
from scorekeeper.core.match.undo import redoable, reverse_line
from scorekeeper.core.people import retired
from scorekeeper.core.records import (
    MatchSummary,
    Session,
    StoredMatch,
    known_day,
    living,
    only_in,
    summary_of,
)
from scorekeeper.model.verdict import Conflict, NotFound

KEPT_MILLISECONDS = 30 * 24 * 60 * 60 * 1000
_MOST_INTERRUPTED = 16


def delete_match(command: Command) -> list[Effect]:
    source, stamp, match = command.source, command.stamp, command.match
    if match.deleted_at is not None:
        return []
    check_version(match, stamp)
    others = [each for each in source.summaries(match.group.id) if each.id != match.id]
    resumed: list[Effect] = []
    for other in _just_before(source, match, others):
        resumed += reverse_line(other, source.log(match)[-1].id, stamp)
    # Whoever goes back to another table's queue is in a match after all.
    back = (each.match.play.scores for each in resumed if isinstance(each, SaveMatch))
    return [
        *resumed,
        SaveGroup(retired(match.group, only_in(match.play.scores, others).difference(*back), True)),
        *(SetSuccessor(each.id, match.successor) for each in others if each.successor == match.id),
        SetDeleted(match.id, stamp.now),
    ]


def restore_match(command: Command) -> list[Effect]:
    source, stamp, match = command.source, command.stamp, command.match
    if match.deleted_at is None:
        return []
    if is_past_restoring(match.deleted_at, stamp.now):
        raise NotFound("not_found")
    others = source.summaries(match.group.id)
    if is_here_again(summary_of(match), others, source.sessions(match.group.id)):
        raise Conflict("restored_twice")
    effects: list[Effect] = []
    for other in _just_before(source, match, others):
        again = _interrupted_again(other, source.log(match)[-1].id, stamp)
        effects += again
        if _follows_final(other.match, again, match):
            effects.append(SetSuccessor(other.match.id, match.id))
    group = retired(match.group, only_in(match.play.scores, others), False)
    return [*effects, SaveGroup(group), SetDeleted(match.id, None)]


def _just_before(
    source: Source, match: StoredMatch, others: Sequence[MatchSummary]
) -> list[MatchState]:
    """The matches which this one's start may have ended, or taken players from."""
    if match.successor:  # its players have gone on, so there is nothing to go back to
        return []
    earlier = [each for each in living(others) if each.started_at <= match.started_at]
    latest = sorted(earlier, key=lambda each: each.started_at)[-_MOST_INTERRUPTED:]
    return [MatchState.alone(source, each.id) for each in latest]


def _follows_final(other: StoredMatch, again: list[Effect], match: StoredMatch) -> bool:
    """Whether `other` is a table that has ended, or ends `again`, for the final `match`."""
    is_beside = other.session == match.session and other.play.game is match.play.game
    has_ended = other.play.over or bool(again)
    return match.play.table.final and has_ended and is_beside and not other.successor


def _interrupted_again(other: MatchState, start: str, stamp: Stamp) -> list[Effect]:
    """Starting the match changed `other`, and deleting it undid that. This redoes the change."""
    undo = redoable(other.log)
    if undo and undo.target:
        undone = next((line for line in other.log if line.version == undo.target.version), None)
        if undone and undone.id == start:
            return reverse_line(other, undo.id, stamp)
    return []


def is_here_again(
    deleted: MatchSummary, matches: Sequence[MatchSummary], sessions: Sequence[Session]
) -> bool:
    """Whether the same match has been imported or joined since. A sheet's has only scores and a
    day.
    """
    days = {session.number: known_day(session) for session in sessions}

    def is_same(other: MatchSummary) -> bool:
        if not set(other.identities).isdisjoint(deleted.identities):
            return True
        is_from_a_file = deleted.imported_by not in (None, other.imported_by)
        is_another_day = len({days.get(other.session), days.get(deleted.session)} - {None}) > 1
        is_alike = (other.opening, other.scores) == (deleted.opening, deleted.scores)
        return is_from_a_file and is_alike and not is_another_day

    return any(map(is_same, living(matches)))


def is_past_restoring(deleted_at: int, now: int) -> bool:
    return now - deleted_at > KEPT_MILLISECONDS
