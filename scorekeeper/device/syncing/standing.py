"""How the phone stands with its server: what waits, what is asked, and what the pages show.

This is worked out afresh from the records whenever a sync has changed them. The worker only adds
records, so tidying them is done here too.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.core.commands import Stamp
from scorekeeper.core.copies.meeting import meet
from scorekeeper.core.copies.questions import Choices
from scorekeeper.device.earlier.replay import carry_out_waiting_commands
from scorekeeper.device.storage.copies import Copies
from scorekeeper.device.storage.memory import Contents, MemoryStore, Whole, session_in
from scorekeeper.device.storage.own_copies import OwnCopies
from scorekeeper.device.syncing.losses import keep_what_was_lost
from scorekeeper.device.syncing.relinking import leave_ended_links
from scorekeeper.engine.codec import Json
from scorekeeper.services import copies as settling
from scorekeeper.services.copies import Compared

_MOVES_KEPT = 20


class Refusal(NamedTuple):
    group_id: str
    name: str
    """A match's id, or `HEAD`."""
    reason: str


class Standing:
    def __init__(self, copies: Copies, store: MemoryStore) -> None:
        """`store` lends its clock and its writers."""
        self._copies, self._records, self._store = copies, copies.records, store
        self.own = OwnCopies(copies)
        if self._records.under("command"):
            carry_out_waiting_commands(copies, self.own, store)
        self._drop_what_was_taken()
        leave_ended_links(copies, self.own)
        keep_what_was_lost(copies)
        self.confirmed = copies.contents()
        self.shown = self._with_own_copies()
        asked = {group_id for (group_id, _), fate in self._fates() if fate["state"] == "asked"}
        self.to_compare = [
            compared
            for group_id in asked & self.confirmed.groups.keys()
            for compared in self._compared(group_id, {})
            if compared.meeting.outcome.rows
        ]

    def _fates(self) -> list[tuple[tuple[str, str], Json]]:
        keys = self._records.under("fate")
        return [((key.split("/")[1], key.split("/")[2]), self._records.get(key)) for key in keys]

    def _drop_what_was_taken(self) -> None:
        for (group_id, name), fate in self._fates():
            record = self._records.get(f"own/{group_id}/{name}")
            if number := fate.get("counted_once"):
                self._records.put("counted-once", {"match": fate["now_at"], "number": number})
            if record is None or (fate["state"] == "taken" and fate["mark"] == record["mark"]):
                self._records.drop(f"own/{group_id}/{name}", f"fate/{group_id}/{name}")
                self._note_moves({name: fate.get("now_at", name)})
            elif fate["state"] == "taken":
                self._records.drop(f"fate/{group_id}/{name}")

    def _note_moves(self, ids: Mapping[str, str]) -> None:
        if moves := [(old, new) for old, new in ids.items() if old != new]:
            every = [*self._records.get("moved", {}).items(), *moves]
            self._records.put("moved", dict(every[-_MOVES_KEPT:]))

    def _with_own_copies(self) -> Contents:
        shown, moved = self.confirmed.copy(), self._records.get("moved", {})
        for group_id in dict.fromkeys((*self.own.group_ids(), *self.lost)):
            group, copies = self.own.read(group_id, shown.groups.get(group_id), ("lost", "own"))
            shown.groups[group_id], own = group, self.own.of(group_id)
            known = {*shown.matches, *(copy.match.id for copy in copies)}
            for copy in copies:
                match, successor = copy.match, copy.match.successor
                successor = successor if successor in known else moved.get(successor)
                match = replace(
                    match,
                    group=group,
                    session=session_in(shown, group_id, match.session),
                    successor=successor if successor in known else None,
                )
                shown.matches[match.id] = kept = Whole(match, copy.log)
                kept.unsent = own.get(match.id, {}).get("changes", 0)
        return shown

    def _compared(self, group_id: str, choices: Choices) -> list[Compared]:
        source = self._store.at_this_moment(self.confirmed)
        group, copies = self.own.read(group_id, source.group(group_id), ("own",))
        return [Compared(group, meeting) for meeting in meet(source, group, copies, choices)]

    def comparison(self, match_id: str, choices: Choices) -> Compared | None:
        """The question that this match of the phone's is part of, with the choices made so far."""

        def is_about(compared: Compared) -> bool:
            return any(copy.match.id == match_id for copy in compared.meeting.arriving)

        asked = next(filter(is_about, self.to_compare), None)
        return asked and next(filter(is_about, self._compared(asked.group.id, choices)))

    def settle(self, compared: Compared, stamp: Stamp) -> str:
        """Makes the merged matches this phone's own copies. Returns the last one's id."""
        group, meeting = compared
        transaction = self._store.at_this_moment(self.confirmed.copy())
        ids = settling.settle(transaction, group, [meeting], stamp)
        self.own.drop(group.id, ids)
        self.own.keep_changes(self.confirmed, transaction.contents)
        self._note_moves(ids)
        return ids[meeting.arriving[-1].match.id]

    @property
    def gone(self) -> list[str]:
        """Groups whose link has ended, with changes still waiting."""
        return [key.removeprefix("gone/") for key in self._records.under("gone")]

    @property
    def unknown(self) -> list[str]:
        """Groups that the server has lost altogether."""
        return [key.removeprefix("unknown/") for key in self._records.under("unknown")]

    @property
    def lost(self) -> list[str]:
        """Groups of which the server has lost a part."""
        return self.own.group_ids("lost")

    @property
    def refusals(self) -> list[Refusal]:
        refused = [(place, fate) for place, fate in self._fates() if fate["state"] == "refused"]
        return [Refusal(*place, fate["reason"]) for place, fate in refused]

    @property
    def to_choose(self) -> list[object]:
        """Names whatever waits for somebody to choose."""
        comparisons = (each.shown for each in self.to_compare)
        unread = self._records.under("unread")
        return [*self.gone, *self.unknown, *self.lost, *self.refusals, *comparisons, *unread]

    def has_more_than_server(self, group_id: str) -> bool:
        return group_id in (*self.own.group_ids(), *self.lost, *self.unknown)

    def put_back(self, group_id: str) -> None:
        """Sends what the server has lost, as this phone shows it."""
        shown, names = self.shown, set(self.own.of(group_id, "lost"))
        if group_id in self.unknown:
            names = set(self._store.at_this_moment(shown).marks(group_id))
            self._copies.drop(group_id)
        before = shown.copy()
        del before.groups[group_id]
        before.matches = {name: kept for name, kept in shown.matches.items() if name not in names}
        self.own.keep_changes(before, shown)
        self._records.drop(*self._records.under("lost", group_id))

    def forget(self, group_id: str) -> None:
        """Drops what the server has lost, or all of a group that it does not have."""
        self._records.drop(*self._records.under("lost", group_id))
        if group_id in (*self.gone, *self.unknown):
            self.own.drop(group_id, self.own.of(group_id))
            self._copies.drop(group_id)
