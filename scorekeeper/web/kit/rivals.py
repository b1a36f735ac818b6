"""Two entries side by side, with what differs marked."""

from collections.abc import Sequence
from typing import NamedTuple

MOST_LINES_IN_FULL = 4
Lines = list[tuple[str, bool]]
"""Each line's text, and whether it differs from the other side."""


class Part(NamedTuple):
    """One line of an entry: a player and their hand, or a place and who took it."""

    label: str
    text: str


def side_by_side(first: Sequence[str], second: Sequence[str]) -> tuple[Lines, Lines, int]:
    """Each side's lines, and how many were left out because both long entries have them."""
    is_long = min(len(first), len(second)) > MOST_LINES_IN_FULL
    alike = [line for line in first if line in second] if is_long else []

    def side(own: Sequence[str], other: Sequence[str]) -> Lines:
        shown = [line for line in own if line not in alike]
        return [(line, bool(other) and line not in other) for line in shown]

    return side(first, second), side(second, first), len(alike)
