"""The scoreboard, for the table, for watchers and for a big screen."""

import json
import threading
from collections.abc import Hashable
from enum import StrEnum

from cachetools import LRUCache, cached
from flask import Blueprint, Response, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.core.records import StoredMatch, summary_of
from scorekeeper.engine.codec import JsonObject
from scorekeeper.engine.feats import Feat
from scorekeeper.engine.verdict import Conflict
from scorekeeper.services import history, matches
from scorekeeper.web.forms.basis import basis_json
from scorekeeper.web.forms.fields import page_number
from scorekeeper.web.games import pages_of
from scorekeeper.web.plumbing.assets import assets
from scorekeeper.web.plumbing.context import host, known_groups, remember, store, wants_json
from scorekeeper.web.views.log_lines import Recent, recent
from scorekeeper.web.views.navigation import match_nav, scoreboard_url
from scorekeeper.web.views.tags import colour, tag

blueprint = Blueprint("scoreboard", __name__)

RECENT_ROUNDS = 12
_BIG_SCREEN_ROUNDS = 3
ROUNDS_PER_PAGE = 250
_BOARD_CACHE_CHARACTERS = 2_000_000  # a board is wanted most just after its change


class View(StrEnum):
    EDIT = "edit"
    WATCH = "watch"
    BIG = "big"

    def address(self, match: StoredMatch) -> str:
        if self is View.EDIT:
            return scoreboard_url(match.id)
        endpoint = "scoreboard.big_screen" if self is View.BIG else "scoreboard.watch"
        return url_for(endpoint, watch_id=match.watch_id)


@blueprint.get("/m/<match_id>")
def scoreboard(match_id: str) -> Response:
    match = matches.get(store(), match_id)
    remember(match.group.id, match_id=match.id)
    owner = known_groups().get(match.group.id) or ""
    owner = owner if owner in match.names else ""
    response = make_response(_page(match, View.EDIT, owner))
    response.headers["Scorekeeper-Owner"] = owner  # an open page learns that it has changed hands
    return response


@blueprint.get("/m/<match_id>/at/<int(max=1000000000):serial>")
def at_round(match_id: str, serial: int) -> ResponseReturnValue:
    """The page of the scoreboard that shows a round."""
    play = matches.get(store(), match_id).play
    number = play.number_of(serial)
    page = (len(play.rounds) - number) // ROUNDS_PER_PAGE + 1 if number else 1
    anchor = f"round{number}" if number else None
    return redirect(url_for(".scoreboard", match_id=match_id, page=page, _anchor=anchor))


@blueprint.get("/w/<watch_id>")
def watch(watch_id: str) -> ResponseReturnValue:
    return _page(matches.get_watched(store(), watch_id), View.WATCH)


@blueprint.get("/w/<watch_id>/big")
def big_screen(watch_id: str) -> ResponseReturnValue:
    return _page(matches.get_watched(store(), watch_id), View.BIG)


def _page(match: StoredMatch, view: View, owner: str = "") -> ResponseReturnValue:
    """With `since`, only the board, and only if it has changed: this is how pages keep up."""
    if match.successor and "follow" in request.args:
        return redirect(view.address(matches.newest(store(), match)))
    since, editable = request.args.get("since"), view is View.EDIT
    release, is_unchanged = request.args.get("release"), since == host().board_mark(match)
    if is_unchanged and release in (None, assets().release):
        return Response(status=204)
    if since is not None and wants_json() and release != assets().release:
        raise Conflict("page_outdated")  # its scripts would not understand this board
    board = _board(match, view, page_number() if "page" in request.args else 0)
    if since is not None:
        return board
    return render_template(
        "match/big_screen.html" if view is View.BIG else "match/scoreboard.html",
        nav=match_nav(match, editable),
        match=match,
        pages=pages_of(match),
        editable=editable,
        board=board,
        events_url=host().events_url(match, editable),
        owner=owner,
        watch_origin=host().shareable_origin() if view is View.BIG else None,
    )


def _board_key(match: StoredMatch, view: View, page: int) -> Hashable:
    return match.id, host().board_mark(match), match.changed_at, view, page


@cached(
    LRUCache(_BOARD_CACHE_CHARACTERS, getsizeof=len),
    key=_board_key,
    condition=threading.Condition(),  # a table's phones all ask at once
)
def _board(match: StoredMatch, view: View, page: int) -> Markup:
    """The part that changes. It is the same for every phone at the table, so it is drawn once."""
    play, editable, numbers = match.play, view is View.EDIT, _numbers(match, page)
    base = view.address(match)
    numbers = numbers[:_BIG_SCREEN_ROUNDS] if view is View.BIG else numbers
    successor = matches.get(store(), match.successor) if match.successor else None
    # Whoever opens the link of a match that was left unfinished is after the one being played.
    is_out_of_date = view is View.BIG or (view is View.WATCH and not play.over)
    state: JsonObject = {
        "version": match.version,
        "mark": host().board_mark(match),
        "over": play.over,
        "successor": f"{base}?follow" if successor else None,
        "followsAtOnce": is_out_of_date and not page,
    }
    if editable:
        state |= _entry_state(match, numbers)
    board = render_template(
        "match/board.html",
        match=match,
        play=play,
        names=match.names,
        pages=pages_of(match),
        view=view,
        base=base,
        editable=editable,
        rounds=[(number, play.rounds[number - 1]) for number in numbers],
        next_page=page + 1 if numbers and numbers[-1] > 1 else None,
        new_records=_new_records(match) if not page else [],
        recent=recent(match) if editable else Recent(),
        successor=f"{view.address(successor)}?follow" if successor else None,
        state=json.dumps(state, separators=(",", ":")),
    )
    return Markup(board)


def _new_records(match: StoredMatch) -> list[Feat]:
    play = match.play
    if not play.rounds or play.table.practice or match.successor:
        return []
    before = history.whole(store(), match.group.id, but=match.id).period().records.get(play.game)
    return before.broken_by(summary_of(match), play.rounds[-1].serial) if before else []


def _numbers(match: StoredMatch, page: int) -> range:
    """Those of the rounds on a page, newest first. Page 0 has only the latest few."""
    newest = len(match.play.rounds) - ROUNDS_PER_PAGE * max(page - 1, 0)
    count = ROUNDS_PER_PAGE if page else RECENT_ROUNDS
    return range(newest, max(newest - count, 0), -1)


def _entry_state(match: StoredMatch, shown: range) -> JsonObject:
    """What the entry script needs to carry on without the server."""
    play, names = match.play, match.names
    number, people = play.next_number, {*play.players, *play.table.lineup, *play.deal.lineup}
    return {
        "round": number,
        "word": play.game.round_word,
        "seats": play.seats,
        "inPlay": basis_json(match, number),
        "later": basis_json(match, number + 1),
        "saved": {each: basis_json(match, each) for each in shown},
        "people": {p: [names[p], colour(p), *tag(p, names)] for p in sorted(people)},
        **pages_of(match).script_data(play, shown),
    }
