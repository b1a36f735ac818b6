"""Merges one group's records from a phone into the server's store."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypedDict

from scorekeeper.core.commands import found
from scorekeeper.core.copies.copy import Copy
from scorekeeper.core.copies.merging import Meeting, meet
from scorekeeper.core.match.soundness import require
from scorekeeper.core.records import Group
from scorekeeper.formats.reasons import write_reason
from scorekeeper.model.codec import TEXT, Json, JsonObject, Several
from scorekeeper.model.verdict import Problem, TooMany, Unavailable, Uninvited
from scorekeeper.services import copies
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Store, Transaction
from scorekeeper.sync.own_records import HEAD, check_record, read_copies, read_group

_FRESH_MILLISECONDS = 10_000
"""A change that takes longer than this to arrive was made out of reach."""


class Fate(TypedDict, total=False):
    """What became of a record."""

    mark: Json
    """That of the record, which the phone may have changed again by now."""
    state: Literal["taken", "asked", "refused"]
    matches: list[str]
    """The server's matches that it met."""
    now_at: str
    """The id under which the server has the match."""
    counted_once: int
    """The number of a round that another phone had saved at the same moment."""
    reason: Json


@dataclass(frozen=True)
class Parcel:
    group_id: str
    records: Mapping[str, JsonObject]
    on_new_group: Callable[[], None] | None
    """Raises a `Problem` if no group may be begun just now. None if this one may not be at all."""
    is_connected: bool

    def take(self, store: Store) -> dict[str, Fate]:
        """A record with no fate must simply wait."""
        try:
            with store.writing() as transaction:
                fates = self._take(transaction)
        except (Unavailable, Uninvited, TooMany):
            raise
        except Problem as problem:
            if len(self.records) == 1:
                fates = {
                    name: Fate(state="refused", reason=write_reason(problem))
                    for name in self.records
                }
            else:  # one record must not hold up the others
                alone = (replace(self, records={n: each}) for n, each in self.records.items())
                fates = {
                    name: fate for parcel in alone for name, fate in parcel.take(store).items()
                }
        return {
            name: fate | Fate(mark=self.records[name].get("mark")) for name, fate in fates.items()
        }

    def _take(self, transaction: Transaction) -> dict[str, Fate]:
        stamp = Sender("phone").stamp(transaction.now, None)
        group = self._group(transaction)
        if group is None:
            return {}
        records = {name: each for name, each in self.records.items() if name != HEAD}
        for record in records.values():
            check_record(record)
        group, arriving = read_copies(records.values(), group)
        require([copy.match.id for copy in arriving] == list(records))
        fates = {name: Fate(state="taken") for name in self.records.keys() & {HEAD}}
        for copy in list(arriving):
            if copy.match.deleted_at is not None and transaction.has_ended(copy.match.id):
                arriving.remove(copy)
                fates[copy.match.id] = Fate(state="taken")
        is_fresh = all(transaction.now - copy.log[-1].at < _FRESH_MILLISECONDS for copy in arriving)
        meetings = meet(transaction, group, arriving, {}, self.is_connected and is_fresh)
        knew_of = [
            link
            for each in records.values()
            for link in Several(TEXT).read(each.get("knew_of", []))
        ]
        plain = [meeting for meeting in meetings if not meeting.outcome.rows]
        ids = copies.settle(transaction, group, plain, stamp, knew_of)
        for meeting in meetings:
            for copy in meeting.arriving:
                fates[copy.match.id] = _fate(meeting, copy, ids)
        for copy in arriving:  # it is sent again, so that it can lead on to a match which waits
            if copy.match.id in ids and copy.match.successor in records.keys() - ids.keys():
                fates[copy.match.id]["state"] = "asked"
        return fates

    def _group(self, transaction: Transaction) -> Group | None:
        """The group, with the phone's changes to its own record. None if the records must wait."""
        own = found(transaction.group, self.group_id)
        head = read_group(self.records[HEAD].get("record")) if HEAD in self.records else None
        require(head is None or head.id == self.group_id)
        if own is None:
            if not (head and self.on_new_group) or transaction.is_taken(self.group_id):
                return None
            self.on_new_group()
            return head
        if own.id != self.group_id:  # absorbed, so the phone must address it anew
            return None
        return copies.with_later_changes(transaction, own, head) if head else own


def _fate(meeting: Meeting, copy: Copy, ids: Mapping[str, str]) -> Fate:
    met = [pair.own.match.id for pair in meeting.run if pair.own]
    if meeting.outcome.rows:
        return Fate(state="asked", matches=met)
    now_at = ids[copy.match.id]
    fate = Fate(state="taken", matches=[*met, now_at], now_at=now_at)
    if (line := meeting.outcome.counted_once) and (played := line.held_by(copy)):
        fate["counted_once"] = [each.id for each in copy.play.rounds].index(played.id) + 1
    return fate
