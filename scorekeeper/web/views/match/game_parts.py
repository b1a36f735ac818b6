"""The plain parts of a match's pages, for a game that brings none of its own."""

from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.core.records import Names, StoredMatch
from scorekeeper.engine.table import Lineup
from scorekeeper.web.views.view import View


class StandingRow(NamedTuple):
    player: str
    rank: int | None
    score: int


@dataclass(frozen=True)
class Standings(View):
    template = "game/standings.html"
    rows: list[StandingRow]
    names: Names


def standings(match: StoredMatch) -> Standings:
    play = match.play
    rows = [
        StandingRow(row.player, row.rank if play.rounds else None, row.score)
        for row in play.outlook.standings
    ]
    return Standings(rows, match.names)


@dataclass(frozen=True)
class Starter(View):
    template = "game/starter.html"
    name: str | None


@dataclass(frozen=True)
class Mark(View):
    """A cell of the score sheet."""

    template = "game/mark.html"
    text: str


@dataclass(frozen=True)
class EntryButton(View):
    template = "game/entry.html"
    match: StoredMatch


@dataclass(frozen=True)
class EntryFields(View):
    """The fields of a game's entry form, drawn by the one template that every game must have."""

    game_key: str
    form: object
    seats: Lineup
    names: Names

    @property
    def template(self) -> str:
        return f"{self.game_key}/fields.html"
