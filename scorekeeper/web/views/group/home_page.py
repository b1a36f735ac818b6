"""The home page."""

from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.core.records import MatchSummary, Names
from scorekeeper.services.groups import Overview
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


def home_page(overviews: list[Overview], last_seen: str | None = None) -> HomePage:
    return HomePage(current=_in_progress(overviews, last_seen), overviews=overviews)


def _in_progress(overviews: list[Overview], last_seen: str | None) -> InProgress | None:
    for overview in overviews:
        if (match := overview.table_for(last_seen)) and not match.over:
            scores = list(match.scores.items())[:_MOST_SCORES]
            return InProgress(match, match.rounds + 1, scores, overview.group.names)
    return None
