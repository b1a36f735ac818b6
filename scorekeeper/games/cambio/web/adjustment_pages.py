"""The page on which a table adds points to a total, or takes them off (C23)."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.games.cambio.commands import as_cambio
from scorekeeper.games.cambio.web.forms import AdjustmentForm
from scorekeeper.services import changes, matches
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import sender
from scorekeeper.web.kit.navigation import scoreboard_url
from scorekeeper.web.kit.view import match_page
from scorekeeper.wording.reasons import OFFERED_REASONS

blueprint = Blueprint("adjustments", __name__)


@blueprint.route("/adjustments", methods=["GET", "POST"])
def adjustments(match_id: str) -> ResponseReturnValue:
    form, problem = AdjustmentForm.sent(), None
    if request.method == "POST":
        try:
            changes.change_match(store(), match_id, sender(), form.intent)
            return redirect(scoreboard_url(match_id), 303)
        except REFUSALS as refusal:
            problem = refusal
    match = matches.get(store(), match_id)
    so_far = as_cambio(match.play).table.adjustments[::-1]
    page = match_page(
        "cambio/adjustments.html",
        match,
        problem,
        form=form,
        so_far=so_far,
        usual_points=(-5, 1, 5, 10),
        usual_reasons=OFFERED_REASONS,
    )
    return show(page)
