"""Undo and redo. Both read the log, and both are lines in it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from scorekeeper.core.group.people import renamed
from scorekeeper.core.match.edits import Edit, MatchIntent, MatchState
from scorekeeper.core.records import Change, Kind, Side, StoredMatch, Target
from scorekeeper.engine.match import Match, SomeMatch
from scorekeeper.engine.table import SomeTable
from scorekeeper.engine.verdict import Conflict, Impossible

FINAL = (Kind.START, Kind.IMPORT, Kind.MERGE)
"""Changes that undo stops at. Before a merge, both players may have been at the table."""
REVERSALS = (Kind.UNDO, Kind.REDO)


def undoable(log: Iterable[Change]) -> Change | None:
    """What undo would take back, given the log newest first."""
    for change in log:
        if change.kind not in REVERSALS and not change.undone:
            return None if change.kind in FINAL else change
    return None


def redoable(log: Iterable[Change]) -> Change | None:
    """The undo that redo would reverse. Any other kind of change since leaves none."""
    redone = 0
    for change in log:
        if change.kind is Kind.REDO:
            redone += 1
        elif change.kind is not Kind.UNDO:
            return None
        elif redone:
            redone -= 1
        else:
            return change
    return None


@dataclass(frozen=True)
class Undo(MatchIntent):
    change: str | None = None
    """The id of the change that the sender means. None: whichever is the latest."""

    def edit(self, state: MatchState) -> Edit | None:
        latest = undoable(state.log)
        if self.change is not None and (latest is None or latest.id != self.change):
            meant = next((change for change in state.log if change.id == self.change), None)
            if meant and meant.undone:
                return None
            raise Conflict("undo_overtaken")
        if latest is None:
            raise Conflict("nothing_to_undo")
        return _reversed(state.match, latest, Kind.UNDO, Target(latest.version, latest.kind))


@dataclass(frozen=True)
class Redo(MatchIntent):
    undo: str | None = None
    """The id of the undo that the sender means. None: whichever is the latest."""

    def edit(self, state: MatchState) -> Edit:
        latest = redoable(state.log)
        if latest is None or self.undo not in (None, latest.id):
            raise Conflict("nothing_to_redo")
        return _reversed(state.match, latest, Kind.REDO, latest.target)


def _reversed(match: StoredMatch, change: Change, kind: Kind, target: Target | None) -> Edit:
    for player, name in change.before.name.items():
        # A newer name, or a newcomer who has taken the old one, is left as it is.
        if match.names.get(player) == change.after.name[player]:
            with suppress(Impossible):
                group = renamed(match.group, player, name)
                return Edit(kind, match.play, group=group, renamed=player, target=target)
    play = rewound(match.play, [change])
    has_round = change.before.round or change.after.round or change.replaces_rounds
    number = change.number if has_round else None
    edit = Edit(kind, play, number, player=change.after.player, target=target)
    if change.before.player != change.after.player:
        edit = replace(edit, player=change.before.player, replaced=change.after.player)
    return replace(edit, moves_to=change.before.session)


def rewound(play: SomeMatch, changes: Iterable[Change]) -> SomeMatch:
    """The match as it was before its latest changes, which are given newest first."""
    table, rounds = play.table, list(play.rounds)
    for change in changes:
        index = (change.number or 1) - 1
        if change.replaces_rounds:
            rounds[index:] = change.before.rounds
        if change.after.round:
            del rounds[index]
        if change.before.round:
            rounds.insert(index, change.before.round)
        table = patched(table, change.before)
    return Match.of(play.game, table, rounds)


def patched(table: SomeTable, side: Side) -> SomeTable:
    return replace(table, **side.table)  # type: ignore[arg-type]  # its codec checked the values


def changes_since(state: MatchState, version: int) -> list[Change]:
    """Newest first. A merge has rewritten the lines before it, so they are left out."""
    if version >= state.match.version:
        return []
    return list(
        takewhile(lambda line: line.version > version and line.kind not in FINAL, state.log)
    )
