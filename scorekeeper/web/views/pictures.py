"""What goes into a picture to share. The phone draws it, with its own fonts, and it has no link."""

import json
from collections.abc import Iterable

from scorekeeper.core.records import Names
from scorekeeper.web.views.tags import colour

_MOST_ROWS = 12
PictureRow = tuple[str, object, object, str]
"""A player, their rank, their figure, and a remark."""


def picture(
    title: str, subtitle: str, names: Names, sections: Iterable[tuple[str, Iterable[PictureRow]]]
) -> str:
    drawn = [
        {
            "heading": heading,
            "rows": [
                [str(rank or ""), names[player], str(figure), remark, colour(player)]
                for player, rank, figure, remark in list(rows)[:_MOST_ROWS]
            ],
        }
        for heading, rows in sections
    ]
    return json.dumps({"title": title, "subtitle": subtitle, "sections": drawn})
