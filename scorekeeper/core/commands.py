"""A decision is a function: it reads a `Source`, and gives effects to store or raises a
`Problem`.
"""

import base64
import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar

from scorekeeper.core.records import (
    Change,
    Group,
    Logged,
    MatchSummary,
    Session,
    StoredMatch,
    living,
)
from scorekeeper.model.lineage import Dot
from scorekeeper.model.table import SomeTable
from scorekeeper.model.verdict import Deleted, Malformed, NotFound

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
        if matches := living(source.summaries(group_id, session.number)):
            return session, matches
    return None, []


@dataclass(frozen=True)
class SaveGroup:
    """Adds a group, or replaces its name and people."""

    group: Group
    changes_names: bool = False
    """The group's matches show other names, so each gets a new version. `decide` fills it in."""


@dataclass(frozen=True)
class AddSession:
    group_id: str
    session: Session


@dataclass(frozen=True)
class AddMatch:
    match: StoredMatch
    log: Sequence[Change]
    """Oldest first."""


@dataclass(frozen=True)
class SaveMatch:
    """Saves `match`.

    Only its table, and the rounds that `change` names, differ from what is stored.
    """

    match: StoredMatch
    change: Change


@dataclass(frozen=True)
class RewriteMatch:
    """Replaces a match's table, rounds and log."""

    match: StoredMatch
    log: Sequence[Change]
    changes_entries: bool = False
    """False if only the players' ids differ, which other copies work out for themselves."""


@dataclass(frozen=True)
class CatchUp:
    """Saves `match` as another copy has it, with the lines that this copy's log lacked."""

    match: StoredMatch
    lines: Sequence[Change]
    unchanged: int
    """How many of the first rounds are stored already."""


@dataclass(frozen=True)
class SetSuccessor:
    """Sets the match's successor.

    The match gets a new version, so its phones hear of the change.
    """

    match_id: str
    successor: str | None
    table: SomeTable | None = field(default=None, compare=False)
    """The table with this change in its lineage. `decide` fills it in."""


@dataclass(frozen=True)
class SetDeleted:
    """Gives a match a new version too."""

    match_id: str
    at: int | None
    table: SomeTable | None = field(default=None, compare=False)


@dataclass(frozen=True)
class LeadHere:
    """Deletes the group `other`, and makes its links open the group `group_id`."""

    group_id: str
    other: str


@dataclass(frozen=True)
class SetLinks:
    """Gives a group `new_id`, and new ids to its sessions and matches.

    The old links stop working.
    """

    group_id: str
    new_id: str


@dataclass(frozen=True)
class RemoveGroup:
    group_id: str


Effect = (
    SaveGroup
    | AddSession
    | AddMatch
    | SaveMatch
    | RewriteMatch
    | CatchUp
    | SetSuccessor
    | SetDeleted
    | LeadHere
    | SetLinks
    | RemoveGroup
)


@dataclass(frozen=True)
class Stamp:
    """Who sent a command, and what makes it safe to send twice or late."""

    id: str
    """Made by the sender. The same command always has the same id."""
    actor: str
    at: int
    """When the command was entered, which may be long before it arrives."""
    now: int
    if_version: int | None = None
    """If set, the command is refused unless the match still has this version."""
    offset: int | None = None
    """The sender's clock, in minutes east of UTC."""


class Command(NamedTuple):
    """What a decision is given. A command that starts a group is addressed to nothing."""

    source: Source
    stamp: Stamp
    group_if_any: Group | None = None
    match_if_any: StoredMatch | None = None

    @property
    def group(self) -> Group:
        if self.group_if_any is None:
            raise NotFound("not_found")
        return self.group_if_any

    @property
    def match(self) -> StoredMatch:
        if self.match_if_any is None:
            raise Malformed("bad_request")
        return self.match_if_any


Decision = Callable[[Command], list[Effect]]
"""It gives no effects when everything already looks as wanted."""


def derived_id(seed: str, *purpose: str | int) -> str:
    """128 bits, made from a sender's secret seed.

    So a sender knows the ids of what it starts before any server does, and cannot choose one.
    """
    digest = hashlib.sha256(" ".join(map(str, (*purpose, seed))).encode()).digest()
    return base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")
