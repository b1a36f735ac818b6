"""The referee page. It needs no match: the address holds the whole dispute."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.web.games import pages_named

blueprint = Blueprint("referee", __name__)

_FIRST_GAME = "combo_buster"


@blueprint.get("/referee")
def referee() -> ResponseReturnValue:
    return pages_named(request.args.get("game", _FIRST_GAME)).referee_page()
