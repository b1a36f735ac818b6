"""Deleting matches, restoring them, and forgetting them for good."""

from scorekeeper.core.commands import Stamp
from scorekeeper.core.group.deletion import KEPT_MILLISECONDS, DeleteMatch, RestoreMatch
from scorekeeper.core.records import StoredMatch
from scorekeeper.core.source import Source, Subject, present
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Store
from scorekeeper.services.writing import Write, execute


def delete(store: Store, match_id: str, sender: Sender) -> StoredMatch:
    return _change(store, match_id, sender, DeleteMatch())


def restore(store: Store, match_id: str, sender: Sender) -> StoredMatch:
    return _change(store, match_id, sender, RestoreMatch())


def _change(
    store: Store, match_id: str, sender: Sender, intent: DeleteMatch | RestoreMatch
) -> StoredMatch:
    def read(_: Source, subject: Subject, __: Stamp) -> DeleteMatch | RestoreMatch:
        if isinstance(intent, DeleteMatch):
            present(subject.needed_match())
        return intent

    key = sender.receipt_key(type(intent).__name__, match_id)
    match = execute(store, Write(sender=sender, read=read, key=key, match_id=match_id)).match
    assert match
    return match


def purge(store: Store) -> None:
    with store.writing() as transaction:
        transaction.purge(deleted_before=transaction.now - KEPT_MILLISECONDS)
