"""Sends a page's change to a match, and answers: JSON for a script, pages for a plain form."""

import json
from typing import NamedTuple, NotRequired, TypedDict

from flask import get_template_attribute, jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.match.choices import (
    Ahead,
    Choice,
    choices,
    holder_of,
    must_wait,
    needs_comparing,
)
from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.rounds import AddRound
from scorekeeper.core.records import StoredMatch
from scorekeeper.formats.intents import intent_codec
from scorekeeper.model.codec import FLAG, TEXT, Field, Json, Record, Several
from scorekeeper.model.stored import SERIAL_OR_ZERO
from scorekeeper.model.verdict import Conflict, Problem, note
from scorekeeper.services import matches, writing
from scorekeeper.web.kit.context import store, wants_json
from scorekeeper.web.kit.errors import REFUSALS, error_body, show, status_of
from scorekeeper.web.kit.fields import json_field, sender
from scorekeeper.web.kit.game_pages import EntryForm, pages_of
from scorekeeper.web.kit.navigation import scoreboard_url
from scorekeeper.web.kit.view import Page, View, match_page
from scorekeeper.wording import explain
from scorekeeper.wording.phrases import joined

_AHEAD = Several(
    Record(Ahead, Field("kind", TEXT), Field("round", SERIAL_OR_ZERO), Field("is_conflict", FLAG))
)


class PlainEntry(NamedTuple):
    """A round, or a part of one, as a plain form."""

    form: EntryForm[object]
    number: int
    basis: str | None
    address: str
    """Where the form is sent."""
    is_correction: bool = False


class WayOn(TypedDict):
    """`Choice` in `static/js/types.d.ts`. One with no intent lets the entry go."""

    label: str
    intent: str | None
    address: NotRequired[str]
    base: NotRequired[str]
    reference: NotRequired[str]


class AsItIsNow(TypedDict):
    """`Now` in `static/js/types.d.ts`: what a script is told about an entry that was refused."""

    theirs: str | None
    rivals: str
    version: int
    round: int
    delay: str | None
    """Set if the entry has only come too early."""
    choices: list[WayOn]
    intent: Json
    """A whole round as it was read, for the script to hand back with the others."""
    compare: str | None
    """Where to send the waiting rounds, if they must be compared."""


def entry_page(
    match: StoredMatch,
    entry: PlainEntry | None,
    intent: MatchIntent | None = None,
    problem: Problem | None = None,
) -> Page:
    play, fields = match.play, None
    if entry:
        seats = play.game.seats(play.deal_at(max(entry.number, 1)).lineup)
        fields = View(
            f"{play.game.key}/fields.html", form=entry.form, seats=seats, names=match.names
        )
    theirs, mine = _rival_entries(match, intent, problem)
    ways_on = _ways_on(match, intent, problem)
    return match_page(
        "match/entry.html",
        match,
        problem,
        entry=entry,
        fields=fields,
        theirs=theirs,
        mine=mine,
        ways_on=ways_on if any(each["intent"] for each in ways_on) else (),
    )


def as_it_is_now(
    match: StoredMatch, intent: MatchIntent | None, problem: Problem, holder: Ahead | None
) -> AsItIsNow:
    play, delay = match.play, None
    if holder:
        delay = explain(problem)
    elif intent and must_wait(intent, problem):
        delay = explain(note("waits_for_round", word=play.game.round_word, number=play.next_number))
    theirs, mine = _rival_entries(match, None if holder else intent, problem)
    is_compared = intent is not None and needs_comparing(intent, problem, play, holder)
    return AsItIsNow(
        theirs=joined(theirs) or None,
        rivals=get_template_attribute("kit/rivals.html", "rivals")(theirs, mine),
        version=match.version,
        round=play.next_number,
        delay=delay,
        choices=_ways_on(match, None if holder else intent, problem),
        intent=intent_codec(play.game).write(intent) if isinstance(intent, AddRound) else None,
        compare=url_for("copies.compare", match_id=match.id) if is_compared else None,
    )


def _rival_entries(
    match: StoredMatch, intent: MatchIntent | None, problem: Problem | None
) -> tuple[list[str], list[str]]:
    """The entry that is saved, and the one that was refused."""
    if intent is None:
        return [], []
    rival = intent.rival(match.play) if isinstance(problem, Conflict) else None
    describe = pages_of(match).entry_lines
    theirs, mine = (
        describe(each, match.names) if each else [] for each in (rival, intent.offered())
    )
    return theirs, mine


def _ways_on(
    match: StoredMatch, intent: MatchIntent | None, problem: Problem | None
) -> list[WayOn]:
    if intent is None or problem is None:
        return []
    return [
        _way_on(each) for each in choices(intent, problem, match, matches.newest(store(), match))
    ]


def _way_on(choice: Choice) -> WayOn:
    label, match, intent = choice
    if intent is None:
        return WayOn(label=explain(label), intent=None)
    return WayOn(
        label=explain(label),
        intent=json.dumps(intent_codec(match.play.game).write(intent)),
        address=url_for("entries.send_intent", match_id=match.id),
        base=scoreboard_url(match.id),
        reference=match.reference,
    )


def write(
    match_id: str,
    read: writing.ReadIntent,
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
        saved = writing.change_match(store(), match_id, sender(if_version), read_and_keep)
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
        return show(match_page("match/counted_once.html", saved.match, told=told))
    return redirect(scoreboard_url(match_id), 303)
