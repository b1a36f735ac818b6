"""A match's players, its house rules and its log."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.match import table_changes
from scorekeeper.core.match.edits import MatchState
from scorekeeper.core.match.table_changes import ChangeTable
from scorekeeper.engine.verdict import Problem
from scorekeeper.services import changes, matches
from scorekeeper.web.forms.fields import page_number, sender
from scorekeeper.web.forms.match_forms import HouseRulesForm, PlayerForm
from scorekeeper.web.pages.match.writes import write
from scorekeeper.web.plumbing.context import store, wants_json
from scorekeeper.web.plumbing.errors import REFUSALS, show
from scorekeeper.web.views.match.house_rules_pages import house_rules_page, rescoring_page
from scorekeeper.web.views.match.match_pages import log_page, players_page
from scorekeeper.web.views.navigation import scoreboard_url

blueprint = Blueprint("table", __name__, url_prefix="/m/<match_id>")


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
    return show(players_page(matches.get(store(), match_id), form, problem))


@blueprint.route("/rules", methods=["GET", "POST"])
def rules(match_id: str) -> ResponseReturnValue:
    form, problem = HouseRulesForm(request.form), None
    if request.method == "POST":
        try:
            if form.scope.data == "ask":
                match = matches.get(store(), match_id)
                return show(rescoring_page(match, form.change(MatchState(match))))
            play = changes.change_match(store(), match_id, sender(), form.intent).match.play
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
    return show(log_page(matches.get(store(), match_id), page_number()))
