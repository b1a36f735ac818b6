"""Entering, correcting and undoing rounds. A script gets JSON, and a plain form gets pages."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.game import seats_of
from scorekeeper.engine.verdict import Conflict, Problem
from scorekeeper.services import StoredMatch, changes, matches, rounds
from scorekeeper.web.context import store, wants_json
from scorekeeper.web.errors import REFUSALS, error_body, status_of
from scorekeeper.web.forms import required_number, sender
from scorekeeper.web.game_pages import EntryForm
from scorekeeper.web.games import PAGES
from scorekeeper.web.navigation import match_nav

blueprint = Blueprint("entries", __name__, url_prefix="/m/<match_id>")


def _sent(match: StoredMatch) -> EntryForm:
    return PAGES[match.play.game.key].sent_form()


def _entry(match: StoredMatch) -> Any:
    return _sent(match).entry()


@blueprint.get("/rounds")
@blueprint.get("/hands", defaults={"action": "hands"})
def next_round(match_id: str, action: str = "rounds") -> ResponseReturnValue:
    match = matches.get(store(), match_id)
    play = match.play
    seats = tuple(p for p in play.seats if action == "rounds" or p == request.args.get("player"))
    if play.over or not seats:
        return redirect(f"/m/{match_id}")
    form = PAGES[play.game.key].filled_form(seats, play.table.partial)
    return _form_page(match, action, play.next_number, form)


@blueprint.get("/rounds/<int:number>")
def old_round(match_id: str, number: int) -> ResponseReturnValue:
    match = matches.get(store(), match_id)
    played, game = rounds.saved_round(match, number), match.play.game
    form = PAGES[game.key].filled_form(seats_of(game, played.lineup), played.entry)
    return _form_page(match, "correct", number, form)


@blueprint.post("/rounds")
def add(match_id: str) -> ResponseReturnValue:
    number = required_number("round")
    return _write(
        match_id, "rounds", number, lambda: rounds.add(store(), match_id, number, _entry, sender())
    )


@blueprint.post("/hands")
def send_hand(match_id: str) -> ResponseReturnValue:
    number = required_number("round")

    def write() -> changes.Saved:
        return rounds.send_hand(store(), match_id, number, lambda m: _sent(m).own_hand(), sender())

    return _write(match_id, "hands", number, write)


@blueprint.post("/rounds/<int:number>")
def correct(match_id: str, number: int) -> ResponseReturnValue:
    return _write(
        match_id,
        "correct",
        number,
        lambda: rounds.correct(store(), match_id, number, _entry, sender()),
    )


@blueprint.post("/rounds/<int:number>/delete")
def delete(match_id: str, number: int) -> ResponseReturnValue:
    return _write(
        match_id, None, number, lambda: rounds.delete(store(), match_id, number, sender())
    )


@blueprint.post("/undo")
def undo(match_id: str) -> ResponseReturnValue:
    return _write(match_id, None, 0, lambda: changes.undo(store(), match_id, sender()))


@blueprint.post("/rematch")
def rematch(match_id: str) -> ResponseReturnValue:
    return redirect(f"/m/{matches.rematch(store(), match_id, sender()).match.id}", 303)


@blueprint.get("/preview")
def preview(match_id: str) -> ResponseReturnValue:
    match = matches.get(store(), match_id)
    try:
        played = rounds.preview(match, required_number("round"), _entry)
    except Problem as problem:
        return jsonify(error_body(problem))  # an unfinished entry is no failed request
    return jsonify(PAGES[match.play.game.key].preview(played, match.names))


def _write(
    match_id: str, action: str | None, number: int, write: Callable[[], changes.Saved]
) -> ResponseReturnValue:
    try:
        saved = write()
    except REFUSALS as problem:
        return _refusal(matches.get(store(), match_id), action, number, problem)
    if wants_json():
        return jsonify(version=saved.match.version, changed=saved.changed)
    return redirect(f"/m/{match_id}", 303)


def _refusal(
    match: StoredMatch, action: str | None, number: int, problem: Problem
) -> ResponseReturnValue:
    """Says why, and where someone else got there first, what they entered."""
    play, theirs = match.play, None
    saved = play.rounds[number - 1].entry if 1 <= number < play.next_number else None
    if isinstance(problem, Conflict) and (
        entry := saved or (problem.code == "hands_differ" and play.table.partial)
    ):
        theirs = PAGES[play.game.key].describe_entry(entry, match.names)
    if wants_json():
        now = {"theirs": theirs, "version": match.version, "round": play.next_number}
        return jsonify(error_body(problem) | {"now": now}), status_of(problem)
    form = _sent(match) if action else None
    return _form_page(match, action, number, form, problem, theirs), status_of(problem)


def _form_page(
    match: StoredMatch,
    action: str | None,
    number: int,
    form: EntryForm | None,
    problem: Problem | None = None,
    theirs: str | None = None,
) -> str:
    play = match.play
    lineup = play.rounds[number - 1].lineup if 1 <= number < play.next_number else play.seats
    return render_template(
        "match/entry.html",
        nav=match_nav(match),
        match=match,
        names=match.names,
        seats=seats_of(play.game, lineup),
        action=action,
        number=number,
        form=form,
        problem=problem,
        theirs=theirs,
    )
