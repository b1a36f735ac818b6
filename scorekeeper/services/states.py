"""Loads what each kind of command is decided on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from scorekeeper.core.group.archive import Archive, Logged
from scorekeeper.core.group.deletion import AmongOthers
from scorekeeper.core.group.new_matches import Evening, RematchState, latest_first
from scorekeeper.core.match.edits import MatchState
from scorekeeper.core.records import Change, Group, MatchSummary, Session, StoredMatch
from scorekeeper.errors import Corrupt, Deleted, NotFound
from scorekeeper.services.storage import Transaction

T = TypeVar("T")
_FIRST_LINES = 2
_MORE_LINES = 100


class Log:
    """A match's changes, newest first, read only as far as anybody looks."""

    def __init__(self, transaction: Transaction, match: StoredMatch) -> None:
        self._transaction, self._match = transaction, match
        self._lines: list[Change] = []
        self._is_whole = False

    def __iter__(self) -> Iterator[Change]:
        index = 0
        while index < len(self._lines) or self._read_more():
            yield self._lines[index]
            index += 1

    def _read_more(self) -> bool:
        if self._is_whole:
            return False
        wanted = max(_MORE_LINES, len(self._lines)) if self._lines else _FIRST_LINES
        more = self._transaction.log(self._match, wanted, len(self._lines))
        self._lines += more
        self._is_whole = len(more) < wanted
        return bool(more)


def found(find: Callable[[str], T], key: str) -> T | None:
    with suppress(NotFound):
        return find(key)
    return None


def match_state(transaction: Transaction, match: StoredMatch) -> MatchState:
    moved_on_at = transaction.match(match.successor).started_at if match.successor else None
    return MatchState(match, Log(transaction, match), moved_on_at)


def evening(transaction: Transaction, group_id: str | None, at: int) -> Evening:
    if group_id is None:
        return Evening()
    group, sessions = transaction.group(group_id), transaction.sessions(group_id)
    session, matches = latest(transaction, group_id, latest_first(sessions, at))
    going = [transaction.match(each.id) for each in matches if each.is_going]
    last_number = max((each.number for each in sessions), default=0)
    return Evening(group, last_number, session, matches, going)


def latest(
    transaction: Transaction, group_id: str, sessions: Sequence[Session]
) -> tuple[Session | None, list[MatchSummary]]:
    """The first of these sessions that has a match which is not deleted, with those matches."""
    for session in sessions:
        found = transaction.summaries(group_id, session.number)
        if matches := [each for each in found if each.deleted_at is None]:
            return session, matches
    return None, []


def present(match: StoredMatch) -> StoredMatch:
    if match.deleted_at is not None:
        raise Deleted(match.group.id)
    return match


def among_others(transaction: Transaction, match: StoredMatch) -> AmongOthers:
    summaries = transaction.summaries(match.group.id)
    return AmongOthers(match, [each for each in summaries if each.id != match.id])


def rematch_state(transaction: Transaction, match: StoredMatch) -> RematchState:
    now = evening(transaction, match.group.id, transaction.now)
    return RematchState(now, match, newest(transaction, match))


def newest(transaction: Transaction, match: StoredMatch) -> StoredMatch:
    while match.successor:
        match = transaction.match(match.successor)
    return match


def archive(
    transaction: Transaction, group_id: str | None, loaded: dict[str, Logged] | None = None
) -> Archive:
    """`loaded` keeps matches, by their marks, from one transaction for the next."""
    if group_id is None:
        return Archive()
    group, marks = transaction.group(group_id), transaction.marks(group_id)
    kept = {} if loaded is None else loaded

    def load(match_id: str) -> Logged:
        if marks[match_id] not in kept:
            match = transaction.match(match_id)
            kept[marks[match_id]] = match, transaction.log(match)[::-1]
        return kept[marks[match_id]]

    return Archive(group, transaction.sessions(group_id), transaction.summaries(group_id), load)


def every_match(transaction: Transaction, group: Group) -> Iterator[Logged]:
    for logged in transaction.every_match(group.id):
        if logged is None:
            raise Corrupt("group_has_damage")
        yield logged
