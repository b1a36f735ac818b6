"""Whose house rules the referee and the guides are using."""

from contextlib import suppress
from typing import Generic, NamedTuple, cast
from urllib.parse import urlencode

from flask import request

from scorekeeper.core.records import StoredMatch
from scorekeeper.engine.game import Game
from scorekeeper.engine.house_rules import RulesT
from scorekeeper.engine.table import EntryT, ResultT, TableT
from scorekeeper.errors import NotFound
from scorekeeper.services import matches
from scorekeeper.web.forms.rule_fields import rules_from_query, rules_query
from scorekeeper.web.plumbing.context import last_match_id, store

_MARK_LENGTH = 8


class TableInUse(NamedTuple, Generic[RulesT]):
    rules: RulesT
    seats: list[str]
    match: StoredMatch | None
    """The match that this phone is at, if the page follows that match's rules."""
    query: str
    """Carries the rules and seats to another page, without any rule that is only being tried."""

    @property
    def is_trying(self) -> bool:
        return self.match is not None and self.rules != self.match.play.table.rules


def table_mark(match: StoredMatch) -> str:
    """Names a match in an address that may be shared. The mark gives no access to the match."""
    return match.reference[:_MARK_LENGTH]


def match_query(match: StoredMatch, editable: bool = True) -> str:
    play = match.play
    seats = [("seat", match.names[player]) for player in play.seats]
    at = [("at", table_mark(match))] if editable else []
    return "?" + urlencode([*rules_query(play.game, play.table.rules).items(), *seats, *at])


def last_match() -> StoredMatch | None:
    if match_id := last_match_id():
        with suppress(NotFound):
            return matches.newest(store(), matches.get(store(), match_id))
    return None


def table_in_use(game: Game[RulesT, TableT, EntryT, ResultT]) -> TableInUse[RulesT]:
    """The rules of this phone's match, unless the address brings another table's rules."""
    asked = request.args
    has_rules = asked.get("game", game.key) == game.key and bool(
        asked.get("preset") or asked.get("rules")
    )
    seats = asked.getlist("seat") if asked.get("game", game.key) == game.key else []
    match = last_match()
    if match and match.play.game.key != game.key:
        match = None
    if match and has_rules and asked.get("at") != table_mark(match):
        match = None
    if match is None:
        rules = rules_from_query(game, asked if has_rules else {})
        query = urlencode([*rules_query(game, rules).items(), *(("seat", name) for name in seats)])
        return TableInUse(rules, seats, None, f"?{query}")
    rules = cast(RulesT, match.play.table.rules)
    if has_rules and asked.get("trying"):
        rules = rules_from_query(game, asked)
    own = [match.names[player] for player in match.play.seats]
    return TableInUse(rules, seats or own, match, match_query(match))
