"""A match's day and players, ready to be put right."""

from dataclasses import dataclass

from scorekeeper.core.group.days import known_day
from scorekeeper.core.records import StoredMatch
from scorekeeper.engine.verdict import Problem
from scorekeeper.web.forms.record_form import RecordForm
from scorekeeper.web.views.navigation import match_nav
from scorekeeper.web.views.view import Page


@dataclass(frozen=True, kw_only=True)
class RecordPage(Page):
    template = "match/record.html"
    match: StoredMatch
    form: RecordForm
    day: str
    players: dict[str, str]
    others: list[str]
    """The names of the group's people who are not in this match."""
    asks_again: bool


def record_page(match: StoredMatch, form: RecordForm, problem: Problem | None) -> RecordPage:
    queued = (player for played in match.play.rounds for player in played.lineup)
    players = {player: match.names[player] for player in (*match.play.players, *queued)}
    day = known_day(match.session)
    return RecordPage(
        nav=match_nav(match),
        problem=problem,
        match=match,
        form=form,
        day=form.date.data or (day.isoformat() if day else ""),
        players=players,
        asks_again=problem is not None and problem.code == "season_is_closed",
        others=[each.name for each in match.group.people if each.id not in match.play.scores],
    )
