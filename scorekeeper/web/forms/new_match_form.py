"""The form that starts a match."""

import re

from flask import request
from wtforms import BooleanField

from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.house_rules import resolve, values_of
from scorekeeper.engine.verdict import Impossible
from scorekeeper.services.matches import NewMatch
from scorekeeper.web.forms.fields import ListField, PlainForm, TextField, whole_number
from scorekeeper.web.forms.rule_fields import rules_form
from scorekeeper.web.games import pages_named

_LIST_SEPARATOR = re.compile(r"[\n\r\t,;]")
_BETWEEN_TOTALS = re.compile(r"[\s,;]+")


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
