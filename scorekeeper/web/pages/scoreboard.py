"""The scoreboard, for the table, for watchers and for a big screen."""

import hashlib
import threading
from typing import Any

from cachetools import LRUCache, cached
from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from pydantic_core import to_json

from scorekeeper.services import StoredMatch, changes, matches
from scorekeeper.web.context import known_groups, remember, shareable_origin, store
from scorekeeper.web.forms import page_number
from scorekeeper.web.games import PAGES
from scorekeeper.web.log_lines import headline
from scorekeeper.web.navigation import match_nav
from scorekeeper.web.people import colour, initial

blueprint = Blueprint("scoreboard", __name__)

RECENT_ROUNDS = 12
ROUNDS_PER_PAGE = 250
_SELF_EVIDENT = ("start", "import", "add")
_BOARD_CACHE_CHARACTERS = 8_000_000


@blueprint.get("/m/<match_id>")
def scoreboard(match_id: str) -> ResponseReturnValue:
    match = matches.get(store(), match_id)
    remember(match.group.id, match_id=match.id)
    owner = known_groups().get(match.group.id)
    return _page(match, "edit", owner=owner if owner in match.names else None)


@blueprint.get("/w/<watch_id>")
def watch(watch_id: str) -> ResponseReturnValue:
    return _page(matches.get_watched(store(), watch_id), "watch")


@blueprint.get("/w/<watch_id>/big")
def big_screen(watch_id: str) -> ResponseReturnValue:
    return _page(matches.get_watched(store(), watch_id), "big")


def _page(match: StoredMatch, view: str, owner: str | None = None) -> ResponseReturnValue:
    """With `since`, only the board, and only if it has changed: this is how pages keep up."""
    since = request.args.get("since")
    if since == str(match.version):
        return Response(status=204)
    board = _board(match, view, page_number() if "page" in request.args else 0)
    if since is not None:
        return board
    events = f"matches/{match.id}" if view == "edit" else f"watch/{match.watch_id}"
    return render_template(
        "match/big_screen.html" if view == "big" else "match/scoreboard.html",
        nav=match_nav(match, view == "edit"),
        match=match,
        editable=view == "edit",
        board=board,
        events_url=f"/api/v1/{events}/events",
        owner=owner,
        reference=_reference(match),
        watch_origin=shareable_origin() if view == "big" else None,
    )


def _reference(match: StoredMatch) -> str:
    """Names the match in a phone's storage. It grants nothing, and outlasts replaced links."""
    return hashlib.sha256(f"{match.key} {match.started_at}".encode()).hexdigest()[:16]


@cached(
    LRUCache(_BOARD_CACHE_CHARACTERS, getsizeof=len),
    key=lambda match, view, page: (match.id, match.version, match.changed_at, view, page),
    condition=threading.Condition(),  # a table's phones all ask at once
)
def _board(match: StoredMatch, view: str, page: int) -> Markup:
    """The part that changes. It is the same for every phone at the table, so it is drawn once."""
    play, editable = match.play, view == "edit"
    newest = len(play.rounds) - ROUNDS_PER_PAGE * max(page - 1, 0)
    numbers = range(newest, max(newest - (ROUNDS_PER_PAGE if page else RECENT_ROUNDS), 0), -1)
    last, undoable = changes.latest(store(), match) if editable else (None, None)
    successor = None
    if match.successor:
        successor = f"/m/{match.successor.id}" if editable else f"/w/{match.successor.watch_id}"
        successor += "/big" if view == "big" else ""
    state = {"version": match.version, "over": play.over, "successor": successor}
    if editable:
        state |= _entry_state(match, numbers)
    board = render_template(
        "match/board.html",
        match=match,
        play=play,
        names=match.names,
        pages=PAGES[play.game.key],
        view=view,
        editable=editable,
        rounds=[(number, play.rounds[number - 1]) for number in numbers],
        next_page=page + 1 if numbers and numbers[-1] > 1 else None,
        undo_label=headline(match, undoable) if undoable else None,
        last_change=headline(match, last) if last and last.kind not in _SELF_EVIDENT else None,
        successor=successor,
        state=to_json(state).decode(),
    )
    return Markup(board)


def _entry_state(match: StoredMatch, shown: range) -> dict[str, Any]:
    """What the entry script needs to carry on without the server."""
    play, names = match.play, match.names
    return {
        "round": play.next_number,
        "rematch": bool(match.successor and match.successor.game == play.game.key),
        "word": play.game.round_word,
        "seats": play.seats,
        "queue": play.queue,
        "partial": play.table.partial,
        "people": {p: [names[p], colour(p), initial(names[p])] for p in play.players},
        **PAGES[play.game.key].script_data(play, shown),
    }
