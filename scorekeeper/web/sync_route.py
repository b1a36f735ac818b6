"""Where a phone sends its waiting commands, and is given what its copy lacks."""

import json
from contextlib import suppress
from typing import NamedTuple

from flask import Blueprint, Response, request

from scorekeeper.engine.codec import (
    FLAG,
    TEXT,
    ByPlayer,
    Field,
    JsonObject,
    Maybe,
    Record,
    Several,
)
from scorekeeper.engine.verdict import Conflict, Impossible
from scorekeeper.errors import Malformed, NotFound
from scorekeeper.formats import replica
from scorekeeper.formats.export_format import MILLISECONDS
from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.replica import as_text
from scorekeeper.services import states
from scorekeeper.sync import replicas
from scorekeeper.sync.replay import Fate, Outcome, Replay
from scorekeeper.sync.sent_commands import SENT, Sent
from scorekeeper.web.plumbing.context import host, known_groups, last_match_id, remember, store
from scorekeeper.wording import explain

blueprint = Blueprint("sync", __name__)
COMMANDS_AT_ONCE = 200
_MOST_GROUPS = 200
_MOST_COMMANDS = 5000


class Call(NamedTuple):
    nonce: str
    """It comes back, which tells our answer from a Wi-Fi login page."""
    now: int
    commands: tuple[Sent, ...]
    refused: tuple[str, ...]
    have: dict[str, tuple[str, ...]]
    """The marks of the phone's records, by group."""
    owners: dict[str, str | None]
    """The groups that the phone has opened, and whose phone it is in each."""
    find: tuple[str, ...]
    """Ids of groups or matches that the phone has just met."""
    is_first: bool
    """It takes over the groups in this browser's cookie."""


_CALL = Record(
    Call,
    Field("nonce", TEXT),
    Field("now", MILLISECONDS),
    Field("commands", Several(SENT)),
    Field("refused", Several(TEXT)),
    Field("have", ByPlayer(Several(TEXT))),
    Field("owners", ByPlayer(Maybe(TEXT))),
    Field("find", Several(TEXT)),
    Field("first", FLAG, attribute="is_first"),
)


@blueprint.post("/sync")
def sync() -> Response:
    if not request.is_json:  # which no other site's form can send
        raise Malformed("bad_request")
    call = _CALL.read(read_json(request.get_data(as_text=True)))
    asked = len({*call.have, *call.owners, *call.find})
    if asked > _MOST_GROUPS or len(call.commands) > _MOST_COMMANDS:
        raise Impossible("sync_too_much", groups=_MOST_GROUPS, commands=_MOST_COMMANDS)
    refused = {command: Conflict("refused_before") for command in call.refused}
    clock_error = call.now - int(store().clock() * 1000)
    replay = Replay(store(), refused, clock_error, host().count_new_group)
    outcomes = replay.run(call.commands, COMMANDS_AT_ONCE)
    records, outdated = _copies(call, outcomes)
    answer = {
        "nonce": call.nonce,
        "format": replica.VERSION,
        "records": {**records, **_fates(call, outcomes), "server": _about_this_browser()},
        "outdated": sorted(outdated),
        "more": len(outcomes) < len(call.commands),
    }
    return Response(json.dumps(answer), mimetype="application/json")


def _fates(call: Call, outcomes: list[Outcome]) -> JsonObject:
    """Records for the phone to keep, and None for those to drop."""
    records: JsonObject = {}
    for each, as_it_came in zip(outcomes, call.commands, strict=False):
        if each.sent != as_it_came:
            records[f"command/{each.sent.id}"] = as_text(SENT.write(each.sent))
        if each.fate is Fate.DONE:
            records[f"command/{each.sent.id}"] = records[f"refused/{each.sent.id}"] = None
        elif each.fate is Fate.REFUSED and each.problem and each.sent.id not in call.refused:
            records[f"refused/{each.sent.id}"] = as_text(explain(each.problem))
    return records


def _copies(call: Call, outcomes: list[Outcome]) -> tuple[JsonObject, set[str]]:
    records: JsonObject = {}
    outdated: set[str] = set()
    wanted = [*call.have, *call.owners, *call.find, *(each.sent.group for each in outcomes)]
    if call.is_first:
        wanted += known_groups()
    with store().reading() as transaction:
        for match_id in call.find:
            with suppress(NotFound):
                wanted.append(transaction.match(match_id).group.id)
        found = {each: states.found(transaction.group, each) for each in wanted}
        for group_id, group in found.items():
            if (group is None or group.id != group_id) and group_id in call.have:
                records[f"gone/{group_id}"] = "true"
        for group_id in dict.fromkeys(group.id for group in found.values() if group):
            update = replicas.update(transaction, group_id, set(call.have.get(group_id, ())))
            records |= {**update.records, f"gone/{group_id}": None}
            outdated |= update.outdated
            _keep_owner(group_id, call.owners.get(group_id))
    return records, outdated


def _keep_owner(group_id: str, owner: str | None) -> None:
    """The pages that only a server has, and all of them if the runtime fails, read the cookie."""
    if owner is not None and known_groups().get(group_id) != owner:
        remember(group_id, owner=owner[:10])


def _about_this_browser() -> str:
    return as_text(
        {
            "token": host().csrf_token(),
            "origin": host().shareable_origin(),
            "groups": known_groups(),
            "match": last_match_id(),
        }
    )
