"""A group's link has ended. What waits for it goes to the new link, once the phone has that."""

from collections.abc import Mapping

from scorekeeper.core.commands import derived_id
from scorekeeper.device.storage.copies import Copies
from scorekeeper.device.storage.own_copies import OwnCopies
from scorekeeper.engine.codec import Json
from scorekeeper.services.sender import new_seed
from scorekeeper.sync.own_records import HEAD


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
    old = {
        identity: match_id
        for match_id, kept in contents.matches.items()
        if kept.group_id == old_id
        for identity in kept.summary.identities
    }
    matches = {name: data for name, data in waiting.items() if name != HEAD}
    old |= {
        each: name
        for name, data in matches.items()
        for each in data["table"]["lineage"]["identities"]
    }
    for new_id in (each for each in contents.groups if f"gone/{each}" not in records):
        ids = {
            old[identity]: match_id
            for match_id, kept in contents.matches.items()
            if kept.group_id == new_id
            for identity in kept.summary.identities
            if identity in old
        }
        if not ids or new_id in contents.unfinished:
            continue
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
