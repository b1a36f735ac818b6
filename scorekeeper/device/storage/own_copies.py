"""What this phone has changed and its server has not taken yet: whole copies, which are sent."""

from collections.abc import Iterable

from scorekeeper.config import MAX_IMPORT_BYTES
from scorekeeper.core.copies import groups
from scorekeeper.core.copies.copy import Copy
from scorekeeper.core.records import Group
from scorekeeper.device.storage.copies import Copies
from scorekeeper.device.storage.memory import Contents
from scorekeeper.formats import replica
from scorekeeper.formats.replica import as_text
from scorekeeper.model.codec import Json
from scorekeeper.model.verdict import TooLarge
from scorekeeper.services.sender import new_seed
from scorekeeper.sync.own_records import HEAD, read_copies

_MOST_CHARACTERS = MAX_IMPORT_BYTES * 3 // 4
"""One record must fit in a request that a server will take."""
_SESSIONS_NAMED = 3


class OwnCopies:
    """Under `own/` is what the worker sends. Under `lost/` is what waits for somebody's word."""

    def __init__(self, copies: Copies) -> None:
        self._copies, self._records = copies, copies.records

    def group_ids(self, kind: str = "own") -> list[str]:
        return list(dict.fromkeys(key.split("/")[1] for key in self._records.under(kind)))

    def of(self, group_id: str, kind: str = "own") -> dict[str, Json]:
        """The group's records by their names, oldest first."""
        keys = self._records.under(kind, group_id)
        named = [(key.rpartition("/")[2], self._records.get(key)) for key in keys]
        return dict(sorted(named, key=lambda each: each[1].get("order", 0)))

    def drop(self, group_id: str, names: Iterable[str]) -> None:
        kinds = ("own", "lost", "fate")
        self._records.drop(*(f"{kind}/{group_id}/{name}" for name in names for kind in kinds))

    def read(self, group_id: str, confirmed: Group | None) -> tuple[Group, list[Copy]]:
        """The group as this phone shows it, and its own copies of matches, with that group's
        ids.
        """
        lost, own = self.of(group_id, "lost"), self.of(group_id)
        group = confirmed
        for head in filter(None, (lost.pop(HEAD, None), own.pop(HEAD, None))):
            changed = replica.GROUP_ALONE.read(head["record"])
            is_latest = head.get("base") == self._copies.head_mark(group_id)
            group = groups.merged(group, changed) if group and not is_latest else changed
        return read_copies((lost | own).values(), group or Group(group_id))

    def keep_changes(self, before: Contents, after: Contents) -> None:
        """Raises `TooLarge`, and keeps nothing, if a match could never be sent."""
        texts: dict[str, str] = {}
        for group in after.groups.values():
            if group is not before.groups.get(group.id):
                head = {"record": replica.GROUP_ALONE.write(group), "mark": new_seed()}
                texts[f"{group.id}/{HEAD}"] = as_text(
                    head | {"base": self._copies.head_mark(group.id)}
                )
        for order, (match_id, kept) in enumerate(after.matches.items(), start=1):
            if kept is not before.matches.get(match_id):
                name, earlier = f"{kept.group_id}/{match_id}", before.matches.get(match_id)
                kept.unsent = 1 + (earlier.unsent if earlier else 0)
                texts[name] = self._copies.writer.text(
                    kept.match,
                    kept.log,
                    mark=new_seed(),
                    order=order,
                    changes=kept.unsent,
                    knew_of=self._known_sessions(kept.group_id),
                )
        if any(len(text) > _MOST_CHARACTERS for text in texts.values()):
            raise TooLarge.past(_MOST_CHARACTERS)
        for name, text in texts.items():
            self._records.put_text(f"own/{name}", text)
            if not name.endswith(HEAD):
                self._records.drop(f"lost/{name}")

    def _known_sessions(self, group_id: str) -> list[str]:
        head = self._copies.heads().get(group_id)
        return [each.watch_id for each in head.sessions[-_SESSIONS_NAMED:]] if head else []
