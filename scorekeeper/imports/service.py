"""Brings in a file, says beforehand what that would do, and takes it back."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from scorekeeper.core.commands import (
    RewriteMatch,
    SaveMatch,
    derived_id,
)
from scorekeeper.core.copies.merging import Outcome
from scorekeeper.core.copies.questions import Entered, Option
from scorekeeper.core.group.archive import Archive, Incoming
from scorekeeper.core.names import name_key
from scorekeeper.core.records import Group, Logged, StoredMatch
from scorekeeper.imports import files
from scorekeeper.imports.files import Options, open_file
from scorekeeper.imports.plan import reversal
from scorekeeper.imports.plan.additions import Import, Plan
from scorekeeper.imports.plan.group_join import absorb_group
from scorekeeper.imports.plan.reversal import Removal
from scorekeeper.model.table import Round
from scorekeeper.model.verdict import Note, note
from scorekeeper.services.sender import Sender, new_seed
from scorekeeper.services.storage import Store
from scorekeeper.services.writing import Write, execute


class Imported(NamedTuple):
    group: Group
    matches: list[StoredMatch]
    notes: list[Note]
    changed: bool = True
    id: str = ""


def understand(data: bytes, options: Options, today: date | None = None) -> files.Understood:
    return files.understand(open_file(data, options), today or date.today())


def today(store: Store) -> date:
    return date.fromtimestamp(store.clock())


def plan(
    store: Store, incoming: Incoming, options: Options, loaded: dict[str, Logged] | None = None
) -> Plan:
    with store.reading() as transaction:
        group = transaction.group(options.group_id) if options.group_id else None
        return Import("", incoming, options.differences).plan(Archive(transaction, group, loaded))


def group_that_has(store: Store, incoming: Incoming, groups: Sequence[Group]) -> Group | None:
    """The first of these groups that already has one of the file's matches."""
    names = {name_key(name) for person in incoming.people for name in person.every_name}
    for group in groups:
        if names.isdisjoint(name_key(name) for each in group.people for name in each.every_name):
            continue
        if any(
            each.twin
            for each in plan(store, incoming, Options(group.id, differences="keep")).matches
        ):
            return group
    return None


def import_file(store: Store, data: bytes, options: Options, sender: Sender) -> Imported:
    incoming = understand(data, options, today(store)).incoming
    return import_understood(store, data, incoming, options, sender)


def import_understood(
    store: Store, data: bytes, incoming: Incoming, options: Options, sender: Sender
) -> Imported:
    key = _receipt_key(data, options, sender)
    import_id = derived_id(key, "import") if key else new_seed()
    # Whatever is slow is read and built before the write begins, so that no other table waits.
    loaded: dict[str, Logged] = {}
    planned = plan(store, incoming, options, loaded)
    known = len(planned.having("keep"))
    intent = Import(new_seed(), incoming, options.differences, loaded)
    write = Write(intent, replace(sender, command_id=import_id), key, options.group_id)
    group, _, made, effects = execute(store, write)
    assert group
    if not effects:
        return Imported(group, list(made), incoming.notes, False, import_id)
    updated = sum(isinstance(effect, RewriteMatch) for effect in effects)
    notes = [*incoming.notes, *([note("import_known", count=known)] if known else [])]
    notes += [note("import_updated", count=updated)] if updated else []
    if combined := sum(isinstance(effect, SaveMatch) for effect in effects):
        notes.append(note("import_combined", count=combined))
        notes += [each for both in planned.combinations.values() for each in _notes_on(both)]
    return Imported(group, [m for m in made if m.deleted_at is None], notes, id=import_id)


def _notes_on(outcome: Outcome) -> Iterator[Note]:
    """One for each round that the file has differently."""
    for own in (row.own for row in outcome.undecided if row.taken is Option.OWN):
        if isinstance(own, Entered) and isinstance(own.entry, Round):
            play = own.match.play
            word, number = play.game.round_word, play.number_of(own.entry.serial)
            yield note("import_kept_own", word=word, number=number)


def _receipt_key(data: bytes, options: Options, sender: Sender) -> str | None:
    return sender.creation_key("import", hashlib.sha256(data).hexdigest(), *options.identity())


def has_been_saved(store: Store, data: bytes, options: Options, sender: Sender) -> bool:
    key = _receipt_key(data, options, sender)
    with store.reading() as transaction:
        return bool(key and transaction.receipt(key))


def take_back(store: Store, group_id: str, import_id: str, sender: Sender) -> None:
    key = sender.receipt_key("take back", group_id, import_id)
    execute(store, Write(partial(reversal.take_back, import_id=import_id), sender, key, group_id))


def removal(store: Store, group_id: str, import_id: str) -> Removal:
    with store.reading() as transaction:
        return reversal.removal(transaction, transaction.group(group_id), import_id)


def bring_back(store: Store, group_id: str, import_id: str, sender: Sender) -> None:
    key = sender.receipt_key("bring back", group_id, import_id)
    execute(store, Write(partial(reversal.bring_back, import_id=import_id), sender, key, group_id))


def absorb(store: Store, group_id: str, other_id: str, sender: Sender) -> None:
    key = sender.receipt_key("absorb", group_id)
    decision = partial(absorb_group, group_id=group_id, other_id=other_id)
    # The lower id is locked first, so that two writers never deadlock.
    execute(store, Write(decision, sender, key, min(group_id, other_id)))
