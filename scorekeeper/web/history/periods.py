"""What the league, the records and a player's page share: a group's figures over some period."""

from datetime import date, timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from flask import request

from scorekeeper.core.group.seasons import Moment, extent, measure_of, running_season, season_named
from scorekeeper.core.records import Measure, Season
from scorekeeper.model.verdict import Impossible, Problem
from scorekeeper.services import history
from scorekeeper.services.history import ALL_TIME, Days, History, Period
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.fields import PlainForm, TextField, typed_day
from scorekeeper.web.kit.navigation import Link, group_nav
from scorekeeper.web.kit.view import Page, View
from scorekeeper.wording import Label, _
from scorekeeper.wording.phrases import day_text

CHOICES = {"all": Label("All time"), "month": Label("30 days"), "year": Label("This year")}


class Span(NamedTuple):
    title: str
    days: Days = ALL_TIME
    season: Season | None = None


class PeriodForm(PlainForm):
    period = TextField()
    season = TextField()
    first = TextField()
    last = TextField()

    @property
    def chosen(self) -> dict[str, str]:
        """The chosen period, for links that keep it."""
        return {field.name: field.data for field in self if field.data}

    def span(self, whole: History, now: float) -> Span:
        """The chosen period. If none was chosen, the season that is running, or else all time."""
        today, group = whole.today(now), whole.group
        if self.period.data == "dates":
            return self._dates()
        if self.period.data in CHOICES:
            starts = {"month": today - timedelta(days=29), "year": date(today.year, 1, 1)}
            return Span(
                str(CHOICES[self.period.data]), (_moment(starts.get(self.period.data)), None)
            )
        season = (
            season_named(group, self.season.data)
            if self.season.data
            else running_season(group, today)
        )
        return (
            Span(season.name, extent(group, season), season)
            if season
            else Span(str(CHOICES["all"]))
        )

    def _dates(self) -> Span:
        first, last = typed_day(self.first.data), typed_day(self.last.data)
        if first and last and last < first:
            raise Impossible("period_backwards", field="last")
        since, until = (day_text(day) if day else "…" for day in (first, last))
        day_after = last + timedelta(days=1) if last else None
        return Span(
            _("{first} to {last}", first=since, last=until), (_moment(first), _moment(day_after))
        )


def _moment(day: date | None) -> Moment | None:
    return Moment(day) if day else None


class Scope(NamedTuple):
    """A group's history, and the part of it that a request asks about."""

    whole: History
    form: PeriodForm
    span: Span
    period: Period
    problem: Problem | None
    kept: dict[str, str]
    """What else the address asks for, which outlasts a change of period."""

    @property
    def measure(self) -> Measure:
        return measure_of(self.whole.group, self.span.season)


def scope(group_id: str, *kept: str) -> Scope:
    """`kept` names what the page's links carry along, besides the period.

    A period that cannot be read is reported, and all time is shown instead.
    """
    whole, form, problem = history.whole(store(), group_id), PeriodForm(request.args), None
    if "imported" in request.args and not form.chosen:  # old scores are in no running season
        form.period.data = "all"
    try:
        span = form.span(whole, store().clock())
    except Impossible as refusal:
        span, problem = Span(str(CHOICES["all"])), refusal
    values = {name: request.args[name] for name in kept if name in request.args}
    return Scope(whole, form, span, whole.period(span.days), problem, values)


def period_page(template: str, shown: Scope, **values: object) -> Page:
    """A page with the picker of periods."""
    group, kept = shown.whole.group, shown.kept

    def address(**period: str) -> str:
        return "?" + urlencode(period | kept)

    seasons = [Link(each.name, address(season=each.name)) for each in reversed(group.seasons)]
    others = [Link(label, address(period=value)) for value, label in CHOICES.items()]
    hidden = len(shown.whole.period().sittings) - len(shown.period.sittings)
    picker = View(
        "history/period.html",
        title=shown.span.title,
        choices=seasons + others,
        form=shown.form,
        group_id=group.id,
        kept=kept,
        sessions_hidden=hidden,
        all_time_url=address(period="all"),
    )
    back = kept.get("back", urlencode(shown.form.chosen))
    nav = group_nav(group.id)
    return Page(template, nav, shown.problem, group=group, picker=picker, back_query=back, **values)
