"""The one way to write: lock, check for a repeat, decide, save, and leave a receipt."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from scorekeeper.core.commands import (
    AddMatch,
    Command,
    Decision,
    Effect,
    Log,
    RemoveGroup,
    RewriteMatch,
    SaveGroup,
    SaveMatch,
    SetLinks,
    Source,
    Stamp,
    present,
)
from scorekeeper.core.deciding import decide
from scorekeeper.core.group.night import keep_in_order, tables_before
from scorekeeper.core.match.edits import MatchIntent, MatchState, check_version
from scorekeeper.core.match.undo import redoable, undoable
from scorekeeper.core.records import Change, Group, StoredMatch
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Receipt, Store, Transaction

ReadIntent = Callable[[MatchState], MatchIntent]
"""Turns a request's names and numbers into ids, against the match as it is once locked."""


class Write(NamedTuple):
    decision: Decision
    sender: Sender
    key: str | None
    """Names the write's receipt. Receipts are stored, so how a key is made must never change."""
    group_id: str | None = None
    match_id: str | None = None
    is_logged: bool = False
    """Its line in the match's log reveals a repeat, so it needs no receipt."""
    is_slow: bool = False
    """It is decided before the lock is taken, and again only if the group has changed meanwhile."""


class Written(NamedTuple):
    group: Group | None
    """The group after the write. None if the group has been deleted."""
    match: StoredMatch | None
    """The match that the write was addressed to, as it is now."""
    made: Sequence[StoredMatch]
    """The matches that it added, or that a file changed. A repeat gets the same."""
    effects: Sequence[Effect]
    """Empty for a repeat, or when everything already looked like this."""


def execute(store: Store, write: Write) -> Written:
    fingerprint, effects = _decide_early(store, write) if write.is_slow else (None, [])
    with store.writing() as transaction:
        if write.key and not write.is_logged and (receipt := transaction.receipt(write.key)):
            return _repeated(transaction, write, receipt)
        command = _command(transaction, write)
        if (
            write.key
            and write.is_logged
            and transaction.has_seen(command.match, command.stamp.id, write.key)
        ):
            return Written(command.group, command.match, (), ())
        if fingerprint is None or fingerprint != transaction.fingerprint(command.group.id):
            effects = decide(command, write.decision)
        written = _written(command, save_decided(transaction, effects, command.stamp))
        if write.key and not (write.is_logged and effects):
            group, made = written.group, [match.id for match in written.made]
            transaction.add_receipt(write.key, Receipt(group.id if group else None, made))
        return written


def save_decided(transaction: Transaction, effects: list[Effect], stamp: Stamp) -> list[Effect]:
    """Saves the effects, and what they mean for other tables. A `Problem` must roll all back."""
    tables, done = tables_before(transaction, effects, stamp), list(effects)
    transaction.save(effects)
    for match_id, before in tables.items():
        has_line = {each.match.id for each in done if isinstance(each, SaveMatch)}
        match = transaction.match(match_id)
        command = Command(transaction, stamp, match.group, match)
        following = decide(command, partial(keep_in_order, before=before, has_line=has_line))
        transaction.save(following)
        done += following
    return done


def _command(source: Source, write: Write) -> Command:
    match = source.match(write.match_id) if write.match_id is not None else None
    group = match.group if match else None
    if write.group_id is not None:
        group = source.group(write.group_id)
    scope = match.reference if match and write.is_logged else ""
    return Command(source, write.sender.stamp(source.now, group, scope), group, match)


def _decide_early(store: Store, write: Write) -> tuple[object, list[Effect]]:
    """The effects hold while the group keeps the fingerprint that comes with them."""
    with store.reading() as source:
        if write.key and source.receipt(write.key):
            return None, []
        command = _command(source, write)
        return source.fingerprint(command.group.id), decide(command, write.decision)


def _repeated(source: Source, write: Write, receipt: Receipt) -> Written:
    """The receipt finds the group, even if the first request replaced its link."""
    group = source.group(receipt.group_id) if receipt.group_id else None
    match = source.match(write.match_id) if write.match_id else None
    return Written(group, match, [source.match(each) for each in receipt.match_ids], ())


def _written(command: Command, effects: list[Effect]) -> Written:
    source, group, match = command.source, command.group_if_any, command.match_if_any
    made = []
    for effect in effects:
        if isinstance(effect, SaveGroup):
            group = effect.group
        elif isinstance(effect, SetLinks):
            group = source.group(effect.new_id)
        elif isinstance(effect, RemoveGroup):
            group = None
        elif isinstance(effect, AddMatch | RewriteMatch | SaveMatch) and _is_listed(effect):
            made.append(effect.match)
    if match and effects:
        last = effects[-1]
        saved = last.match if isinstance(last, SaveMatch) else None
        match = saved if saved and saved.id == match.id else source.match(match.id)
    return Written(group, match, made, effects)


def _is_listed(effect: AddMatch | RewriteMatch | SaveMatch) -> bool:
    """An answer lists the matches that are new, and those that a file has changed."""
    if isinstance(effect, SaveMatch):
        return effect.change.actor == "import"
    return isinstance(effect, AddMatch) or effect.changes_entries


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
