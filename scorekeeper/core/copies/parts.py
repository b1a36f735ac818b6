"""A match as named parts. Each has its own revision, so that two copies can change different
ones.
"""

from typing import Any

from scorekeeper.core.records import StoredMatch
from scorekeeper.model.game import SomeGame, as_parts, parts_called
from scorekeeper.model.house_rules import HouseRules, values_of
from scorekeeper.model.lineage import Dot
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.table import Adjustment, SomeRound, SomeTable

Parts = dict[str, Any]
"""A part that is empty, such as a dealer whom nobody chose, is left out."""
Entry = SomeRound | Adjustment
WHOLE = "whole"
"""The part of an entry that is not typed: who was dealt in, by what rules, or that it is back."""
MOVED = Dot("to-come", 1)
"""Stands for the revision that an entry is about to get, for coming from another match."""
RULE = "rule."
TOOK_IN = "took."
"""Before the identity of a match that has become part of this one. Undo can part them again."""


def entry_parts(game: SomeGame, entry: Entry) -> Parts:
    if isinstance(entry, Adjustment):
        return {WHOLE: (entry.player, entry.points, entry.reason)}
    return {WHOLE: (entry.lineup, entry.rules), **game.parts(entry.entry)}


def entries_in(play: SomeMatch) -> tuple[Entry, ...]:
    return (*play.rounds, *play.table.adjustments)


def dots_of(entry: Entry) -> tuple[Dot, ...]:
    return (*entry.ids, *entry.revisions.values())


def setting_parts(match: StoredMatch) -> Parts:
    """All that lasts from round to round, but for the house rules."""
    table, session = match.play.table, match.session
    parts = {
        "notes": table.notes,
        "practice": table.practice,
        "final": table.final,
        "ended": table.ended,
        "deleted": match.deleted_at is not None,
        "successor": match.successor,
        "day": (session.origin, session.started_at),
        "seats": table.lineup,
    }
    here = as_parts("here", dict.fromkeys(table.lineup, True))
    parts |= {TOOK_IN + identity: True for identity in table.lineage.identities[1:]}
    filled = {name: value for name, value in parts.items() if value}
    return filled | here | as_parts("start", table.starts)


def came_or_went(match: StoredMatch) -> list[str]:
    """Everybody who has joined or left, even if they never played."""
    return [p for p in parts_called("here", match.lineage.revisions) if p in match.names]


def rule_parts(rules: HouseRules) -> Parts:
    return {RULE + key: value for key, value in values_of(rules).items()}


def hand_parts(play: SomeMatch) -> Parts:
    """What has come in of the round in play."""
    return {} if play.partial is None else play.game.parts(play.partial)


def role_parts(table: SomeTable) -> Parts:
    """Whom the table chose for the round in play."""
    roles = {"dealer": table.dealer, "starter": table.starter}
    return {role: player for role, player in roles.items() if player}


def differing(first: Parts, second: Parts) -> list[str]:
    names = () if first == second else first | second
    return [name for name in names if first.get(name) != second.get(name)]
