"""Deleting matches, restoring them, and forgetting them for good."""

from scorekeeper.core.commands import Command
from scorekeeper.core.group.deletion import KEPT_MILLISECONDS, DeleteMatch, RestoreMatch
from scorekeeper.core.records import StoredMatch
from scorekeeper.services import states
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Receipt, Store


def delete(store: Store, match_id: str, sender: Sender) -> StoredMatch:
    return _change(store, match_id, sender, DeleteMatch())


def restore(store: Store, match_id: str, sender: Sender) -> StoredMatch:
    return _change(store, match_id, sender, RestoreMatch())


def _change(
    store: Store, match_id: str, sender: Sender, intent: DeleteMatch | RestoreMatch
) -> StoredMatch:
    key = sender.receipt_key(type(intent).__name__, match_id)
    with store.writing() as transaction:
        is_repeat = bool(key and transaction.receipt(key))
        match = transaction.match(match_id)
        if is_repeat:
            return match
        if isinstance(intent, DeleteMatch):
            states.present(match)
        command = Command(sender.stamp(transaction.now, match.group), intent)
        transaction.carry_out(states.among_others(transaction, match), command, match)
        if key:
            transaction.add_receipt(key, Receipt(match.group.id))
        return transaction.match(match_id)


def purge(store: Store) -> None:
    with store.writing() as transaction:
        transaction.purge(deleted_before=transaction.now - KEPT_MILLISECONDS)
