"""What is worth bragging about. It is read from a match's counters, never from its rounds."""

from typing import NamedTuple

from scorekeeper.engine.table import Counts
from scorekeeper.engine.verdict import Note


class Feat(NamedTuple):
    title: str
    player: str
    merit: int
    """The highest holds the record, and of equals the first."""
    detail: Note
    serial: int | None = None
    """The round that did it. None: the match as a whole."""
    adds_up: bool = False
    """The record is for the most over all matches."""
    is_final: bool = False
    """It is known only at the end of the match."""


class Results(NamedTuple):
    """What a player brings to the league from one match."""

    played: int
    wins: int
    form: tuple[bool, ...]
    """The latest of them, oldest first."""


def note_best(counts: Counts, name: str, value: int, serial: int) -> None:
    """Keeps the highest value so far, and the round in which it first came."""
    if name not in counts or value > counts[name]:
        counts[name], counts[f"{name}_at"] = value, serial
