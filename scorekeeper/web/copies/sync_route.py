"""Where a phone sends what it has changed, and is given what its copy lacks."""

import json
from functools import partial
from typing import NotRequired, TypedDict

from flask import Blueprint, Response, request

from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.replica import as_text
from scorekeeper.model.codec import OBJECT, TEXT
from scorekeeper.model.verdict import Malformed
from scorekeeper.sync import exchange
from scorekeeper.sync.exchange import format_number
from scorekeeper.web.kit.context import host, known_groups, last_match_id, remember, store

blueprint = Blueprint("sync", __name__)


class Answer(TypedDict):
    """`SyncAnswer` in `static/js/worker/types.d.ts`. A phone of another format upgrades first."""

    nonce: str
    format: int
    records: NotRequired[exchange.Changes]
    more: NotRequired[bool]
    """Whether older matches are still to come."""


@blueprint.post("/sync")
def sync() -> Response:
    if not request.is_json:  # which no other site's form can send
        raise Malformed("bad_request")
    sent = OBJECT.read(read_json(request.get_data(as_text=True)))
    answer = Answer(nonce=TEXT.read(sent.get("nonce")), format=format_number())
    if sent.get("format") == answer["format"]:
        call = exchange.CALL.read(sent)
        fates = exchange.take_own_copies(
            store(), call, partial(host().admit_new_group, call.invite)
        )
        copies = exchange.copies_for(store(), call, fates, known_groups())
        for group_id in copies.groups:
            _keep_owner(group_id, call.owners.get(group_id))
        about = {
            "server": _about_this_browser(call),
            "unfinished": None if copies.is_whole else "true",
        }
        answer["records"] = {**copies.records, **fates, **about}
        answer["more"] = not copies.is_whole
    return Response(json.dumps(answer), mimetype="application/json")


def _keep_owner(group_id: str, owner: str | None) -> None:
    """The pages that only a server has, and all of them if the runtime fails, read the cookie."""
    if owner is not None and known_groups().get(group_id) != owner:
        remember(group_id, owner=owner[:10])


def _about_this_browser(call: exchange.Call) -> str:
    minutes_fast = round((call.now / 1000 - store().clock()) / 60)
    return as_text(
        {
            "token": host().csrf_token(),
            "origin": host().shareable_origin(),
            "groups": known_groups(),
            "match": last_match_id(),
            "minutes_fast": minutes_fast if abs(minutes_fast) > 1 else 0,
        }
    )
