"""A match's players, its house rules and its log."""

import json
from contextlib import suppress

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.people import enrol
from scorekeeper.core.match import table_changes
from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.table_changes import ChangeTable, Step
from scorekeeper.core.names import clean_name
from scorekeeper.core.records import StoredMatch
from scorekeeper.engine.house_rules import amend
from scorekeeper.engine.stored import codecs
from scorekeeper.engine.verdict import Impossible, Problem
from scorekeeper.errors import Malformed
from scorekeeper.services import changes, matches
from scorekeeper.web.forms.basis import as_seen
from scorekeeper.web.forms.fields import PlainForm, TextField, json_field, page_number, sender
from scorekeeper.web.forms.rule_fields import rules_form
from scorekeeper.web.games import pages_of
from scorekeeper.web.pages.writes import write
from scorekeeper.web.plumbing.context import store, wants_json
from scorekeeper.web.plumbing.errors import REFUSALS, status_of
from scorekeeper.web.views.log_lines import log_line, recent
from scorekeeper.web.views.navigation import match_nav, scoreboard_url

blueprint = Blueprint("table", __name__, url_prefix="/m/<match_id>")

_LOG_PAGE = 50


class PlayerForm(PlainForm):
    action = TextField()
    player = TextField()
    other = TextField()
    name = TextField()
    after = TextField()

    def intent(self, state: MatchState) -> MatchIntent:
        match, action = state.match, self.action.data
        if action == "rename":
            return table_changes.RenameInMatch(self.player.data, clean_name(self.name.data))
        if action == "join":
            return self._join(match)
        player = table_changes.here(match.play.table, self.player.data)
        shared: dict[str, Step] = {
            "leave": table_changes.Leave(player),
            "swap": table_changes.Swap(player, self.other.data),
            "dealer": table_changes.GiveDeal(player),
            "starter": table_changes.GiveStart(player),
        }
        steps = (
            [shared[action]]
            if action in shared
            else pages_of(match).player_steps(match.play, action, player)
        )
        if not steps:
            raise Malformed("bad_request")
        return ChangeTable(tuple(steps))

    def _join(self, match: StoredMatch) -> ChangeTable:
        name = clean_name(self.name.data)
        _, (player,) = enrol(match.group, [name])
        if player in match.play.table.lineup:
            raise Impossible("already_here", field="name", player=player)
        steps = (
            table_changes.Join(player, self.after.data or None),
            *pages_of(match).player_steps(match.play, "join", player),
        )
        return ChangeTable(steps, (name,))


@blueprint.route("/players", methods=["GET", "POST"])
def players(match_id: str) -> ResponseReturnValue:
    form, problem = PlayerForm(request.form), None
    if request.method == "POST" and wants_json():
        return write(match_id, form.intent)
    if request.method == "POST":
        try:
            changes.change_match(store(), match_id, sender(), form.intent)
            return redirect(url_for(".players", match_id=match_id), 303)
        except REFUSALS as refusal:
            problem = refusal
    match = matches.get(store(), match_id)
    here = match.play.table.lineup
    absent = [p for p in match.group.people if not p.retired and p.id not in here]
    return _page("players", match, problem, form=form, absent=absent)


def _rule_change(state: MatchState) -> MatchIntent:
    """Only what was changed in the form is changed, so two phones' rules both hold."""
    if "was" in request.form:
        was = json_field("was", codecs(state.match.play.game).rules)
    else:
        was = as_seen(state, "version").table.rules
    steps: list[Step] = [table_changes.ChangeRules(rules_form(was, request.form).values(), was)]
    if "notes" in request.form:
        steps.append(table_changes.SetNotes(request.form["notes"], request.form.get("notes_were")))
    if "play_on" in request.form:
        steps.append(table_changes.End(False))
    return ChangeTable(tuple(steps))


@blueprint.route("/rules", methods=["GET", "POST"])
def rules(match_id: str) -> ResponseReturnValue:
    problem = None
    if request.method == "POST":
        try:
            play = changes.change_match(store(), match_id, sender(), _rule_change).match.play
            if not (play.over and "play_on" in request.form):
                return redirect(scoreboard_url(match_id), 303)
            problem = Problem("still_over")
        except REFUSALS as refusal:
            problem = refusal
    match = matches.get(store(), match_id)
    play, shown = match.play, match.play.table.rules
    if play.over:
        with suppress(Impossible):  # already at the highest limit allowed
            shown = amend(shown, pages_of(match).playing_on(play))
    was = json.dumps(codecs(play.game).rules.write(play.table.rules))
    if isinstance(problem, Impossible):
        was = request.form.get("was", was)  # the form still shows those
    fields = rules_form(shown, request.form if problem else None)
    return _page("rules", match, problem, fields=fields, was=was)


@blueprint.post("/end")
def end(match_id: str) -> ResponseReturnValue:
    ended = request.values.get("ended") != "no"
    intent = ChangeTable((table_changes.End(ended),))
    play = changes.change_match(store(), match_id, sender(), lambda _: intent).match.play
    if play.over and not ended:
        return redirect(url_for(".rules", match_id=match_id), 303)
    return redirect(scoreboard_url(match_id), 303)


@blueprint.post("/practice")
def practice(match_id: str) -> ResponseReturnValue:
    intent = ChangeTable((table_changes.SetPractice(request.values.get("practice") != "no"),))
    return write(match_id, lambda _: intent)


@blueprint.get("/log")
def log(match_id: str) -> ResponseReturnValue:
    match, page = matches.get(store(), match_id), page_number()
    found = changes.read_log(store(), match, _LOG_PAGE + 1, (page - 1) * _LOG_PAGE)
    lines = [log_line(match, change) for change in found[:_LOG_PAGE]]
    return _page("log", match, None, lines=lines, page=page, has_more=len(found) > _LOG_PAGE)


def _page(name: str, match: StoredMatch, problem: Problem | None, **context: object) -> Response:
    page = render_template(
        f"match/{name}.html",
        nav=match_nav(match),
        match=match,
        play=match.play,
        names=match.names,
        pages=pages_of(match),
        problem=problem,
        recent=recent(match),
        **context,
    )
    return Response(page, status_of(problem))
