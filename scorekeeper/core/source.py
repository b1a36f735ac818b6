"""What a decision may read."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Protocol, TypeVar

from scorekeeper.core.records import Change, Group, Logged, MatchSummary, Session, StoredMatch
from scorekeeper.errors import Deleted, NotFound
from scorekeeper.model.lineage import Dot

T = TypeVar("T")
_FIRST_LINES = 2
_MORE_LINES = 100


class Writers(Protocol):
    def name_for(self, match: StoredMatch) -> str:
        """The name under which this store writes the match's next ids."""

    def note(self, match_id: str, last: Dot) -> None:
        """Remembers how far that name has counted."""


class Source(ABC):
    """One moment of a store. An id that leads nowhere raises `NotFound`."""

    now: int
    writers: Writers

    @abstractmethod
    def group(self, group_id: str) -> Group:
        """Finds a group. The id of an absorbed group leads to the group that absorbed it."""

    @abstractmethod
    def sessions(self, group_id: str) -> list[Session]:
        """The group's sessions, sorted by `in_order`."""

    @abstractmethod
    def summaries(self, group_id: str, session: int | None = None) -> list[MatchSummary]:
        """The matches of a group, or of one session, in the order in which they were added.

        Here and below, those that are deleted are included.
        """

    @abstractmethod
    def marks(self, group_id: str) -> dict[str, str]:
        """The `match_mark` of each of a group's matches, by id, in the same order."""

    @abstractmethod
    def match(self, match_id: str) -> StoredMatch: ...

    @abstractmethod
    def log(self, match: StoredMatch, limit: int | None = None, offset: int = 0) -> list[Change]:
        """Newest first."""

    @abstractmethod
    def is_taken(self, link_id: str) -> bool:
        """Whether any group, session or match has this id, or had it."""

    def every_match(self, group_id: str) -> Iterator[Logged | None]:
        """Each match with its log, in the order of adding. None stands for a damaged match."""
        for match in map(self.match, self.marks(group_id)):
            yield match, self.log(match)[::-1]


class Log:
    """A match's changes, newest first, read only as far as anybody looks."""

    def __init__(self, source: Source, match: StoredMatch) -> None:
        self._source, self._match = source, match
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
        more = self._source.log(self._match, wanted, len(self._lines))
        self._lines += more
        self._is_whole = len(more) < wanted
        return bool(more)


def found(find: Callable[[str], T], key: str) -> T | None:
    with suppress(NotFound):
        return find(key)
    return None


def present(match: StoredMatch) -> StoredMatch:
    if match.deleted_at is not None:
        raise Deleted(match.group.id)
    return match


def last_successor(source: Source, match: StoredMatch) -> StoredMatch:
    """A phone's own copy of one match and the server's of another may lead to each other."""
    passed = {match.id}
    while match.successor and match.successor not in passed:
        match = source.match(match.successor)
        passed.add(match.id)
    return match


def latest_played(
    source: Source, group_id: str, sessions: Sequence[Session]
) -> tuple[Session | None, list[MatchSummary]]:
    """The first of these sessions that has a match which is not deleted, with those matches."""
    for session in sessions:
        summaries = source.summaries(group_id, session.number)
        if matches := [each for each in summaries if each.deleted_at is None]:
            return session, matches
    return None, []
