"""What the games' referee pages share: hearing a dispute, and the page around its verdict."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from flask import request, url_for

from scorekeeper.engine.house_rules import RulesT, declared, switched
from scorekeeper.engine.verdict import Problem, Verdict
from scorekeeper.web.forms.disputes import DisputeForm
from scorekeeper.web.forms.rule_fields import setting_text
from scorekeeper.web.games import all_pages, pages_named
from scorekeeper.web.views.navigation import Link
from scorekeeper.web.views.rules.guides import Cover, cover
from scorekeeper.web.views.rules_in_use import TableInUse
from scorekeeper.web.views.view import Page, View

VerdictT = TypeVar("VerdictT", bound=Verdict)


class Alternative(NamedTuple):
    """The verdict that a house rule's other setting would give."""

    key: str
    label: str
    setting: str
    change: str
    """The other setting as JSON, for the button that adopts it."""
    verdict: Verdict | None


class Hearing(NamedTuple, Generic[VerdictT]):
    """A verdict, or the problem that prevents one. It has neither while facts are missing."""

    verdict: VerdictT | None = None
    problem: Problem | None = None
    alternatives: tuple[Alternative, ...] = ()


def hear(judge: Callable[[RulesT], VerdictT | None], rules: RulesT) -> Hearing[VerdictT]:
    """Judges a dispute, and again under each house rule that could change the answer."""

    def alternative(key: str) -> Alternative:
        other = switched(rules, key)
        try:
            verdict = judge(other)
        except Problem:
            verdict = None
        change = json.dumps({key: getattr(other, key)})
        return Alternative(
            key, declared(rules)[key].label, setting_text(other, key), change, verdict
        )

    try:
        verdict = judge(rules)
    except Problem as problem:
        return Hearing(None, problem, tuple(map(alternative, problem.depends_on)))
    return Hearing(verdict, None, tuple(map(alternative, verdict.depends_on if verdict else ())))


@dataclass(frozen=True)
class Prompt(View):
    """Stands in the verdict's place until there are enough facts."""

    template = "referee/prompt.html"
    question: str
    hint: str


@dataclass(frozen=True, kw_only=True)
class VerdictPanel(View):
    template = "referee/verdict.html"
    headline: str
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
    headline: str,
    details: View | None,
    form: DisputeForm,
    table: TableInUse[RulesT],
) -> VerdictPanel:
    return VerdictPanel(
        headline=headline,
        verdict=hearing.verdict,
        problem=hearing.problem,
        details=details,
        alternatives=hearing.alternatives,
        rules_url=rule_book_url(table),
        adopt_url=form.address() if table.match and not table.is_trying else None,
    )


class Court(NamedTuple):
    """The parts of the referee page that are the same for every game."""

    game_key: str
    game_links: list[Link]
    cover: Cover
    is_saved: bool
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
        for key, pages in reversed(all_pages().items())
        if pages.has_referee
    ]
    return Court(
        game_key, links, cover(pages_named(game_key), table), "done" in request.args, fresh_url
    )


def hidden_fields(form: DisputeForm, *names: str) -> list[tuple[str, str]]:
    """The fields that name the table, and then these others, as names and values."""
    fields: list[tuple[str, str]] = []
    for name in ("game", "preset", "rules", "at", "trying", *names):
        data = form[name].data
        fields += [(name, value) for value in (data if isinstance(data, list) else [data])]
    return fields
