"""Sends a page's change to a match, and answers: JSON for a script, pages for a plain form."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import get_template_attribute, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.match.choices import Choice, choices, must_wait
from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.rounds import ForDeal
from scorekeeper.core.records import StoredMatch
from scorekeeper.engine.codec import JsonObject
from scorekeeper.engine.verdict import Conflict, Problem, note
from scorekeeper.formats.intents import intent_codec
from scorekeeper.services import changes, matches
from scorekeeper.web.forms.fields import sender
from scorekeeper.web.game_pages import EntryForm
from scorekeeper.web.games import pages_of
from scorekeeper.web.plumbing.context import store, wants_json
from scorekeeper.web.plumbing.errors import REFUSALS, error_body, status_of
from scorekeeper.web.views.navigation import match_nav, scoreboard_url
from scorekeeper.wording import explain


class EntryPage(NamedTuple):
    """A round, or a part of one, as a plain form."""

    form: EntryForm[object]
    number: int
    basis: str | None
    address: str
    """Where it is sent."""
    is_correction: bool = False


@dataclass(frozen=True)
class Refusal:
    """Why a change was refused, both entries, and what can be done about it."""

    problem: Problem
    theirs: Sequence[str] = ()
    mine: Sequence[str] = ()
    choices: tuple[Choice, ...] = ()
    delay: str | None = None
    """Set if it has only come too early."""


def refusal_of(match: StoredMatch, intent: MatchIntent | None, problem: Problem) -> Refusal:
    if intent is None:
        return Refusal(problem)
    play, describe = match.play, pages_of(match).entry_lines
    rival = intent.rival(play) if isinstance(problem, Conflict) else None
    offered = intent.offered()
    waits = note("waits_for_round", word=play.game.round_word, number=play.next_number)
    return Refusal(
        problem,
        describe(rival, match.names) if rival else (),
        describe(offered, match.names) if offered else (),
        tuple(choices(intent, problem, match, matches.newest(store(), match))),
        explain(waits) if must_wait(intent, problem) else None,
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
    intent = None

    def read_and_keep(state: MatchState) -> MatchIntent:
        nonlocal intent
        intent = read(state)
        return intent

    try:
        saved = changes.change_match(store(), match_id, sender(if_version), read_and_keep)
    except REFUSALS as problem:
        match = matches.get(store(), match_id)
        refusal = refusal_of(match, intent, problem)
        if wants_json():
            return jsonify(_refusal_json(match, refusal)), status_of(problem)
        typed = None
        if number is not None:
            form, basis = pages_of(match).sent_form(), request.values.get("basis")
            typed = EntryPage(
                form, number, basis, request.script_root + request.path, is_correction
            )
        return entry_page(match, typed, refusal), status_of(problem)
    if wants_json():
        return jsonify(version=saved.match.version, changed=saved.changed)
    return redirect(scoreboard_url(match_id), 303)


def entry_page(match: StoredMatch, entry: EntryPage | None, refusal: Refusal | None = None) -> str:
    play, number = match.play, entry.number if entry else match.play.next_number
    return render_template(
        "match/entry.html",
        nav=match_nav(match),
        match=match,
        names=match.names,
        pages=pages_of(match),
        seats=play.game.seats(play.deal_at(max(number, 1)).lineup),
        entry=entry,
        refused=refusal,
        choices=[_choice_json(choice) for choice in refusal.choices] if refusal else [],
    )


def _refusal_json(match: StoredMatch, refusal: Refusal) -> JsonObject:
    now = {
        "theirs": ", ".join(refusal.theirs) or None,
        "rivals": get_template_attribute("match/rivals.html", "rivals")(
            refusal.theirs, refusal.mine
        ),
        "version": match.version,
        "round": match.play.next_number,
        "delay": refusal.delay,
        "choices": [_choice_json(choice) for choice in refusal.choices],
    }
    return error_body(refusal.problem) | {"now": now}


def _choice_json(choice: Choice) -> JsonObject:
    label, match, intent = choice
    if intent is None:
        return {"label": explain(label), "intent": None}
    play = match.play
    place = None
    if isinstance(intent, ForDeal):  # those that wait behind it must know where it then stands
        place = {"round": play.next_number, "serial": play.deal.serial, "after": play.deal.after}
    return {
        "label": explain(label),
        "intent": json.dumps(intent_codec(play.game).write(intent)),
        "address": url_for("entries.send_intent", match_id=match.id),
        "base": scoreboard_url(match.id),
        "reference": match.reference,
        "place": place,
    }
