"""The figures that are shown for a player, on a page or in a picture to share."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.core.records import Names
from scorekeeper.web.kit.labels import colour
from scorekeeper.web.kit.script_data import Picture, PictureSection
from scorekeeper.wording import _
from scorekeeper.wording.phrases import decimal, percentage

_MOST_ROWS = 12


class Figure(NamedTuple):
    label: str
    value: str
    detail: str = ""
    """The counts behind the value, such as "of 12 · 25%"."""


def out_of(whole: int) -> str:
    return _("out of|of {whole}", whole=whole)


def share_of(label: str, count: int, whole: int) -> Figure:
    """A count, with its rate beside it."""
    rate = f" · {percentage(count / whole)}" if whole else ""
    return Figure(label, str(count), out_of(whole) + rate)


def average(label: str, total: int, count: int, played: str) -> Figure:
    return Figure(
        label, decimal(total / count if count else None), _("average|in {played}", played=played)
    )


def percent(count: int, whole: int) -> float:
    return round(100 * count / (whole or 1), 1)


class PictureRow(NamedTuple):
    player: str
    rank: int | None
    figure: str
    remark: str = ""


def picture(
    title: str, subtitle: str, names: Names, sections: Mapping[str, Sequence[PictureRow]]
) -> str:
    """The JSON for a "Share a picture" button. `sections` gives the rows under each heading."""
    drawn = [
        PictureSection(
            heading=heading,
            rows=[
                (str(rank or ""), names[player], figure, remark, colour(player))
                for player, rank, figure, remark in rows[:_MOST_ROWS]
            ],
        )
        for heading, rows in sections.items()
    ]
    return json.dumps(Picture(title=title, subtitle=subtitle, sections=drawn))
