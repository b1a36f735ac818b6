"""The referee page. It needs no match: the address holds the whole dispute."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.web.games import all_pages, pages_named

blueprint = Blueprint("referee", __name__)


@blueprint.get("/referee")
def referee() -> ResponseReturnValue:
    refereed = [key for key, pages in all_pages().items() if pages.has_referee]
    key = request.args.get("game", refereed[-1])
    return pages_named(key).referee_page() or redirect(url_for("rules.rules", game=key))
