"""Writes matches as CSV and as workbooks. Excel opens them, and they can be imported again."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from scorekeeper.core.records import Names, StoredMatch, known_day
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.style import style_of
from scorekeeper.model.game import SomeGame
from scorekeeper.model.match import SomeMatch

_FORMULA_STARTS = ("=", "+", "-", "@")
_NOT_XML = re.compile("[\ufffe\uffff]")
Cells = Sequence[object]


def write_sheet(match: StoredMatch) -> bytes:
    players = _everybody(match.play)
    text = io.StringIO()
    header = [_corner(match.play.game), *(_csv_heading(match.names[player]) for player in players)]
    csv.writer(text).writerows([header, *_rows(match.play, players)])
    return text.getvalue().encode("utf-8-sig")


def _everybody(play: SomeMatch) -> list[str]:
    return list(dict.fromkeys((*play.players, *play.table.lineup)))


def _corner(game: SomeGame) -> str:
    return style_of(game).corner or f"{game.title} {game.round_word}"


def _rows(play: SomeMatch, players: Sequence[str]) -> Iterator[Cells]:
    for label, cells in style_of(play.game).rows(play):
        yield [label, *(cells.get(player) for player in players)]


def _heading(name: str) -> str:
    return name if labels.reads_as_name(name) else labels.literal(name)


def _csv_heading(name: str) -> str:
    """A name that cannot become a formula, even where Excel starts a new cell at a semicolon."""
    is_formula = unicodedata.normalize("NFKC", name).startswith(_FORMULA_STARTS)
    return labels.literal(name) if is_formula or ";" in name else _heading(name)


def match_workbook(match: StoredMatch) -> bytes:
    play, players = match.play, _everybody(match.play)
    header = [_corner(play.game), *(_heading(match.names[player]) for player in players)]
    return _workbook({play.game.title: [header, *_rows(play, players)]})


def group_workbook(names: Names, matches: Iterable[StoredMatch]) -> bytes:
    """A workbook with a sheet for each game."""
    by_game: dict[SomeGame, list[StoredMatch]] = {}
    for match in matches:
        by_game.setdefault(match.play.game, []).append(match)
    sheets = {game.title: _many(names, own) for game, own in by_game.items()}
    return _workbook(sheets or {"Scores": []})


def _many(names: Names, matches: list[StoredMatch]) -> Iterator[Cells]:
    players = list(dict.fromkeys(p for each in matches for p in _everybody(each.play)))
    yield ["Date", "Session", "Match", "Round", *(_heading(names[player]) for player in players)]
    for number, match in enumerate(matches, start=1):
        day = known_day(match.session)
        for row in (*_rows(match.play, players), *_standing(match.play)):
            yield [day, match.session.number, number, *row]


def _standing(play: SomeMatch) -> Iterator[Cells]:
    """Without these rows, the match would count in full when the workbook is read back."""
    if play.table.practice:
        yield [labels.PRACTICE]
    if not play.over:
        yield [labels.UNFINISHED]


def _workbook(sheets: Mapping[str, Iterable[Cells]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def cell(sheet: Any, value: object) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, _NOT_XML.sub("", value))
        text.data_type = "s"  # or `=1+1` would be a formula
        text.quotePrefix = value.startswith(_FORMULA_STARTS)  # and would become one when edited
        return text

    book, content = Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes, sheet.column_dimensions["A"].width = "A2", 18
        for row in rows:
            sheet.append([cell(sheet, value) for value in row])
    book.save(content)
    return content.getvalue()
