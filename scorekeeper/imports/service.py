"""Brings in a file, says beforehand what that would do, and takes it back."""

import hashlib
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from scorekeeper.core.commands import AddMatch, Command, RewriteMatch, SaveGroup, derived_id
from scorekeeper.core.group.archive import Incoming, Logged
from scorekeeper.core.group.merges import WholeGroup
from scorekeeper.core.records import Group, StoredMatch
from scorekeeper.engine.verdict import Note, note
from scorekeeper.imports import files
from scorekeeper.imports.plan.additions import Import, Plan
from scorekeeper.imports.plan.group_join import Absorb, TwoGroups
from scorekeeper.imports.plan.reversal import TakeBack
from scorekeeper.imports.readings.reading import Answers
from scorekeeper.services import groups, states
from scorekeeper.services.sender import Sender, new_seed
from scorekeeper.services.storage import Receipt, Store, Transaction


@dataclass(frozen=True)
class Options:
    """Its `repr` is part of stored receipts' keys."""

    group_id: str | None = None
    """The group to add to. Its players are matched by name."""
    game: str | None = None
    """For a sheet that does not say."""
    dates: str | None = None
    """`day_first` or `month_first`, for a sheet whose dates could be either; or `ignore`."""
    encoding: str | None = None
    """For a sheet that is not Unicode."""
    is_export: bool | None = None
    """None: tell from the content."""
    answers: Answers = field(default_factory=Answers, repr=False)
    differences: str | None = field(default=None, repr=False)
    """What becomes of a match that is much like one of the group's."""

    def identity(self) -> tuple[object, ...]:
        later = (self.answers, self.differences)
        return (self,) if later == (Answers(), None) else (self, *later)


class Imported(NamedTuple):
    group: Group
    matches: list[StoredMatch]
    notes: list[Note]
    changed: bool = True
    id: str = ""


def open_file(data: bytes, options: Options) -> files.Opened:
    answers = replace(options.answers, game=options.game, dates=options.dates)
    return files.open_file(data, answers, options.encoding, options.is_export)


def understand(data: bytes, options: Options, today: date | None = None) -> files.Understood:
    return files.understand(open_file(data, options), today or date.today())


def today(store: Store) -> date:
    return date.fromtimestamp(store.clock())


def plan(
    store: Store, incoming: Incoming, options: Options, loaded: dict[str, Logged] | None = None
) -> Plan:
    with store.reading() as transaction:
        state = states.archive(transaction, options.group_id, loaded)
        return Import("", incoming, options.differences).plan(state)


def import_file(store: Store, data: bytes, options: Options, sender: Sender) -> Imported:
    incoming = understand(data, options, today(store)).incoming
    return import_understood(store, data, incoming, options, sender)


def import_understood(
    store: Store, data: bytes, incoming: Incoming, options: Options, sender: Sender
) -> Imported:
    key = sender.creation_key("import", hashlib.sha256(data).hexdigest(), *options.identity())
    import_id = derived_id(key, "import") if key else new_seed()
    # Whatever is slow is read and built before the write begins, so that no other table waits.
    loaded: dict[str, Logged] = {}
    known = len(plan(store, incoming, options, loaded).having("keep"))
    with store.writing() as transaction:
        receipt = transaction.receipt(key) if key else None
        if receipt and receipt.group_id:
            made = [transaction.match(match_id) for match_id in receipt.match_ids]
            group = transaction.group(receipt.group_id)
            return Imported(group, made, incoming.notes, False, import_id)
        state = states.archive(transaction, options.group_id, loaded)
        stamp = replace(sender.stamp(transaction.now, None), id=import_id)
        command = Command(stamp, Import(new_seed(), incoming, options.differences))
        effects = transaction.carry_out(state, command, state.group)
        (group,) = (effect.group for effect in effects if isinstance(effect, SaveGroup))
        made = [effect.match for effect in effects if isinstance(effect, AddMatch | RewriteMatch)]
        if key:
            transaction.add_receipt(key, Receipt(group.id, [match.id for match in made]))
    updated = sum(isinstance(effect, RewriteMatch) for effect in effects)
    notes = [*incoming.notes, *([note("import_known", count=known)] if known else [])]
    notes += [note("import_updated", count=updated)] if updated else []
    return Imported(group, [m for m in made if m.deleted_at is None], notes, id=import_id)


def has_been_saved(store: Store, data: bytes, options: Options, sender: Sender) -> bool:
    key = sender.creation_key("import", hashlib.sha256(data).hexdigest(), *options.identity())
    with store.reading() as transaction:
        return bool(key and transaction.receipt(key))


def take_back(store: Store, group_id: str, import_id: str, sender: Sender) -> None:
    key = sender.receipt_key("take back", group_id, import_id)
    with store.writing() as transaction:
        if key and transaction.receipt(key):
            return
        state = states.archive(transaction, group_id)
        command = Command(sender.stamp(transaction.now, state.group), TakeBack(import_id))
        transaction.carry_out(state, command, state.group)
        if key:
            transaction.add_receipt(key, Receipt(group_id))


def absorb(store: Store, group_id: str, other_id: str, sender: Sender) -> Group:
    def join(transaction: Transaction) -> str:
        # In one order, so that two writers never deadlock.
        for each in sorted((group_id, other_id)):
            transaction.group(each)
        own, other = (states.archive(transaction, each) for each in (group_id, other_id))
        moving = transaction.group(other_id)
        state = TwoGroups(own, WholeGroup(moving, states.every_match(transaction, moving)), other)
        transaction.carry_out(
            state, Command(sender.stamp(transaction.now, own.group), Absorb()), own.group
        )
        return group_id

    return groups.once(store, sender.receipt_key("absorb", group_id), join)
