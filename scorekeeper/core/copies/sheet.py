"""Puts two copies' lines on one sheet. Where both have new entries, somebody looks, once."""

import heapq
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from scorekeeper.core.copies import likeness
from scorekeeper.core.copies.copy import Copy, Pair
from scorekeeper.core.copies.lines import (
    Held,
    Line,
    as_one,
    entry_row,
    fuller_of,
    is_doubted,
    lines_of,
    own_first,
)
from scorekeeper.core.copies.parts import Entry
from scorekeeper.core.copies.questions import EITHER, ONE_OR_TWO, Option, Questions, Row, Topic
from scorekeeper.core.match.rounds import SAME_MOMENT_MILLISECONDS
from scorekeeper.model.verdict import note


class _Gap(NamedTuple):
    """The new lines of each copy that follow a line which both had."""

    after: Line | None
    first: list[Line]
    second: list[Line]


@dataclass
class Sheet:
    """One sheet for a run of matches, since a copy may have begun the next match a deal late."""

    questions: Questions
    connected_at: int | None = None
    """Now, if the arriving copy comes from a phone that has been in reach all along."""
    rounds: list[Line] = field(default_factory=list)
    adjustments: list[Line] = field(default_factory=list)
    left_out: list[Held] = field(default_factory=list)
    counted_once: Line | None = None
    """The round that two connected phones saved at the same moment."""

    def add_rounds(self, run: Sequence[Pair]) -> None:
        gaps = _gaps(run, lambda copy: copy.play.rounds, self.questions)
        first, second = _new_lines(gaps)
        may_overlap = any(gap.first and gap.second for gap in gaps) or not _wordings(
            first
        ).isdisjoint(_wordings(second))
        is_same_moment = self._is_same_moment(first, second)
        is_asked = may_overlap and not is_same_moment
        is_paired, trusts_times = self._turns(gaps) if is_asked else (False, True)
        for gap in gaps:
            self.rounds += [gap.after] if gap.after else []
            if is_same_moment and gap.first and gap.second:
                self.counted_once = _one_line(gap.first[0], gap.second[0])
                self.rounds.append(self.counted_once)
            else:
                places = _places(gap, trusts_times) if is_paired else []
                self.rounds += self._lined_up(gap, places, is_asked)

    def add_adjustments(self, run: Sequence[Pair]) -> None:
        """Two copies may put one penalty after different rounds, so their order counts for
        nothing.
        """
        gaps = _gaps(run, lambda copy: copy.adjustments, self.questions)
        self.adjustments = [gap.after for gap in gaps if gap.after]
        first, second = _new_lines(gaps)
        is_asked = bool(first and second) and (
            self.connected_at is None or not _wordings(first).isdisjoint(_wordings(second))
        )
        new = _Gap(None, first, second)
        trusts_times = self.questions.chosen("turns", ONE_OR_TWO) is not Option.ONE
        self.adjustments += self._lined_up(new, _places(new, trusts_times) * is_asked, is_asked)

    def _is_same_moment(self, first: list[Line], second: list[Line]) -> bool:
        if self.connected_at is None or not len(first) == len(second) == 1:
            return False
        lines = first[0], second[0]
        is_recent = all(
            abs(self.connected_at - each.at) < SAME_MOMENT_MILLISECONDS for each in lines
        )
        return (
            is_recent and _wordings(first) == _wordings(second) and not any(map(is_doubted, lines))
        )

    def _turns(self, gaps: Sequence[_Gap]) -> tuple[bool, bool]:
        """Whether both copies kept the same rounds, and whether that is only what the times say."""
        pairs = [(gap.first[i], gap.second[j]) for gap in gaps for i, j in _places(gap, True)]
        seems_same = any(likeness.agreement(a.entry, b.entry) >= 0.5 for a, b in pairs)
        row = Row(Topic.TURNS, "turns", None, None, ONE_OR_TWO, ONE_OR_TWO[not seems_same])
        is_same = self.questions.ask(row) is Option.ONE
        return is_same, self.questions.chosen(row.key, ONE_OR_TWO) is None

    def _lined_up(self, gap: _Gap, places: Sequence[tuple[int, int]], is_asked: bool) -> list[Line]:
        """The lines at `places` stand in one row. Those that stay apart go by their times."""
        lines: list[Line] = []
        first, second = list[Line](), list[Line]()
        on_first, done_first, done_second = set(gap.first), 0, 0
        for i, j in (*places, (len(gap.first), len(gap.second))):
            for line in _by_time(gap.first[done_first:i], gap.second[done_second:j]):
                if self._is_kept(line, is_asked):
                    (first if line in on_first else second).append(line)
            done_first, done_second = i + 1, j + 1
            if i == len(gap.first):
                break
            if one := self.made_one(gap.first[i], gap.second[j]):
                lines += (*_by_time(first, second), one)
                first, second = [], []
            else:
                first.append(gap.first[i])
                second.append(gap.second[j])
        return lines + _by_time(first, second)

    def _is_kept(self, line: Line, is_asked: bool) -> bool:
        is_in_doubt = is_doubted(line)
        if not (is_asked or is_in_doubt):
            return True
        row = entry_row(line.held, (Option.KEEP, Option.DROP), Option.KEEP)
        if is_in_doubt and line.held[0].pair.given_back.isdisjoint(line.entry.ids):
            row = replace(row, remark=note("row_doubted"))
        elif is_in_doubt:
            row = replace(row, remark=note("row_elsewhere"), fallback=Option.DROP)
        if self.questions.ask(row) is Option.DROP:
            self.left_out += line.held
            return False
        return True

    def made_one(self, first: Line, second: Line) -> Line | None:
        """None if they are two entries."""
        both = _speakers(first, second)
        if likeness.are_alike(first.entry, second.entry):
            row = entry_row(both, ONE_OR_TWO, Option.ONE)
        else:
            fallback = (
                Option.OWN if likeness.is_one_slip(first.entry, second.entry) else Option.BOTH
            )
            row = entry_row(both, (*EITHER, Option.BOTH), fallback, is_proposed=False)
        option = self.questions.ask(row)
        if option is Option.BOTH:
            return None
        if option is Option.ONE:
            return _one_line(first, second)
        kept, other = both if option is Option.OWN else both[::-1]
        self.left_out.append(other)
        return Line(as_one(kept.entry, both), first.held + second.held)


def _gaps(
    run: Sequence[Pair], entries_of: Callable[[Copy], Sequence[Entry]], questions: Questions
) -> list[_Gap]:
    sides = lines_of(run, entries_of, questions)
    # Which copy comes first must not depend on which of them arrives.
    first, second = sorted(sides, key=lambda lines: [line.entry.ids for line in lines])
    gaps = {line: _Gap(line, [], []) for line in (None, *first) if line is None or line.is_shared}
    for lines in (first, second):
        gap = gaps[None]
        for line in lines:
            if line.is_shared:
                gap = gaps[line]
            else:
                (gap.first if lines is first else gap.second).append(line)
    return list(gaps.values())


def _new_lines(gaps: Sequence[_Gap]) -> tuple[list[Line], list[Line]]:
    return [each for gap in gaps for each in gap.first], [
        each for gap in gaps for each in gap.second
    ]


def _places(gap: _Gap, trusts_times: bool) -> list[tuple[int, int]]:
    first, second = ([line.entry for line in side] for side in (gap.first, gap.second))
    return likeness.line_up(first, second, trusts_times)


def _wordings(lines: Sequence[Line]) -> set[Hashable]:
    return {likeness.wording_of(line.entry) for line in lines}


def _one_line(first: Line, second: Line) -> Line:
    both = _speakers(first, second)
    return Line(as_one(fuller_of(*both).entry, both), first.held + second.held)


def _speakers(first: Line, second: Line) -> list[Held]:
    return own_first(line.held[0]._replace(entry=line.entry) for line in (first, second))


def _by_time(first: Sequence[Line], second: Sequence[Line]) -> list[Line]:
    """Each copy's lines keep their order. A score sheet's have no times, and come last."""
    return list(heapq.merge(first, second, key=lambda line: line.at or float("inf")))
