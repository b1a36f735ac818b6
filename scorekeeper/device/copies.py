"""The phone's copies of groups. A match is read only when a page needs it."""

from functools import cached_property

from scorekeeper.core.records import Change, Group, MatchSummary, Names, StoredMatch
from scorekeeper.device.memory import Contents, Kept, MemoryTransaction
from scorekeeper.device.records import Records
from scorekeeper.formats import replica
from scorekeeper.sync import replicas

_KINDS = ("group", "match", "summary")


class _Unread(Kept):
    def __init__(self, copies: "Copies", key: str, group: Group) -> None:
        self._copies, self._key, self._group = copies, key, group
        self.group_id, self.mark = group.id, key.rpartition("/")[2]

    @cached_property
    def match(self) -> StoredMatch:
        return replica.read_match(self._copies.records.get(self._key), self._group)

    @cached_property
    def log(self) -> list[Change]:
        return replica.read_log(self._copies.records.get(self._key))

    @cached_property
    def summary(self) -> MatchSummary:
        key = self._key.replace("match", "summary", 1)
        return replica.SUMMARY.read(self._copies.records.get(key))


class Copies:
    def __init__(self, records: Records) -> None:
        self.records = records
        self._read: dict[str, Kept] = {}
        """By key. A match that changes gets another."""

    def contents(self) -> Contents:
        contents, before, self._read = Contents(), self._read, {}
        keys = {tuple(key.split("/")[1:3]): key for key in self.records.under("match")}
        for head in self.records.under("group"):
            group, sessions, match_ids = replica.GROUP.read(self.records.get(head))
            contents.groups[group.id], contents.sessions[group.id] = group, sessions
            for match_id in match_ids:
                key = keys[group.id, match_id]
                kept = before.get(key) or _Unread(self, key, group)
                contents.matches[match_id] = self._read[key] = kept
        return contents

    def write(self, transaction: MemoryTransaction, group_id: str) -> None:
        """With no server, the copy is the original."""
        if group_id not in transaction.contents.groups:
            return self.drop(group_id)
        marks = {key: key.rpartition("/")[2] for key in self._keys(group_id)}
        update = replicas.update(transaction, group_id, set(marks.values()))
        for key, text in update.records.items():
            self.records.put_text(key, text)
        return self.records.drop(*(key for key, mark in marks.items() if mark in update.outdated))

    def drop(self, group_id: str) -> None:
        self.records.drop(*self._keys(group_id), f"gone/{group_id}")

    def names(self, group_id: str) -> Names:
        (head,) = self.records.under("group", group_id)
        return replica.GROUP.read(self.records.get(head)).group.names

    def references(self, group_id: str) -> dict[str, str]:
        """The id of each match, by the reference that outlasts it."""
        matches = map(self.records.get, self.records.under("match", group_id))
        return {match["reference"]: match["id"] for match in matches}

    def _keys(self, group_id: str) -> list[str]:
        return [key for kind in _KINDS for key in self.records.under(kind, group_id)]
