"""Putting a match's record right: its day, who really played, and deleting or restoring it."""

from contextlib import suppress

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.record import SetDay, Substitute
from scorekeeper.core.group.seasons import check_seasons_stand
from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.records import known_day, local_time
from scorekeeper.model.verdict import Deleted, Impossible, Malformed
from scorekeeper.services import matches, writing
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import PlainForm, TextField, sender, typed_day
from scorekeeper.web.kit.navigation import scoreboard_url
from scorekeeper.web.kit.view import match_page

blueprint = Blueprint("record", __name__, url_prefix="/m/<match_id>")


class RecordForm(PlainForm):
    action = TextField()
    date = TextField()
    player = TextField()
    """The id of the player whom the match shows now."""
    was = TextField()
    anyway = TextField()
    """The date, once the sender has been told what it does to a season."""

    def intent(self, state: MatchState) -> MatchIntent:
        if self.action.data == "substitute":
            if self.player.data not in state.match.names:
                raise Impossible("player_gone", field="player")
            return Substitute(self.player.data, self.was.data)
        if self.action.data != "date":
            raise Malformed("bad_request")
        if day := typed_day(self.date.data, "date"):
            if self.anyway.data != self.date.data:
                today = local_time(int(store().clock() * 1000), state.match.session.offset).date()
                check_seasons_stand(state.match, day, today)
            return SetDay(day)
        raise Impossible("bad_date", field="date", text=self.date.data)


@blueprint.route("/record", methods=["GET", "POST"])
def record(match_id: str) -> ResponseReturnValue:
    form, problem = RecordForm(request.form), None
    if request.method == "POST":
        try:
            writing.change_match(store(), match_id, sender(), form.intent)
            return redirect(scoreboard_url(match_id), 303)
        except REFUSALS as refusal:
            problem = refusal
    match = matches.get(store(), match_id)
    queued = (player for played in match.play.rounds for player in played.lineup)
    players = {player: match.names[player] for player in (*match.play.players, *queued)}
    day = known_day(match.session)
    page = match_page(
        "match/record.html",
        match,
        problem,
        form=form,
        day=form.date.data or (day.isoformat() if day else ""),
        players=players,
        asks_again=problem is not None and problem.code == "season_is_closed",
        others=[each.name for each in match.group.people if each.id not in match.play.scores],
    )
    return show(page)


@blueprint.post("/delete")
def delete(match_id: str) -> ResponseReturnValue:
    with suppress(Deleted):  # another phone was quicker
        matches.delete(store(), match_id, sender())
    return redirect(scoreboard_url(match_id), 303)


@blueprint.post("/restore")
def restore(match_id: str) -> ResponseReturnValue:
    matches.restore(store(), match_id, sender())
    return redirect(scoreboard_url(match_id), 303)
