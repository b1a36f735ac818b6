"""Lays out a line chart, for a template to draw as SVG."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.wording.phrases import number

# The plot, inside the 340 by 190 drawing of `history/parts.html`.
LEFT, RIGHT, TOP, BOTTOM = 36, 312, 14, 164
_MARGIN = 328
_MOST_POINTS = 150
_LABEL_GAP = 17


class Line(NamedTuple):
    player: str
    path: str
    dots: list[tuple[float, float]]
    label: tuple[float, float]


@dataclass(frozen=True)
class Chart:
    title: str
    series: dict[str, dict[int, int]]
    """Each player's value after each round that they played."""
    rounds: int
    limit: int | None = None
    levels: dict[int, str] | None = None
    """Fixed, named levels, drawn from the top down. Otherwise values rise from the bottom."""

    def span(self) -> tuple[int, int]:
        values = [0, self.limit or 1, *(v for own in self.series.values() for v in own.values())]
        return min(self.levels or values), max(self.levels or values)

    def ticks(self) -> dict[int, str]:
        low, high = self.span()
        step = _round_step((high - low) / 6)
        steps = range(math.ceil(low / step), high // step + 1)
        return self.levels or {n * step: number(n * step) for n in steps}

    def as_text(self, player: str) -> str:
        values = self.series[player].values()
        return ", ".join(self.levels[v] if self.levels else number(v) for v in values)

    def layout(self) -> "Layout":
        return Layout(self)


def _round_step(least: float) -> int:
    power: int = 10 ** max(math.floor(math.log10(least)), 0)
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


class Layout:
    def __init__(self, chart: Chart) -> None:
        (self._low, self._high), self._top_down = chart.span(), bool(chart.levels)
        self._first = min((min(own) for own in chart.series.values() if own), default=0)
        self._last = max(chart.rounds, self._first + 1)
        self.grid = [(self._y(value), label) for value, label in chart.ticks().items()]
        self.limit_y = None if chart.limit is None else self._y(chart.limit)
        every = _round_step(chart.rounds / 6 or 1)
        self.columns = [(self._x(n), n) for n in range(every, chart.rounds + 1, every)]
        drawn = {player: own for player, own in chart.series.items() if own}
        ends = {p: self._y(own[chart.rounds]) for p, own in drawn.items() if chart.rounds in own}
        margin = _spread(ends)
        self.lines = [self._line(player, own, margin.get(player)) for player, own in drawn.items()]

    def _x(self, count: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (count - self._first) / (self._last - self._first), 1)

    def _y(self, value: int) -> float:
        share = (value - self._low) / (self._high - self._low)
        return round(TOP + (BOTTOM - TOP) * (share if self._top_down else 1 - share), 1)

    def _line(self, player: str, values: dict[int, int], margin_y: float | None) -> Line:
        numbers = sorted(values)
        stride = math.ceil(len(numbers) / _MOST_POINTS)
        kept = numbers[::-stride][::-1]
        points = [(self._x(n), self._y(values[n])) for n in kept]
        # The pen lifts over rounds that the player sat out.
        pens = [
            "L" if i and (stride > 1 or n == kept[i - 1] + 1) else "M" for i, n in enumerate(kept)
        ]
        path = "".join(f"{pen}{x} {y}" for pen, (x, y) in zip(pens, points, strict=True))
        # Someone who stopped early is labelled where their line ends.
        label = points[-1] if margin_y is None else (_MARGIN, margin_y)
        return Line(player, path, points if self._last <= 30 else points[-1:], label)


def _spread(wanted: dict[str, float]) -> dict[str, float]:
    """Moves labels apart, keeping their order and staying inside the chart."""
    order = sorted(wanted, key=wanted.__getitem__)
    gap = min(_LABEL_GAP, (BOTTOM - TOP) / max(len(order) - 1, 1))
    placed: dict[str, float] = {}
    floor = float(TOP)
    for index, player in enumerate(order):
        ceiling = BOTTOM - gap * (len(order) - 1 - index)
        placed[player] = round(min(max(wanted[player], floor), ceiling), 1)
        floor = placed[player] + gap
    return placed
