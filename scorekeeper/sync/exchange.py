"""The server's side of a sync: it takes a phone's own copies, and answers with records to store."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from scorekeeper.core.commands import found
from scorekeeper.formats import replica
from scorekeeper.formats.layouts import MILLISECONDS, log_codec, play_codec
from scorekeeper.formats.reasons import write_reason
from scorekeeper.formats.replica import as_text
from scorekeeper.model.codec import (
    FLAG,
    OBJECT,
    TEXT,
    ByPlayer,
    Codec,
    Field,
    JsonObject,
    Maybe,
    Record,
    Several,
)
from scorekeeper.model.house_rules import HouseRules, declared
from scorekeeper.model.verdict import Impossible, Note, TooMany, Uninvited
from scorekeeper.registry import GAMES
from scorekeeper.services.storage import Store, Transaction
from scorekeeper.sync import replicas
from scorekeeper.sync.parcels import Parcel

_CACHES = ("_known",)
CHARACTERS_AT_ONCE = 1_000_000
_MOST_GROUPS = 200
Changes = dict[str, str | None]
"""Records for the phone to store. None drops one."""


@cache
def format_number() -> int:
    games = {key: (play_codec(game), log_codec(game)) for key, game in GAMES.items()}
    described = _described((replica.GROUP, replica.SUMMARY, games))
    return int(replica.mark(described), 16)


def _described(part: object) -> object:
    """Names, limits and choices. Functions are left out, since their text is not the format."""
    if isinstance(part, HouseRules):
        return {key: repr(rule.allowed) for key, rule in declared(part).items()}
    if isinstance(part, Codec | Field | Note):
        return _described({name: each for name, each in vars(part).items() if name not in _CACHES})
    if isinstance(part, Mapping):
        return {_described(key): _described(each) for key, each in part.items()}
    if isinstance(part, tuple | list):
        return [_described(each) for each in part]
    return part if isinstance(part, str | int) else None


@dataclass(frozen=True)
class Call:
    nonce: str
    """Echoed in the answer, so that the phone can tell the answer from a Wi-Fi login page."""
    now: int
    own: dict[str, dict[str, JsonObject]]
    """The records that the phone has changed, oldest first: by group, and then by match."""
    have: dict[str, tuple[str, ...]]
    """The marks of the phone's records, by group."""
    owners: dict[str, str | None]
    """The groups that the phone has opened, and whose phone it is in each."""
    find: tuple[str, ...]
    """Ids of groups or matches that the phone has just met."""
    is_first: bool
    """On its first call, a phone takes over the groups in this browser's cookie."""
    was_cut_off: bool = False
    """Whether the phone's last call went unanswered."""
    invite: str | None = None


CALL = Record(
    Call,
    Field("nonce", TEXT),
    Field("now", MILLISECONDS),
    Field("own", ByPlayer(ByPlayer(OBJECT))),
    Field("have", ByPlayer(Several(TEXT))),
    Field("owners", ByPlayer(Maybe(TEXT))),
    Field("find", Several(TEXT)),
    Field("first", FLAG, attribute="is_first"),
    Field("was_cut_off", FLAG, optional=True),
    Field("invite", TEXT, optional=True),
)


class Copies(NamedTuple):
    records: Changes
    groups: list[str]
    """The ids of the groups that were found."""
    is_whole: bool


def take_own_copies(store: Store, call: Call, on_new_group: Callable[[], None]) -> Changes:
    """Merges in what the phone has changed, and says what became of each record."""
    if len({*call.have, *call.owners, *call.find, *call.own}) > _MOST_GROUPS:
        raise Impossible("sync_too_much", groups=_MOST_GROUPS)
    fates: Changes = {"uninvited": None}
    for group_id, records in call.own.items():
        # A phone that has had the group from a server must be told that it is lost, and be asked.
        may_begin = None if group_id in call.have else on_new_group
        try:
            parcel = Parcel(group_id, records, may_begin, not call.was_cut_off)
            fates |= {
                f"fate/{group_id}/{name}": as_text(fate)
                for name, fate in parcel.take(store).items()
            }
        except Uninvited as problem:
            fates["uninvited"] = as_text(write_reason(problem))
        except TooMany:
            continue
    return fates


def copies_for(store: Store, call: Call, fates: Changes, in_cookie: Iterable[str]) -> Copies:
    taken = (json.loads(text) for key, text in fates.items() if text and key.startswith("fate/"))
    urgent = {*call.find, *(each for fate in taken for each in fate.get("matches", ()))}
    in_use = [*call.own, *call.find]
    records: Changes = {}
    room, is_whole = CHARACTERS_AT_ONCE, True
    with store.reading() as transaction:
        matches = (found(transaction.match, each) for each in call.find)
        in_use += [match.group.id for match in matches if match]
        wanted = [*in_use, *call.owners, *call.have, *(in_cookie if call.is_first else ())]
        groups = {each: found(transaction.group, each) for each in wanted}
        for group_id in {*call.have, *call.own}:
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
