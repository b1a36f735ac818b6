"""What the league, the records and a player's page share: a group's figures over some period."""

from dataclasses import dataclass
from typing import NamedTuple, TypedDict
from urllib.parse import urlencode

from scorekeeper.core.records import Group
from scorekeeper.engine.verdict import Impossible, Problem
from scorekeeper.services.history import History, Period
from scorekeeper.web.forms.periods import CHOICES, PeriodForm, Span
from scorekeeper.web.views.group.settings_pages import GroupPage
from scorekeeper.web.views.navigation import Link, Nav, group_nav
from scorekeeper.web.views.view import View


class Scope(NamedTuple):
    """A group's history, and the part of it that a request asks about."""

    whole: History
    form: PeriodForm
    span: Span
    period: Period
    problem: Problem | None


def scope(whole: History, form: PeriodForm, now: float) -> Scope:
    """A period that cannot be read is reported, and all time is shown instead."""
    problem = None
    try:
        span = form.span(whole, now)
    except Impossible as refusal:
        span, problem = Span(CHOICES["all"]), refusal
    return Scope(whole, form, span, whole.period(span.days), problem)


@dataclass(frozen=True)
class PeriodPicker(View):
    template = "history/period.html"
    title: str
    choices: list[Link]
    form: PeriodForm
    group_id: str


@dataclass(frozen=True, kw_only=True)
class PeriodPage(GroupPage):
    picker: PeriodPicker
    query: str
    """Keeps the period in a link."""


class PeriodFields(TypedDict):
    nav: Nav
    problem: Problem | None
    group: Group
    picker: PeriodPicker
    query: str


def period_fields(shown: Scope) -> PeriodFields:
    """The fields that every `PeriodPage` has."""
    group = shown.whole.group
    seasons = [Link(name, "?" + urlencode({"season": name})) for name, _ in reversed(group.seasons)]
    others = [Link(label, f"?period={value}") for value, label in CHOICES.items()]
    return PeriodFields(
        nav=group_nav(group.id),
        problem=shown.problem,
        group=group,
        picker=PeriodPicker(shown.span.title, seasons + others, shown.form, group.id),
        query=shown.form.query,
    )
