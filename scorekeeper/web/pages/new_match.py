"""Starting a match."""

import re

from flask import Blueprint, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField

from scorekeeper.core.group.people import likely_group
from scorekeeper.core.records import Origin, Person
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.house_rules import HouseRules, declared, nearest_preset, resolve, values_of
from scorekeeper.engine.verdict import Problem
from scorekeeper.services import groups, history, matches
from scorekeeper.web.forms.fields import ListField, PlainForm, TextField, sender
from scorekeeper.web.forms.rule_fields import field_values, rules_form
from scorekeeper.web.games import pages_named
from scorekeeper.web.plumbing.context import host, known_groups, remember, store
from scorekeeper.web.plumbing.errors import REFUSALS, status_of
from scorekeeper.web.views.navigation import Nav, group_nav, scoreboard_url
from scorekeeper.wording import explain
from scorekeeper.wording.phrases import capital

blueprint = Blueprint("new_match", __name__)

_LIST_SEPARATOR = re.compile(r"[\n\r\t,;]")


class NewMatchForm(PlainForm):
    name = ListField()
    more = TextField()
    preset = TextField()
    shown_preset = TextField()
    """The preset whose values the fields held. Only a script can refill them on a new choice."""
    new_session = BooleanField()

    def players(self) -> list[str]:
        typed = [name for name in self.name.data if name.strip()]
        listed = _LIST_SEPARATOR.split(typed.pop()) if len(typed) == 1 else []
        extra = _LIST_SEPARATOR.split(self.more.data)
        return [name for name in (*typed, *listed, *extra) if name.strip()]

    def rule_changes(self, game: SomeGame) -> dict[str, object]:
        shown = resolve(game.presets, self.shown_preset.data or None, None)
        typed = rules_form(shown, request.values).values()
        if self.preset.data == self.shown_preset.data:
            return typed
        return {key: value for key, value in typed.items() if value != values_of(shown)[key]}


@blueprint.route("/new/<game>", methods=["GET", "POST"])
@blueprint.route("/g/<group_id>/new/<game>", methods=["GET", "POST"], endpoint="in_group")
def new_match(game: str, group_id: str | None = None) -> ResponseReturnValue:
    pages = pages_named(game)
    whole = history.whole(store(), group_id) if group_id else None
    regulars, players, rules = _last_time(whole, pages.game)
    problem = None
    if request.method == "POST":
        form = NewMatchForm.sent()
        try:
            return _start(form, pages.game, group_id)
        except REFUSALS as refusal:
            problem = refusal
    else:
        preset = nearest_preset(pages.game.presets, rules)[0]
        form = NewMatchForm(name=players, preset=preset, shown_preset=preset)
    page = render_template(
        "new_match.html",
        nav=group_nav(group_id) if group_id else Nav(),
        pages=pages,
        group=whole.group if whole else None,
        regulars=regulars,
        form=form,
        rules=rules,
        fields=rules_form(rules, request.form if problem else None),
        preset_values={name: field_values(preset) for name, preset in pages.game.presets.items()},
        problem=problem,
    )
    return page, status_of(problem)


def _start(form: NewMatchForm, game: SomeGame, group_id: str | None) -> ResponseReturnValue:
    preset, changes = form.preset.data or None, form.rule_changes(game)
    new = matches.NewMatch(
        game.key, form.players(), preset, changes, group_id, form.new_session.data
    )
    if group_id is None:
        known = [each.group for each in groups.overviews(store(), known_groups())]
        same = None if "separate" in request.form else likely_group(known, new.players)
        if same and not matches.is_repeat(store(), new, sender()):
            return render_template("same_people.html", group=same, game=game)
        host().count_new_group()
    match = matches.start(store(), new, sender()).match
    remember(match.group.id, owner=known_groups().get(match.group.id) or "", match_id=match.id)
    return redirect(scoreboard_url(match.id), 303)


def _last_time(
    whole: history.History | None, game: SomeGame
) -> tuple[list[Person], list[str], HouseRules]:
    """Who is offered; whoever played last, in any game; and this game's latest rules."""
    if whole is None:
        return [], [], game.standard
    abandoned = [each for each in whole.matches if not (each.rounds or each.is_going)]
    real = [each for each in whole.matches if each.rounds or each.is_going] or abandoned
    mistyped = (
        set()
        .union(*(each.scores for each in abandoned))
        .difference(*(each.scores for each in real))
    )
    regulars = [each for each in whole.group.people if not each.retired and each.id not in mistyped]
    played = {
        each.session.number for each in whole.sittings if each.session.origin is Origin.PLAYED
    }
    own = sorted(
        (each for each in real if each.session in played), key=lambda each: each.started_at
    )
    same_game = [each for each in own if each.game is game]
    active = {person.id: person.name for person in regulars}
    lineup = matches.get(store(), own[-1].id).play.table.lineup if own else active
    rules = matches.get(store(), same_game[-1].id).play.table.rules if same_game else game.standard
    return regulars, [active[player] for player in lineup if player in active], rules


@blueprint.get("/new/<game>/summary")
def summary(game: str) -> ResponseReturnValue:
    """The line that sums up the rules as they stand in the form."""
    pages, form = pages_named(game), NewMatchForm.sent()
    try:
        rules = resolve(pages.game.presets, form.preset.data or None, form.rule_changes(pages.game))
    except Problem as problem:
        return jsonify(summary=explain(problem))
    pointless = [key for key, rule in declared(rules).items() if rule.is_pointless(rules)]
    return jsonify(summary=capital(pages.summary(rules)), pointless=pointless)
