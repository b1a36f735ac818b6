"""Sends a page's change to a match, and answers: JSON for a script, pages for a plain form."""

from flask import jsonify, redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.holding import Ahead, holder_of
from scorekeeper.core.match.rounds import AddRound
from scorekeeper.engine.codec import FLAG, TEXT, Field, Record, Several
from scorekeeper.engine.stored import SERIAL_OR_ZERO
from scorekeeper.engine.verdict import Conflict, note
from scorekeeper.services import changes, matches
from scorekeeper.web.forms.fields import json_field, sender
from scorekeeper.web.games import pages_of
from scorekeeper.web.plumbing.context import store, wants_json
from scorekeeper.web.plumbing.errors import REFUSALS, error_body, show, status_of
from scorekeeper.web.views.navigation import match_nav, scoreboard_url
from scorekeeper.web.views.refusals.entry_page import (
    CountedOncePage,
    PlainEntry,
    as_it_is_now,
    entry_page,
)
from scorekeeper.wording import explain

_AHEAD = Several(
    Record(Ahead, Field("kind", TEXT), Field("round", SERIAL_OR_ZERO), Field("is_conflict", FLAG))
)


def write(
    match_id: str,
    read: changes.ReadIntent,
    *,
    number: int | None = None,
    is_correction: bool = False,
    if_version: int | None = None,
) -> ResponseReturnValue:
    """With a round's `number`, a plain form that is refused comes back as it was typed."""
    intent = holder = None

    def read_and_keep(state: MatchState) -> MatchIntent:
        nonlocal intent, holder
        intent = read(state)
        if number is not None and "ahead" in request.form:
            holder = holder_of(intent, number, json_field("ahead", _AHEAD))
        if holder:
            raise Conflict("entry_follows")
        return intent

    try:
        saved = changes.change_match(store(), match_id, sender(if_version), read_and_keep)
    except REFUSALS as problem:
        match = matches.get(store(), match_id)
        if wants_json():
            now = as_it_is_now(match, intent, problem, holder)
            return jsonify(error_body(problem) | {"now": now}), status_of(problem)
        typed = None
        if number is not None:
            form, basis = pages_of(match).sent_form(), request.values.get("basis")
            address = request.script_root + request.path
            typed = PlainEntry(form, number, basis, address, is_correction)
        return show(entry_page(match, typed, intent, problem))
    play, told = saved.match.play, None
    if isinstance(intent, AddRound) and not saved.changed:
        number = play.number_of(intent.deal.serial)
        told = explain(note("counted_once", word=play.game.round_word, number=number))
    if wants_json():
        return jsonify(version=saved.match.version, changed=saved.changed, told=told)
    if told:
        return show(CountedOncePage(nav=match_nav(saved.match), match=saved.match, told=told))
    return redirect(scoreboard_url(match_id), 303)
