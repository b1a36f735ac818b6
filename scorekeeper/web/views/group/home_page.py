"""The home page."""

from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.core.records import MatchSummary, Names
from scorekeeper.services.groups import Overview
from scorekeeper.web.plumbing.context import own_table
from scorekeeper.web.views.view import Page

_MOST_SCORES = 8


class InProgress(NamedTuple):
    match: MatchSummary
    next_number: int
    scores: list[tuple[str, int]]
    names: Names


@dataclass(frozen=True, kw_only=True)
class HomePage(Page):
    template = "home.html"
    current: InProgress | None
    overviews: list[Overview]


def home_page(overviews: list[Overview]) -> HomePage:
    return HomePage(current=_in_progress(overviews), overviews=overviews)


def _in_progress(overviews: list[Overview]) -> InProgress | None:
    for overview in overviews:
        if (match := own_table(overview)) and not match.over:
            scores = list(match.scores.items())[:_MOST_SCORES]
            return InProgress(match, match.rounds + 1, scores, overview.group.names)
    return None
