"""What a store must do. `tests/store/test_interface.py` holds every store to it."""

import secrets
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from scorekeeper.core.commands import Effect, Source, derived_id
from scorekeeper.core.records import DAY_MILLISECONDS, Change, Group, Session, StoredMatch
from scorekeeper.formats.replica import mark
from scorekeeper.model.lineage import Dot

_NAME_LENGTH = 5


class Receipt(NamedTuple):
    """A write made under an idempotency key, and the links that answer its repeat."""

    group_id: str | None
    match_ids: Sequence[str] = ()


def match_mark(match_id: str, version: int, changed_at: int, name_changes: int) -> str:
    """Changes whenever a match does, but not when it only gets a version for a new name.

    The time tells apart two histories with one version number, as after a restore.
    """
    return mark(match_id, version - name_changes, changed_at)


def link_digest(link_id: str) -> str:
    """How a link that has ended is remembered. The link cannot be worked out from this."""
    return derived_id(link_id, "ended")


def expiry(receipt: Receipt, now: int) -> int:
    """Only the deletion of a group leaves a receipt that cannot go with its group."""
    return now + (90 * DAY_MILLISECONDS if receipt.group_id else DAY_MILLISECONDS)


class Transaction(Source):
    """One moment of a store. An id that leads nowhere raises `NotFound`.

    In a transaction that writes, reading a group or a match makes the group's other writers wait.
    """

    @abstractmethod
    def group_ids(self) -> list[str]:
        """Oldest first."""

    @abstractmethod
    def watched_session(self, watch_id: str) -> tuple[Group, Session]: ...

    @abstractmethod
    def fingerprint(self, group_id: str, but: str | None = None) -> object:
        """A quick value that changes with the group, and with any of its matches except `but`."""

    @abstractmethod
    def watched_match(self, watch_id: str) -> StoredMatch: ...

    @abstractmethod
    def has_seen(self, match: StoredMatch, command_id: str, receipt_key: str) -> bool:
        """Whether a command has its line in the match's log, or a receipt."""

    @abstractmethod
    def receipt(self, key: str) -> Receipt | None:
        """Waits for any other writer who has asked for the same key."""

    @abstractmethod
    def add_receipt(self, key: str, receipt: Receipt) -> None:
        """Also forgets expired receipts.

        The others go when their group is deleted or gets new links.
        """

    @abstractmethod
    def save(self, effects: Sequence[Effect]) -> None: ...

    @abstractmethod
    def has_ended(self, link_id: str) -> bool:
        """Whether a group or a match had this id, and was deleted or given new links."""

    @abstractmethod
    def purged(self, group_id: str) -> list[str]:
        """The `link_digest` of each match that the group deleted, and that is now gone for good."""

    @abstractmethod
    def purge(self, deleted_before: int) -> None:
        """Forgets the matches deleted before that time, the sessions left empty, and their groups'
        receipts.
        """


class Store(ABC):
    clock: Callable[[], float]
    is_damaged = False

    @abstractmethod
    def reading(self) -> AbstractContextManager[Transaction]: ...

    @abstractmethod
    def writing(self) -> AbstractContextManager[Transaction]:
        """A transaction that keeps all that the block saved.

        If the block raises, nothing is kept.
        """

    def remembered_change(self, match: StoredMatch) -> Change | None:
        """The newest line of the match's log, if the store can give it without a transaction."""
        return None

    def ailment(self) -> str | None:
        """What is wrong with the store, in a word or two, for a health check."""
        return None


class RecentWriters:
    """Counts on under a name only in a match that has all which that name ever wrote.

    So a new process, a wiped browser, a restored backup and an imported copy each take a new name.
    """

    def __init__(self, most: int, latest: dict[str, Dot] | None = None) -> None:
        self._most, self._lock = most, threading.Lock()
        self.latest = latest or {}
        """The last id given in each match, most recent last."""

    def name_for(self, match: StoredMatch) -> str:
        last = self.latest.get(match.id)
        if last and match.lineage.seen.get(last.writer) == last.number:
            return last.writer
        return secrets.token_urlsafe(_NAME_LENGTH)[:_NAME_LENGTH]

    def note(self, match_id: str, last: Dot) -> None:
        with self._lock:
            self.latest.pop(match_id, None)
            self.latest[match_id] = last
            if len(self.latest) > self._most:
                del self.latest[next(iter(self.latest))]
