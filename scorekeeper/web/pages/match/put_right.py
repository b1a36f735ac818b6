"""The page on which a match gets the day that it was played, or the player who really played."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.services import changes, matches
from scorekeeper.web.forms.fields import sender
from scorekeeper.web.forms.record_form import RecordForm
from scorekeeper.web.plumbing.context import store
from scorekeeper.web.plumbing.errors import REFUSALS, show
from scorekeeper.web.views.match.record_page import record_page
from scorekeeper.web.views.navigation import scoreboard_url

blueprint = Blueprint("put_right", __name__, url_prefix="/m/<match_id>")


@blueprint.route("/record", methods=["GET", "POST"])
def record(match_id: str) -> ResponseReturnValue:
    form, problem = RecordForm(request.form), None
    if request.method == "POST":
        try:
            changes.change_match(store(), match_id, sender(), form.intent)
            return redirect(scoreboard_url(match_id), 303)
        except REFUSALS as refusal:
            problem = refusal
    return show(record_page(matches.get(store(), match_id), form, problem))
