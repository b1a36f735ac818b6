"""The referee page. The page needs no match: its address holds the whole dispute."""

from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.match.table_changes import ChangeRules, ChangeTable
from scorekeeper.model.codec import OBJECT
from scorekeeper.model.verdict import Conflict
from scorekeeper.services import writing
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.fields import json_field, sender
from scorekeeper.web.kit.game_pages import all_pages, pages_named
from scorekeeper.web.kit.rules_in_use import last_match, table_mark, watched_match

blueprint = Blueprint("referee", __name__)


@blueprint.get("/referee")
def referee() -> ResponseReturnValue:
    refereed = [key for key, pages in all_pages().items() if pages.referee_page]
    match = None if request.args else last_match() or watched_match()
    key = request.args.get("game", match.play.game.key if match else refereed[-1])
    answer = pages_named(key).referee_page
    return answer() if answer else redirect(url_for("rules.rules", game=key))


@blueprint.post("/referee")
def play_it_differently() -> ResponseReturnValue:
    """Sets a house rule for the match that this phone is at, and asks the same dispute again."""
    match = last_match()
    if match is None or table_mark(match) != request.args.get("at"):
        raise Conflict("table_changed")
    intent = ChangeTable((ChangeRules(json_field("set", OBJECT)),))
    writing.change_match(store(), match.id, sender(), lambda _: intent)
    dispute = [item for item in request.args.items(multi=True) if item[0] != "trying"]
    query = urlencode([*dispute, ("saved", request.form["set"])])
    return redirect(f"{url_for('.referee')}?{query}", 303)
