"""The route by which a bomb is put on record, after its game."""

from dataclasses import dataclass, replace

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import NotFound
from scorekeeper.games.combo_buster.commands import SetBomb
from scorekeeper.games.combo_buster.rules.game import GAME
from scorekeeper.games.combo_buster.web.board_parts import BombButtons, bomb_buttons
from scorekeeper.services import matches
from scorekeeper.web.forms.fields import required_number
from scorekeeper.web.pages.match.writes import write
from scorekeeper.web.plumbing.context import store
from scorekeeper.web.plumbing.errors import show
from scorekeeper.web.views.match.match_pages import MatchPage
from scorekeeper.web.views.navigation import match_nav

blueprint = Blueprint("combo_buster", __name__, url_prefix="/m/<match_id>")


@dataclass(frozen=True, kw_only=True)
class ExtrasPage(MatchPage):
    template = "combo_buster/extras.html"

    bombs: BombButtons | None = None
    leftover_url: str | None = None


@blueprint.get("/bombs")
def extras(match_id: str) -> ResponseReturnValue:
    match = matches.get(store(), match_id)
    page, number = ExtrasPage(nav=match_nav(match), match=match), len(match.play.rounds)
    if match.play.game.key != GAME.key:
        raise NotFound("not_found")
    if number:
        url = url_for("entries.old_round", match_id=match_id, number=number, _anchor="leftover")
        page = replace(page, bombs=bomb_buttons(match), leftover_url=url)
    return show(page)


@blueprint.post("/bombs")
def set_bomb(match_id: str) -> ResponseReturnValue:
    player, tier = request.values.get("player", ""), required_number("tier")
    intent = SetBomb(required_number("serial"), player, tier)
    return write(match_id, lambda _: intent)
