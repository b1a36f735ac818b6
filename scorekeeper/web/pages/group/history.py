"""A group's league, its records, its players' pages, and the recap of a session."""

from flask import Blueprint, Response, request

from scorekeeper.errors import NotFound
from scorekeeper.services import history, removal
from scorekeeper.web.forms.fields import page_number
from scorekeeper.web.forms.periods import PeriodForm
from scorekeeper.web.games import pages_named
from scorekeeper.web.plumbing.context import remember, store
from scorekeeper.web.plumbing.errors import show
from scorekeeper.web.views.group.league_page import LeagueChoices, league_page
from scorekeeper.web.views.group.period_pages import Scope, scope
from scorekeeper.web.views.group.player_page import player_page
from scorekeeper.web.views.group.records_page import records_page
from scorekeeper.web.views.group.session_page import session_page

blueprint = Blueprint("history", __name__)


def _scope(group_id: str, *kept: str) -> Scope:
    """`kept` names what the page's links carry along, besides the period."""
    form, query = PeriodForm(request.args), request.args
    if "imported" in query and not form.chosen:  # old scores are in no running season
        form.period.data = "all"
    values = {name: query[name] for name in kept if name in query}
    return scope(history.whole(store(), group_id), form, store().clock(), values)


@blueprint.get("/g/<group_id>/history")
def group_history(group_id: str) -> Response:
    shown, query = _scope(group_id, "game", "sort"), request.args
    remember(shown.whole.group.id)
    game = pages_named(query["game"]).game if query.get("game") else None
    asked = LeagueChoices(game, query.get("sort", ""), page_number(), query.get("imported"))
    return show(league_page(shown, asked, removal.restorable(store(), shown.whole.deleted)))


@blueprint.get("/g/<group_id>/records")
def records(group_id: str) -> Response:
    return show(records_page(_scope(group_id, "back")))


@blueprint.get("/g/<group_id>/players/<player>", endpoint="player_page")
def career(group_id: str, player: str) -> Response:
    shown = _scope(group_id, "back")
    if player not in shown.whole.names:
        raise NotFound("not_found")
    return show(player_page(shown, player))


@blueprint.get("/g/<group_id>/sessions/<int(max=1000000000):number>")
def session(group_id: str, number: int) -> Response:
    one = history.one_session(store(), group_id, number)
    return show(
        session_page(one, editable=True, page=page_number(), back=request.args.get("back", ""))
    )


@blueprint.get("/s/<watch_id>")
def watched_session(watch_id: str) -> Response:
    one = history.watched_session(store(), watch_id)
    return show(session_page(one, editable=False, page=page_number()))
