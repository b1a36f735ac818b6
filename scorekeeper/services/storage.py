"""What a store must do. `tests/store/test_interface.py` holds every store to it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from scorekeeper.core.commands import Command, Effect, StateT, decide
from scorekeeper.core.group.archive import Logged
from scorekeeper.core.records import Change, Group, MatchSummary, Session, StoredMatch
from scorekeeper.formats.replica import mark

_DAY = 24 * 60 * 60 * 1000


class Receipt(NamedTuple):
    """A write made under an idempotency key, and the links that answer its repeat."""

    group_id: str | None
    match_ids: Sequence[str] = ()


def match_mark(match_id: str, version: int, changed_at: int) -> str:
    """The time tells apart two histories with one version number, as after a restore."""
    return mark(match_id, version, changed_at)


def expiry(receipt: Receipt, now: int) -> int:
    """Only the deletion of a group leaves a receipt that cannot go with its group."""
    return now + (90 * _DAY if receipt.group_id else _DAY)


class Transaction(ABC):
    """One moment of a store. An id that leads nowhere raises `NotFound`.

    In a transaction that writes, reading a group or a match makes the group's other writers wait.
    """

    now: int

    @abstractmethod
    def group(self, group_id: str) -> Group:
        """For the id of a group that was absorbed, the one that absorbed it."""

    @abstractmethod
    def group_ids(self) -> list[str]:
        """Oldest first."""

    @abstractmethod
    def sessions(self, group_id: str) -> list[Session]:
        """As `in_order` gives them."""

    @abstractmethod
    def watched_session(self, watch_id: str) -> tuple[Group, Session]: ...

    @abstractmethod
    def summaries(self, group_id: str, session: int | None = None) -> list[MatchSummary]:
        """The matches of a group, or of one session, in the order in which they were added.

        Here and below, those that are deleted are included.
        """

    @abstractmethod
    def marks(self, group_id: str) -> dict[str, str]:
        """The `match_mark` of each of a group's matches, by id, in the same order."""

    @abstractmethod
    def fingerprint(self, group_id: str, but: str | None = None) -> object:
        """Changes whenever the group does, or any match of it but that one. It is quick."""

    @abstractmethod
    def match(self, match_id: str) -> StoredMatch: ...

    @abstractmethod
    def watched_match(self, watch_id: str) -> StoredMatch: ...

    @abstractmethod
    def log(self, match: StoredMatch, limit: int | None = None, offset: int = 0) -> list[Change]:
        """Newest first."""

    def every_match(self, group_id: str) -> Iterator[Logged | None]:
        """In the order in which they were added. None stands for one that is damaged."""
        for match in map(self.match, self.marks(group_id)):
            yield match, self.log(match)[::-1]

    @abstractmethod
    def has_seen(self, match: StoredMatch, command_id: str, receipt_key: str) -> bool:
        """Whether a command has its line in the match's log, or a receipt."""

    @abstractmethod
    def receipt(self, key: str) -> Receipt | None:
        """Waits for any other writer who has asked for the same key."""

    @abstractmethod
    def add_receipt(self, key: str, receipt: Receipt) -> None:
        """Also forgets those past their time. The others go with their group, or its links."""

    @abstractmethod
    def save(self, effects: Sequence[Effect]) -> None: ...

    def carry_out(
        self, state: StateT, command: Command[StateT], subject: StoredMatch | Group | None
    ) -> list[Effect]:
        return self.put_through(command, decide(state, command, self.now), subject)

    def put_through(
        self, command: Command[StateT], effects: list[Effect], subject: StoredMatch | Group | None
    ) -> list[Effect]:
        """Saves what was decided. A phone also keeps the command, addressed to `subject`."""
        self.save(effects)
        return effects

    @abstractmethod
    def replace_links(self, group_id: str) -> str:
        """Gives a group and all that it holds new ids, and returns the group's."""

    @abstractmethod
    def delete_group(self, group_id: str) -> None: ...

    @abstractmethod
    def purge(self, deleted_before: int) -> None:
        """Forgets those matches, the sessions that it leaves empty, and their groups' receipts."""


class Store(ABC):
    clock: Callable[[], float]
    is_damaged = False

    @abstractmethod
    def reading(self) -> AbstractContextManager[Transaction]: ...

    @abstractmethod
    def writing(self) -> AbstractContextManager[Transaction]:
        """Keeps all that the block saved, or if it raises, nothing."""

    def ailment(self) -> str | None:
        """In a word or two, for a health check."""
        return None
