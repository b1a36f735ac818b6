"""What the games' referee pages share."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.game import Game
from scorekeeper.engine.house_rules import RulesT, switched
from scorekeeper.engine.table import EntryT, ResultT, TableT
from scorekeeper.engine.verdict import Problem, Verdict
from scorekeeper.web.forms import ListField, PlainForm, TextField
from scorekeeper.web.navigation import Nav
from scorekeeper.web.rule_fields import rules_from_query, rules_query, setting_text

VerdictT = TypeVar("VerdictT", bound=Verdict)


class DisputeForm(PlainForm):
    game = TextField()
    preset = TextField()
    rules = TextField()
    seat = ListField()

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
        try:
            return Alternative(key, setting_text(other, key), judge(other))
        except Problem:
            return Alternative(key, setting_text(other, key), None)

    try:
        verdict = judge(rules)
    except Problem as problem:
        return Hearing(None, problem, tuple(map(alternative, problem.depends_on)))
    return Hearing(verdict, None, tuple(map(alternative, verdict.depends_on if verdict else ())))


def table_rules(game: Game[RulesT, TableT, EntryT, ResultT], form: DisputeForm) -> RulesT:
    form.game.data = game.key
    form.preset.data = form.preset.data or next(iter(game.presets))
    return rules_from_query(game, request.args)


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
    return redirect(form.address())


def render(
    game: Game[RulesT, TableT, EntryT, ResultT],
    form: DisputeForm,
    rules: RulesT,
    context: Mapping[str, object],
) -> str:
    """The page, or for its script the verdict alone."""
    part = "verdict" if "verdict_only" in request.args else "referee"
    seats = [("seat", name) for name in form.seat.data]
    nav = Nav(query="?" + urlencode([*rules_query(game, rules).items(), *seats]))
    return render_template(
        f"{game.key}/{part}.html", nav=nav, game=game, form=form, rules=rules, **context
    )
