"""Tells running totals from points, and turns the one into the other."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from math import log

from scorekeeper.imports.matches.rows import SheetMatch, SheetRound

Pair = tuple[int, int]
"""One player's number in a round, and in that player's next round."""
_USUAL_POINTS = 10
_MOST_BONUS = 5
_FALL = -7.0
_ENOUGH_IF_ALL_RISE, _ENOUGH = 3, 7


def might_be_running(matches: list[SheetMatch]) -> bool:
    """Whether the numbers look enough like running totals to ask. Two rising rounds are too few."""
    rounds = [played for match in matches for played in match.rounds]
    if max(len(match.rounds) for match in matches) > 2:
        within = _within(matches)
        if _is_likely(within) or _is_likely(_backwards(within), _ENOUGH):
            return True
        if _wander(matches) or _wander(matches, is_backwards=True):
            return True
    pieces = cut_at_restarts(matches)
    if len(matches) < len(pieces) <= len(rounds) / 3 and _is_likely(_within(pieces), _ENOUGH):
        return True
    return len(matches) > 1 and len(rounds) > 2 and _is_likely(list(_pairs(rounds)), _ENOUGH)


def cut_at_restarts(matches: list[SheetMatch]) -> list[SheetMatch]:
    """Splits matches where every total falls. Without round numbers, that marks a new match."""
    pieces = []
    for match in matches:
        cut = [replace(match, rounds=match.rounds[:1])]
        for before, played in pairwise(match.rounds):
            if played.number is None and _begins_again(list(_pairs([before, played]))):
                cut.append(replace(match, rounds=[], starts={}))
            cut[-1].rounds.append(played)
        # Totals that fall elsewhere too may all have fallen in one round.
        pieces += cut if _mostly_rise(_within(cut)) and not _is_upside_down([match]) else [match]
    return pieces


def _begins_again(pairs: list[Pair]) -> bool:
    """Whether every total falls, and the row is nearer to zero than to the row above."""
    drop = sum(before - after for before, after in pairs)
    is_nearer_zero = sum(abs(after) for _, after in pairs) < drop
    is_more_than_bonuses = drop > _MOST_BONUS * len(pairs)
    return (
        all(after < before for before, after in pairs) and is_nearer_zero and is_more_than_bonuses
    )


def _is_upside_down(matches: list[SheetMatch]) -> bool:
    """Whether the newest row is on top. Totals begin at the end that is nearer to zero."""
    top, bottom = (
        sum(map(abs, played.marks.values()))
        for played in (matches[0].rounds[0], matches[-1].rounds[-1])
    )
    within = _within(matches)
    is_falling = _is_likely(_backwards(within), _ENOUGH) and not _is_likely(within)
    return bottom < top and (is_falling or _wander(matches, is_backwards=True))


def _wander(matches: list[SheetMatch], is_backwards: bool = False) -> bool:
    """Whether the numbers stray further than their steps would take them in one round.

    Totals do so, whether they rise or fall. The points of separate rounds do the opposite.
    """
    columns: list[list[int]] = []
    for match in matches:
        rounds = match.rounds[::-1] if is_backwards else match.rounds
        for column in {column for played in rounds for column in played.marks}:
            columns.append([played.marks[column] for played in rounds if column in played.marks])
    steps = [[after - before for before, after in pairwise([0, *each])] for each in columns]
    if sum(map(_scatter, steps)) >= sum(map(_scatter, columns)):
        return False  # such as one player who always scores high, and one low
    numbers, changes = ([n for each in lists for n in each] for lists in (columns, steps))
    return len(numbers) / 2 * log((_scatter(numbers) + 1) / (_scatter(changes) + 1)) >= _ENOUGH


def _scatter(numbers: list[int]) -> float:
    return sum(number**2 for number in numbers) - sum(numbers) ** 2 / len(numbers)


def _mostly_rise(pairs: list[Pair]) -> bool:
    return sum(after - before < -_MOST_BONUS for before, after in pairs) <= 0.15 * len(pairs)


def never_fall(matches: list[SheetMatch]) -> bool:
    changes = [after - before for before, after in _within(matches)]
    return len(changes) > 1 and min(changes) >= 0 and any(changes)


def _within(matches: list[SheetMatch]) -> list[Pair]:
    return [pair for match in matches for pair in _pairs(match.rounds)]


def _backwards(pairs: list[Pair]) -> list[Pair]:
    return [(after, before) for before, after in pairs]


def _pairs(rounds: Iterable[SheetRound]) -> Iterator[Pair]:
    latest: dict[int, int] = {}
    for played in rounds:
        for column, mark in played.marks.items():
            if column in latest:
                yield latest[column], mark
            latest[column] = mark


def _is_likely(pairs: list[Pair], enough_if_all_rise: int = _ENOUGH_IF_ALL_RISE) -> bool:
    """Whether the differences look more like a round's points than the numbers themselves do."""
    changes = [after - before for before, after in pairs]
    if not pairs or not _mostly_rise(pairs) or sum(c > 0 for c in changes) < 0.4 * len(pairs):
        return False
    evidence = sum(map(_log_odds, changes)) - sum(_log_odds(after) for _, after in pairs)
    return evidence >= (enough_if_all_rise if min(changes) >= 0 else _ENOUGH)


def _log_odds(points: int) -> float:
    """Roughly how likely that many points are in one round, as a logarithm."""
    if points >= 0:
        return -points / _USUAL_POINTS
    return -1 if points >= -_MOST_BONUS else _FALL


def to_points(matches: list[SheetMatch]) -> bool:
    """Turns running totals into points, in place.

    Returns whether the totals ran on from each match into the next.
    """
    is_unnumbered = all(played.number is None for m in matches for played in m.rounds)
    if is_unnumbered and _is_upside_down(matches):
        matches = matches[::-1]
        for match in matches:
            match.rounds.reverse()
    runs_on, latest = _runs_on(matches), dict[int, int]()
    for match in matches:
        latest = (latest if runs_on else {}) | match.starts
        match.adjustments = []  # with resets, they are in the totals that follow
        for played in match.rounds:
            totals, played.drops = played.marks, {}
            played.marks = {c: total - latest.get(c, 0) for c, total in totals.items()}
            latest |= totals
    return runs_on


def _runs_on(matches: list[SheetMatch]) -> bool:
    joins = [s for a, b in pairwise(matches) for s in _pairs([a.rounds[-1], b.rounds[0]])]
    holding = sum(after >= before - _MOST_BONUS for before, after in joins)
    is_high = sum(after for _, after in joins) > 2 * _USUAL_POINTS * len(joins)
    return is_high and holding >= 0.9 * len(joins)
