"""What somebody is asked when two copies meet, and what they have answered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from scorekeeper.core.records import StoredMatch
from scorekeeper.model.game import SomeGame
from scorekeeper.model.house_rules import HouseRules
from scorekeeper.model.table import Adjustment, SomeRound
from scorekeeper.model.verdict import Note


class Option(StrEnum):
    OWN = "own"
    """What the store's own copy has."""
    ARRIVING = "arriving"
    ONE = "one"
    """The two are one thing."""
    BOTH = "both"
    KEEP = "keep"
    DROP = "drop"


EITHER = (Option.OWN, Option.ARRIVING)
ONE_OR_TWO = (Option.ONE, Option.BOTH)
Choices = Mapping[str, str]
"""The option that somebody has tapped, by the key of its row."""


class Topic(Enum):
    TURNS = auto()
    """Whether both copies kept the same rounds, or took turns."""
    MATCHES = auto()
    DELETION = auto()
    PEOPLE = auto()
    ENTRY = auto()
    START = auto()
    """Whether a match that only one side began was really a new one."""
    OVERFLOW = auto()
    """Whether rounds go to the match that was in play, rather than where they were entered."""
    HANDS = auto()
    SETTING = auto()


class Entered(NamedTuple):
    """A round or an adjustment, and the copy that has it."""

    match: StoredMatch
    entry: SomeRound | Adjustment


class Begun(NamedTuple):
    """The start of a match."""

    match: StoredMatch


class Hands(NamedTuple):
    """As much of a round as had been entered."""

    game: SomeGame
    entry: object


class RuleSetting(NamedTuple):
    rules: HouseRules
    key: str


Shown = Entered | Begun | Hands | RuleSetting | Note


@dataclass(frozen=True)
class Row:
    topic: Topic
    key: str
    own: Shown | None
    arriving: Shown | None
    options: tuple[Option, ...]
    fallback: Option
    """What holds until somebody chooses. It loses no entry."""
    is_proposed: bool = True
    """False where nothing speaks for the fallback, so that a page has somebody choose."""
    subject: Note | None = None
    remark: Note | None = None
    chosen: Option | None = None

    @property
    def taken(self) -> Option:
        return self.chosen or self.fallback

    @property
    def is_undecided(self) -> bool:
        return not (self.chosen or self.is_proposed)


@dataclass
class Questions:
    """Collects the rows, each with the choice that has been made in it."""

    choices: Choices = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)

    def chosen(self, key: str, options: Sequence[Option]) -> Option | None:
        return next((each for each in options if each == self.choices.get(key)), None)

    def ask(self, row: Row) -> Option:
        self.rows.append(replace(row, chosen=self.chosen(row.key, row.options)))
        return self.rows[-1].taken
