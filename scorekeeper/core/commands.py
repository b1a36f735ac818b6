"""A command is an intention. Deciding it gives effects to store, or raises a `Problem`."""

import base64
import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from scorekeeper.core.records import Change, Group, Session, StoredMatch
from scorekeeper.core.source import Source, Subject
from scorekeeper.model.table import SomeTable

StateT = TypeVar("StateT")


@dataclass(frozen=True)
class SaveGroup:
    """Adds a group, or replaces its name and people."""

    group: Group
    changes_names: bool = False
    """The group's matches now show other names, so each match gets a new version."""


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
    if_version: int | None = None
    """If set, the command is refused unless the match still has this version."""
    offset: int | None = None
    """The sender's clock, in minutes east of UTC."""


class Intent(ABC, Generic[StateT]):
    """What a sender wants. `load` reads the state that `decide` needs, and nothing else reads."""

    is_logged: ClassVar[bool] = False
    """Its line in the match's log reveals a repeat, so it needs no receipt."""
    lists_matches: ClassVar[bool] = False
    """Its answer lists the matches that it added or changed, and a repeat gets the same list."""
    is_slow: ClassVar[bool] = False
    """It is decided before the lock is taken, and again only if the group has changed meanwhile."""

    def other_groups(self) -> Sequence[str]:
        """Those that it changes besides its own."""
        return ()

    @abstractmethod
    def load(self, source: Source, subject: Subject, at: int) -> StateT:
        """`at` is when the command was entered."""

    @abstractmethod
    def decide(self, state: StateT, stamp: Stamp, now: int) -> list[Effect]:
        """Returns no effects when everything already looks like this."""


def derived_id(seed: str, *purpose: str | int) -> str:
    """128 bits, made from a sender's secret seed.

    So a sender knows the ids of what it starts before any server does, and cannot choose one.
    """
    digest = hashlib.sha256(" ".join(map(str, (*purpose, seed))).encode()).digest()
    return base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")
