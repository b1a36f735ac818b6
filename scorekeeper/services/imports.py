"""Brings in an export or a score sheet."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.core.commands import AddMatch, Command, SaveGroup
from scorekeeper.core.importing import Import, count_matches
from scorekeeper.core.records import Group, StoredMatch
from scorekeeper.engine.verdict import Note, note
from scorekeeper.formats import files
from scorekeeper.services import states
from scorekeeper.services.sender import Sender, new_seed
from scorekeeper.services.store import Receipt, Store


@dataclass(frozen=True)
class Options:
    """Its `repr` is part of stored receipts' keys."""

    group_id: str | None = None
    """The group to add to. Its players are matched by name."""
    game: str | None = None
    """For a sheet that does not say."""
    dates: str | None = None
    """`day_first` or `month_first`, for a sheet whose dates could be either."""
    encoding: str | None = None
    """For a sheet that is not Unicode."""
    is_export: bool | None = None
    """None: tell from the content."""


class Imported(NamedTuple):
    group: Group
    matches: list[StoredMatch]
    notes: list[Note]
    changed: bool = True


def understand(data: bytes, options: Options) -> files.Understood:
    return files.understand(data, options.game, options.dates, options.encoding, options.is_export)


def import_file(store: Store, data: bytes, options: Options, sender: Sender) -> Imported:
    # Read before the write begins, so that other tables do not wait for it.
    incoming, sessions = understand(data, options)
    key = sender.creation_key("import", hashlib.sha256(data).hexdigest(), options)
    with store.writing() as transaction:
        receipt = transaction.receipt(key) if key else None
        if receipt and receipt.group_id:
            made = [transaction.match(match_id) for match_id in receipt.match_ids]
            return Imported(transaction.group(receipt.group_id), made, incoming.notes, False)
        state = states.archive(transaction, options.group_id)
        command = Command(sender.stamp(transaction.now, None), Import(new_seed(), incoming))
        effects = transaction.carry_out(state, command, state.group)
        (group,) = (effect.group for effect in effects if isinstance(effect, SaveGroup))
        made = [effect.match for effect in effects if isinstance(effect, AddMatch)]
        if key:
            transaction.add_receipt(key, Receipt(group.id, [match.id for match in made]))
    known = count_matches(sessions) - len(made)
    left_out = [note("import_known", count=known)] if known else []
    made = [match for match in made if match.deleted_at is None]
    return Imported(group, made, [*incoming.notes, *left_out])
