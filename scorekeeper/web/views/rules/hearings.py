"""What the games' referee pages share: hearing a dispute, and the page around its verdict."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from flask import request, url_for

from scorekeeper.engine.house_rules import RulesT, amend, check_values, other_setting
from scorekeeper.engine.verdict import Problem, Verdict
from scorekeeper.web.forms.disputes import DisputeForm
from scorekeeper.web.forms.rule_fields import changes_text, read_changes
from scorekeeper.web.games import all_pages, pages_named
from scorekeeper.web.views.navigation import Link
from scorekeeper.web.views.rules.guides import Cover, cover
from scorekeeper.web.views.rules_in_use import TableInUse
from scorekeeper.web.views.view import Page, View
from scorekeeper.wording import explain

VerdictT = TypeVar("VerdictT", bound=Verdict)


class Alternative(NamedTuple):
    """The verdict that a house rule's other setting would give."""

    settings: str
    """The other settings, in words."""
    change: str
    """The same as JSON, for the button that adopts them."""
    verdict: Verdict | None


class Hearing(NamedTuple, Generic[VerdictT]):
    """A verdict, or the problem that prevents one. It has neither while facts are missing."""

    verdict: VerdictT | None = None
    problem: Problem | None = None
    alternatives: tuple[Alternative, ...] = ()


def hear(judge: Callable[[RulesT], VerdictT | None], rules: RulesT) -> Hearing[VerdictT]:
    """Judges a dispute, and again under each house rule that could change the answer."""

    def alternative(change: Mapping[str, object]) -> Alternative:
        other = amend(rules, change)
        try:
            verdict = judge(other)
        except Problem:
            verdict = None
        return Alternative(changes_text(other, change), json.dumps(change), verdict)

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


@dataclass(frozen=True)
class Prompt(View):
    """Stands in the verdict's place until there are enough facts."""

    template = "referee/prompt.html"
    question: str
    hint: str


@dataclass(frozen=True, kw_only=True)
class VerdictPanel(View):
    template = "referee/verdict.html"
    headline: str | None
    """None stands for a plain YES or NO."""
    sentence: str
    why: View | None = None
    """Folded away, with the verdict's own reason."""
    is_neutral: bool = False
    decides_score: bool = False
    verdict: Verdict | None
    problem: Problem | None
    details: View | None
    """What the game adds, such as how it read the cards."""
    alternatives: tuple[Alternative, ...]
    rules_url: str
    adopt_url: str | None
    """Where to post a house rule for the match. None if the rule can only be tried here."""


def rule_book_url(table: TableInUse[RulesT]) -> str:
    return url_for("rules.rules") + table.query


def verdict_panel(
    hearing: Hearing[VerdictT],
    headline: str | None,
    form: DisputeForm,
    table: TableInUse[RulesT],
    details: View | None,
) -> VerdictPanel:
    subject = hearing.verdict or hearing.problem
    return VerdictPanel(
        sentence=explain(subject) if subject else "",
        headline=headline,
        verdict=hearing.verdict,
        problem=hearing.problem,
        details=details,
        alternatives=hearing.alternatives,
        rules_url=rule_book_url(table),
        adopt_url=form.address() if table.may_change_rules else None,
    )


class Court(NamedTuple):
    """The parts of the referee page that are the same for every game."""

    game_key: str
    game_links: list[Link]
    saved: str
    """The house rules that "We play it differently" has just set, in words."""
    fresh_url: str
    """The referee for the same table, with no dispute entered."""


@dataclass(frozen=True, kw_only=True)
class RefereePage(Page):
    """A game's subclass has a template that extends `referee/page.html`."""

    court: Court
    hidden_fields: list[tuple[str, str]]
    verdict: View


def court(game_key: str, table: TableInUse[RulesT]) -> Court:
    address = url_for("referee.referee")
    fresh_url = address + table.query
    links = [
        Link(
            pages.game.title,
            fresh_url if key == game_key else f"{address}?game={key}",
            key == game_key,
        )
        for key, pages in all_pages().items()
        if pages.has_referee
    ]
    return Court(game_key, links, _saved(table), fresh_url)


def _saved(table: TableInUse[RulesT]) -> str:
    changes = read_changes(request.args.get("saved"))
    check_values(table.rules, changes)
    return changes_text(table.rules, changes) if table.match else ""


@dataclass(frozen=True)
class Answer(View):
    """A verdict and the rules that it was given under, which are only ever drawn together."""

    template = "referee/answer.html"
    verdict: View
    cover: Cover


def answer(game_key: str, table: TableInUse[RulesT], verdict: View) -> Answer:
    return Answer(verdict, cover(pages_named(game_key), table))


def hidden_fields(form: DisputeForm, *names: str) -> list[tuple[str, str]]:
    """The fields that name the table, and then these others, as names and values."""
    fields: list[tuple[str, str]] = []
    for name in ("game", "preset", "rules", "at", "trying", *names):
        data = form[name].data
        fields += [(name, value) for value in (data if isinstance(data, list) else [data])]
    return fields
