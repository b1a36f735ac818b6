"""Cambio's own routes: one player's hand, and adjustments (C23)."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.table_changes import ChangeTable
from scorekeeper.games.cambio.commands import SendHand, UseNewRules, as_cambio
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.web.forms import AdjustmentForm, HandsForm
from scorekeeper.services import matches, writing
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import required_number, sender, sent_version
from scorekeeper.web.kit.navigation import scoreboard_url
from scorekeeper.web.kit.view import match_page
from scorekeeper.web.match import basis
from scorekeeper.web.match.writes import PlainEntry, entry_page, write
from scorekeeper.wording.sentences import OFFERED_REASONS

blueprint = Blueprint("cambio", __name__, url_prefix="/m/<match_id>")


@blueprint.get("/hands")
def hand_form(match_id: str) -> ResponseReturnValue:
    match, player = matches.get(store(), match_id), request.args.get("player", "")
    play = match.play
    if play.over or player not in play.deal.lineup:
        return redirect(scoreboard_url(match_id))
    form, number = HandsForm.filled((player,), as_cambio(play).partial), play.next_number
    address = url_for(".send_hand", match_id=match_id)
    return show(
        entry_page(match, PlainEntry(form, number, basis.basis_text(match, number), address))
    )


@blueprint.post("/hands")
def send_hand(match_id: str) -> ResponseReturnValue:
    def read(state: MatchState) -> MatchIntent:
        as_cambio(state.match.play)
        began, form = basis.of_new_round(state), HandsForm.sent()
        seen = began.was if isinstance(began.was, Entry) else None
        player, hand = form.only_hand()
        # An unticked "Called" box withdraws a call only if the sender had seen that call.
        called = True if form.caller.data == player else None
        if not called and seen and seen.caller == player:
            called = False
        return SendHand(
            began.deal, player, hand, called, seen=seen, knows_successor=began.knows_successor
        )

    return write(match_id, read, number=required_number("round"), if_version=sent_version())


@blueprint.post("/new-rules")
def use_new_rules(match_id: str) -> ResponseReturnValue:
    return write(match_id, lambda _: ChangeTable((UseNewRules(required_number("serial")),)))


@blueprint.route("/adjustments", methods=["GET", "POST"])
def adjustments(match_id: str) -> ResponseReturnValue:
    form, problem = AdjustmentForm.sent(), None
    if request.method == "POST":
        try:
            writing.change_match(store(), match_id, sender(), form.intent)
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
