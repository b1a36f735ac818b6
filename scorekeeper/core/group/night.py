"""What holds for all the tables of a night: a person has one seat, and all play alike (B18).

No command looks after this by itself. `keep_in_order` follows each, in the same transaction.
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from scorekeeper.core.commands import (
    AddMatch,
    CatchUp,
    Command,
    Effect,
    Log,
    RewriteMatch,
    SaveMatch,
    SetDeleted,
    SetSuccessor,
    Source,
    Stamp,
    derived_id,
)
from scorekeeper.core.match.edits import move_away, table_changed, tables_beside, without
from scorekeeper.core.records import Change, Kind, StoredMatch
from scorekeeper.model.house_rules import HouseRules
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.table import Lineup
from scorekeeper.model.verdict import Conflict, Impossible, Problem, note


class Before(NamedTuple):
    """A table as it was before a command that may have seated somebody there, or set its rules."""

    people: frozenset[str] = frozenset()
    """Empty unless it was running."""
    rules: HouseRules | None = None
    is_restored: bool = False
    is_seating: bool = False
    """Whether the command itself said who sits here."""
    may_be_half_a_swap: bool = False
    """A program swaps two people between full tables with one change at each."""
    undone_at: int | None = None
    """When the change was made that the command takes back."""


def people_at(match: StoredMatch) -> frozenset[str]:
    """Who is at a table that is running."""
    is_running = not (match.play.over or match.successor or match.deleted_at is not None)
    has_queue = match.play.game.table_size is not None
    return frozenset(match.play.table.lineup if is_running and has_queue else ())


def tables_before(source: Source, effects: Sequence[Effect], stamp: Stamp) -> dict[str, Before]:
    """Read before the effects are saved. What comes from another copy is taken as it is."""
    found: dict[str, Before] = {}
    for effect in effects:
        match effect:
            case AddMatch(new, log) if people_at(new) and log and log[-1].id == stamp.id:
                if new.imported_by is None:
                    found[new.id] = Before(is_seating=True)
            case SaveMatch(new, line) if line.kind not in (Kind.ADD, Kind.SETTLE):
                if people_at(new):
                    found[new.id] = _before(source, source.match(new.id), line)
            case RewriteMatch(new) if people_at(new):
                found[new.id] = Before(people_at(source.match(new.id)))
            case SetSuccessor(match_id, None):
                found.setdefault(match_id, Before(people_at(source.match(match_id))))
            case SetDeleted(match_id, None):
                found[match_id] = Before(is_restored=True)
    is_meeting = any(isinstance(each, CatchUp) for each in effects)
    return {} if is_meeting else found


def _before(source: Source, old: StoredMatch, line: Change) -> Before:
    people, rules = people_at(old), old.play.table.rules
    if not people or (line.target or line).kind is not Kind.TABLE:
        return Before(people, rules)
    is_program = line.actor == "api"
    if line.target is None:
        return Before(people, rules, is_seating=True, may_be_half_a_swap=is_program)
    is_exchange = len(cast(Lineup, line.after.table.get("lineup", ()))) == len(people)
    times = (each.at for each in Log(source, old) if each.version == line.target.version)
    undone_at = next(times, None) if line.kind is Kind.UNDO else None
    return Before(people, rules, may_be_half_a_swap=is_program and is_exchange, undone_at=undone_at)


def keep_in_order(command: Command, before: Before, has_line: Container[str]) -> list[Effect]:
    """Whoever has come to the table leaves any other, or else the command is refused.

    `has_line` holds the matches whose logs have a line of the command already.
    """
    source, stamp, match = command.source, command.stamp, command.match
    arrivals, effects = people_at(match) - before.people, list[Effect]()
    has_new_rules = before.rules not in (None, match.play.table.rules)
    if not (arrivals or (has_new_rules and people_at(match))):
        return []
    for other in (source.match(each.id) for each in tables_beside(source, match) if each.is_going):
        came = arrivals & people_at(other)
        if _can_take(before, came, other):
            play, table = without(other.play, came), match.play.table
            if has_new_rules and not (table.final or play.table.final or play.over):
                play = play.with_table(replace(play.table, rules=table.rules))
            own = (
                replace(stamp, id=derived_id(stamp.id, "night")) if other.id in has_line else stamp
            )
            effects += table_changed(other, play, match.id, own)
        elif before.is_restored:
            # Refused, it would be purged. So it comes back finished.
            return move_away(match, match.play.table.lineup, other.id, stamp)
        elif not before.may_be_half_a_swap:
            raise _refusal(came, other.play)
    return effects


def _can_take(before: Before, came: frozenset[str], other: StoredMatch) -> bool:
    """Only seating everybody elsewhere on purpose ends a table that has gone its own way."""
    play = other.play
    if staying := len(set(play.table.lineup) - came):
        return staying >= (play.game.table_size or 0)
    is_newer = before.undone_at is not None and other.started_at > before.undone_at
    return before.is_seating or not (play.rounds or is_newer or before.is_restored)


def _refusal(came: frozenset[str], other: SomeMatch) -> Problem:
    players = [player for player in other.table.lineup if player in came]
    if staying := len(other.table.lineup) - len(players):
        short = note("table_too_small", few=other.game.table_size, count=staying)
        return Impossible(
            "seated_elsewhere", rule="B18", field="players", players=players, why=short
        )
    return Conflict("other_table_played_on", rule="B18")
