"""Opening a second table, moving people between tables, and the final."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.new_matches import IDLE_MILLISECONDS
from scorekeeper.core.group.tables import half_of_the_people, has_enough_for_two
from scorekeeper.core.records import Origin, StoredMatch
from scorekeeper.services import matches, tables
from scorekeeper.web.kit.context import host, store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import sender
from scorekeeper.web.kit.labels import named
from scorekeeper.web.kit.navigation import scoreboard_url
from scorekeeper.web.kit.view import View, match_page

blueprint = Blueprint("tables", __name__, url_prefix="/m/<match_id>")


def board_mark(match: StoredMatch) -> str:
    """Changes whenever the scoreboard does, and a scoreboard also shows the other tables."""
    return "_".join(map(host().board_mark, (match, *tables.others(store(), match))))


def champion(match: StoredMatch, editable: bool, only_at_the_end: bool = False) -> View | None:
    if not match.play.game.table_size:
        return None
    room = tables.room(store(), match)
    played = [each for each in room.matches if each.play.rounds]
    standings, cut = room.standings, room.cut
    idle = store().clock() * 1000 - max(each.played_at for each in room.matches)
    is_tonight = idle < IDLE_MILLISECONDS and match.session.origin is Origin.PLAYED
    has_a_cut = 0 < len(cut.through) + cut.seats_left < len(standings)
    offers_final = editable and is_tonight and has_a_cut and not room.final
    is_news = room.is_decided and (len(played) > 1 or offers_final)
    if not standings or (only_at_the_end and not is_news):
        return None
    return View(
        "match/champion.html",
        names=named(room.champions, match.names),
        count=len(room.champions),
        is_over=room.is_decided or not is_tonight,
        won_final=bool(room.final and room.final.play.winners),
        game_title=match.play.game.title,
        games=sum(len(each.play.rounds) for each in played if not each.play.table.practice),
        through=named(cut.through, match.names),
        level=named(cut.level, match.names),
        final_url=url_for("tables.final", match_id=match.id) if offers_final else None,
    )


@blueprint.route("/tables", methods=["GET", "POST"], endpoint="tables")
def arrange(match_id: str) -> ResponseReturnValue:
    match, problem, ticked = matches.get(store(), match_id), None, None
    if request.method == "POST":
        try:
            return redirect(_apply(match), 303)
        except REFUSALS as refusal:
            problem, ticked = refusal, request.form.getlist("name")
    others = [] if match.play.over else tables.others(store(), match)
    page = match_page(
        "match/tables.html",
        match,
        problem,
        others=[each for each in others if not each.play.over],
        can_open=has_enough_for_two(match),
        ticked=ticked or [match.names[player] for player in half_of_the_people(match)],
    )
    return show(page)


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
    return show(match_page("match/final.html", match, problem, cut=room.cut, ticked=chosen))
