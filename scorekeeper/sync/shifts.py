"""Keeps two phones' rounds in line after one of them has used up a serial by itself.

A round that was entered and undone does that. Without this, every later round of one phone would
be compared with the wrong round of the other.
"""

from dataclasses import replace
from typing import NamedTuple

from scorekeeper.core.match.edits import MatchIntent
from scorekeeper.engine.codec import same_ids
from scorekeeper.engine.game import SomeGame
from scorekeeper.sync.sent_commands import Sent, read_intent, write_intent


class Shift(NamedTuple):
    cause: Sent
    first: int
    by: int


def shifted(sent: Sent, game: SomeGame, shifts: list[Shift]) -> Sent:
    """The command in the serials that the match really has."""
    unknown = [
        each
        for each in shifts
        if each.cause.match == sent.match and each.cause.id not in sent.despite
    ]
    intent = read_intent(sent.intent, game, same_ids) if unknown else None
    if not isinstance(intent, MatchIntent):
        return sent
    for each in unknown:
        intent = intent.moved(each.first, each.by)
    return replace(sent, intent=write_intent(intent, game))
