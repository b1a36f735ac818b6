"""Whose house rules the referee and the guides are using."""

import threading
from collections.abc import Hashable
from contextlib import suppress
from typing import Generic, NamedTuple, cast
from urllib.parse import urlencode

from cachetools import LRUCache, cached
from flask import Response, after_this_request, request, session

from scorekeeper.core.records import StoredMatch
from scorekeeper.model.game import Game
from scorekeeper.model.house_rules import RulesT
from scorekeeper.model.table import EntryT, ResultT, TableT
from scorekeeper.model.verdict import NotFound
from scorekeeper.services import matches
from scorekeeper.web.kit.context import (
    NEEDS,
    SameObject,
    host,
    keep_in_session,
    last_match_id,
    store,
)
from scorekeeper.web.kit.rule_fields import rules_from_query, rules_query

_MARK_LENGTH = 8
_MARKS_REMEMBERED = 4


class TableInUse(NamedTuple, Generic[RulesT]):
    rules: RulesT
    seats: list[str]
    match: StoredMatch | None
    """The match that this phone is at, if the page follows that match's rules."""
    query: str
    """Carries the rules and seats to another page, without any rule that is only being tried."""
    is_watching: bool = False

    @property
    def is_trying(self) -> bool:
        return self.match is not None and self.rules != self.match.play.table.rules

    @property
    def may_change_rules(self) -> bool:
        return self.match is not None and not (self.is_trying or self.is_watching)


def table_mark(match: StoredMatch) -> str:
    """Names a match in an address that may be shared. The mark gives no access to the match."""
    return match.reference[:_MARK_LENGTH]


def _query_key(match: StoredMatch) -> Hashable:
    return (
        SameObject(match.play.table.rules),
        SameObject(match.names),
        match.play.seats,
        match.reference,
    )


@cached(LRUCache(1000), key=_query_key, lock=threading.Lock())
def match_query(match: StoredMatch) -> str:
    play = match.play
    seats = [("seat", match.names[player]) for player in play.seats]
    at = ("at", table_mark(match))
    return "?" + urlencode([*rules_query(play.game, play.table.rules).items(), *seats, at])


def last_match() -> StoredMatch | None:
    opened = _opened(is_watching=False)
    return matches.newest(store(), opened) if opened else None


def watched_match() -> StoredMatch | None:
    opened = _opened(is_watching=True)
    return matches.newest(store(), opened) if opened else None


def _opened(is_watching: bool) -> StoredMatch | None:
    """The match whose scoreboard this phone last showed, to score it or to watch it."""
    with suppress(NotFound):
        if is_watching and (watch_id := session.get("watching")):
            return matches.get_watched(store(), watch_id)
        if not is_watching and (match_id := last_match_id()):
            return matches.get(store(), match_id)
    return None


def _followed(game_key: str, mark: str | None) -> tuple[StoredMatch | None, bool]:
    """This phone's match as it is now, and whether the phone only watches it.

    With a `mark`, only the match so marked will do, or one that has followed it on this phone.
    """
    for is_watching in (False, True):
        opened = _opened(is_watching)
        match = matches.newest(store(), opened) if opened else None
        if opened is None or match is None or match.play.game.key != game_key:
            continue
        name = "watched_marks" if is_watching else "marks"
        marks = list(dict.fromkeys([table_mark(match), table_mark(opened), *session.get(name, ())]))
        if mark is None or mark in marks:
            keep_in_session(name, marks[:_MARKS_REMEMBERED])
            return match, is_watching
    return None, False


def is_watched_on_the_server() -> bool:
    """Whether the address may be about a match that this phone watches, but has no copy of."""
    is_watcher = host().is_phone and "watching" in session
    return is_watcher and bool(request.args.get("at")) and watched_match() is None


def _prefer_the_server(response: Response) -> Response:
    """The phone's own answer has only the rules in the address. It is shown with no signal."""
    response.headers[NEEDS] = "server"
    return response


def table_in_use(game: Game[RulesT, TableT, EntryT, ResultT]) -> TableInUse[RulesT]:
    """The rules of this phone's match, unless the address brings another table's rules."""
    asked = request.args
    has_rules = asked.get("game", game.key) == game.key and bool(
        asked.get("preset") or asked.get("rules")
    )
    seats = asked.getlist("seat") if asked.get("game", game.key) == game.key else []
    match, is_watching = _followed(game.key, asked.get("at", "") if has_rules else None)
    if match is None:
        if is_watched_on_the_server():
            after_this_request(_prefer_the_server)
        rules = rules_from_query(game, asked if has_rules else {})
        query = urlencode([*rules_query(game, rules).items(), *(("seat", name) for name in seats)])
        return TableInUse(rules, seats, None, f"?{query}")
    rules = cast(RulesT, match.play.table.rules)
    if has_rules and asked.get("trying"):
        rules = rules_from_query(game, asked)
    if not seats or (asked.get("at") and not asked.get("named")):
        seats = [match.names[player] for player in match.play.seats]
    return TableInUse(rules, seats, match, match_query(match), is_watching)
