"""Lines up two sheets by what their lines say."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from heapq import merge
from itertools import zip_longest

from scorekeeper.core.comparison.lines import Line, are_alike, wording_of

Pair = tuple[Line | None, Line | None]
Likeness = Callable[[Line, Line], float]
"""How well two lines would stand side by side. 0 keeps them apart."""

_SMALL_GAP = 400
"""Up to this many possible pairs, all are weighed. Beyond, `difflib` first finds equal runs."""
_MOST_CELLS = 40_000
"""A gap with more possible pairs than this is lined up row by row."""


def line_up(
    first: Sequence[Line],
    second: Sequence[Line],
    identity: Callable[[Line], Hashable | None],
    likeness: Likeness,
) -> list[Pair]:
    """Every line of both sheets, in order.

    Lines with the same `identity` are paired first, then runs that say exactly the same, and then
    whatever is most alike within each gap.
    """
    places = {identity(line): index for index, line in enumerate(second)}
    places.pop(None, None)
    pairs: list[Pair] = []
    done_first = done_second = 0
    for index, line in enumerate(first):
        place = places.get(identity(line), -1)
        if place >= done_second:
            pairs += _by_wording(first[done_first:index], second[done_second:place], likeness)
            pairs.append((line, second[place]))
            done_first, done_second = index + 1, place + 1
    return pairs + list(_by_wording(first[done_first:], second[done_second:], likeness))


def only_alike(first: Line, second: Line) -> float:
    return float(are_alike(first, second))


def _by_wording(
    first: Sequence[Line], second: Sequence[Line], likeness: Likeness
) -> Iterator[Pair]:
    if len(first) * len(second) <= _SMALL_GAP:
        yield from _by_likeness(first, second, likeness)
        return
    matcher = SequenceMatcher(None, list(map(wording_of, first)), list(map(wording_of, second)))
    for tag, start, end, other_start, other_end in matcher.get_opcodes():
        own, other = first[start:end], second[other_start:other_end]
        if tag == "equal":
            yield from zip(own, other, strict=True)
        else:
            yield from _by_likeness(own, other, likeness)


def _by_likeness(first: Sequence[Line], second: Sequence[Line], likeness: Likeness) -> list[Pair]:
    """The pairing with the greatest likeness in all. Lines left over go in the order of time."""
    if len(first) * len(second) > _MOST_CELLS:
        return list(_row_by_row(first, second, likeness))
    # `best[i][j]` is the most that `first[i:]` and `second[j:]` can make.
    best = [[0.0] * (len(second) + 1) for _ in range(len(first) + 1)]
    for i in reversed(range(len(first))):
        for j in reversed(range(len(second))):
            paired = likeness(first[i], second[j]) + best[i + 1][j + 1]
            best[i][j] = max(paired, best[i + 1][j], best[i][j + 1])
    pairs: list[Pair] = []
    i = j = done_first = done_second = 0
    while i < len(first) and j < len(second):
        gain = likeness(first[i], second[j])
        if gain and best[i][j] == gain + best[i + 1][j + 1]:
            pairs += [*_apart(first[done_first:i], second[done_second:j]), (first[i], second[j])]
            i = done_first = i + 1
            j = done_second = j + 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs + _apart(first[done_first:], second[done_second:])


def _row_by_row(
    first: Sequence[Line], second: Sequence[Line], likeness: Likeness
) -> Iterator[Pair]:
    for own, other in zip_longest(first, second):
        if own and other and not likeness(own, other):
            yield from _apart([own], [other])
        else:
            yield own, other


def _apart(first: Sequence[Line], second: Sequence[Line]) -> list[Pair]:
    own = set(first)
    return [(line, None) if line in own else (None, line) for line in by_time(first, second)]


def by_time(first: Sequence[Line], second: Sequence[Line]) -> list[Line]:
    """Both sheets' lines as they were entered, with each sheet's own order kept."""
    return list(merge(second, first, key=lambda line: line.at))
