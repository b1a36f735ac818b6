"""Home, and the addresses that lead to wherever this browser was last."""

import re
from collections.abc import Callable
from contextlib import suppress

from flask import Blueprint, Response, jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.model.verdict import NotFound
from scorekeeper.services import groups, matches
from scorekeeper.services.groups import Overview
from scorekeeper.services.history import watched_session
from scorekeeper.services.storage import Store
from scorekeeper.web.kit.context import host, known_groups, last_match_id, own_table, store
from scorekeeper.web.kit.errors import show
from scorekeeper.web.kit.navigation import history_url, scoreboard_url
from scorekeeper.web.kit.view import Page

_MOST_SCORES = 8
blueprint = Blueprint("home", __name__)
_OWN_PAGE = re.compile(r"/([mgws])/([A-Za-z0-9_-]+)(?:/now|/history)?")
_FINDERS: dict[str, Callable[[Store, str], object]] = {
    "m": matches.get,
    "g": groups.overview,
    "w": matches.get_watched,
    "s": watched_session,
}


def home_page(overviews: list[Overview]) -> Page:
    tables = ((own_table(each), each.group.names) for each in overviews)
    match, names = next(((m, names) for m, names in tables if m and not m.over), (None, None))
    scores = list(match.scores.items())[:_MOST_SCORES] if match else []
    number = match.rounds + 1 if match else None
    return Page(
        "home/home.html",
        match=match,
        names=names,
        scores=scores,
        number=number,
        overviews=overviews,
    )


@blueprint.get("/")
def home() -> Response:
    return show(home_page(groups.overviews(store(), known_groups())))


def _way_back() -> str | None:
    """The page that this tab came from, if its match, group or session still exists."""
    back = request.args.get("back", "")
    found = _OWN_PAGE.fullmatch(back.removeprefix(request.script_root))
    if found is None:
        return None
    try:
        _FINDERS[found[1]](store(), found[2])
    except NotFound:
        # A phone keeps no copy of a watched match, so "not found" proves nothing there.
        return back if found[1] in "ws" and host().is_phone else None
    return back


@blueprint.get("/scores")
def scores() -> ResponseReturnValue:
    if back := _way_back():
        return redirect(back)
    with suppress(NotFound):
        last = matches.get(store(), last_match_id() or "")
        return redirect(scoreboard_url(matches.newest(store(), last).id))
    return redirect(url_for(".home"))


@blueprint.get("/history")
def history() -> ResponseReturnValue:
    if back := _way_back():
        return redirect(back)
    for overview in groups.overviews(store(), known_groups()):
        return redirect(history_url(overview.group.id))
    return show(Page("history/none.html"))


@blueprint.get("/csrf-token")
def csrf_token() -> ResponseReturnValue:
    """A fresh token, for entries that waited on the phone until the cookie expired."""
    return jsonify(token=host().csrf_token())


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    ailment = store().ailment()
    return jsonify(status=ailment or "ok"), 503 if ailment else 200
