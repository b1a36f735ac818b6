"""Home, and the addresses that lead to wherever this browser was last."""

from contextlib import suppress

from flask import Blueprint, jsonify, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import NotFound
from scorekeeper.services import groups, matches
from scorekeeper.web.context import host, known_groups, last_match_id, store
from scorekeeper.web.navigation import history_url, scoreboard_url

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def home() -> str:
    overviews = groups.overviews(store(), known_groups())
    going = (each for each in overviews if each.now_playing and not each.now_playing.over)
    current = next(going, None)
    return render_template("home.html", overviews=overviews, current=current)


@blueprint.get("/scores")
def scores() -> ResponseReturnValue:
    with suppress(NotFound):
        last = matches.get(store(), last_match_id() or "")
        return redirect(scoreboard_url(matches.newest(store(), last).id))
    return redirect(url_for(".home"))


@blueprint.get("/history")
def history() -> ResponseReturnValue:
    for overview in groups.overviews(store(), known_groups()):
        return redirect(history_url(overview.group.id))
    return render_template("history/none.html")


@blueprint.get("/csrf-token")
def csrf_token() -> ResponseReturnValue:
    """For entries that waited on the phone for longer than its cookie."""
    return jsonify(token=host().csrf_token())


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    return (jsonify(status="ok"), 200) if store().is_up() else (jsonify(status="no database"), 503)
