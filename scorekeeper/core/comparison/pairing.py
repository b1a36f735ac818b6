"""Pairs the lines of two sheets, and tells from their base who has changed what."""

from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.core.comparison.lines import (
    MINUTE,
    MOSTLY,
    Line,
    agreement,
    are_alike,
    fullness,
    is_one_deal,
    is_same_entry,
    was_left_out,
)
from scorekeeper.core.comparison.lining_up import Pair, line_up, only_alike
from scorekeeper.core.comparison.twins import twin_adjustments, twin_rounds
from scorekeeper.engine.verdict import Problem

# How strongly two lines draw each other. Only the order of these matters.
_ALIKE, _ONE_DEAL, _ALIKE_ADJUSTMENT, _SAME_START, _BOTH_BEGIN = 6.0, 4.0, 3.0, 2.5, 2.0
_SAME_PLAYER, _ANY_ROUND = 0.5, 0.01


class Finding(Enum):
    KNOWN = auto()
    """The base had the line, and at most one side has changed it."""
    REMOVED = auto()
    """One side removed a line of the base, and the other side left that line alone."""
    ALIKE = auto()
    ADDED = auto()
    """The line is new, and only one side has it."""
    DOUBTED = auto()
    """One side removed the line, and the other side corrected it."""
    DIFFERENT = auto()
    MOVED = auto()
    """Only one side has the round here. The other side may have the same deal elsewhere."""


class Paired(NamedTuple):
    finding: Finding
    mine: Line | None
    theirs: Line | None
    agreed: Line | None = None
    """The line to keep, where nobody needs to choose."""
    twin: Line | None = None
    """The other side's line, for one that is `MOVED`."""

    @property
    def line(self) -> Line:
        line = self.mine or self.theirs
        assert line
        return line


def pair_up(base: Sequence[Line], mine: Sequence[Line], theirs: Sequence[Line]) -> list[Paired]:
    origins = _origins(base, mine) | _origins(base, theirs)
    penalties = twin_adjustments(mine, theirs)
    mine = [line for line in mine if line not in penalties.values()]
    pairs = _lined_up(mine, theirs, origins, alone=penalties)
    if moved := twin_rounds(*_without_a_partner(pairs, origins)):
        pairs = _lined_up(mine, theirs, origins, alone=penalties | moved)

    def paired(own: Line | None, other: Line | None) -> Paired:
        line = own or other
        assert line
        if line in penalties:
            return Paired(Finding.ALIKE, None, other, other)
        if line in moved:
            return Paired(Finding.MOVED, own, other, twin=moved[line])
        return _judged(own, other, origins)

    return [paired(own, other) for own, other in pairs]


def _lined_up(
    mine: Sequence[Line], theirs: Sequence[Line], origins: dict[Line, Line], alone: Container[Line]
) -> list[Pair]:
    def identity(line: Line) -> Line | None:
        return None if line.adjustment else origins.get(line)

    def likeness(own: Line, other: Line) -> float:
        known = (own in origins) + (other in origins)
        return 0 if own in alone or other in alone else _likeness(own, other, known)

    return line_up(mine, theirs, identity, likeness)


def _without_a_partner(
    pairs: Sequence[Pair], origins: dict[Line, Line]
) -> tuple[list[Line], list[Line]]:
    """Each side's new rounds that stand alone, or beside a round that is plainly another deal."""
    mine, theirs = [], []
    for own, other in pairs:
        is_one = own and other and (are_alike(own, other) or is_one_deal(own, other))
        if is_one or own in origins or other in origins:
            continue
        mine += [own] if own and own.round else []
        theirs += [other] if other and other.round else []
    return mine, theirs


def _origins(base: Sequence[Line], sheet: Sequence[Line]) -> dict[Line, Line]:
    """The line of the base that each of a sheet's lines stands for."""
    before, now = ([line for line in lines if not line.adjustment] for lines in (base, sheet))
    pairs = line_up(before, now, lambda line: line.key, only_alike)
    rounds = {line: origin for origin, line in pairs if origin and line}
    return rounds | twin_adjustments(base, sheet)


def _likeness(own: Line, other: Line, known: int) -> float:
    """`known` is how many of the two stand for a line of the base, which the other side removed."""
    if known == 2:
        return 0
    # Between pairs that are otherwise equal, the one entered at about the same time wins.
    nearness = _ANY_ROUND / (1 + abs(own.at - other.at) / MINUTE)
    if own.round and other.round:
        if are_alike(own, other):
            return _ALIKE + nearness
        share = agreement(own.round, other.round)
        if share < MOSTLY:
            return 0 if known else share + _ANY_ROUND + nearness
        return share + nearness + (_ONE_DEAL if is_one_deal(own, other) else _ANY_ROUND)
    if known:
        return 0
    if own.adjustment and other.adjustment:
        if are_alike(own, other):
            return _ALIKE_ADJUSTMENT + nearness
        return _SAME_PLAYER if own.adjustment.player == other.adjustment.player else 0
    if own.is_start and other.is_start:
        return (_SAME_START if own.copy.id == other.copy.id else _BOTH_BEGIN) + nearness
    return 0


def _judged(mine: Line | None, theirs: Line | None, origins: dict[Line, Line]) -> Paired:
    origin = next((origins[line] for line in (mine, theirs) if line and line in origins), None)
    if not (mine and theirs):
        line = mine or theirs
        assert line
        if origin is None:
            return Paired(Finding.ADDED, mine, theirs)
        is_unchanged = is_same_entry(line, origin)
        return Paired(Finding.REMOVED if is_unchanged else Finding.DOUBTED, mine, theirs)
    if origin and (agreed := _both_changes(origin, mine, theirs)):
        return Paired(Finding.KNOWN, mine, theirs, agreed)
    if mine.is_start or are_alike(mine, theirs):
        fuller = max(theirs, mine, key=fullness)
        return Paired(Finding.KNOWN if origin else Finding.ALIKE, mine, theirs, fuller)
    if was_left_out(theirs, mine.copy):
        return Paired(Finding.ALIKE, mine, theirs, mine)
    return Paired(Finding.DIFFERENT, mine, theirs)


def _both_changes(origin: Line, mine: Line, theirs: Line) -> Line | None:
    """The line with what each side changed. None when both changed one part differently."""
    if are_alike(mine, theirs) and fullness(mine) != fullness(theirs):
        return max(theirs, mine, key=fullness)
    if is_same_entry(mine, origin):
        return theirs
    if is_same_entry(theirs, origin):
        return mine
    if not (origin.round and mine.round and theirs.round):
        return None
    play, was = theirs.copy.play, origin.round.entry
    mine_last = play.game.combine(was, mine.round.entry, theirs.round.entry)
    theirs_last = play.game.combine(was, theirs.round.entry, mine.round.entry)
    number = play.number_of(theirs.round.serial)
    if number and play.game.same_entry(mine_last, theirs_last):
        with suppress(Problem):  # together, the two corrections may use one card twice
            return replace(theirs, round=play.rescored(number, mine_last))
    return None
