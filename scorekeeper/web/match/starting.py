"""Starting a match."""

import re
from typing import NamedTuple

from flask import Blueprint, jsonify, redirect, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField

from scorekeeper.core.people import likely_group
from scorekeeper.core.records import Group, Origin, Person
from scorekeeper.model.game import SomeGame
from scorekeeper.model.house_rules import HouseRules, declared, resolve, values_of
from scorekeeper.model.verdict import Impossible, Problem
from scorekeeper.services import history, matches
from scorekeeper.services.matches import NewMatch
from scorekeeper.web.kit.context import host, opened_groups, remember_scoring, store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import ListField, PlainForm, TextField, sender, whole_number
from scorekeeper.web.kit.game_pages import FirstQuestion, SomePages, pages_named
from scorekeeper.web.kit.navigation import Nav, group_nav, scoreboard_url
from scorekeeper.web.kit.rule_fields import rules_form, rules_from_query
from scorekeeper.web.kit.script_data import RulesSummary
from scorekeeper.web.kit.view import Page
from scorekeeper.web.rules.inputs import presets, rule_inputs
from scorekeeper.wording import explain
from scorekeeper.wording.phrases import capital

_LIST_SEPARATOR = re.compile(r"[\n\r\t,;]")
_BETWEEN_TOTALS = re.compile(r"[\s,;]+")
_FEWEST_NAME_FIELDS = 4
blueprint = Blueprint("new_match", __name__)


class NewMatchForm(PlainForm):
    """The core judges the names and the rules, as it does for the API."""

    name = ListField()
    more = TextField()
    preset = TextField()
    shown_preset = TextField()
    """The preset whose values the rule fields held. Only a script refills them for a new one."""
    answer = TextField()
    """The answer to the game's first question, which is a preset too."""
    new_session = BooleanField()
    totals = TextField()
    """Totals from paper, in the order of the names."""

    def new_match(self, game: SomeGame, group_id: str | None) -> NewMatch:
        question, answer = pages_named(game.key).first_question, self.answer.data
        if question and answer and answer != question.answer_for(self.shown_preset.data):
            self.preset.data = answer  # no script has passed it on
        preset, changes = self.preset.data or None, self.rule_changes(game)
        players, is_new_session = self.players(), self.new_session.data
        starts = self._starts(players)
        return NewMatch(game.key, players, preset, changes, group_id, is_new_session, starts)

    def _starts(self, players: list[str]) -> dict[str, int | None]:
        totals = [whole_number(each) for each in _BETWEEN_TOTALS.split(self.totals.data) if each]
        if totals and (len(totals) != len(players) or None in totals):
            raise Impossible("starts_count", field="totals", count=len(players))
        return dict(zip(players, totals, strict=False))

    def players(self) -> list[str]:
        """If only one name field is filled, that field may hold a whole list: "Ann, Bo, Cy"."""
        typed = [name for name in self.name.data if name.strip()]
        listed = _LIST_SEPARATOR.split(typed.pop()) if len(typed) == 1 else []
        extra = _LIST_SEPARATOR.split(self.more.data)
        return [name for name in (*typed, *listed, *extra) if name.strip()]

    def rule_changes(self, game: SomeGame) -> dict[str, object]:
        """The values that overrule the chosen preset."""
        shown = resolve(game.presets, self.shown_preset.data or None, None)
        typed = rules_form(shown, request.values).values()
        if self.preset.data == self.shown_preset.data:
            return typed
        return {key: value for key, value in typed.items() if value != values_of(shown)[key]}


class LastTime(NamedTuple):
    regulars: list[Person]
    players: list[str]
    """The names of whoever played last, in any game."""
    rules: HouseRules
    has_agreed: bool = False
    """Whether the table has its rules already, and so is asked nothing."""


def new_match_page(pages: SomePages, group_id: str | None, problem: Problem | None) -> Page:
    game = pages.game
    whole = history.whole(store(), group_id) if group_id else None
    last = _last_time(whole, game) if whole else LastTime([], [], game.standard)
    if "preset" in request.args:  # someone has shared the app, with their table's rules
        last = last._replace(rules=rules_from_query(game, request.args), has_agreed=True)
    form = NewMatchForm.sent() if problem else NewMatchForm(name=last.players)
    names = [name for name in form.name.data if name]
    blanks = [""] * max(_FEWEST_NAME_FIELDS - len(names), 1)
    rule_fields = rules_form(last.rules, request.form if problem else None)
    question = None if last.has_agreed else pages.first_question
    return Page(
        "match/new_match.html",
        nav=group_nav(group_id) if group_id else Nav(),
        problem=problem,
        game=game,
        group=whole.group if whole else None,
        form=form,
        seating_hint=pages.seating_hint,
        name_fields=names + blanks,
        regulars=last.regulars,
        presets=presets(pages, last.rules, problem is not None, is_new_match=True),
        inputs=rule_inputs(last.rules, rule_fields, problem),
        question=question.text if question else None,
        answers=_answers(question, game) if question else [],
    )


def _answers(question: FirstQuestion, game: SomeGame) -> list[tuple[str, str, list[str]]]:
    """Each answer's preset and label, with all the presets that give that answer."""
    return [
        (preset, label, [p for p in game.presets if question.answer_for(p) == preset])
        for preset, label in question.answers.items()
    ]


def same_people_page(game: SomeGame, group: Group) -> Page:
    made_afresh = ("csrf_token", "key", "offset")
    typed = [item for item in request.form.items(multi=True) if item[0] not in made_afresh]
    return Page("match/same_people.html", game=game, group=group, typed=typed)


def _last_time(whole: history.History, game: SomeGame) -> LastTime:
    if whole.deleted and not whole.matches:  # a false start, by people who still want to play
        play = matches.get_deleted(store(), whole.deleted[-1].id).play
        names = [whole.names[player] for player in play.table.lineup]
        return LastTime([], names, play.table.rules if play.game is game else game.standard)
    abandoned = [each for each in whole.matches if not (each.rounds or each.is_going)]
    real = [each for each in whole.matches if each.rounds or each.is_going] or abandoned
    # Someone who is only in matches that never began was probably a typing mistake.
    mistyped = {player for each in abandoned for player in each.scores}
    mistyped -= {player for each in real for player in each.scores}
    regulars = [each for each in whole.group.people if not each.retired and each.id not in mistyped]
    sessions = [sitting.session for sitting in whole.sittings]
    not_imported = {session.number for session in sessions if session.origin is Origin.PLAYED}
    played = [each for each in real if each.session in not_imported]
    played.sort(key=lambda each: each.started_at)
    same_game = [each for each in played if each.game is game]
    active = {person.id: person.name for person in regulars}
    lineup = matches.get(store(), played[-1].id).play.table.lineup if played else active
    rules = matches.get(store(), same_game[-1].id).play.table.rules if same_game else game.standard
    names = [active[player] for player in lineup if player in active]
    return LastTime(regulars, names, rules, has_agreed=bool(same_game))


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
