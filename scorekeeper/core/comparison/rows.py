"""The rows of a comparison, and what is chosen in each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.core.comparison.lines import Line
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.house_rules import HouseRules
from scorekeeper.engine.verdict import Note


class Option(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    BOTH = "both"
    NEITHER = "neither"


EITHER = (Option.MINE, Option.THEIRS)
Choices = Mapping[str, str]
"""The option that somebody has tapped, by the key of its row."""


class RuleSetting(NamedTuple):
    rules: HouseRules
    key: str


class Hands(NamedTuple):
    """As much of a round as had been entered."""

    game: SomeGame
    entry: object


Shown = Line | Note | RuleSetting | Hands


@dataclass(frozen=True)
class Row:
    key: str
    mine: Shown | None
    theirs: Shown | None
    options: tuple[Option, ...] = ()
    """Empty when there is nothing to choose: the sides agree, or only one side made a change."""
    proposed: Option | None = None
    """None in a row that somebody must choose."""
    chosen: Option | None = None
    subject: Note | None = None
    """What the row is about, unless it holds lines of the sheets."""

    @property
    def taken(self) -> Option:
        """Until somebody chooses, the copy that everybody else can see stands."""
        return self.chosen or self.proposed or Option.THEIRS

    @property
    def is_undecided(self) -> bool:
        return bool(self.options) and not (self.chosen or self.proposed)


@dataclass
class Questions:
    """Collects a comparison's rows, each with the choice that has been made in it."""

    choices: Choices
    rows: list[Row] = field(default_factory=list)

    def ask(
        self,
        key: str,
        mine: Shown | None,
        theirs: Shown | None,
        options: tuple[Option, ...],
        proposed: Option | None,
        subject: Note | None = None,
    ) -> Option:
        chosen = next((each for each in options if each == self.choices.get(key)), None)
        self.rows.append(Row(key, mine, theirs, options, proposed, chosen, subject))
        return self.rows[-1].taken

    def taken(self, key: str) -> Option | None:
        """None until that row has been asked."""
        return next((row.taken for row in self.rows if row.key == key), None)
