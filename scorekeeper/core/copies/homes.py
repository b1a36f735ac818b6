"""Which match each line falls to. A round after its match's end belongs to the next match."""

import heapq
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from scorekeeper.core.copies import likeness
from scorekeeper.core.copies.building import Home, build
from scorekeeper.core.copies.copy import Pair
from scorekeeper.core.copies.lines import Line, entry_row
from scorekeeper.core.copies.questions import Begun, Option, Questions, Row, Topic
from scorekeeper.core.copies.sheet import Sheet
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.table import Adjustment
from scorekeeper.model.verdict import note

NextMatch = Callable[[Pair, int], Pair]
"""Begins an empty match after this one, at that time."""
_MOST_LINES = 200
"""Finding a match's end adds it up once for each line, so a longer one is left as entered."""
_SHORTEST_MATCH_MILLISECONDS = 5 * 60_000
"""No match was played between two starts that are nearer than this."""
_YES_OR_NO = (Option.KEEP, Option.DROP)


def where_they_belong(
    run: Sequence[Pair], sheet: Sheet, next_match: NextMatch | None
) -> list[Home]:
    """A line stays where it was entered, unless a match had begun of which its copy knew nothing.

    Somebody is asked about each such start.
    """
    adjustments = sorted(sheet.adjustments, key=lambda line: line.at)
    lines = list(heapq.merge(sheet.rounds, adjustments, key=lambda line: line.at))
    starts = {pair: pair.started_at for pair in run if pair.part_of is None}
    for line in (each for each in lines if each.at):
        for pair in _matches_of(line):  # which may have been given rounds from before it was begun
            starts[pair] = min(starts[pair], line.at)

    cutting = _Cutting(run, starts, lines, sheet, next_match)

    def time_of(each: Pair | Line) -> int:
        return starts[each] if isinstance(each, Pair) else max(each.at, starts[_entered_in(each)])

    sequences: list[Sequence[Pair | Line]] = [sorted(starts, key=time_of), lines]
    for each in heapq.merge(*sequences, key=time_of):
        if isinstance(each, Pair):
            cutting.begin([each, *(part for part in run if part.part_of is each)])
        else:
            cutting.add(each)
    return cutting.homes


def _matches_of(line: Line) -> list[Pair]:
    return [held.pair.part_of or held.pair for held in line.placed]


def _entered_in(line: Line) -> Pair:
    return min(_matches_of(line), key=lambda pair: pair.started_at)


def _never_compared(home: Home, line: Line) -> Line | None:
    """A line of the same moment, which the same side had in another match until now."""
    sides = {held.is_own for held in line.held}
    for other in home.lines if len(home.begun) > 1 else ():
        if (
            isinstance(other.entry, Adjustment) == isinstance(line.entry, Adjustment)
            and likeness.are_near(other.entry, line.entry)
            and not sides.isdisjoint(held.is_own for held in other.held)
            and not any(other.held_by(held.copy) for held in line.held)
        ):
            return other
    return None


class _Cutting:
    """Goes through the lines, and the starts of matches, in the order of time."""

    def __init__(
        self,
        run: Sequence[Pair],
        starts: Mapping[Pair, int],
        lines: Sequence[Line],
        sheet: Sheet,
        next_match: NextMatch | None,
    ) -> None:
        self._to_come, self._starts, self._next_match = list(lines), starts, next_match
        self._sheet, self._questions = sheet, sheet.questions
        self.homes: list[Home] = []
        self._left_as_entered: Home | None = None
        own = {pair.own.match.id: pair.own for pair in run if pair.own}
        arriving = own | {pair.arriving.match.id: pair.arriving for pair in run if pair.arriving}
        self._leads_to = {
            copy: (own if copy is pair.own else arriving).get(copy.match.successor or "")
            for pair in run
            for copy in pair.copies
        }

    def begin(self, pairs: list[Pair]) -> None:
        if self.homes and not self._is_new_match(pairs, self.homes[-1]):
            self.homes[-1].begun += pairs
        else:
            self.homes.append(Home(pairs, []))

    def add(self, line: Line) -> None:
        home = self._home_of(self._to_come.pop(0))
        assert home  # since its match's start came before it
        twin = _never_compared(home, line)
        if twin and (one := self._sheet.made_one(twin, line)):
            home.lines[home.lines.index(twin)] = one
            return
        if self._next_match and home is self.homes[-1] and self._overflows(home, line):
            self.homes.append(home := Home([], [], self._next_match(home.pair, line.at)))
        home.lines.append(line)

    def _home_of(self, line: Line) -> Home | None:
        """Of the matches begun so far, the last that the line reaches."""
        found, entered_in = None, _entered_in(line)
        for home in self.homes:
            if found and self._stays_before(line, home.begun):
                break
            if found or entered_in in home.begun:
                found = home
        return found

    def _stays_before(self, line: Line, begun: Sequence[Pair]) -> bool:
        """Whether it was entered before this match began, or by a copy that knew that it had."""
        known = {self._leads_to[held.copy] for held in line.placed}
        copies = (copy for pair in begun for copy in pair.copies if copy in known)
        is_earlier = bool(begun) and line.at < self._starts[begun[0]]
        return is_earlier or any(copy.match.started_at <= line.at for copy in copies)

    def _is_new_match(self, pairs: Sequence[Pair], before: Home) -> bool:
        begun = [copy for pair in pairs for copy in pair.copies]
        left = [copy for copy in before.copies if self._leads_to.get(copy) in begun]
        is_apart = pairs[0].started_at - before.started_at >= _SHORTEST_MATCH_MILLISECONDS
        followed = [each for copy in begun for each in copy.match.lineage.follows]
        is_followed = any(copy.match.lineage.is_same_match(followed) for copy in before.copies)
        if not (before.lines or left or is_followed or is_apart):
            return False  # each side began the same next match
        later = [line for line in self._to_come if self._home_of(line) is before]
        staying = [line for line in later if self._stays_before(line, pairs)]
        is_over = (
            any(not _reaches_its_limit(copy.play) for copy in left)  # so somebody chose to end it
            or any(copy.play.table.ended and not copy.match.successor for copy in before.copies)
            or (is_followed and not left)
            or self._is_full(replace(before, lines=before.lines + staying))
        )
        if is_over and later == staying:
            return True
        # A copy that began this match much later has no say in whether one began here.
        until = pairs[0].started_at + _SHORTEST_MATCH_MILLISECONDS
        sides = pairs[0].own, pairs[0].arriving
        own, arriving = (
            Begun(c.match) if c and c.match.started_at < until else None for c in sides
        )
        key, proposed = f"{pairs[0].key}-start", Option.KEEP if is_over else Option.DROP
        row = Row(Topic.START, key, own, arriving, _YES_OR_NO, proposed)
        return self._questions.ask(replace(row, subject=note("row_next_match"))) is Option.KEEP

    def _overflows(self, home: Home, line: Line) -> bool:
        """Lines that one copy had together stay so, though a correction has passed the limit."""
        if home is self._left_as_entered or len(home.lines) > _MOST_LINES:
            return False
        were_together = (all(each.held_by(held.copy) for each in home.lines) for held in line.held)
        if any(were_together) or not self._is_full(home):
            return False
        subject = note("row_overflow", word=home.pair.match.play.game.round_word)
        row = entry_row(line.held, _YES_OR_NO, Option.KEEP)
        row = replace(row, topic=Topic.OVERFLOW, key=f"{row.key}-overflow", subject=subject)
        if self._questions.ask(row) is Option.DROP:
            self._left_as_entered = home
        return self._left_as_entered is not home

    def _is_full(self, home: Home) -> bool:
        return _reaches_its_limit(build(home, Questions(self._questions.choices)).play)


def _reaches_its_limit(play: SomeMatch) -> bool:
    return replace(play, table=replace(play.table, ended=False)).over
