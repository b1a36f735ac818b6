"""Changes to one match, and its log."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.core.commands import Command, Decision, Effect
from scorekeeper.core.match.edits import MatchIntent, MatchState, check_version
from scorekeeper.core.match.undo import redoable, undoable
from scorekeeper.core.records import Change, StoredMatch
from scorekeeper.core.source import Log, present
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Store
from scorekeeper.services.writing import Write, execute

ReadIntent = Callable[[MatchState], MatchIntent]
"""Turns a request's names and numbers into ids, against the match as it is once locked."""


class Saved(NamedTuple):
    match: StoredMatch
    changed: bool


def change_match(store: Store, match_id: str, sender: Sender, read: ReadIntent) -> Saved:
    def decision(command: Command) -> list[Effect]:
        state = MatchState.read(command.source, present(command.match))
        check_version(state.match, command.stamp)  # first: a stale number may mean nothing by now
        return read(state).decide(state, command.stamp)

    match, changed = write_to_match(store, match_id, sender, "match", decision, is_logged=True)
    return Saved(present(match), changed)


def write_to_match(
    store: Store,
    match_id: str,
    sender: Sender,
    what: str,
    decision: Decision,
    is_logged: bool = False,
) -> Saved:
    """Gives the match that the write started, if it started one. `what` is part of its receipt."""
    key = sender.receipt_key(what, match_id)
    _, match, made, effects = execute(
        store, Write(decision, sender, key, None, match_id, is_logged)
    )
    assert match
    return Saved(made[0] if made else match, bool(effects))


class Latest(NamedTuple):
    change: Change | None = None
    undoable: Change | None = None
    redoable: Change | None = None


def latest(store: Store, match: StoredMatch) -> Latest:
    last = store.remembered_change(match)
    if last and undoable([last]):  # as after most saves, so the log need not be read
        return Latest(last, undoable=last)
    with store.reading() as transaction:
        log = Log(transaction, match)
        return Latest(next(iter(log), None), undoable(log), redoable(log))


def read_log(store: Store, match: StoredMatch, limit: int | None, offset: int = 0) -> list[Change]:
    with store.reading() as transaction:
        return transaction.log(match, limit, offset)
