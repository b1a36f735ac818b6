"""What a page knew when an entry was begun. It comes back with the entry, as the field `basis`."""

import json
import threading
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache

from cachetools import LRUCache, cached
from flask import request

from scorekeeper.core.match.edits import MatchState
from scorekeeper.core.match.undo import changes_since, rewound
from scorekeeper.core.records import Change, Kind, StoredMatch
from scorekeeper.model.codec import FLAG, TEXT, Codec, Field, Json, Maybe, Record
from scorekeeper.model.game import SomeGame
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.stored import codecs
from scorekeeper.model.table import SomeDeal
from scorekeeper.model.verdict import Conflict, NotFound
from scorekeeper.web.kit.context import SameObject
from scorekeeper.web.kit.fields import json_field, required_number, whole_number

_OF_LENGTH = 4
_PLACE_UNKNOWN = -1
"""A deal with this `after` is refused until its sender says where the deal belongs."""


@dataclass(frozen=True)
class Basis:
    deal: SomeDeal
    was: object | None
    """The saved entry, or as much of the round in play as had come in."""
    knows_successor: bool = False
    of: str | None = None
    """The start of the match's reference, which changes if its players get other ids."""


@cache
def _codec(game: SomeGame) -> Codec[Basis]:
    return Record(
        Basis,
        Field("deal", codecs(game).deal),
        Field("was", Maybe(game.entry_codec)),
        Field("knows_successor", FLAG, optional=True),
        Field("of", TEXT, optional=True),
    )


def basis_at(match: StoredMatch, number: int) -> Basis:
    """The basis for the round with this number, as the match is now."""
    play = match.play
    if number < play.next_number:
        return Basis(
            play.deal_at(number), play.rounds[number - 1].entry, of=match.reference[:_OF_LENGTH]
        )
    was = play.partial if number == play.next_number else None
    return Basis(
        play.deal_at(number), was, match.successor is not None, match.reference[:_OF_LENGTH]
    )


def basis_json(match: StoredMatch, number: int) -> Json:
    return _codec(match.play.game).write(basis_at(match, number))


def _saved_round_key(match: StoredMatch, number: int) -> Hashable:
    play = match.play
    return SameObject(play.rounds[number - 1]), play.serial_before(number), match.reference


@cached(LRUCache(1000), key=_saved_round_key, lock=threading.Lock())
def saved_basis_json(match: StoredMatch, number: int) -> Json:
    """`basis_json` for a saved round. The result is shared, so it must not be changed."""
    return basis_json(match, number)


def basis_text(match: StoredMatch, number: int) -> str:
    return json.dumps(basis_json(match, number), separators=(",", ":"))


def of_saved_round(state: MatchState, number: int) -> Basis:
    """The basis of a correction or a deletion."""
    if "basis" in request.values:
        return _sent(state.match)
    then = as_seen(state, "version")
    check_saved(then, number)
    return basis_at(replace(state.match, play=then), number)


def of_new_round(state: MatchState) -> Basis:
    if "basis" in request.values:
        return _sent(state.match)
    return _by_number(state, max(required_number("round"), 1))


def _sent(match: StoredMatch) -> Basis:
    basis = json_field("basis", _codec(match.play.game))
    if not match.reference.startswith(basis.of or ""):
        raise Conflict("groups_joined")
    return basis


def check_saved(play: SomeMatch, number: int) -> None:
    if not 1 <= number < play.next_number:
        raise NotFound("no_such_round", word=play.game.round_word, number=number)


# Entries made by the first release name a round by its number, and the version that they saw.


def as_seen(state: MatchState, field: str) -> SomeMatch:
    """The match at the version that this field of the request gives."""
    unseen = _unseen(state, field)
    return rewound(state.match.play, unseen) if unseen else state.match.play


def _unseen(state: MatchState, field: str) -> list[Change]:
    version = whole_number(request.values.get(field, ""))
    return [] if version is None else changes_since(state, version)


def _by_number(state: MatchState, number: int) -> Basis:
    play, then = state.match.play, as_seen(state, "seen")
    deal, was = play.deal_at(number), None
    if number == then.next_number:
        deal, was = replace(deal, lineup=then.deal.lineup, rules=then.deal.rules), then.partial
    elif then.next_number < number <= play.next_number:
        lineup = play.game.lineup_after(play.rounds[number - 2])
        deal = replace(deal, lineup=lineup, rules=then.table.rules)
    if number == play.next_number and _rounds_moved(_unseen(state, "seen")):
        deal = replace(deal, after=_PLACE_UNKNOWN)
    return Basis(deal, was, knows_successor="seen" not in request.values)


def _rounds_moved(changes: list[Change]) -> bool:
    """Whether a round has gone or come back, and stayed so."""
    moved: set[int] = set()
    for change in changes:
        sides = [side.round for side in (change.before, change.after) if side.round]
        if change.kind in (Kind.DELETE, Kind.UNDO, Kind.REDO) and len(sides) == 1:
            moved ^= {sides[0].serial}
    return bool(moved)
