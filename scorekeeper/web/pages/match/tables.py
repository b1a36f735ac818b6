"""Opening a second table, moving people between tables, and the final."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.records import StoredMatch
from scorekeeper.services import matches, tables
from scorekeeper.web.forms.fields import sender
from scorekeeper.web.plumbing.context import store
from scorekeeper.web.plumbing.errors import REFUSALS, show
from scorekeeper.web.views.match.tables import final_page, tables_page
from scorekeeper.web.views.navigation import scoreboard_url

blueprint = Blueprint("tables", __name__, url_prefix="/m/<match_id>")


@blueprint.route("/tables", methods=["GET", "POST"], endpoint="tables")
def arrange(match_id: str) -> ResponseReturnValue:
    match, problem, ticked = matches.get(store(), match_id), None, None
    if request.method == "POST":
        try:
            return redirect(_apply(match), 303)
        except REFUSALS as refusal:
            problem, ticked = refusal, request.form.getlist("name") or None
    return show(tables_page(match, ticked, problem))


def _apply(match: StoredMatch) -> str:
    """Makes the change that the form asks for, and returns the address to go to next."""
    form = request.form
    if "other" not in form:
        opened = tables.open_table(store(), match.id, form.getlist("name"), sender())
        return scoreboard_url(opened.match.id)
    if "player" not in form:
        tables.make_one(store(), match, form["other"], sender())
        return scoreboard_url(match.id)
    comes_here = form.get("to") == "here"
    tables.move(store(), match, form["other"], form["player"], comes_here, sender())
    return url_for(".tables", match_id=match.id)


@blueprint.route("/final", methods=["GET", "POST"])
def final(match_id: str) -> ResponseReturnValue:
    chosen, problem = request.form.getlist("player"), None
    if request.method == "POST":
        try:
            started = tables.start_final(store(), match_id, chosen, sender())
            return redirect(scoreboard_url(started.id), 303)
        except REFUSALS as refusal:
            problem = refusal
    match = matches.get(store(), match_id)
    room = tables.room(store(), match)
    if problem is None and (room.final or not room.cut.level):  # nothing is left to choose
        return redirect(scoreboard_url((room.final or match).id))
    return show(final_page(match, chosen, problem))
