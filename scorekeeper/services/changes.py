"""Changes to one match, and its log."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.core.commands import Stamp
from scorekeeper.core.match.edits import MatchIntent, MatchState, check_version
from scorekeeper.core.match.undo import redoable, undoable
from scorekeeper.core.names import naming
from scorekeeper.core.records import Change, StoredMatch
from scorekeeper.core.source import Log, Source, Subject, present
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Store
from scorekeeper.services.writing import Write, execute

ReadIntent = Callable[[MatchState], MatchIntent]
"""Turns a request's names and numbers into ids, against the match as it is once locked."""


class Saved(NamedTuple):
    match: StoredMatch
    changed: bool


def change_match(store: Store, match_id: str, sender: Sender, read: ReadIntent) -> Saved:
    def read_intent(source: Source, subject: Subject, stamp: Stamp) -> MatchIntent:
        match = present(subject.needed_match())
        check_version(match, stamp)  # before reading: a stale number may mean nothing by now
        with naming(match.names):
            return read(MatchState.read(source, match))

    key = sender.receipt_key("match", match_id)
    write = Write(sender=sender, read=read_intent, key=key, match_id=match_id, is_logged=True)
    written = execute(store, write)
    assert written.match
    return Saved(present(written.match), bool(written.effects))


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
