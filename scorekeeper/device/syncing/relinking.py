"""A group's link has ended. What waits for it goes to the new link, once the phone has that."""

from dataclasses import replace

from scorekeeper.core.commands import derived_id
from scorekeeper.device.storage.copies import Copies
from scorekeeper.device.storage.queue import Queue
from scorekeeper.sync.sent_commands import Sent


def leave_ended_links(copies: Copies, queue: Queue) -> None:
    for old_id in (key.removeprefix("gone/") for key in copies.records.under("gone")):
        commands = [sent for sent in queue.commands if sent.group == old_id]
        if all(map(queue.is_done, commands)):
            queue.remove(commands)
        elif not _move_to_new_link(copies, queue, old_id, commands):
            continue
        copies.drop(old_id)


def _move_to_new_link(copies: Copies, queue: Queue, old_id: str, commands: list[Sent]) -> bool:
    """Matches are known by their references, which outlast their links."""
    old = _references(copies, old_id)
    for sent in commands:
        if sent.begins and "seed" in sent.intent:
            old[derived_id(sent.intent["seed"], "reference")] = sent.begins
    heads = copies.heads()
    for new_id, head in heads.items():
        new = {} if f"gone/{new_id}" in copies.records else _references(copies, new_id)
        is_absorbed = not set(old.values()).isdisjoint(new.values())
        ids = {old[reference]: new[reference] for reference in old.keys() & new.keys()}
        if not (ids or is_absorbed) or len(copies.match_keys(new_id)) < len(head.match_ids):
            continue
        # Another group has other ids for the same people, so they are found by name.
        everybody = heads[old_id].group.people if is_absorbed and old_id in heads else ()
        names = {person.id: person.every_name for person in everybody}
        for sent in commands:
            moved = replace(sent, group=new_id, match=ids.get(sent.match or "", sent.match))
            if is_absorbed:
                moved = replace(moved, people=names | sent.people, confirmed=0)
            if sent.begins in ids:  # its answer was lost, and the match is there under a new id
                queue.remove([sent])
            else:
                queue.put(moved)
        _move_bases(copies, old_id, new_id, ids, names)
        return True
    return False


def _move_bases(
    copies: Copies, old_id: str, new_id: str, ids: dict[str, str], names: dict[str, tuple[str, ...]]
) -> None:
    records = copies.records
    for key in records.under("base", old_id):
        match_id, base = key.rpartition("/")[2], records.get(key)
        place = f"{new_id}/{ids.get(match_id, match_id)}"
        newest = ids.get(base["newest_match"], base["newest_match"])
        records.put(f"base/{place}", base | {"newest_match": newest})
        for kind in ("match", "earlier"):
            if record := records.get(f"{kind}/{old_id}/{match_id}/{base['mark']}"):
                successor = ids.get(record["successor"], record["successor"])
                renewed = {"people": names} | record | {"successor": successor}
                records.put(f"earlier/{place}/{base['mark']}", renewed)


def _references(copies: Copies, group_id: str) -> dict[str, str]:
    return {match["reference"]: match["id"] for match in copies.whole_matches(group_id)}
