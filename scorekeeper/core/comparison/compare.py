"""Compares two copies of a match, and of the matches that follow it, against their base.

Only what both sides changed is a question. Four meetings use this: a phone and its server, a
page's waiting entries and the match, a file and a group, and a phone and a server that lost data.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.core.comparison.boundaries import (
    cut_into_matches,
    matches_kept_apart,
    starts_left_out,
    with_newcomers,
)
from scorekeeper.core.comparison.deletions import Sides, without_abandoned, without_deleted
from scorekeeper.core.comparison.lines import Copy, sheet_of
from scorekeeper.core.comparison.pairing import pair_up
from scorekeeper.core.comparison.proposals import choose_lines
from scorekeeper.core.comparison.results import Result, build
from scorekeeper.core.comparison.rows import Choices, Questions, Row
from scorekeeper.core.comparison.same_table import by_table


@dataclass(frozen=True)
class Comparison:
    rows: Sequence[Row]
    results: Sequence[Result]
    """Every match as it will be, oldest first at each table."""

    @property
    def questions(self) -> list[Row]:
        """With none, the two copies can be made one without asking anybody."""
        return [row for row in self.rows if row.options]

    @property
    def undecided(self) -> list[Row]:
        return [row for row in self.rows if row.is_undecided]


def compare(
    base: Sequence[Copy], mine: Sequence[Copy], theirs: Sequence[Copy], choices: Choices
) -> Comparison:
    """`base` is the last state that both sides had. It is empty if they share none."""
    questions, results = Questions(choices), list[Result]()
    known = {copy.id: copy for copy in base}
    for table in by_table([*mine, *theirs], known):
        own = [copy for copy in table if copy in mine]
        other = [copy for copy in table if copy in theirs]
        bases = {copy.id: known[copy.id] for copy in table if copy.id in known}
        results += _one_table(bases, own, other, questions)
    return Comparison(questions.rows, results)


def _one_table(
    bases: dict[str, Copy], mine: list[Copy], theirs: list[Copy], questions: Questions
) -> Iterator[Result]:
    """Which matches there are is decided first. The sheets are paired again after each step."""
    taken_back = {copy.id for copy in (*mine, *theirs) if copy.is_deleted}
    present, deleted = without_deleted(Sides(bases, mine, theirs), questions)
    yield from deleted
    bases, mine, theirs = without_abandoned(present)
    base, my_sheet, their_sheet = sheet_of(bases.values()), sheet_of(mine), sheet_of(theirs)
    own, other, pairs = my_sheet, their_sheet, pair_up(base, my_sheet, their_sheet)
    if mistaken := starts_left_out(pairs, taken_back, questions):
        own, other = ([line for line in sheet if line not in mistaken] for sheet in (own, other))
        pairs = pair_up(base, own, other)
    if apart := matches_kept_apart(pairs, questions):
        yield from (Result(copy.play, copy, None) for copy in apart)
        pairs = pair_up(base, [line for line in own if line.copy not in apart], other)
    places = choose_lines(pairs, questions)
    places = with_newcomers(places, my_sheet, mistaken, is_mine=True)
    places = with_newcomers(places, their_sheet, mistaken, is_mine=False)
    matches = cut_into_matches(places, questions)
    their_dropped = {line.key: line for line in mistaken if line.copy in theirs}
    for start, *_ in matches:  # a match that they began at the wrong place keeps its link
        if start.mine and not start.theirs:
            start.theirs = their_dropped.get(start.mine.key)
    last_of = {line.copy: line for place in places for line in (place.mine, place.theirs) if line}
    results = [build(match, set(last_of.values()), bases, questions) for match in matches]
    yield from results
    kept = [result.theirs for result in results]
    dropped = (each for each in present.theirs if each not in kept)
    yield from (Result(each.play, None, each, is_deleted=True) for each in dropped)
