"""A group's league, its records, its players' pages, and the recap of a session."""

from collections.abc import Iterator

from flask import Blueprint, Response, request

from scorekeeper.core.records import Measure
from scorekeeper.model.table import Tally
from scorekeeper.model.verdict import NotFound
from scorekeeper.services import history, league
from scorekeeper.web.history.league_page import league_page
from scorekeeper.web.history.periods import period_page, scope
from scorekeeper.web.history.session_page import session_page
from scorekeeper.web.kit.context import remember, store
from scorekeeper.web.kit.errors import show
from scorekeeper.web.kit.fields import page_number
from scorekeeper.web.kit.figures import percent
from scorekeeper.web.kit.game_pages import pages_named
from scorekeeper.wording import _
from scorekeeper.wording.phrases import decimal, ordinal

blueprint = Blueprint("history", __name__)


def _standing(table: list[league.Row], player: str, by: Measure) -> str | None:
    """The place in the league, such as "2nd of 5, rating 1.3"."""
    for row in table:
        if row.player == player:
            place = _("{place} of {count}", place=ordinal(row.rank), count=len(table))
            return (
                _("{place}, rating {rating}", place=place, rating=decimal(row.rating))
                if by is Measure.RATING
                else place
            )
    return None


def _meetings(everybody: Tally, player: str) -> Iterator[tuple[str, int, int, int, float]]:
    """Each opponent, how often the player was ahead, behind and level, and the share ahead."""
    for other in everybody:
        ahead, behind, level = (
            everybody[player].get(f"{each}:{other}", 0) for each in ("ahead", "behind", "level")
        )
        if met := ahead + behind + level:
            yield other, ahead, behind, level, percent(ahead, met)


@blueprint.get("/g/<group_id>/history")
def group_history(group_id: str) -> Response:
    shown, query = scope(group_id, "game", "sort"), request.args
    remember(shown.whole.group.id)
    game = pages_named(query["game"]).game if query.get("game") else None
    order, imported = query.get("sort", ""), query.get("imported", "")
    return show(league_page(shown, game, order, page_number(), imported))


@blueprint.get("/g/<group_id>/records")
def records(group_id: str) -> Response:
    shown = scope(group_id, "back")
    held = {
        game.title: [
            found.held[title] for title in sorted(found.held, key=lambda title: str(title).lower())
        ]
        for game, found in shown.period.records.items()
        if found.held
    }
    return show(period_page("history/records.html", shown, records=held))


@blueprint.get("/g/<group_id>/players/<player>")
def player_page(group_id: str, player: str) -> Response:
    shown = scope(group_id, "back")
    if player not in shown.whole.names:
        raise NotFound("not_found")
    careers = []
    for game, played in shown.period.matches.items():
        everybody, pages = history.add_up(played), pages_named(game.key)
        if counts := everybody.get(player):
            standing = _standing(shown.period.table(game, shown.measure), player, shown.measure)
            figures, panel = pages.career_figures(counts), pages.career_panel(counts, player)
            careers.append((game, standing, figures, panel, list(_meetings(everybody, player))))
    return show(period_page("history/player.html", shown, player=player, careers=careers))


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
