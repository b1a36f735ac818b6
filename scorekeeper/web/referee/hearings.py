"""What the games' referee pages share: hearing a dispute, and the page around its verdict."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.model.game import Game
from scorekeeper.model.house_rules import RulesT, amend, check_values, other_setting, switched
from scorekeeper.model.table import EntryT, ResultT, TableT
from scorekeeper.model.verdict import Problem, Verdict
from scorekeeper.web.kit.fields import ListField, PlainForm, TextField
from scorekeeper.web.kit.game_pages import all_pages, pages_named
from scorekeeper.web.kit.navigation import Link, Nav
from scorekeeper.web.kit.rule_fields import changes_text, read_changes, rules_query
from scorekeeper.web.kit.rules_in_use import (
    TableInUse,
    is_watched_on_the_server,
    table_in_use,
    table_mark,
)
from scorekeeper.web.kit.view import Page, View
from scorekeeper.web.rules.guides import cover
from scorekeeper.wording import explain

VerdictT = TypeVar("VerdictT", bound=Verdict)


class DisputeForm(PlainForm):
    game = TextField()
    preset = TextField()
    rules = TextField()
    seat = ListField()
    at = TextField()
    """The mark of the match that the dispute arose in."""
    named = TextField()
    """Set where the page shows the seats, so that they are no longer taken from the match."""
    trying = TextField()
    """Set when a rule has been switched on this page only, and not for the match."""

    def set_rules(self, game: Game[RulesT, TableT, EntryT, ResultT], rules: RulesT) -> None:
        query = rules_query(game, rules)
        self.preset.data, self.rules.data = query["preset"], query.get("rules", "")

    def address(self, **changes: object) -> str:
        values = {**self.data, **changes}
        kept = {name: "on" if value is True else value for name, value in values.items() if value}
        return url_for("referee.referee") + "?" + urlencode(kept, doseq=True)


def take_table(
    game: Game[RulesT, TableT, EntryT, ResultT], form: DisputeForm
) -> TableInUse[RulesT]:
    """Fills the form with the table's rules and names, so that the address holds them too."""
    table = table_in_use(game)
    form.game.data, form.seat.data = game.key, table.seats
    if table.match:
        form.at.data = table_mark(table.match)
    elif not is_watched_on_the_server():
        form.at.data = ""
    form.set_rules(game, table.rules)
    return table


def flipped(
    game: Game[RulesT, TableT, EntryT, ResultT], form: DisputeForm, rules: RulesT
) -> ResponseReturnValue | None:
    """If a house rule or a preset was tapped, redirects to the same dispute under those rules."""
    if "flip" in request.args:
        form.set_rules(game, switched(rules, request.args["flip"]))
    elif "try" in request.args:
        form.set_rules(game, amend(rules, read_changes(request.args["try"])))
    elif "book" in request.args:
        form.preset.data, form.rules.data = request.args["book"], ""
    else:
        return None
    return redirect(form.address(trying=True))


class Hearing(NamedTuple, Generic[VerdictT]):
    """A verdict, or the problem that prevents one. It has neither while facts are missing."""

    verdict: VerdictT | None = None
    problem: Problem | None = None
    alternatives: tuple[dict[str, object], ...] = ()


def hear(judge: Callable[[RulesT], VerdictT | None], rules: RulesT) -> Hearing[VerdictT]:
    """Judges a dispute, and again under each house rule that could change the answer."""

    def alternative(change: Mapping[str, object]) -> dict[str, object]:
        other = amend(rules, change)
        try:
            verdict = judge(other)
        except Problem:
            verdict = None
        return {
            "settings": changes_text(other, change),
            "change": json.dumps(change),
            "verdict": verdict,
        }

    def switches(keys: Iterable[str]) -> tuple[Mapping[str, object], ...]:
        return tuple({key: other_setting(rules, key)} for key in keys)

    try:
        verdict = judge(rules)
    except Problem as problem:
        return Hearing(None, problem, tuple(map(alternative, switches(problem.depends_on))))
    if verdict is None:
        return Hearing()
    changes = switches(verdict.depends_on) if verdict.reversed_by is None else verdict.reversed_by
    return Hearing(verdict, None, tuple(map(alternative, changes)))


def rule_book_url(table: TableInUse[RulesT]) -> str:
    return url_for("rules.rules") + table.query


def verdict_panel(
    hearing: Hearing[VerdictT],
    headline: str | None,
    form: DisputeForm,
    table: TableInUse[RulesT],
    details: View | None,
) -> View:
    subject = hearing.verdict or hearing.problem
    return View(
        "referee/verdict.html",
        sentence=explain(subject) if subject else "",
        headline=headline,
        verdict=hearing.verdict,
        problem=hearing.problem,
        details=details,
        alternatives=hearing.alternatives,
        rules_url=rule_book_url(table),
        adopt_url=form.address() if table.may_change_rules else None,
        why=None,
        is_neutral=False,
        decides_score=False,
    )


def fresh_url(table: TableInUse[RulesT]) -> str:
    """The referee for the same table, with no dispute entered."""
    return url_for("referee.referee") + table.query


def dispute_page(
    template: str,
    form: DisputeForm,
    table: TableInUse[RulesT],
    carried: Iterable[str],
    **values: object,
) -> Page:
    """The fields that name the table go along hidden, and so do those that are `carried`."""
    hidden: list[tuple[str, str]] = []
    for name in ("game", "preset", "rules", "at", "trying", *carried):
        data = form[name].data
        hidden += [(name, value) for value in (data if isinstance(data, list) else [data])]
    links = [
        Link(pages.game.title, fresh_url(table), is_current=True)
        if key == form.game.data
        else Link(pages.game.title, url_for("referee.referee", game=key))
        for key, pages in all_pages().items()
        if pages.referee_page
    ]
    return Page(
        template,
        nav=Nav(query=table.query),
        problem=None,
        form=form,
        hidden_fields=hidden,
        game_links=links,
        saved=_saved(table),
        fresh_url=fresh_url(table),
        **values,
    )


def _saved(table: TableInUse[RulesT]) -> str:
    """The house rules that "We play it differently" has just set, in words."""
    changes = read_changes(request.args.get("saved"))
    check_values(table.rules, changes)
    return changes_text(table.rules, changes) if table.match else ""


def answer(game_key: str, table: TableInUse[RulesT], verdict: View) -> View:
    return View("referee/answer.html", verdict=verdict, cover=cover(pages_named(game_key), table))
