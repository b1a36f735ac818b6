"""The route by which a bomb is put on record, after its game."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.games.combo_buster.commands import SetBomb
from scorekeeper.web.forms.fields import required_number
from scorekeeper.web.pages.match.writes import write

blueprint = Blueprint("combo_buster", __name__, url_prefix="/m/<match_id>")


@blueprint.post("/bombs")
def set_bomb(match_id: str) -> ResponseReturnValue:
    player, tier = request.values.get("player", ""), required_number("tier")
    intent = SetBomb(required_number("serial"), player, tier)
    return write(match_id, lambda _: intent)
