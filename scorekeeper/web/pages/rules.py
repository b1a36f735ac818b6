"""How to play, the crib, and the rule book."""

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from scorekeeper.web.game_pages import SomePages
from scorekeeper.web.games import all_pages, pages_named
from scorekeeper.web.plumbing.errors import show
from scorekeeper.web.views.rules.guides import guide_page, rule_book_page
from scorekeeper.web.views.rules_in_use import last_match

blueprint = Blueprint("rules", __name__)


def _game_meant() -> SomePages:
    match = last_match()
    usual = match.play.game.key if match else next(iter(all_pages()))
    return pages_named(request.args.get("game") or usual)


@blueprint.get("/rules")
def rules() -> ResponseReturnValue:
    page = rule_book_page(_game_meant(), request.args.get("q", "").strip())
    return page.found.__html__() if "found_only" in request.args else show(page)


@blueprint.get("/learn", defaults={"page": "learn"})
@blueprint.get("/crib", defaults={"page": "crib"})
def guide(page: str) -> Response:
    return show(guide_page(_game_meant(), page))
