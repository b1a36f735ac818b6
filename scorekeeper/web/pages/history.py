"""A group's league, its records, its players' pages, and the recap of a session."""

from collections.abc import Callable
from typing import NamedTuple

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.deletion import is_past_restoring
from scorekeeper.core.records import Season
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.verdict import Impossible
from scorekeeper.errors import NotFound
from scorekeeper.services import history, league, matches, removal
from scorekeeper.services.history import History, Period
from scorekeeper.web.forms.fields import page_number
from scorekeeper.web.forms.periods import CHOICES, PeriodForm, Span
from scorekeeper.web.games import pages_named
from scorekeeper.web.plumbing.context import host, remember, store
from scorekeeper.web.plumbing.errors import status_of
from scorekeeper.web.views.navigation import group_nav, watching_nav

blueprint = Blueprint("history", __name__)
SESSIONS_PER_PAGE = 15
MATCHES_PER_PAGE = 10
_CHAMPIONS_SHOWN = 6
_ORDERS: dict[str, Callable[[league.Row], float]] = {
    "played": lambda row: -row.played,
    "share": lambda row: -row.share,
    "form": lambda row: -sum(row.form),
    "rating": lambda row: float("inf") if row.rating is None else -row.rating,
}


class View(NamedTuple):
    whole: History
    span: Span
    period: Period
    problem: Impossible | None

    def page(self, name: str, **more: object) -> ResponseReturnValue:
        page = render_template(
            f"history/{name}.html",
            nav=group_nav(self.whole.group.id),
            group=self.whole.group,
            names=self.whole.names,
            form=PeriodForm(request.args),
            periods=CHOICES,
            **self._asdict(),
            **more,
        )
        return page, status_of(self.problem)


def _view(group_id: str) -> View:
    whole, problem = history.whole(store(), group_id), None
    try:
        span = PeriodForm(request.args).span(whole, store().clock())
    except Impossible as refusal:
        span, problem = Span(CHOICES["all"]), refusal
    return View(whole, span, whole.period(span.days), problem)


@blueprint.get("/g/<group_id>/history")
def group_history(group_id: str) -> ResponseReturnValue:
    view, page, now = _view(group_id), page_number(), int(store().clock() * 1000)
    remember(view.whole.group.id)
    deleted = [
        each for each in view.whole.deleted if not is_past_restoring(each.deleted_at or 0, now)
    ]
    if len(deleted) < len(view.whole.deleted):
        removal.purge(store())
    sittings, end, game = view.period.sittings, page * SESSIONS_PER_PAGE, _game_shown(view)
    rows, order = view.period.tables.get(game, []) if game else [], request.args.get("sort", "")
    if order == "player":
        rows = sorted(rows, key=lambda row: view.whole.names[row.player].casefold())
    elif order in _ORDERS:
        rows = sorted(rows, key=_ORDERS[order])
    return view.page(
        "group",
        game=game,
        rows=rows,
        order=order if order in (*_ORDERS, "player") else "wins",
        champions=_champions(view.whole, game) if game else [],
        shown=sittings[::-1][end - SESSIONS_PER_PAGE : end],
        page=page,
        has_more=len(sittings) > end,
        deleted=deleted[::-1],
    )


def _game_shown(view: View) -> SomeGame | None:
    """The one asked for, or else the one played last."""
    if request.args.get("game"):
        return pages_named(request.args["game"]).game
    played = view.period.matches or view.whole.period().matches
    return max(played, key=lambda game: played[game][-1].started_at, default=None)


def _champions(whole: History, game: SomeGame) -> list[tuple[Season, list[str]]]:
    """Of the latest seasons that have closed."""
    today = whole.today(store().clock())
    closed = [season for season in whole.group.seasons if season.first_day <= today][:-1]
    found = []
    for season in closed[::-1][:_CHAMPIONS_SHOWN]:
        rows = whole.period(history.days_of(whole.group, season)).tables.get(game, [])
        if leaders := league.leaders(rows):
            found.append((season, leaders))
    return found


@blueprint.get("/g/<group_id>/records")
def records(group_id: str) -> ResponseReturnValue:
    return _view(group_id).page("records")


@blueprint.get("/g/<group_id>/players/<player>")
def player_page(group_id: str, player: str) -> ResponseReturnValue:
    view = _view(group_id)
    if player not in view.whole.names:
        raise NotFound("not_found")
    careers = {game: history.add_up(played) for game, played in view.period.matches.items()}
    return view.page("player", player=player, careers=careers)


@blueprint.get("/g/<group_id>/sessions/<int(max=1000000000):number>")
def session(group_id: str, number: int) -> str:
    return _recap(history.one_session(store(), group_id, number), editable=True)


@blueprint.get("/s/<watch_id>")
def watched_session(watch_id: str) -> str:
    return _recap(history.watched_session(store(), watch_id), editable=False)


def _recap(one: History, editable: bool) -> str:
    (sitting,), page = one.sittings, page_number()
    end = page * MATCHES_PER_PAGE
    listed = [each for each in sitting.matches if each.rounds or each.is_going]
    shown = listed[::-1][end - MATCHES_PER_PAGE : end]
    link = url_for(".watched_session", watch_id=sitting.session.watch_id)
    watching = watching_nav(sitting.matches[-1].watch_id, sitting.session.watch_id)
    totals = {
        game: dict(
            sorted(
                history.add_up(played).items(),
                key=lambda item: pages_named(game.key).merit(item[1]),
            )
        )
        for game, played in history.by_game(sitting.played or listed).items()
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
        has_more=len(listed) > end,
        watch_link=(host().shareable_origin() or host().origin()) + link,
    )
