"""Starting a match."""

from flask import Blueprint, jsonify, redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.people import likely_group
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.house_rules import declared, resolve
from scorekeeper.engine.verdict import Problem
from scorekeeper.services import matches
from scorekeeper.web.forms.fields import sender
from scorekeeper.web.forms.new_match_form import NewMatchForm
from scorekeeper.web.games import pages_named
from scorekeeper.web.plumbing.context import (
    host,
    opened_groups,
    remember_scoring,
    store,
)
from scorekeeper.web.plumbing.errors import REFUSALS, show
from scorekeeper.web.views.group.new_match_page import new_match_page, same_people_page
from scorekeeper.web.views.navigation import scoreboard_url
from scorekeeper.web.views.script_data import RulesSummary
from scorekeeper.wording import explain
from scorekeeper.wording.phrases import capital

blueprint = Blueprint("new_match", __name__)


@blueprint.route("/new/<game>", methods=["GET", "POST"])
@blueprint.route("/g/<group_id>/new/<game>", methods=["GET", "POST"], endpoint="in_group")
def new_match(game: str, group_id: str | None = None) -> ResponseReturnValue:
    pages, problem = pages_named(game), None
    if request.method == "POST":
        try:
            return _start(NewMatchForm.sent().new_match(pages.game, group_id), pages.game)
        except REFUSALS as refusal:
            problem = refusal
    return show(new_match_page(pages, group_id, problem))


def _start(new: matches.NewMatch, game: SomeGame) -> ResponseReturnValue:
    if new.group_id is None:
        same = None if "separate" in request.form else likely_group(opened_groups(), new.players)
        if same and not matches.is_repeat(store(), new, sender()):
            return show(same_people_page(game, same))
        host().admit_new_group()
    match = matches.start(store(), new, sender()).match
    remember_scoring(match.group.id, match.id)
    return redirect(scoreboard_url(match.id), 303)


@blueprint.get("/new/<game>/summary")
def summary(game: str) -> ResponseReturnValue:
    """The line that sums up the rules as they stand in the form."""
    pages, form = pages_named(game), NewMatchForm.sent()
    try:
        rules = resolve(pages.game.presets, form.preset.data or None, form.rule_changes(pages.game))
    except Problem as problem:
        return jsonify(RulesSummary(summary=explain(problem)))
    pointless = [key for key, rule in declared(rules).items() if rule.is_pointless(rules)]
    describe = pages.stakes if "stakes" in request.args else pages.summary
    return jsonify(RulesSummary(summary=capital(describe(rules)), pointless=pointless))
