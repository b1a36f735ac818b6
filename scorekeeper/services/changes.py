"""The one path by which a match changes, and its log."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.core.commands import Command, SaveMatch
from scorekeeper.core.match.edits import MatchIntent, MatchState, check_version
from scorekeeper.core.match.undo import redoable, undoable
from scorekeeper.core.names import naming
from scorekeeper.core.records import Change, StoredMatch
from scorekeeper.services import states
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Receipt, Store

ReadIntent = Callable[[MatchState], MatchIntent]
"""Turns a request's names and numbers into ids, against the match as it is once locked."""


class Saved(NamedTuple):
    match: StoredMatch
    changed: bool


def change_match(store: Store, match_id: str, sender: Sender, read: ReadIntent) -> Saved:
    with store.writing() as transaction:
        match = states.present(transaction.match(match_id))
        stamp = sender.stamp(transaction.now, match.group, match.reference)
        key = sender.receipt_key("match", match.id)
        if key and transaction.has_seen(match, stamp.id, key):
            return Saved(match, False)
        check_version(match, stamp)  # before reading: a stale number may mean nothing by now
        state = states.match_state(transaction, match)
        with naming(match.names):
            command = Command(stamp, read(state))
        effects = transaction.carry_out(state, command, match)
        if not effects:
            if key:  # it has no line in the log to be known by
                transaction.add_receipt(key, Receipt(match.group.id))
            return Saved(match, False)
        last = effects[-1]
        return Saved(
            last.match if isinstance(last, SaveMatch) else transaction.match(match_id), True
        )


class Latest(NamedTuple):
    change: Change | None = None
    undoable: Change | None = None
    redoable: Change | None = None


def latest(store: Store, match: StoredMatch) -> Latest:
    with store.reading() as transaction:
        log = states.Log(transaction, match)
        return Latest(next(iter(log), None), undoable(log), redoable(log))


def read_log(store: Store, match: StoredMatch, limit: int, offset: int = 0) -> list[Change]:
    with store.reading() as transaction:
        return transaction.log(match, limit, offset)
