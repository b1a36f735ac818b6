"""The figures that a game shows for a player, in a session's recap and on the player's page."""

from typing import NamedTuple

from scorekeeper.wording.phrases import counted


class Figure(NamedTuple):
    label: str
    value: str
    detail: str = ""
    """The counts behind the value, such as "of 12 · 25%"."""


def share_of(label: str, count: int, whole: int) -> Figure:
    """A count, with its rate beside it."""
    rate = f" · {count / whole:.0%}" if whole else ""
    return Figure(label, str(count), f"of {whole}{rate}")


def average(label: str, total: int, count: int, noun: str) -> Figure:
    return Figure(label, decimal(total / count if count else None), f"in {counted(count, noun)}")


def decimal(value: float | None) -> str:
    """A number to one decimal place, or a dash if there is none."""
    return "–" if value is None else f"{value:.1f}".replace("-", "−")


def percent(count: int, whole: int) -> float:
    return round(100 * count / (whole or 1), 1)
