"""Which match each line falls to. A round after its match's end belongs to the next match."""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from scorekeeper.core.copies.building import Merged, build
from scorekeeper.core.copies.copy import Pair
from scorekeeper.core.copies.lines import Line
from scorekeeper.core.copies.questions import Choices, Option, Questions, Row, Topic
from scorekeeper.core.copies.sheet import Sheet
from scorekeeper.engine.match import SomeMatch
from scorekeeper.engine.table import Adjustment, Round
from scorekeeper.engine.verdict import note
from scorekeeper.wording.phrases import counted

_MOST_LINES = 200
"""Finding a match's end adds it up once for each line, so a longer run is left as it was
entered.
"""


@dataclass
class Homes:
    lines: dict[Pair, list[Line]]
    """Each match's rounds and adjustments, with the oldest match first."""
    dissolved: Sequence[Pair] = ()
    """The rematches that rested on a typo, and are left empty."""

    def built(self, pair: Pair, questions: Questions) -> Merged:
        rounds = [line for line in self.lines[pair] if isinstance(line.entry, Round)]
        adjustments = [line for line in self.lines[pair] if isinstance(line.entry, Adjustment)]
        return build(pair, rounds, adjustments, questions)


def as_entered(run: Sequence[Pair], sheet: Sheet) -> Homes:
    homes = Homes({pair: [] for pair in run})
    for line in _in_order(sheet):
        homes.lines[min((held.pair for held in line.held), key=run.index)].append(line)
    return homes


def where_they_belong(
    run: Sequence[Pair], sheet: Sheet, next_match: Callable[[Pair], Pair] | None
) -> Homes:
    """Somebody is asked before any line leaves the match in which it was entered."""
    entered, lines = as_entered(run, sheet), _in_order(sheet)
    if not _both_played(run, sheet) or len(lines) > _MOST_LINES:
        return entered
    homes = _filled(run, lines, next_match, sheet.questions.choices)
    if homes == entered:
        return entered
    was = {line: pair for pair, own in entered.lines.items() for line in own}
    moved = sum(was[line] is not pair for pair, own in homes.lines.items() for line in own)
    count = counted(moved, run[0].match.play.game.round_word)
    subject = note("row_goes_on") if homes.dissolved else note("row_overflow", count=count)
    row = Row(Topic.OVERFLOW, "overflow", None, None, (Option.KEEP, Option.DROP), Option.KEEP)
    return homes if sheet.questions.ask(replace(row, subject=subject)) is Option.KEEP else entered


def _in_order(sheet: Sheet) -> list[Line]:
    adjustments = sorted(sheet.adjustments, key=lambda line: line.at)
    return list(heapq.merge(sheet.rounds, adjustments, key=lambda line: line.at))


def _both_played(run: Sequence[Pair], sheet: Sheet) -> bool:
    """Whether each side has added an entry or begun a match, unseen by the other."""
    new = (line for line in (*sheet.rounds, *sheet.adjustments) if not line.is_shared)
    sides = {held.is_own for line in new for held in line.held}
    sides |= {held.is_own for held in sheet.left_out}
    sides |= {pair.own is not None for pair in run if len(pair.copies) == 1}
    return len(sides) == 2


def _filled(
    run: Sequence[Pair],
    lines: Sequence[Line],
    next_match: Callable[[Pair], Pair] | None,
    choices: Choices,
) -> Homes:
    """Fills each match until it ends. The lines before the first new one stay where they are."""
    pairs, homes = list(run), Homes({pair: [] for pair in run})

    def is_full(pair: Pair) -> bool:
        return _reaches_its_limit(homes.built(pair, Questions(choices)).play)

    def has_ended(place: int, line: Line) -> bool:
        if place + 1 == len(pairs):
            return next_match is not None and is_full(pairs[place])
        pair, following = pairs[place : place + 2]
        is_later = _entered_in(line, pairs) > place or line.at >= following.started_at
        return (is_later and _was_left(pair, following)) or is_full(pair)

    current, settled = 0, sum(takewhile(bool, (line.is_shared for line in lines)))
    for line in lines[:settled]:
        homes.lines[line.held[0].pair].append(line)
        current = max(current, _entered_in(line, pairs))
    for line in lines[settled:]:
        while has_ended(current, line):
            current += 1
            if next_match and current == len(pairs):
                pairs.append(next_match(pairs[-1]))
                homes.lines[pairs[-1]] = []
        homes.lines[pairs[current]].append(line)
    for before, pair in pairwise(pairs):
        if not (homes.lines[pair] or _was_left(before, pair) or is_full(before)):
            homes.dissolved = (*homes.dissolved, pair)
    return homes


def _entered_in(line: Line, pairs: Sequence[Pair]) -> int:
    return max(pairs.index(held.pair) for held in line.held)


def _was_left(pair: Pair, following: Pair) -> bool:
    """Whether the table chose to go on to the next match, and no limit made it."""
    sides = ((pair.own, following.own), (pair.arriving, following.arriving))
    leavers = [copy for copy, went_on in sides if copy and went_on] or pair.copies
    return any(not _reaches_its_limit(copy.play) for copy in leavers)


def _reaches_its_limit(play: SomeMatch) -> bool:
    return replace(play, table=replace(play.table, ended=False)).over
