"""Undo and redo. Both read the log, and both are lines in it."""

from abc import abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from itertools import takewhile

from scorekeeper.core.commands import Effect, SaveMatch, SetDeleted, SetSuccessor, Stamp
from scorekeeper.core.match.edits import Edit, MatchIntent, MatchState, led_past
from scorekeeper.core.people import renamed
from scorekeeper.core.records import Change, Kind, Side, StoredMatch, Target
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.table import SomeTable
from scorekeeper.model.verdict import Conflict, Impossible

FINAL = (Kind.START, Kind.IMPORT, Kind.MERGE)
"""Changes that undo stops at. Before a merge, both players may have been at the table."""
REVERSALS = (Kind.UNDO, Kind.REDO)
_FELT_AT_OTHER_TABLES = (Kind.TABLE, Kind.SUBSTITUTE, Kind.RESCORE)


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


class _Reversal(MatchIntent):
    """People who changed tables left a line at each. Both go back, if neither has played since."""

    @abstractmethod
    def line(self, log: Iterable[Change]) -> Change | None:
        """The line of the log that this intent reverses."""

    def decide(self, state: MatchState, stamp: Stamp) -> list[Effect]:
        line = self.line(state.log)
        if line and _is_merging(line):
            own = self._with_absorbed(state, line, super().decide(state, stamp), stamp.now)
            return [*_in_other_matches(state, line, stamp), *own] if own else []
        if line is None or (line.target or line).kind not in _FELT_AT_OTHER_TABLES:
            return super().decide(state, stamp)
        own, elsewhere = super().decide(state, stamp), []
        for other in state.neighbours() if own else ():
            theirs = reverse_line(other, line.id, stamp)
            # Two tables that one command ended have not exchanged anybody.
            if theirs and not ("ended" in line.after.table and _ending_in(theirs)):
                elsewhere += _led_on(theirs, state.match)
                own = _led_on(own, other.match)
        return [*elsewhere, *own]

    def _with_absorbed(
        self, state: MatchState, line: Change, effects: list[Effect], now: int
    ) -> list[Effect]:
        """The matches that had become part of this one come back, or go again."""
        absorbed, summaries = set(line.after.absorbed), state.summaries()
        others = [s for s in summaries if s.id != state.match.id and s.identities[0] in absorbed]
        for other in others if effects else ():
            if line.kind is not Kind.UNDO:
                effects.append(SetDeleted(other.id, None))
            elif other.played_at > line.at:
                raise Conflict("absorbed_played_on")
            else:
                effects += (
                    SetDeleted(other.id, now),
                    *led_past(summaries, state.match.id, other.id),
                )
        return effects


def _is_merging(line: Change) -> bool:
    return (line.target or line).kind is Kind.SETTLE


def _in_other_matches(state: MatchState, line: Change, stamp: Stamp) -> list[Effect]:
    """A merge may have moved rounds from one match to another, so it goes back in both or
    neither.
    """
    effects: list[Effect] = []
    for other in state.nearby():
        if any(each.id == line.id and _is_merging(each) and not each.undone for each in other.log):
            if not (theirs := reverse_line(other, line.id, stamp)):
                raise Conflict("merged_played_on")
            effects += theirs
    return effects


def reverse_line(state: MatchState, line_id: str, stamp: Stamp) -> list[Effect]:
    """Reverses what a command for another match did to this one, unless more has happened."""
    for reversal in (Undo(line_id), Redo(line_id)):
        line = reversal.line(state.log)
        if line and line.id == line_id:
            return reversal.decide(state, replace(stamp, if_version=None))
    return []


def _ending_in(effects: list[Effect]) -> StoredMatch | None:
    """The match that these effects end or reopen."""
    saves = (each for each in effects if isinstance(each, SaveMatch))
    return next((each.match for each in saves if "ended" in each.change.after.table), None)


def _led_on(effects: list[Effect], other: StoredMatch) -> list[Effect]:
    """An ended table leads its phones on to the match `other`, until it is reopened."""
    match = _ending_in(effects)
    if match is None or other.successor:
        return effects
    return [*effects, SetSuccessor(match.id, other.id if match.play.over else None)]


@dataclass(frozen=True)
class Undo(_Reversal):
    change: str | None = None
    """The id of the change that the sender means. None: whichever is the latest."""

    def line(self, log: Iterable[Change]) -> Change | None:
        return undoable(log)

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
class Redo(_Reversal):
    undo: str | None = None
    """The id of the undo that the sender means. None: whichever is the latest."""

    def line(self, log: Iterable[Change]) -> Change | None:
        return redoable(log)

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
    if absorbed := change.after.absorbed:
        first, *others = match.lineage.identities
        own = (first, *(each for each in others if each not in absorbed))
        lineage = replace(match.lineage, identities=own if kind is Kind.UNDO else own + absorbed)
        play = replace(play, table=replace(play.table, lineage=lineage))
        edit = replace(edit, play=play, absorbed=absorbed)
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


def whole_side(play: SomeMatch) -> Side:
    """All of a match, for a line that must be able to put it back."""
    table = {each.name: getattr(play.table, each.name) for each in fields(play.table)}
    return Side(table, rounds=play.rounds)


def patched(table: SomeTable, side: Side) -> SomeTable:
    return replace(table, **side.table)  # type: ignore[arg-type]  # its codec checked the values


def changes_since(state: MatchState, version: int) -> list[Change]:
    """The changes after this version, newest first.

    Lines before a merge are left out, since the merge rewrote them.
    """
    if version >= state.match.version:
        return []
    return list(
        takewhile(lambda line: line.version > version and line.kind not in FINAL, state.log)
    )
