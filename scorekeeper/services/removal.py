"""Deleting matches, restoring them, and forgetting them for good."""

from scorekeeper.core.commands import Command, Effect
from scorekeeper.core.group.deletion import (
    KEPT_MILLISECONDS,
    delete_match,
    is_past_restoring,
    restore_match,
)
from scorekeeper.core.records import MatchSummary, StoredMatch
from scorekeeper.core.source import present
from scorekeeper.services.changes import write_to_match
from scorekeeper.services.history import History
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Store


def delete(store: Store, match_id: str, sender: Sender) -> StoredMatch:
    def decision(command: Command) -> list[Effect]:
        present(command.match)
        return delete_match(command)

    return write_to_match(store, match_id, sender, "DeleteMatch", decision).match


def restore(store: Store, match_id: str, sender: Sender) -> StoredMatch:
    return write_to_match(store, match_id, sender, "RestoreMatch", restore_match).match


def restorable(store: Store, whole: History) -> list[MatchSummary]:
    """The deleted matches that can still be restored. Any that are too old are purged."""
    now, deleted = int(store.clock() * 1000), whole.deleted
    recent = [each for each in deleted if not is_past_restoring(each.deleted_at or 0, now)]
    if len(recent) < len(deleted):
        purge(store)
    living = {identity for each in whole.matches for identity in each.identities}
    return [each for each in recent if living.isdisjoint(each.identities)]


def purge(store: Store) -> None:
    with store.writing() as transaction:
        transaction.purge(deleted_before=transaction.now - KEPT_MILLISECONDS)
