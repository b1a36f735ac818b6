"""Lines that are one thing, though the two sheets have them in different places."""

from collections.abc import Sequence

from scorekeeper.core.comparison.lines import MINUTE, Line, are_alike, is_one_deal, wording_of

_ONE_PENALTY = 10 * MINUTE


def twin_adjustments(first: Sequence[Line], second: Sequence[Line]) -> dict[Line, Line]:
    """For each adjustment of `second`, the same one in `first`.

    Adjustments are matched by time, since two sheets may put one penalty after different rounds.
    """
    free, twins = [line for line in first if line.adjustment], {}
    for line in (each for each in second if each.adjustment):
        alike = [(_time_apart(each, line), each) for each in free if are_alike(each, line)]
        apart, nearest = min(alike, key=lambda pair: pair[0], default=(0, None))
        if nearest and apart < _ONE_PENALTY:
            twins[line] = nearest
            free.remove(nearest)
    return twins


def _time_apart(first: Line, second: Line) -> int:
    """0 where a score sheet, or an earlier release, gave no time."""
    own, other = (line.adjustment and line.adjustment.entered_at for line in (first, second))
    return abs(own - other) if own and other else 0


def twin_rounds(mine: Sequence[Line], theirs: Sequence[Line]) -> dict[Line, Line]:
    """Pairs the leftover rounds that may be one deal. The result maps each twin to the other.

    Twins have the same scores, or were entered at the same time and have nearly the same scores.
    """
    by_wording = {wording_of(line): line for line in theirs}
    timed = [line for line in theirs if _has_a_time(line)]
    twins: dict[Line, Line] = {}
    for line in mine:
        candidates = [by_wording.get(wording_of(line))]
        if _has_a_time(line):
            candidates += [other for other in timed if is_one_deal(line, other)]
        if twin := next((each for each in candidates if each and each not in twins), None):
            twins |= {line: twin, twin: line}
    return twins


def _has_a_time(line: Line) -> bool:
    return bool(line.round and line.round.entered_at)
