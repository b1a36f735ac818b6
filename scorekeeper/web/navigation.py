"""Where the bar at the bottom leads."""

from typing import NamedTuple
from urllib.parse import urlencode

from scorekeeper.services import StoredMatch
from scorekeeper.web.rule_fields import rules_query


class Nav(NamedTuple):
    scores: str = "/scores"
    history: str = "/history"
    query: str = ""
    """Tells the referee and the rules page about the table."""


def group_nav(group_id: str) -> Nav:
    return Nav(f"/g/{group_id}/now", f"/g/{group_id}/history")


def match_nav(match: StoredMatch, editable: bool = True) -> Nav:
    play = match.play
    seats = [("seat", match.names[player]) for player in play.seats]
    query = "?" + urlencode([*rules_query(play.game, play.table.rules).items(), *seats])
    if editable:
        return Nav(f"/m/{match.id}", f"/g/{match.group.id}/history", query)
    return Nav(f"/w/{match.watch_id}", f"/s/{match.session.watch_id}", query)
