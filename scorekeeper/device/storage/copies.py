"""The phone's copies of groups. A match is read only when a page needs it."""

from collections.abc import Sequence
from functools import cached_property

from scorekeeper.core.records import Change, Group, MatchSummary, StoredMatch, summary_of
from scorekeeper.device.storage.memory import Contents, Kept, MemoryTransaction
from scorekeeper.device.storage.records import Records
from scorekeeper.formats import replica
from scorekeeper.formats.replica import GroupRecord
from scorekeeper.sync import replicas

_KINDS = ("group", "match", "summary", "earlier")


def mark_in(key: str) -> str:
    return key.rpartition("/")[2]


class _Unread(Kept):
    def __init__(self, copies: "Copies", key: str, group: Group) -> None:
        self._copies, self._key, self._group = copies, key, group
        self.group_id, self.mark = group.id, mark_in(key)

    @cached_property
    def match(self) -> StoredMatch:  # type: ignore[override]
        return replica.read_match(self._copies.records.get(self._key), self._group)

    @cached_property
    def log(self) -> Sequence[Change]:  # type: ignore[override]
        return replica.read_log(self._copies.records.get(self._key))

    @cached_property
    def summary(self) -> MatchSummary:
        summary = replica.SUMMARY.read(
            self._copies.records.get(self._key.replace("match", "summary", 1))
        )
        return summary if summary.identities else summary_of(self.match)


class Copies:
    def __init__(self, records: Records) -> None:
        self.records, self.writer = records, replica.MatchWriter()
        self._read: dict[str, Kept] = {}
        self._heads: dict[str, GroupRecord] = {}
        """Both are by key. A record that changes gets another."""

    def heads(self) -> dict[str, GroupRecord]:
        """Each group's own record, by its id."""
        self._heads = {
            key: self._heads.get(key) or replica.GROUP.read(self.records.get(key))
            for key in self.records.under("group")
        }
        return {head.group.id: head for head in self._heads.values()}

    def head_mark(self, group_id: str) -> str | None:
        return next(map(mark_in, self.records.under("group", group_id)), None)

    def match_keys(self, *group_id: str) -> dict[tuple[str, str], str]:
        """The key of each match's record, by its group and its id."""
        parts = (key.split("/") for key in self.records.under("match", *group_id))
        return {(each[1], each[2]): "/".join(each) for each in parts}

    def contents(self) -> Contents:
        contents, before, self._read = Contents(), self._read, {}
        keys = self.match_keys()
        for group, sessions, match_ids, purged in self.heads().values():
            contents.groups[group.id], contents.sessions[group.id] = group, sessions
            contents.ended |= dict.fromkeys(purged, group.id)
            for match_id in match_ids:
                if key := keys.get((group.id, match_id)):
                    kept = before.get(key) or _Unread(self, key, group)
                    contents.matches[match_id] = self._read[key] = kept
                else:
                    contents.unfinished |= {group.id}
        return contents

    def write(self, transaction: MemoryTransaction, group_id: str) -> None:
        """With no server, the copy is the original."""
        if group_id not in transaction.contents.groups:
            self.drop(group_id)
            return
        old = self.keys(group_id)
        records = replicas.update(
            transaction, group_id, set(map(mark_in, old)), writer=self.writer
        ).records
        replaced = {key.rpartition("/")[0] for key in records}
        self.records.drop(*(key for key in old if key.rpartition("/")[0] in replaced))
        for key, text in records.items():
            self.records.put_text(key, text)

    def drop(self, group_id: str) -> None:
        self.records.drop(*self.keys(group_id), f"gone/{group_id}", f"unknown/{group_id}")

    def keys(self, group_id: str) -> list[str]:
        return [key for kind in _KINDS for key in self.records.under(kind, group_id)]
