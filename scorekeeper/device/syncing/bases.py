"""The copies that the phone's own changes are based on, and those that the server has lost.

When a sync brings a newer record of a match, the worker sets the older one aside, under
`earlier/`. It is kept while commands are based on it, or while the server lacks what it holds.
"""

from scorekeeper.core.group.identity import admit, identify
from scorekeeper.core.records import Group, Logged
from scorekeeper.device.storage.copies import Copies, mark_in
from scorekeeper.device.storage.memory import Contents
from scorekeeper.engine.codec import Json
from scorekeeper.formats import replica
from scorekeeper.services.storage import link_digest
from scorekeeper.sync.sent_commands import BASE, Base

Place = tuple[str, str]
"""A group's id, and a match's."""
_ANY_NUMBER = 10**9
"""Every id in a record came from the server."""


class Bases:
    def __init__(self, copies: Copies, confirmed: Contents) -> None:
        self._copies, self._records, self._confirmed = copies, copies.records, confirmed
        self._all: dict[Place, Base] = {
            _place(key): BASE.read(self._records.get(key)) for key in self._records.under("base")
        }

    @property
    def by_match(self) -> dict[str, Base]:
        return {match_id: base for (_, match_id), base in self._all.items()}

    @property
    def places(self) -> list[Place]:
        return list(self._all)

    def begin(self, place: Place) -> None:
        """The phone is about to change this match. A base that it already has stands."""
        if place not in self._all:
            self.renew(place)

    def renew(self, place: Place) -> None:
        self._put(place, self.as_now(place))

    def as_now(self, place: Place) -> Base:
        group_id, match_id = place
        kept = self._confirmed.matches.get(match_id)
        if kept is None:
            return Base(None, None, self._newest_match(group_id))
        return Base(kept.mark, kept.log[-1].id, self._newest_match(group_id))

    def begin_earlier(self, place: Place) -> None:
        """For commands of version 1, which gave no base: the oldest copy that the phone has."""
        if place not in self._all and (keys := self._records.under("earlier", *place)):
            self._hold(min(keys, key=lambda key: self._records.get(key)["version"]))
        self.begin(place)

    def end(self, place: Place) -> None:
        self._all.pop(place, None)
        self._records.drop("/".join(("base", *place)), *self._records.under("earlier", *place))

    def is_lost(self, place: Place) -> bool:
        """Whether the server lacks a change that this phone saw it confirm."""
        base, kept = self._all[place], self._confirmed.matches.get(place[1])
        if base.line is None or (kept and kept.mark == base.mark):
            return False
        return not (kept and any(line.id == base.line for line in reversed(kept.log)))

    def notice_losses(self) -> None:
        """Keeps, as a base, every record that holds what the server no longer has."""
        heads, current = self._copies.heads(), self._copies.match_keys()
        listed = {group_id: set(head.match_ids) for group_id, head in heads.items()}
        for (group_id, match_id), key in current.items():
            if group_id in heads and match_id not in listed[group_id]:
                self._records.put_text(_set_aside(key), self._records.text(key))
                self._records.drop(key, key.replace("match", "summary", 1))
        for key in self._records.under("earlier"):
            place, base = _place(key), self._all.get(_place(key))
            if base and base.mark == mark_in(key):
                continue
            is_purged = link_digest(place[1]) in self._confirmed.ended
            if not (is_purged or self._server_holds(key)) and self._is_later_than_base(key):
                self._hold(key)

    def drop_unused(self) -> None:
        for key in self._records.under("earlier"):
            base = self._all.get(_place(key))
            if base is None or base.mark != mark_in(key):
                self._records.drop(key)

    def read(self, place: Place, group: Group) -> tuple[Group, Logged] | None:
        """A base's match in the group's present ids, and the group with anybody whom it lacked."""
        data = self._data(place)
        if data is None:
            return None
        people: dict[str, list[str]] = data.get("people", {})
        names = {player: known_as[-1] for player, known_as in people.items()}
        group, ids = admit(group, identify(group, people, _ANY_NUMBER), names)
        if group.last_merge:  # a record of format 1 does not name its people
            ids = group.last_merge.successors | ids

        def id_now(player: str) -> str:
            return ids.get(player, player)

        return group, (replica.read_match(data, group, id_now), replica.read_log(data, id_now))

    def _data(self, place: Place) -> Json:
        mark = self._all[place].mark if place in self._all else None
        keys = ("/".join((kind, *place, mark or "")) for kind in ("earlier", "match"))
        return next((self._records.get(key) for key in keys if key in self._records), None)

    def _server_holds(self, key: str) -> bool:
        kept = self._confirmed.matches.get(_place(key)[1])
        last_line = self._records.get(key)["log"][-1]["id"]
        return bool(kept and any(line.id == last_line for line in reversed(kept.log)))

    def _is_later_than_base(self, key: str) -> bool:
        held = self._data(_place(key))
        return held is None or self._records.get(key)["version"] > held["version"]

    def _hold(self, key: str) -> None:
        place, last_line = _place(key), self._records.get(key)["log"][-1]["id"]
        self._put(place, Base(mark_in(key), last_line, self._newest_match(place[0])))

    def _newest_match(self, group_id: str) -> str | None:
        head = self._copies.heads().get(group_id)
        return head.match_ids[-1] if head and head.match_ids else None

    def _put(self, place: Place, base: Base) -> None:
        self._all[place] = base
        self._records.put("/".join(("base", *place)), BASE.write(base))


def _place(key: str) -> Place:
    _, group_id, match_id, *_ = key.split("/")
    return group_id, match_id


def _set_aside(key: str) -> str:
    return key.replace("match", "earlier", 1)
