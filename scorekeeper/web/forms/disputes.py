"""What the games' referee pages share."""

import json
from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.game import Game
from scorekeeper.engine.house_rules import RulesT, switched
from scorekeeper.engine.table import EntryT, ResultT, TableT
from scorekeeper.engine.verdict import Problem, Verdict
from scorekeeper.web.forms.fields import ListField, PlainForm, TextField
from scorekeeper.web.forms.rule_fields import rules_query, setting_text
from scorekeeper.web.views.navigation import Nav
from scorekeeper.web.views.rules_in_use import TableInUse, table_in_use, table_mark

VerdictT = TypeVar("VerdictT", bound=Verdict)


class DisputeForm(PlainForm):
    game = TextField()
    preset = TextField()
    rules = TextField()
    seat = ListField()
    at = TextField()
    trying = TextField()
    """Set once a rule has been switched here, and not for the match."""

    def set_rules(self, game: Game[RulesT, TableT, EntryT, ResultT], rules: RulesT) -> None:
        query = rules_query(game, rules)
        self.preset.data, self.rules.data = query["preset"], query.get("rules", "")

    def address(self, **changes: object) -> str:
        values = {**self.data, **changes}
        kept = {name: "on" if value is True else value for name, value in values.items() if value}
        return url_for("referee.referee") + "?" + urlencode(kept, doseq=True)


class Alternative(NamedTuple):
    """The verdict that a house rule's other setting would give."""

    key: str
    change: str
    """As JSON, for the button that makes it."""
    setting: str
    verdict: Verdict | None


class Hearing(NamedTuple, Generic[VerdictT]):
    verdict: VerdictT | None = None
    problem: Problem | None = None
    alternatives: tuple[Alternative, ...] = ()


def hear(judge: Callable[[RulesT], VerdictT | None], rules: RulesT) -> Hearing[VerdictT]:
    """The verdict, or why there is none. `judge` answers None while the dispute is incomplete."""

    def alternative(key: str) -> Alternative:
        other = switched(rules, key)
        offer = key, json.dumps({key: getattr(other, key)}), setting_text(other, key)
        try:
            return Alternative(*offer, judge(other))
        except Problem:
            return Alternative(*offer, None)

    try:
        verdict = judge(rules)
    except Problem as problem:
        return Hearing(None, problem, tuple(map(alternative, problem.depends_on)))
    return Hearing(verdict, None, tuple(map(alternative, verdict.depends_on if verdict else ())))


def take_table(
    game: Game[RulesT, TableT, EntryT, ResultT], form: DisputeForm
) -> TableInUse[RulesT]:
    """Fills the form with the table's rules and names, so that its address can be sent on."""
    table = table_in_use(game)
    form.game.data, form.seat.data = game.key, table.seats
    form.at.data = table_mark(table.match) if table.match else ""
    form.set_rules(game, table.rules)
    return table


def flipped(
    game: Game[RulesT, TableT, EntryT, ResultT], form: DisputeForm, rules: RulesT
) -> ResponseReturnValue | None:
    """If a house rule's switch or a preset was pressed, the same dispute under those rules."""
    if "flip" in request.args:
        form.set_rules(game, switched(rules, request.args["flip"]))
    elif "book" in request.args:
        form.preset.data, form.rules.data = request.args["book"], ""
    else:
        return None
    return redirect(form.address(trying=True))


def render(
    game: Game[RulesT, TableT, EntryT, ResultT],
    form: DisputeForm,
    table: TableInUse[RulesT],
    context: Mapping[str, object],
) -> str:
    """The page, or for its script the verdict alone."""
    part = "verdict" if "verdict_only" in request.args else "referee"
    return render_template(
        f"{game.key}/{part}.html",
        nav=Nav(query=table.query),
        game=game,
        form=form,
        table=table,
        rules=table.rules,
        **context,
    )
