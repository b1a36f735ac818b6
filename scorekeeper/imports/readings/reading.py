"""How a grid is to be read, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.engine.verdict import Impossible, Note

CHOICES = {
    "scores": ("points", "running"),
    "blanks": ("sat_out", "zero"),
    "dashes": ("sat_out", "zero"),
    "dates": ("day_first", "month_first", "ignore"),
    "players_in": ("columns", "rows"),
}


class Role(StrEnum):
    PLAYER = "player"
    """One player's scores."""
    ROUND = "round"
    MATCH = "match"
    SESSION = "session"
    DATE = "date"
    NAME = "name"
    """Whose score the row holds, in a sheet with a row for each score."""
    SCORE = "score"
    """With several such columns, each is a round."""
    PLACE = "place"
    """The names of those who finished in one place."""
    NOTES = "notes"
    """Read only for labels, such as `Total`."""
    OUTSIDE = "outside"


class Column(NamedTuple):
    key: str
    """The same for a column of the same heading in every block and sheet."""
    heading: str
    role: Role
    name: str = ""
    """A player's, where the heading is not to be used."""


class Block(NamedTuple):
    """Rows that stand under one row of names. They are numbered as a spreadsheet shows them."""

    names_row: int
    """0 if there is none."""
    first_row: int
    last_row: int
    columns: tuple[Column, ...]


@dataclass(frozen=True)
class Reading:
    game: str
    turned: bool
    """The players are rows. Blocks then describe the grid with rows and columns swapped."""
    blocks: tuple[Block, ...]
    dashes: str
    scores: str | None
    blanks: str | None
    dates: str | None
    """With the two above, None leaves it to the cells, and asks where those do not settle it."""
    notes: tuple[Note, ...] = ()
    is_headed_totals: bool = False
    """Then they may be running totals, or each row may be a match's final ones."""
    doubtful: tuple[str, ...] = ()
    """Headings that are taken for players, though their numbers do not look like scores."""


@dataclass(frozen=True)
class Answers:
    """The parts of a reading that someone has settled. The rest is guessed."""

    game: str | None = None
    dates: str | None = None
    scores: str | None = None
    blanks: str | None = None
    dashes: str | None = None
    players_in: str | None = None
    players: str | None = None
    """The headings that are players, separated by commas."""
    sheets: tuple[str, ...] = ()
    names_row: int | None = None
    last_row: int | None = None
    roles: Mapping[str, Role] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    """With `roles`, by a column's key."""

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise Impossible("bad_choice", field=name, name=name, choices=choices)
