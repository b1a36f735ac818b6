"""The route by which a bomb is put on record, after its game."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import NotFound
from scorekeeper.games.combo_buster.commands import SetBomb
from scorekeeper.games.combo_buster.rules.game import GAME
from scorekeeper.games.combo_buster.web.board_parts import bomb_buttons
from scorekeeper.services import matches
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.errors import show
from scorekeeper.web.kit.fields import required_number
from scorekeeper.web.kit.view import match_page
from scorekeeper.web.match.writes import write

blueprint = Blueprint("combo_buster", __name__, url_prefix="/m/<match_id>")


@blueprint.get("/bombs")
def extras(match_id: str) -> ResponseReturnValue:
    match = matches.get(store(), match_id)
    if match.play.game.key != GAME.key:
        raise NotFound("not_found")
    bombs = url = None
    if number := len(match.play.rounds):
        bombs = bomb_buttons(match)
        url = url_for("entries.old_round", match_id=match_id, number=number, _anchor="leftover")
    return show(match_page("combo_buster/extras.html", match, bombs=bombs, leftover_url=url))


@blueprint.post("/bombs")
def set_bomb(match_id: str) -> ResponseReturnValue:
    player, tier = request.values.get("player", ""), required_number("tier")
    intent = SetBomb(required_number("serial"), player, tier)
    return write(match_id, lambda _: intent)
