"""Reads a sheet's numbers as running totals. The game's rules say whether that can be."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from scorekeeper.imports.matches.rows import SheetMatch, SheetRound

IsPossible = Callable[[Sequence[int]], bool]
"""Whether a round with these points could have been played."""

_FEWEST_UPSIDE_DOWN = 3
"""Of any two rows, one is the lower."""


def could_be_played(matches: Sequence[SheetMatch], is_possible: IsPossible) -> bool:
    return all(is_possible(list(played.marks.values())) for played in _rounds(matches))


def could_be_totals(matches: Sequence[SheetMatch], is_possible: IsPossible) -> bool:
    """Whether they can be running totals, and would then mean something else than as points."""
    as_written = [played.marks for played in _rounds(matches)]
    return any(
        could_be_played(reading, is_possible)
        and [played.marks for played in _rounds(reading)] != as_written
        and (len(reading) == len(matches) or all(len(each.rounds) > 1 for each in reading))
        for reading in _readings(matches, is_possible)
    )


def to_points(matches: Sequence[SheetMatch], is_possible: IsPossible) -> list[SheetMatch]:
    """Of the ways to read the totals, one that could be played, and that makes the smallest
    leap.
    """

    def strain(reading: list[SheetMatch]) -> tuple[bool, int, int]:
        steps = (abs(mark) for played in _rounds(reading) for mark in played.marks.values())
        return not could_be_played(reading, is_possible), max(steps, default=0), len(reading)

    return min(_readings(matches, is_possible), key=strain)


def _readings(matches: Sequence[SheetMatch], is_possible: IsPossible) -> Iterator[list[SheetMatch]]:
    """From the top or from the bottom, and from zero in each match or running on."""
    rounds = list(_rounds(matches))
    orders = [list(matches)]
    if len(rounds) >= _FEWEST_UPSIDE_DOWN and all(played.number is None for played in rounds):
        orders.append([replace(match, rounds=match.rounds[::-1]) for match in reversed(matches)])
    for order in orders:
        pieces = [piece for match in order for piece in _cut(match, is_possible)]
        yield [_steps(match, {}) for match in pieces]
        if len(pieces) > 1:
            latest: dict[int, int] = {}
            yield [_steps(match, latest) for match in order]


def _cut(match: SheetMatch, is_possible: IsPossible) -> list[SheetMatch]:
    """Without round numbers, a new match shows by every total falling back towards zero."""
    pieces = [replace(match, rounds=match.rounds[:1])]
    for before, played in pairwise(match.rounds):
        shared = played.marks.keys() & before.marks.keys()
        steps = [played.marks[column] - before.marks[column] for column in shared]
        is_nearer_zero = sum(abs(played.marks[column]) for column in shared) < -sum(steps)
        all_fall = max(steps, default=0) < 0 and not is_possible(steps)
        if played.number is None and all_fall and is_nearer_zero:
            pieces.append(replace(match, rounds=[], starts={}))
        pieces[-1].rounds.append(played)
    return pieces


def _steps(match: SheetMatch, latest: dict[int, int]) -> SheetMatch:
    """`latest` holds each player's total before the match, and is brought up to date.

    Adjustments and resets are in the totals that follow them.
    """
    latest |= match.starts
    rounds = []
    for played in match.rounds:
        marks = {column: total - latest.get(column, 0) for column, total in played.marks.items()}
        rounds.append(SheetRound(played.row, played.number, marks))
        latest |= played.marks
    while len(rounds) > 1 and not any(rounds[-1].marks.values()):  # a formula, dragged further down
        rounds.pop()
    return replace(match, rounds=rounds, adjustments=[])


def _rounds(matches: Sequence[SheetMatch]) -> Iterator[SheetRound]:
    return (played for match in matches for played in match.rounds)
