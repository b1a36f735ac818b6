"""A match's rounds as a table, newest first."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from flask import url_for
from markupsafe import Markup, escape

from scorekeeper.core.records import Names, StoredMatch
from scorekeeper.web.games import pages_of
from scorekeeper.web.views.view import View


class Cell(NamedTuple):
    player: Markup
    content: Markup | None
    """None for someone who was not at the table."""
    has_won: bool


class Row(NamedTuple):
    number: Markup
    remarks: list[View]
    """What happened after this round, and so stands above it."""
    cells: list[Cell]


@dataclass(frozen=True, kw_only=True)
class ScoreSheet(View):
    template = "match/sheet.html"
    word: str
    names: Names
    totals: dict[str, int]
    width: int
    rows: list[Row]
    opening_remarks: list[View]
    """What happened before the first round."""
    rounds_url: Markup | None
    """With a round's number added, where that round is corrected. None for watchers."""


def score_sheet(match: StoredMatch, numbers: range, editable: bool) -> ScoreSheet:
    """Every cell repeats its player, round and address, so those are escaped here, once."""
    play, pages = match.play, pages_of(match)
    columns = {player: escape(player) for player in play.columns}

    def row(number: int) -> Row:
        played = play.rounds[number - 1]
        cells = [
            Cell(escaped, _drawn(pages.sheet_cell(played, player)), player in played.result.winners)
            for player, escaped in columns.items()
        ]
        return Row(escape(number), pages.sheet_remarks(match, number, editable), cells)

    reaches_start = not numbers or numbers[-1] == 1
    return ScoreSheet(
        word=play.game.round_word,
        names=match.names,
        totals={player: play.scores[player] for player in columns},
        width=len(columns) + 1,
        rows=[row(number) for number in numbers],
        opening_remarks=pages.sheet_remarks(match, 0, editable) if reaches_start else [],
        rounds_url=escape(url_for("entries.next_round", match_id=match.id)) if editable else None,
    )


@lru_cache(maxsize=2000)
def _drawn(cell: View | None) -> Markup | None:
    """A sheet has many cells but few different ones, so each is drawn once."""
    return None if cell is None else Markup(cell.__html__().strip())
