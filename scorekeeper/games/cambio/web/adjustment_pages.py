"""The page on which a table adds points to a total, or takes them off (C23)."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.table_changes import ChangeTable
from scorekeeper.engine.verdict import Unreadable
from scorekeeper.games.cambio.commands import RemoveAdjustment, adjusting, as_cambio
from scorekeeper.services import changes, matches
from scorekeeper.web.forms.fields import PlainForm, TextField, sender, whole_number
from scorekeeper.web.plumbing.context import store
from scorekeeper.web.plumbing.errors import REFUSALS, status_of
from scorekeeper.web.views.navigation import match_nav, scoreboard_url

blueprint = Blueprint("adjustments", __name__)


class AdjustmentForm(PlainForm):
    player = TextField()
    points = TextField()
    other = TextField()
    """A number that was typed, which counts before the one that was tapped."""
    reason = TextField()
    remove = TextField()

    def intent(self, state: MatchState) -> MatchIntent:
        if self.remove.data:
            return ChangeTable((RemoveAdjustment(self.remove.data),))
        typed = self.other.data.strip() or self.points.data
        points = whole_number(typed)
        if points is None:
            raise Unreadable("adjustment_unreadable", field="points")
        return adjusting(state.match, self.player.data, points, self.reason.data)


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
    page = render_template(
        "cambio/adjustments.html",
        nav=match_nav(match),
        match=match,
        play=as_cambio(match.play),
        names=match.names,
        form=form,
        problem=problem,
    )
    return page, status_of(problem)
