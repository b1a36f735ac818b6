"""Where the bar at the bottom leads."""

from typing import NamedTuple

from flask import url_for

from scorekeeper.core.records import StoredMatch
from scorekeeper.web.views.rules_in_use import match_query


class Nav(NamedTuple):
    scores: str | None = None
    history: str | None = None
    """With `scores`, None leads to wherever this browser was last."""
    query: str = ""
    """Tells the referee and the rules page about the table."""


def scoreboard_url(match_id: str) -> str:
    return url_for("scoreboard.scoreboard", match_id=match_id)


def history_url(group_id: str) -> str:
    return url_for("history.group_history", group_id=group_id)


def group_nav(group_id: str) -> Nav:
    return Nav(url_for("sharing.now_playing", group_id=group_id), history_url(group_id))


def watching_nav(watch_id: str | None, session_watch_id: str, query: str = "") -> Nav:
    scores = url_for("scoreboard.watch", watch_id=watch_id) if watch_id else url_for("home.home")
    return Nav(scores, url_for("history.watched_session", watch_id=session_watch_id), query)


def match_nav(match: StoredMatch, editable: bool = True) -> Nav:
    query = match_query(match, editable)
    if editable:
        return Nav(scoreboard_url(match.id), history_url(match.group.id), query)
    return watching_nav(match.watch_id, match.session.watch_id, query)
