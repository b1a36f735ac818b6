"""A group's history, its players' records, and the recap of a session."""

from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.table import Counts
from scorekeeper.engine.verdict import Impossible
from scorekeeper.errors import NotFound
from scorekeeper.services import history, matches, ratings
from scorekeeper.services.history import History, Sitting
from scorekeeper.web.context import host, remember, store
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms import page_number
from scorekeeper.web.games import pages_named
from scorekeeper.web.navigation import group_nav, watching_nav
from scorekeeper.web.periods import CHOICES, PeriodForm

blueprint = Blueprint("history", __name__)

SESSIONS_PER_PAGE = 15
MATCHES_PER_PAGE = 10


class Record(NamedTuple):
    player: str
    counts: Counts
    rating: float | None


def _records(sittings: list[Sitting]) -> dict[SomeGame, list[Record]]:
    """For each game, those who have played it, highest rating first."""
    tables = {}
    for game, played in history.by_game(history.matches_in(sittings)).items():
        rated = ratings.rate(played)
        rows = [
            Record(p, counts, rated.get(p))
            for p, counts in history.add_up(played).items()
            if counts
        ]
        if rows:
            tables[game] = sorted(rows, key=lambda row: (row.rating is None, -(row.rating or 0)))
    return tables


def _in_period(whole: History) -> tuple[list[Sitting], Impossible | None]:
    try:
        return whole.between(*PeriodForm(request.args).bounds(store().clock())), None
    except Impossible as refusal:
        return whole.sittings, refusal


def _period_page(
    name: str, whole: History, sittings: list[Sitting], problem: Impossible | None, **more: object
) -> ResponseReturnValue:
    page = render_template(
        f"history/{name}.html",
        nav=group_nav(whole.group.id),
        group=whole.group,
        names=whole.names,
        sittings=sittings,
        tables=_records(sittings),
        period=PeriodForm(request.args),
        periods=CHOICES,
        problem=problem,
        **more,
    )
    return page, status_of(problem)


@blueprint.get("/g/<group_id>/history")
def group_history(group_id: str) -> ResponseReturnValue:
    whole = history.whole(store(), group_id)
    remember(group_id)
    (sittings, problem), page = _in_period(whole), page_number()
    end = page * SESSIONS_PER_PAGE
    shown, has_more = sittings[::-1][end - SESSIONS_PER_PAGE : end], len(sittings) > end
    return _period_page(
        "group", whole, sittings, problem, shown=shown, page=page, has_more=has_more
    )


@blueprint.get("/g/<group_id>/players/<player>")
def player_page(group_id: str, player: str) -> ResponseReturnValue:
    whole = history.whole(store(), group_id)
    if player not in whole.names:
        raise NotFound("not_found")
    return _period_page("player", whole, *_in_period(whole), player=player)


@blueprint.get("/g/<group_id>/sessions/<int(max=1000000000):number>")
def session(group_id: str, number: int) -> str:
    return _recap(history.one_session(store(), group_id, number), editable=True)


@blueprint.get("/s/<watch_id>")
def watched_session(watch_id: str) -> str:
    return _recap(history.watched_session(store(), watch_id), editable=False)


def _recap(one: History, editable: bool) -> str:
    (sitting,), page = one.sittings, page_number()
    end = page * MATCHES_PER_PAGE
    shown = sitting.matches[::-1][end - MATCHES_PER_PAGE : end]
    link = url_for(".watched_session", watch_id=sitting.session.watch_id)
    latest = sitting.matches[-1].watch_id if sitting.matches else None
    watching = watching_nav(latest, sitting.session.watch_id)
    totals = {
        game: dict(sorted(tally.items(), key=lambda item: pages_named(game.key).merit(item[1])))
        for game, tally in sitting.totals.items()
    }
    return render_template(
        "history/session.html",
        nav=group_nav(one.group.id) if editable else watching,
        editable=editable,
        group=one.group,
        names=one.names,
        sitting=sitting,
        totals=totals,
        matches=[matches.get(store(), summary.id) for summary in shown],
        page=page,
        has_more=len(sitting.matches) > end,
        watch_link=(host().shareable_origin() or host().origin()) + link,
    )
