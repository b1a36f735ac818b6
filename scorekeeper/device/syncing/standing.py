"""How the phone stands with its server: what waits, what is asked, and what the pages show.

This is worked out afresh from the records whenever a sync has changed them. The worker only adds
records, so tidying them is done here too.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from scorekeeper.core.commands import SaveGroup, Stamp, derived_id
from scorekeeper.core.copies.copy import Copy
from scorekeeper.core.copies.merging import Meeting, meet
from scorekeeper.core.copies.questions import Choices
from scorekeeper.core.records import Group
from scorekeeper.device.earlier.replay import carry_out_waiting_commands
from scorekeeper.device.storage.copies import Copies
from scorekeeper.device.storage.memory import (
    Contents,
    Kept,
    MemoryStore,
    MemoryTransaction,
    cut_loose_ends,
    session_in,
)
from scorekeeper.device.storage.own_copies import OwnCopies
from scorekeeper.device.syncing.losses import keep_what_was_lost
from scorekeeper.formats.reasons import read_reason
from scorekeeper.model.codec import Json
from scorekeeper.services import copies as settling
from scorekeeper.services.copies import Compared
from scorekeeper.services.sender import new_seed
from scorekeeper.sync.own_records import HEAD, read_copies, read_group

_MOVES_KEPT = 20


def leave_ended_links(copies: Copies, own: OwnCopies) -> None:
    for old_id in (key.removeprefix("gone/") for key in copies.records.under("gone")):
        waiting = own.of(old_id)
        if waiting and not _move_to_new_link(copies, old_id, waiting):
            continue
        own.drop(old_id, {**waiting, **own.of(old_id, "lost")})
        copies.drop(old_id)


def _move_to_new_link(copies: Copies, old_id: str, waiting: Mapping[str, Json]) -> bool:
    """A match is known by its identity, which outlasts its links."""
    records, contents = copies.records, copies.contents()
    matches = {name: data for name, data in waiting.items() if name != HEAD}

    def identities_in(group_id: str) -> dict[str, Sequence[str]]:
        held = contents.matches.items()
        return {name: kept.summary.identities for name, kept in held if kept.group_id == group_id}

    old = identities_in(old_id)
    old |= {name: data["table"]["lineage"]["identities"] for name, data in matches.items()}
    for new_id in (each for each in contents.groups if f"gone/{each}" not in records):
        new = identities_in(new_id)
        if set(chain(*old.values())).isdisjoint(chain(*new.values())):
            continue
        if new_id in contents.unfinished:
            continue
        # One that has become part of another is still a record of its own.
        by_first = {identities[0]: name for name, identities in new.items()}
        ids = {name: by_first.pop(own[0]) for name, own in old.items() if own[0] in by_first}
        # Whoever lost the old link could work out the links of a rematch that was made from it.
        ids |= {name: new_seed() for name in matches if name not in ids}
        for name, data in matches.items():
            moved = {
                "id": ids[name],
                "successor": ids.get(data["successor"]),
                "watch_id": new_seed(),
            }
            session = data["session"] | {
                "watch_id": derived_id(data["session"]["watch_id"], new_id)
            }
            records.put(f"own/{new_id}/{ids[name]}", data | moved | {"session": session})
        if head := waiting.get(HEAD):
            records.put(
                f"own/{new_id}/{HEAD}",
                head | {"record": head["record"] | {"id": new_id}, "base": ""},
            )
        return True
    return False


def _rivals(meeting: Meeting) -> Iterator[str]:
    """The server's matches in a comparison, but for those that the phone's own lead on to."""
    led_to = {copy.match.successor for copy in meeting.arriving}
    for pair in (pair for pair in meeting.run if pair.own):
        if pair.arriving or pair.match.id not in led_to:
            yield pair.match.id
        else:
            led_to.add(pair.match.successor)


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
        keep_what_was_lost(copies, self.own)
        self.confirmed = copies.contents()
        asked = {group_id for (group_id, _), fate in self._fates() if fate["state"] == "asked"}
        self.to_compare = self._questions(asked & self.confirmed.groups.keys())
        self.shown = self._with_own_copies()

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
        # Until two copies are made one, play goes on in the phone's own.
        met = {each.group.id for each in self.to_compare if each.group.id not in self.lost}
        unheard = self._unheard() - met  # a group with lost matches is met again, with those
        for _, meeting in self.to_compare + self._questions(unheard, with_lost=True):
            for match_id in _rivals(meeting):
                shown.matches.pop(match_id, None)
        for group_id in dict.fromkeys((*self.own.group_ids(), *self.lost)):
            group, copies = self.own.read(group_id, shown.groups.get(group_id))
            shown.groups[group_id], own = group, self.own.of(group_id)
            known = {*shown.matches, *(copy.match.id for copy in copies)}
            for copy in copies:
                match, successor = copy.match, copy.match.successor
                successor = successor if successor in known else moved.get(successor)
                match = replace(
                    match,
                    group=group,
                    session=session_in(shown, group_id, match.session),
                    successor=successor,
                )
                shown.matches[match.id] = kept = Kept(match, copy.log)
                kept.unsent = own.get(match.id, {}).get("changes", 0)
        if self.own.group_ids():
            cut_loose_ends(shown)
        return shown

    def _unheard(self) -> set[str]:
        """Groups with a match that the server lacks, and that may have a rival there."""
        known = {HEAD, *self.confirmed.matches}
        places = (key.split("/")[1:] for key in self._records.under("own"))
        begun = {group_id for group_id, name in places if name not in known}
        refused = {each.group_id for each in self.refusals}
        return ({*begun, *self.lost} & self.confirmed.groups.keys()) - refused

    def _as_the_server_would(
        self, group_id: str, with_lost: bool = False
    ) -> tuple[MemoryTransaction, Group, list[Copy]]:
        """The server's copies, about to meet this phone's."""
        transaction = self._store.at_this_moment(self.confirmed.copy())
        own = (self.own.of(group_id, "lost") if with_lost else {}) | self.own.of(group_id)
        group = transaction.group(group_id)
        if head := own.pop(HEAD, None):
            group = settling.with_later_changes(transaction, group, read_group(head["record"]))
        return transaction, *read_copies(own.values(), group)

    def _compared(self, group_id: str, choices: Choices, with_lost: bool = False) -> list[Compared]:
        source, group, copies = self._as_the_server_would(group_id, with_lost)
        return [Compared(group, meeting) for meeting in meet(source, group, copies, choices)]

    def _questions(self, group_ids: Iterable[str], with_lost: bool = False) -> list[Compared]:
        compared = (each for group in group_ids for each in self._compared(group, {}, with_lost))
        return [each for each in compared if each.meeting.outcome.rows]

    def comparison(self, match_id: str, choices: Choices) -> Compared | None:
        """The question that this match of the phone's is part of, with the choices made so far."""

        def is_about(compared: Compared) -> bool:
            return any(copy.match.id == match_id for copy in compared.meeting.arriving)

        asked = next(filter(is_about, self.to_compare), None)
        return asked and next(filter(is_about, self._compared(asked.group.id, choices)))

    def settle(self, compared: Compared, stamp: Stamp) -> str:
        """Makes the merged matches this phone's own copies. Returns the last one's id."""
        group, meeting = compared
        transaction = self._as_the_server_would(group.id)[0]
        ids = settling.settle(transaction, group, [meeting], stamp)
        self.own.drop(group.id, ids)
        # Making two players one rewrites other matches too, where the phone's own copy must stand.
        before, after = self.confirmed.copy(), transaction.contents
        others = self.own.of(group.id).keys() - {*ids.values(), HEAD}
        before.matches |= {name: after.matches[name] for name in others & after.matches.keys()}
        self.own.keep_changes(before, after)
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
        return [Refusal(*place, read_reason(fate["reason"])) for place, fate in refused]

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
        transaction, before = self._store.at_this_moment(self.shown.copy()), self.shown.copy()
        lost, is_unknown = self.own.of(group_id, "lost"), group_id in self.unknown
        if head := lost.get(HEAD):  # which may have made two players one
            own, theirs = transaction.group(group_id), read_group(head["record"])
            transaction.save([SaveGroup(settling.with_later_changes(transaction, own, theirs))])
        names = transaction.marks(group_id) if is_unknown else lost
        del before.groups[group_id]
        before.matches = {name: kept for name, kept in before.matches.items() if name not in names}
        self.own.keep_changes(before, transaction.contents)
        self._records.drop(*self._records.under("lost", group_id))
        if is_unknown:  # so that it arrives as a group which this phone began
            self._copies.drop(group_id)

    def forget(self, group_id: str) -> None:
        """Drops what the server has lost, or all of a group that it does not have."""
        self._records.drop(*self._records.under("lost", group_id))
        if group_id in (*self.gone, *self.unknown):
            self.own.drop(group_id, self.own.of(group_id))
            self._copies.drop(group_id)
