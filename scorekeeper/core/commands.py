"""A decision is a function from a command to the effects to store. Or it raises a `Problem`."""

import base64
import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.core.records import Change, Group, Session, StoredMatch
from scorekeeper.core.source import Source
from scorekeeper.errors import Malformed, NotFound
from scorekeeper.model.table import SomeTable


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
