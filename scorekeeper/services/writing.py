"""The one way to write: lock, check for a repeat, load, decide, save, and leave a receipt."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from scorekeeper.core.commands import (
    AddMatch,
    Effect,
    Intent,
    RemoveGroup,
    RewriteMatch,
    SaveGroup,
    SaveMatch,
    SetLinks,
    Stamp,
)
from scorekeeper.core.deciding import decide
from scorekeeper.core.group.night import KeepNightInOrder, tables_before
from scorekeeper.core.records import Group, StoredMatch
from scorekeeper.core.source import Source, Subject
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Receipt, Store, Transaction

SomeIntent = Intent[Any]


class Reading(NamedTuple):
    """A request whose names and numbers mean something only once its subject is locked."""

    intent: Callable[[Source, Subject, Stamp], SomeIntent | None]
    """Gives None if there is nothing to do. The rest is as for an `Intent`."""
    is_logged: bool = False
    lists_matches: bool = False
    is_slow: bool = False


class Write(NamedTuple):
    wanted: SomeIntent | Reading
    sender: Sender
    key: str | None
    """Names the write's receipt. Receipts are stored, so how a key is made must never change."""
    group_id: str | None = None
    match_id: str | None = None


class Written(NamedTuple):
    group: Group | None
    """The group after the write. None if the group has been deleted."""
    match: StoredMatch | None
    """The match that the write was addressed to, as it is now."""
    made: Sequence[StoredMatch]
    effects: Sequence[Effect]
    """Empty for a repeat, or when everything already looked like this."""


class _EarlyDecision(NamedTuple):
    """A decision made without the lock. It holds while the group keeps this fingerprint."""

    fingerprint: object
    effects: list[Effect]


def execute(store: Store, write: Write) -> Written:
    early = _decide_early(store, write) if write.wanted.is_slow else None
    with store.writing() as transaction:
        if write.key and not write.wanted.is_logged and (receipt := transaction.receipt(write.key)):
            return _repeated(transaction, write, receipt)
        others = write.wanted.other_groups() if isinstance(write.wanted, Intent) else ()
        # In one order, so that two writers never deadlock.
        for group_id in sorted((write.group_id or "", *others)) if others else ():
            transaction.group(group_id)
        subject = Subject.find(transaction, write.group_id, write.match_id)
        stamp = _stamp(transaction, subject, write)
        if write.key and write.wanted.is_logged:
            match = subject.needed_match()
            if transaction.has_seen(match, stamp.id, write.key):
                return Written(match.group, match, (), ())
        if early and early.fingerprint == transaction.fingerprint(subject.needed_group().id):
            effects = early.effects
        else:
            effects = _decide(transaction, subject, stamp, write)
        effects = save_decided(transaction, effects, stamp)
        written = _written(transaction, write, subject, effects)
        if write.key and not (write.wanted.is_logged and effects):
            group, made = written.group, [match.id for match in written.made]
            transaction.add_receipt(write.key, Receipt(group.id if group else None, made))
        return written


def save_decided(transaction: Transaction, effects: list[Effect], stamp: Stamp) -> list[Effect]:
    """Saves the effects, and what they mean for other tables. A `Problem` must roll all back."""
    tables, done = tables_before(transaction, effects, stamp), list(effects)
    transaction.save(effects)
    for match_id, before in tables.items():
        has_line = frozenset(each.match.id for each in done if isinstance(each, SaveMatch))
        subject = Subject.find(transaction, None, match_id)
        following = decide(transaction, subject, stamp, KeepNightInOrder(before, has_line))
        transaction.save(following)
        done += following
    return done


def _stamp(source: Source, subject: Subject, write: Write) -> Stamp:
    scope = subject.match.reference if subject.match and write.wanted.is_logged else ""
    return write.sender.stamp(source.now, subject.group, scope)


def _decide(source: Source, subject: Subject, stamp: Stamp, write: Write) -> list[Effect]:
    wanted = write.wanted
    intent = wanted.intent(source, subject, stamp) if isinstance(wanted, Reading) else wanted
    return decide(source, subject, stamp, intent) if intent else []


def _decide_early(store: Store, write: Write) -> _EarlyDecision | None:
    with store.reading() as source:
        if write.key and source.receipt(write.key):
            return None
        subject = Subject.find(source, write.group_id, write.match_id)
        effects = _decide(source, subject, _stamp(source, subject, write), write)
        return _EarlyDecision(source.fingerprint(subject.needed_group().id), effects)


def _repeated(source: Source, write: Write, receipt: Receipt) -> Written:
    """The receipt finds the group, even if the first request replaced its link."""
    group = source.group(receipt.group_id) if receipt.group_id else None
    match = source.match(write.match_id) if write.match_id else None
    return Written(group, match, [source.match(each) for each in receipt.match_ids], ())


def _written(source: Source, write: Write, subject: Subject, effects: list[Effect]) -> Written:
    group, match = subject
    made = []
    for effect in effects:
        if isinstance(effect, SaveGroup):
            group = effect.group
        elif isinstance(effect, SetLinks):
            group = source.group(effect.new_id)
        elif isinstance(effect, RemoveGroup):
            group = None
        elif isinstance(effect, AddMatch | RewriteMatch | SaveMatch) and write.wanted.lists_matches:
            made.append(effect.match)
    if match and effects:
        last = effects[-1]
        saved = last.match if isinstance(last, SaveMatch) else None
        match = saved if saved and saved.id == match.id else source.match(match.id)
    return Written(group, match, made, effects)
