"""The phone's store: what the server last confirmed, and on top of it the commands that wait."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from scorekeeper.core.commands import Command, Effect, StateT
from scorekeeper.core.records import Group, StoredMatch
from scorekeeper.device.copies import Copies
from scorekeeper.device.memory import Contents, MemoryStore, MemoryTransaction
from scorekeeper.device.queue import Queue, as_sent
from scorekeeper.device.records import Records
from scorekeeper.imports.plan.additions import Import
from scorekeeper.services.storage import Receipt, Transaction
from scorekeeper.sync.replay import Fate, Outcome, Replay
from scorekeeper.sync.sent_commands import Sent

_RECEIPTS_KEPT = 50


class _Recording(MemoryTransaction):
    def __init__(self, contents: Contents, now: int, confirmed: dict[str, Group]) -> None:
        super().__init__(contents, now)
        self._confirmed = confirmed
        self.sent: list[Sent] = []
        self.has_imported = False

    def put_through(
        self, command: Command[StateT], effects: list[Effect], subject: StoredMatch | Group | None
    ) -> list[Effect]:
        super().put_through(command, effects, subject)
        if effects:
            stamp, intent = command.stamp, command.intent
            self.sent.append(as_sent(stamp, intent, subject, effects, self._confirmed))
            self.has_imported |= isinstance(intent, Import)
        return effects


class PhoneStore(MemoryStore):
    def __init__(self, records: Records, has_server: bool) -> None:
        super().__init__()
        self.has_server, self.copies = has_server, Copies(records)
        self.reload(records)

    def reload(self, records: Records) -> None:
        self.records = self.copies.records = records
        self.queue = Queue(records)
        for key in records.under("gone"):
            self._leave(key.removeprefix("gone/"))
        shown = MemoryStore(self.copies.contents())
        self.confirmed, shown.clock = dict(shown.contents.groups), self.clock
        replay = Replay(shown, self.queue.refusals())
        outcomes = replay.run(self.queue.waiting)
        self._shown_shifts = tuple(each.cause.id for each in replay.shifts)
        self.stuck: list[Outcome] = [each for each in outcomes if each.fate is not Fate.DONE]
        self.contents = shown.contents
        self.contents.receipts = {
            key: (Receipt(group_id, match_ids), expires_at)
            for key, group_id, match_ids, expires_at in records.get("receipts", ())
        }

    def _leave(self, old_id: str) -> None:
        """A group's link has ended. What waits for it goes to the new link, once that is known."""
        waiting = [sent for sent in self.queue.waiting if sent.group == old_id]
        old = self.copies.references(old_id) if waiting else {}
        for key in self.records.under("group") if waiting else ():
            new_id = key.split("/")[1]
            new = {} if f"gone/{new_id}" in self.records else self.copies.references(new_id)
            ids = {old[each]: new[each] for each in old.keys() & new.keys()}
            is_absorbed = not set(old.values()).isdisjoint(new.values())
            if ids or is_absorbed:
                # Another group has other ids for the same people.
                names = self.copies.names(old_id) if is_absorbed else {}
                for sent in waiting:
                    match_id, people = (
                        ids.get(sent.match or "", sent.match),
                        {**names, **sent.people},
                    )
                    self.queue.move_to_the_back(
                        replace(sent, group=new_id, match=match_id, people=people)
                    )
                waiting = []
        if not waiting:
            self.copies.drop(old_id)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        before, now = self.contents, int(self.clock() * 1000)
        if self.has_server:
            recording = _Recording(before.copy(), now, self.confirmed)
            yield recording
            refused = tuple(each.sent.id for each in self.stuck if each.fate is Fate.REFUSED)
            for sent in recording.sent:
                self.queue.append(replace(sent, despite=refused + self._shown_shifts))
            self._keep(recording.contents)
            if recording.has_imported:
                self.reload(self.records)  # to have the ids that the server will give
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

    def forget(self, group_id: str) -> None:
        """Commands that wait are still sent."""
        if not any(sent.group == group_id for sent in self.queue.waiting):
            self.copies.drop(group_id)
            self.reload(self.records)
