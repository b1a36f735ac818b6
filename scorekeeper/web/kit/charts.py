"""Lays out a line chart, for a template to draw as SVG."""

import math
from dataclasses import dataclass

from scorekeeper.core.records import Names
from scorekeeper.web.kit.labels import colour, column_heading
from scorekeeper.web.kit.view import View
from scorekeeper.wording.phrases import isolated, joined, number

# The plot, inside the 340 by 190 drawing of `kit/chart.html`.
LEFT, RIGHT, TOP, BOTTOM = 36, 264, 14, 164
_MARGIN = 272
_LONGEST_LABEL = 9
_LIMIT_IN_VIEW = 2 / 3
"""The limit is drawn once a total has come this far towards it. Before, it is empty height."""
_MOST_POINTS = 150
_MOST_DOTS = 30
_DASHES = 4
_LABEL_GAP = 14
_TEXT_DROP = 4
"""From the middle of a line of text down to its baseline."""


Point = tuple[float, float]


@dataclass(frozen=True)
class Chart:
    """What a game wants plotted."""

    title: str
    series: dict[str, dict[int, int]]
    """Each player's value after each round that they played."""
    rounds: int
    limit: int | None = None

    def span(self) -> tuple[int, int]:
        values = [0, 1, *(value for own in self.series.values() for value in own.values())]
        is_near = self.limit is not None and max(values) >= self.limit * _LIMIT_IN_VIEW
        return min(values), max(*values, self.limit or 0) if is_near else max(values)

    def ticks(self) -> dict[int, str]:
        low, high = self.span()
        step = _round_step((high - low) / 6)
        steps = range(math.ceil(low / step), high // step + 1)
        return {n * step: number(n * step) for n in steps}

    def as_text(self, player: str) -> str:
        return joined(map(number, self.series[player].values()))


def drawing(chart: Chart, names: Names, round_word: str) -> View:
    scale, every = _Scale(chart), _round_step(chart.rounds / 6 or 1)
    series = {player: own for player, own in chart.series.items() if own}
    last = chart.rounds
    margin = _spread({player: scale.y(own[last]) for player, own in series.items() if last in own})
    lines = []
    for index, (player, own) in enumerate(series.items()):
        path, points = _path(scale, own)
        # Someone who stopped early is labelled where their line ends.
        x, y = (_MARGIN, margin[player]) if player in margin else (points[-1][0] + 8, points[-1][1])
        dots = points if scale.last <= _MOST_DOTS else points[-1:]
        classes = f"{colour(player)} dash{index % _DASHES}"
        lines.append(
            {
                "classes": classes,
                "path": path,
                "dots": dots,
                "label": (x, y + _TEXT_DROP),
                "name": _label(player, names),
            }
        )
    limit = None
    if chart.limit is not None and chart.limit <= chart.span()[1]:
        limit = {
            "y": scale.y(chart.limit),
            "label": str(chart.limit),
            "label_y": scale.y(chart.limit) - _TEXT_DROP,
        }
    ticks = [(scale.y(value), label) for value, label in chart.ticks().items()]
    return View(
        "kit/chart.html",
        title=chart.title,
        word=round_word,
        grid=[{"y": y, "label": label, "label_y": y + _TEXT_DROP} for y, label in ticks],
        limit=limit,
        columns=[(scale.x(count), count) for count in range(every, last + 1, every)],
        lines=lines,
    )


def _label(player: str, names: Names) -> str:
    name = column_heading(player, names)
    return isolated(name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 1]}…")


def _round_step(least: float) -> int:
    power: int = 10 ** max(math.floor(math.log10(least)), 0)
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)


class _Scale:
    """Turns a round's number and a value into a place in the drawing."""

    def __init__(self, chart: Chart) -> None:
        self._low, self._high = chart.span()
        self._first = min((min(own) for own in chart.series.values() if own), default=0)
        self.last = max(chart.rounds, self._first + 1)

    def x(self, count: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (count - self._first) / (self.last - self._first), 1)

    def y(self, value: int) -> float:
        share = (value - self._low) / (self._high - self._low)
        return round(TOP + (BOTTOM - TOP) * (1 - share), 1)


def _path(scale: _Scale, values: dict[int, int]) -> tuple[str, list[Point]]:
    """One player's line as an SVG path, and its points. A long match is thinned out."""
    numbers = sorted(values)
    stride = math.ceil(len(numbers) / _MOST_POINTS)
    kept = numbers[::-stride][::-1]
    points = [(scale.x(n), scale.y(values[n])) for n in kept]
    # The pen lifts over rounds that the player sat out.
    pens = ["L" if i and (stride > 1 or n == kept[i - 1] + 1) else "M" for i, n in enumerate(kept)]
    return "".join(f"{pen}{x} {y}" for pen, (x, y) in zip(pens, points, strict=True)), points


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
