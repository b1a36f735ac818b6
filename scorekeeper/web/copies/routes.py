"""The pages that compare a match with another, or with the rounds in a page's outbox."""

from functools import partial

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.copies.second_copies import WaitingRound, as_one_match
from scorekeeper.core.records import StoredMatch
from scorekeeper.formats.intents import match_intents
from scorekeeper.formats.replica import mark
from scorekeeper.model.codec import TEXT, Field, Record, Several, whole_number
from scorekeeper.model.verdict import Malformed, note
from scorekeeper.services import copies, matches
from scorekeeper.services.sender import Sender
from scorekeeper.web.copies.comparison import (
    FROM_ANOTHER_MATCH,
    FROM_THIS_PHONE,
    ComparisonForm,
    comparison_page,
)
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import json_field, sender
from scorekeeper.web.kit.navigation import match_nav, scoreboard_url
from scorekeeper.web.kit.view import match_page
from scorekeeper.wording import _

blueprint = Blueprint("copies", __name__, url_prefix="/m/<match_id>")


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


@blueprint.route("/compare", methods=["GET", "POST"])
def compare(match_id: str) -> ResponseReturnValue:
    if request.method == "GET":  # the rounds are in the scoreboard's outbox
        return redirect(scoreboard_url(match_id))
    match, form, problem = matches.get(store(), match_id), ComparisonForm(request.form), None
    waiting = _waiting_rounds(match)
    compare = partial(copies.with_waiting_rounds, match_id, waiting, form.choices)
    if form.save.data:
        try:
            keys = (Sender(key=each.key).receipt_key("match", match_id) for each in waiting)
            copies.save(store(), compare, form.shown.data, sender(), [*filter(None, keys)])
            return redirect(scoreboard_url(match_id), 303)
        except REFUSALS as refusal:
            problem = refusal
    compared = copies.preview(store(), compare)
    hidden = [("shown", compared.shown), ("rounds", request.form["rounds"])]
    outcome, nav = compared.meeting.outcome, match_nav(match)
    return show(comparison_page(outcome, match.names, FROM_THIS_PHONE, hidden, nav, problem))


def _waiting_rounds(match: StoredMatch) -> tuple[WaitingRound, ...]:
    add_round = match_intents(match.play.game)["add_round"]
    fields = Field("key", TEXT), Field("at", whole_number(0, 10**14)), Field("intent", add_round)
    waiting = json_field("rounds", Several(Record(WaitingRound, *fields)))
    players = {player for each in waiting for player in each.intent.deal.lineup}
    if not waiting or not players <= match.names.keys():
        raise Malformed("bad_request")
    return waiting
