"""The page on which two matches that were really one are made one."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.copies.second_copies import as_one_match
from scorekeeper.formats.replica import mark
from scorekeeper.model.verdict import note
from scorekeeper.services import copies, matches
from scorekeeper.web.copies.comparison import FROM_ANOTHER_MATCH, ComparisonForm, comparison_page
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import sender
from scorekeeper.web.kit.navigation import match_nav, scoreboard_url
from scorekeeper.web.kit.view import match_page
from scorekeeper.wording import _

blueprint = Blueprint("absorbing", __name__, url_prefix="/m/<match_id>")


@blueprint.route("/absorb", methods=["GET", "POST"])
def absorb(match_id: str) -> ResponseReturnValue:
    match, form, problem = matches.get(store(), match_id), ComparisonForm(request.values), None
    others, other_id = matches.nearest_to(store(), match), request.values.get("other", "")
    if other_id not in (each.id for each in others):
        if request.method == "POST":  # they are one already, as after a second tap
            return redirect(scoreboard_url(match_id), 303)
        return show(match_page("copies/which_match.html", match, others=others))
    other = matches.get(store(), other_id)
    outcome = as_one_match(match, other, form.choices)
    shown = mark(match.lineage.seen, other.lineage.seen)
    if request.method == "POST" and form.save.data:
        try:
            copies.check_ready(outcome, form.shown.data == shown)
            copies.absorb(store(), match_id, other_id, form.choices, sender(match.version))
            return redirect(scoreboard_url(match_id), 303)
        except REFUSALS as refusal:
            problem = refusal
    hidden = [("other", other.id), ("shown", shown)]
    page = comparison_page(
        outcome, match.names, FROM_ANOTHER_MATCH, hidden, match_nav(match), problem
    )
    address = url_for(".absorb", match_id=match_id)
    return show(
        page.but(title=_("Join two matches"), address=address, remarks=[note("absorb_says")])
    )
