"""Where a phone sends its waiting commands, and is given what its copy lacks."""

import json
from functools import partial
from typing import NotRequired, TypedDict

from flask import Blueprint, Response, request

from scorekeeper.errors import Malformed
from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.replica import as_text
from scorekeeper.sync import exchange
from scorekeeper.sync.vocabulary import format_number
from scorekeeper.web.plumbing.context import host, known_groups, last_match_id, remember, store

blueprint = Blueprint("sync", __name__)


class Answer(TypedDict):
    """`SyncAnswer` in `static/js/worker/types.d.ts`. A phone of another format gets no records."""

    nonce: str
    format: int
    records: NotRequired[exchange.Changes]
    more: NotRequired[bool]
    """Whether older matches are still to come."""


@blueprint.post("/sync")
def sync() -> Response:
    if not request.is_json:  # which no other site's form can send
        raise Malformed("bad_request")
    call = exchange.CALL.read(read_json(request.get_data(as_text=True)))
    fates = exchange.take_commands(store(), call, partial(host().admit_new_group, call.invite))
    answer = Answer(nonce=call.nonce, format=format_number())
    if call.format == answer["format"]:
        copies = exchange.copies_for(store(), call, known_groups())
        for group_id in copies.groups:
            _keep_owner(group_id, call.owners.get(group_id))
        about = {"server": _about_this_browser(), "unfinished": None if copies.is_whole else "true"}
        answer["records"] = {**copies.records, **fates, **about}
        answer["more"] = not copies.is_whole
    return Response(json.dumps(answer), mimetype="application/json")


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
