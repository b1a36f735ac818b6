"""The scoreboard, for the table, for watchers and for a big screen."""

import threading
from collections.abc import Hashable
from urllib.parse import urlencode

from cachetools import LRUCache, cached
from flask import Blueprint, Response, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.core.records import StoredMatch
from scorekeeper.model.verdict import Conflict
from scorekeeper.services import matches
from scorekeeper.web.kit import named_phones
from scorekeeper.web.kit.assets import assets, static_url
from scorekeeper.web.kit.context import host, keep_in_session, owner_in, remember, store, wants_json
from scorekeeper.web.kit.errors import show
from scorekeeper.web.kit.fields import page_number
from scorekeeper.web.kit.game_pages import pages_of
from scorekeeper.web.kit.navigation import match_nav
from scorekeeper.web.kit.rules_in_use import is_watched_on_the_server
from scorekeeper.web.kit.view import Page, View, drawn_once
from scorekeeper.web.match.board import Audience, board, page_of_round
from scorekeeper.web.match.other_tables import board_mark
from scorekeeper.wording.language import spoken

blueprint = Blueprint("scoreboard", __name__)

_BOARD_CACHE_CHARACTERS = 2_000_000  # small, since a board is wanted most just after its change


def _scoreboard_page(match: StoredMatch, board: Markup, editable: bool, owner: str) -> Page:
    pages = pages_of(match)
    modules = pages.scripts if editable and pages.scripts else ("match/live",)
    script, *preloaded = (static_url(f"js/{module}.js") for module in modules)
    menu = View(  # it stays the same all match
        "match/menu.html",
        match_id=match.id,
        group_id=match.group.id,
        game_key=match.play.game.key,
        game_links=tuple(pages.links(match)),
    )
    return Page(
        "match/scoreboard.html",
        nav=match_nav(match, editable),
        match=match,
        editable=editable,
        board=board,
        events_url=host().events_url(match, editable),
        owner=owner,
        modules=modules,
        script=script,
        preloaded=preloaded,
        pad=pages.entry_pad(match) if editable else None,
        menu=drawn_once(menu) if editable else None,
    )


def _big_screen_page(match: StoredMatch, board: Markup) -> Page:
    nav, origin = match_nav(match, editable=False), host().shareable_origin()
    return Page(
        "match/big_screen.html",
        nav=nav,
        match=match,
        board=board,
        events_url=host().events_url(match, editable=False),
        watch_link=f"{origin}{nav.scores}" if origin else None,
    )


@blueprint.get("/m/<match_id>")
def scoreboard(match_id: str) -> Response:
    match = matches.get(store(), match_id)
    remember(match.group.id, match_id=match.id)
    owner = owner_in(match.group) or ""
    owner = owner if owner in match.names else ""
    if owner:
        named_phones.take(match.group.id, owner)
    response = make_response(_page(match, Audience.TABLE, owner))
    response.headers["Scorekeeper-Owner"] = owner  # tells an open page if the phone changed hands
    return response


@blueprint.get("/m/<match_id>/at/<int(max=1000000000):serial>")
def at_round(match_id: str, serial: int) -> ResponseReturnValue:
    """Leads to the page of the scoreboard that shows the round with this serial."""
    play = matches.get(store(), match_id).play
    number = play.number_of(serial)
    page = page_of_round(play, number) if number else 1
    anchor = f"round{number}" if number else None
    return redirect(url_for(".scoreboard", match_id=match_id, page=page, _anchor=anchor))


@blueprint.get("/w/<watch_id>")
def watch(watch_id: str) -> ResponseReturnValue:
    match = matches.get_watched(store(), watch_id)
    return _page(match, Audience.WATCHERS)


@blueprint.before_app_request
def _remember_watching() -> ResponseReturnValue | None:
    """A watcher's tabs name the match, so that the referee can follow its rules.

    The id then leaves the address, which may be shared. A watch page itself sets no cookie, since
    the cookie holds ids that edit.
    """
    if "watching" not in request.args or request.blueprint not in ("referee", "rules"):
        return None
    keep_in_session("watching", request.args["watching"][:64])
    if is_watched_on_the_server():
        return None  # the server must see the id too
    rest = [pair for pair in request.args.items(multi=True) if pair[0] != "watching"]
    return redirect(f"{request.script_root}/{request.path.lstrip('/')}?{urlencode(rest)}")


@blueprint.get("/w/<watch_id>/big")
def big_screen(watch_id: str) -> ResponseReturnValue:
    return _page(matches.get_watched(store(), watch_id), Audience.BIG_SCREEN)


def _page(match: StoredMatch, audience: Audience, owner: str = "") -> ResponseReturnValue:
    """An open page keeps up by asking with `since`. It gets the board alone, if that changed."""
    if match.successor and "follow" in request.args:
        return redirect(audience.address(matches.newest(store(), match)))
    if resumed := matches.played_instead(store(), match):
        return redirect(audience.address(resumed))
    since, editable = request.args.get("since"), audience is Audience.TABLE
    release, is_unchanged = request.args.get("release"), since == board_mark(match)
    if is_unchanged and release in (None, assets().release):
        return Response(status=204)
    if since is not None and wants_json() and release != assets().release:
        raise Conflict("page_outdated")  # the page's scripts would not understand this board
    drawn = _drawn_board(match, audience, page_number() if "page" in request.args else 0)
    if since is not None:
        return drawn
    if audience is Audience.BIG_SCREEN:
        return show(_big_screen_page(match, drawn))
    return show(_scoreboard_page(match, drawn, editable, owner))


def _board_key(match: StoredMatch, audience: Audience, page: int) -> Hashable:
    return match.id, board_mark(match), match.changed_at, audience, page, spoken()


@cached(
    LRUCache(_BOARD_CACHE_CHARACTERS, getsizeof=len),
    key=_board_key,
    condition=threading.Condition(),  # a table's phones all ask at once
)
def _drawn_board(match: StoredMatch, audience: Audience, page: int) -> Markup:
    return Markup(board(match, audience, page))
