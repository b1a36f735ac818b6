"""A group's history, its players' records, and the recap of a session."""

from typing import Any, NamedTuple

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.game import Counts, Game
from scorekeeper.engine.verdict import Impossible
from scorekeeper.errors import NotFound
from scorekeeper.services import history, matches, ratings
from scorekeeper.services.history import History, Sitting
from scorekeeper.web.context import origin, remember, shareable_origin, store
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms import page_number
from scorekeeper.web.games import PAGES
from scorekeeper.web.navigation import Nav, group_nav
from scorekeeper.web.periods import CHOICES, PeriodForm

blueprint = Blueprint("history", __name__)

SESSIONS_PER_PAGE = 15
MATCHES_PER_PAGE = 10


class Record(NamedTuple):
    player: str
    counts: Counts
    rating: float | None


def _records(sittings: list[Sitting]) -> dict[Game, list[Record]]:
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


def _in_period(whole: History) -> dict[str, Any]:
    """What every page that takes a period shows."""
    period, problem = PeriodForm(request.args), None
    try:
        sittings = whole.between(*period.bounds(store().clock()))
    except Impossible as refusal:
        sittings, problem = whole.sittings, refusal
    return {
        "nav": group_nav(whole.group.id),
        "history": whole,
        "names": whole.names,
        "sittings": sittings,
        "tables": _records(sittings),
        "period": period,
        "periods": CHOICES,
        "problem": problem,
    }


@blueprint.get("/g/<group_id>/history")
def group_history(group_id: str) -> ResponseReturnValue:
    context = _in_period(history.whole(store(), group_id))
    remember(group_id)
    page, newest_first = page_number(), context["sittings"][::-1]
    end = page * SESSIONS_PER_PAGE
    shown = newest_first[end - SESSIONS_PER_PAGE : end]
    context |= {"shown": shown, "page": page, "has_more": len(newest_first) > end}
    return render_template("history/group.html", **context), status_of(context["problem"])


@blueprint.get("/g/<group_id>/players/<player>")
def player_page(group_id: str, player: str) -> ResponseReturnValue:
    whole = history.whole(store(), group_id)
    if player not in whole.names:
        raise NotFound("not_found")
    context = _in_period(whole)
    page = render_template("history/player.html", player=player, **context)
    return page, status_of(context["problem"])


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
    link = f"/s/{sitting.session.watch_id}"
    watching = Nav(f"/w/{sitting.matches[-1].watch_id}" if sitting.matches else "/", link)
    totals = {
        game: dict(sorted(tally.items(), key=lambda item: PAGES[game.key].merit(item[1])))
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
        watch_link=(shareable_origin() or origin()) + link,
    )
