"""The server's side of a sync: it takes a slice of commands, and answers with records to store."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.core.source import found
from scorekeeper.engine.codec import (
    FLAG,
    TEXT,
    ByPlayer,
    Field,
    Maybe,
    Record,
    Several,
    whole_number,
)
from scorekeeper.engine.verdict import Conflict, Impossible
from scorekeeper.formats.export_format import MILLISECONDS
from scorekeeper.formats.replica import as_text
from scorekeeper.services.storage import Store, Transaction
from scorekeeper.sync import replicas
from scorekeeper.sync.replay import Outcome, Replay
from scorekeeper.sync.sent_commands import BASE, SENT, Base, Sent, with_strands
from scorekeeper.wording import explain

COMMANDS_AT_ONCE = 200
CHARACTERS_AT_ONCE = 1_000_000
_MOST_GROUPS = 200
Changes = dict[str, str | None]
"""Records for the phone to store. None drops one."""


@dataclass(frozen=True)
class Call:
    nonce: str
    """Echoed in the answer, so that the phone can tell the answer from a Wi-Fi login page."""
    now: int
    commands: tuple[Sent, ...]
    have: dict[str, tuple[str, ...]]
    """The marks of the phone's records, by group."""
    owners: dict[str, str | None]
    """The groups that the phone has opened, and whose phone it is in each."""
    find: tuple[str, ...]
    """Ids of groups or matches that the phone has just met."""
    is_first: bool
    """On its first call, a phone takes over the groups in this browser's cookie."""
    format: int = 1
    """The format of records that the phone can read."""
    bases: dict[str, Base] = field(default_factory=dict)
    done: tuple[str, ...] = ()
    """The phone's commands since those bases that have gone in."""
    refused: tuple[str, ...] = ()
    """A phone of format 1 sends refused commands again. The server does not try these."""
    invite: str | None = None


CALL = Record(
    Call,
    Field("nonce", TEXT),
    Field("now", MILLISECONDS),
    Field("commands", Several(SENT)),
    Field("have", ByPlayer(Several(TEXT))),
    Field("owners", ByPlayer(Maybe(TEXT))),
    Field("find", Several(TEXT)),
    Field("first", FLAG, attribute="is_first"),
    Field("format", whole_number(1, 2**53), optional=True),
    Field("bases", ByPlayer(BASE), optional=True),
    Field("done", Several(TEXT), optional=True),
    Field("refused", Several(TEXT), optional=True),
    Field("invite", TEXT, optional=True),
)


class Copies(NamedTuple):
    records: Changes
    groups: list[str]
    """The ids of the groups that were found."""
    is_whole: bool


def take_commands(store: Store, call: Call, on_new_group: Callable[[], None]) -> Changes:
    """Carries out the first of the call's commands, and says what became of each."""
    if len({*call.have, *call.owners, *call.find}) > _MOST_GROUPS:
        raise Impossible("sync_too_much", groups=_MOST_GROUPS)
    commands = with_strands(call.commands[:COMMANDS_AT_ONCE])
    before = {
        sent.strand: Conflict("refused_before") for sent in commands if sent.id in call.refused
    }
    clock_error = call.now - int(store.clock() * 1000)
    replay = Replay(commands, call.bases, call.done, clock_error, on_new_group)
    return _fates(commands, replay.run(store, before))


def _fates(commands: Iterable[Sent], outcome: Outcome) -> Changes:
    records: Changes = {f"done/{sent.id}": "true" for sent in outcome.done}
    records["uninvited"] = as_text(explain(outcome.uninvited)) if outcome.uninvited else None
    reasons = dict(outcome.refused)
    for sent in commands:
        if problem := reasons.pop(sent.strand, None):
            records[f"refused/{sent.id}"] = as_text(explain(problem))
    return records


def copies_for(store: Store, call: Call, in_cookie: Iterable[str]) -> Copies:
    commands = call.commands[:COMMANDS_AT_ONCE]
    urgent = {*call.find, *(each for sent in commands for each in sent.matches)}
    in_use = [*(sent.group for sent in commands), *call.find]
    records: Changes = {}
    room, is_whole = CHARACTERS_AT_ONCE, True
    with store.reading() as transaction:
        matches = (found(transaction.match, each) for each in call.find)
        in_use += [match.group.id for match in matches if match]
        wanted = [*in_use, *call.owners, *call.have, *(in_cookie if call.is_first else ())]
        groups = {each: found(transaction.group, each) for each in wanted}
        for group_id in {*call.have, *(sent.group for sent in commands)}:
            group = groups[group_id]
            records |= _standing(transaction, group_id, group.id if group else None, call.have)
        present = list(dict.fromkeys(group.id for group in groups.values() if group))
        for group_id in present:
            have = set(call.have.get(group_id, ()))
            update = replicas.update(transaction, group_id, have, room, urgent)
            records |= update.records
            room -= sum(map(len, update.records.values()))
            is_whole &= update.is_whole
    return Copies(records, present, is_whole)


def _standing(
    transaction: Transaction, group_id: str, found_as: str | None, have: Mapping[str, object]
) -> Changes:
    """A phone drops a copy only on a positive word. A group that is merely unknown was lost."""
    is_gone = found_as != group_id and (found_as is not None or transaction.has_ended(group_id))
    is_lost = found_as is None and not is_gone and group_id in have
    return {
        f"gone/{group_id}": "true" if is_gone else None,
        f"unknown/{group_id}": "true" if is_lost else None,
    }
