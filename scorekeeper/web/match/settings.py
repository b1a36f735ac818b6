"""A match's players, its house rules and its log."""

import json
from contextlib import suppress

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.match import table_changes
from scorekeeper.core.match.edits import MatchState
from scorekeeper.core.match.table_changes import ChangeTable, Rescore
from scorekeeper.core.records import StoredMatch
from scorekeeper.model.house_rules import HouseRules, amend
from scorekeeper.model.stored import codecs
from scorekeeper.model.verdict import Impossible, Problem
from scorekeeper.services import matches, writing
from scorekeeper.web.kit.context import store, wants_json
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import page_number, sender
from scorekeeper.web.kit.game_pages import pages_of
from scorekeeper.web.kit.navigation import pager, scoreboard_url
from scorekeeper.web.kit.rule_fields import rules_form
from scorekeeper.web.kit.view import Page, match_page
from scorekeeper.web.match.forms import HouseRulesForm, PlayerForm
from scorekeeper.web.match.log import log_line, recent
from scorekeeper.web.match.writes import write
from scorekeeper.web.rules.inputs import presets, rule_inputs
from scorekeeper.wording import explain

_LOG_LINES_PER_PAGE = 50
blueprint = Blueprint("table", __name__, url_prefix="/m/<match_id>")


def players_page(match: StoredMatch, form: PlayerForm, problem: Problem | None) -> Page:
    play, names, pages = match.play, match.names, pages_of(match)
    lineup, refused = play.table.lineup, form.action.data if problem else None

    def seat(player: str) -> dict[str, object]:
        is_open = problem is not None and form.player.data == player
        return {
            "player": player,
            "is_open": is_open,
            "typed_name": form.name.data if is_open and refused == "rename" else names[player],
            "holds_cards": player in play.seats,
            "others": {other: names[other] for other in lineup if other != player},
            "game_form": pages.seat_form(play, player, refused if is_open else None),
        }

    return match_page(
        "match/players.html",
        match,
        problem,
        recent=recent(match),
        seating={title: list(map(seat, people)) for title, people in pages.seating(play).items()},
        absent=[each for each in match.group.people if not each.retired and each.id not in lineup],
        typed_newcomer=form.name.data if refused == "join" else "",
        newcomer_fields=pages.newcomer_fields(play, was_refused=refused == "join"),
        join_label=pages.join_label,
    )


def house_rules_page(
    match: StoredMatch, problem: Problem | None, is_about_last_round: bool
) -> Page:
    play, pages = match.play, pages_of(match)
    rules = suggested = play.table.rules
    behind = pages.rules_behind(play.rounds[-1]) if play.rounds else ()
    first = behind if is_about_last_round else ()
    if play.over and not first:
        with suppress(Impossible):  # already at the highest limit allowed
            suggested = amend(rules, _raised_limits(rules, pages.playing_on(play)))
    was = json.dumps(codecs(play.game).rules.write(rules))
    if isinstance(problem, Impossible):
        was = request.form.get("was", was)  # the form comes back as it was typed
    form = rules_form(suggested, request.form if problem else None)
    return match_page(
        "match/rules.html",
        match,
        problem,
        presets=presets(pages, suggested, is_as_typed=problem is not None),
        inputs=rule_inputs(rules, form, problem, first),
        was=was,
        notes=request.form.get("notes", "") if problem else play.table.notes,
        result=[explain(each, match.names) for each in pages.announcements(play)] if first else [],
        offers_rescoring=any(map(pages.rules_behind, reversed(play.rounds))),
        is_for_whole_match=request.form.get("scope") in ("ask", "match"),
    )


def _raised_limits(rules: HouseRules, suggested: dict[str, int]) -> dict[str, int]:
    """Keeps a suggested limit only if the table plays with that limit, and has it set lower."""
    return {
        key: higher
        for key, higher in suggested.items()
        if (own := getattr(rules, key)) is not None and higher > own
    }


def rescoring_page(match: StoredMatch, change: ChangeTable) -> Page:
    """Raises a `Problem` for rules that the table cannot have even from now on."""
    state, totals, obstacle, play = MatchState(match), {}, None, match.play
    change.edit(state)
    try:
        edit = Rescore(change).edit(state)
        play = edit.play if edit else play
        totals = play.scores
    except Impossible as problem:
        obstacle = explain(problem, match.names)
    sent = request.form.items(multi=True)
    return match_page(
        "match/rescoring.html",
        match,
        fields=[pair for pair in sent if pair[0] not in ("scope", "csrf_token", "key", "offset")],
        totals=totals,
        obstacle=obstacle,
        winners=play.winners if totals else (),
    )


@blueprint.route("/players", methods=["GET", "POST"])
def players(match_id: str) -> ResponseReturnValue:
    form, problem = PlayerForm(request.form), None
    if request.method == "POST" and wants_json():
        return write(match_id, form.intent)
    if request.method == "POST":
        try:
            writing.change_match(store(), match_id, sender(), form.intent)
            return redirect(url_for(".players", match_id=match_id), 303)
        except REFUSALS as refusal:
            problem = refusal
    return show(players_page(matches.get(store(), match_id), form, problem))


@blueprint.route("/rules", methods=["GET", "POST"])
def rules(match_id: str) -> ResponseReturnValue:
    form, problem = HouseRulesForm(request.form), None
    if request.method == "POST":
        try:
            if form.scope.data == "ask":
                match = matches.get(store(), match_id)
                return show(rescoring_page(match, form.change(MatchState(match))))
            play = writing.change_match(store(), match_id, sender(), form.intent).match.play
            if not (play.over and form.play_on.data):
                return redirect(scoreboard_url(match_id), 303)
            problem = Problem("still_over")
        except REFUSALS as refusal:
            problem = refusal
    return show(house_rules_page(matches.get(store(), match_id), problem, "last" in request.args))


@blueprint.post("/end")
def end(match_id: str) -> ResponseReturnValue:
    ended = request.values.get("ended") != "no"
    intent = ChangeTable((table_changes.End(ended),))
    play = writing.change_match(store(), match_id, sender(), lambda _: intent).match.play
    if play.over and not ended:
        return redirect(url_for(".rules", match_id=match_id), 303)
    return redirect(scoreboard_url(match_id), 303)


@blueprint.post("/practice")
def practice(match_id: str) -> ResponseReturnValue:
    intent = ChangeTable((table_changes.SetPractice(request.values.get("practice") != "no"),))
    return write(match_id, lambda _: intent)


@blueprint.get("/log")
def log(match_id: str) -> ResponseReturnValue:
    match, page, size = matches.get(store(), match_id), page_number(), _LOG_LINES_PER_PAGE
    found = writing.read_log(store(), match, size + 1, (page - 1) * size)
    lines = [log_line(match, change) for change in found[:size]]
    links = pager(page, has_more=len(found) > size)
    return show(match_page("match/log.html", match, recent=recent(match), lines=lines, pager=links))
