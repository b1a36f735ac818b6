"""Home, and the addresses that lead to wherever this browser was last."""

from contextlib import suppress

from flask import Blueprint, jsonify, redirect, render_template
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from scorekeeper.errors import NotFound
from scorekeeper.services import groups, matches
from scorekeeper.web.context import known_groups, last_match_id, store

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def home() -> str:
    overviews = groups.overviews(store(), known_groups())
    going = (overview for overview in overviews if overview.now_playing)
    current = next((o for o in going if o.now_playing and not o.now_playing.over), None)
    return render_template("home.html", overviews=overviews, current=current)


@blueprint.get("/scores")
def scores() -> ResponseReturnValue:
    with suppress(NotFound):
        return redirect(f"/m/{matches.get(store(), last_match_id() or '').id}")
    return redirect("/")


@blueprint.get("/history")
def history() -> ResponseReturnValue:
    for overview in groups.overviews(store(), known_groups()):
        return redirect(f"/g/{overview.group.id}/history")
    return render_template("history/none.html")


@blueprint.get("/csrf-token")
def csrf_token() -> ResponseReturnValue:
    """For entries that waited on the phone for longer than its cookie."""
    return jsonify(token=generate_csrf())


@blueprint.get("/healthz")
def health() -> ResponseReturnValue:
    return (jsonify(status="ok"), 200) if store().is_up() else (jsonify(status="no database"), 503)
