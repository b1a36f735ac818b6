"""The phone's store: what the server last confirmed, and on top of it the commands that wait."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from scorekeeper.core.commands import Command, Effect, StateT
from scorekeeper.core.records import Group
from scorekeeper.core.source import Subject
from scorekeeper.device.storage.copies import Copies
from scorekeeper.device.storage.memory import Contents, MemoryStore, MemoryTransaction
from scorekeeper.device.storage.queue import as_sent
from scorekeeper.device.storage.records import Records
from scorekeeper.device.syncing.standing import Standing
from scorekeeper.services.storage import Receipt, Transaction
from scorekeeper.sync.sent_commands import Sent

_RECEIPTS_KEPT = 50


class _Recording(MemoryTransaction):
    def __init__(self, contents: Contents, now: int, confirmed: dict[str, Group]) -> None:
        super().__init__(contents, now)
        self._confirmed = confirmed
        self.sent: list[Sent] = []

    def put_through(
        self, command: Command[StateT], effects: list[Effect], subject: Subject
    ) -> None:
        super().put_through(command, effects, subject)
        if effects:
            stamp, intent = command.stamp, command.intent
            self.sent.append(as_sent(self, stamp, intent, subject, effects, self._confirmed))


class PhoneStore(MemoryStore):
    def __init__(
        self, records: Records, has_server: bool, clock: Callable[[], float] = time.time
    ) -> None:
        super().__init__()
        self.clock = clock
        self.has_server, self.copies = has_server, Copies(records)
        self.reload(records)

    def reload(self, records: Records) -> None:
        self.records = self.copies.records = records
        self.standing = Standing(self.copies, self.clock)
        while self.standing.settle_what_needs_no_choice():
            self.standing = Standing(self.copies, self.clock)
        if self.standing.to_choose:
            records.put("to-choose", True)  # for the worker, which tells every page
        else:
            records.drop("to-choose")
        self.contents = self.standing.shown.copy()
        self.contents.receipts = {
            key: (Receipt(group_id, match_ids), expires_at)
            for key, group_id, match_ids, expires_at in records.get("receipts", ())
        }

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        before, now = self.contents, int(self.clock() * 1000)
        if self.has_server:
            recording = _Recording(before.copy(), now, self.standing.confirmed.groups)
            yield recording
            for sent in recording.sent:
                self.standing.enqueue(sent)
            self._keep(recording.contents)
            # An import must have the ids that the server will give, and a fork the latest entry.
            if self.standing.forks or any(sent.kind == "import" for sent in recording.sent):
                self.reload(self.records)
        else:
            transaction = MemoryTransaction(before.copy(), now)
            yield transaction
            for group_id in transaction.contents.groups_changed_since(before):
                self.copies.write(transaction, group_id)
            self._keep(transaction.contents)

    def _keep(self, contents: Contents) -> None:
        if contents.receipts != self.contents.receipts:
            rows = [[key, *receipt, until] for key, (receipt, until) in contents.receipts.items()]
            self.records.put("receipts", rows[-_RECEIPTS_KEPT:])
        self.contents = contents

    def outline(self) -> object:
        """All that Home, History and the page of waiting changes are drawn from."""
        groups = [(each.name, each.people, each.seasons) for each in self.contents.groups.values()]
        summaries = (kept.summary for kept in self.contents.matches.values())
        matches = {
            each.id: (each.scores, each.rounds, each.over, each.practice, each.deleted_at is None)
            for each in summaries
        }
        return groups, matches, self.standing.to_choose

    def forget(self, group_id: str) -> None:
        """A group stays while this phone has anything of it that the server has not."""
        if not self.standing.has_more_than_server(group_id):
            self.copies.drop(group_id)
            self.reload(self.records)
