"""A grid with its reading on it, cut down to what a phone can show."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.imports.files import Opened
from scorekeeper.imports.grids.grid import Row, letters
from scorekeeper.imports.matches.sheet_reader import Sheet
from scorekeeper.imports.readings.reading import Block, Column, Role

ROLE_LABELS = {
    Role.PLAYER: "Player",
    Role.ROUND: "Round",
    Role.MATCH: "Match",
    Role.SESSION: "Session",
    Role.DATE: "Date",
    Role.NAME: "Whose",
    Role.SCORE: "Score",
    Role.PLACE: "Place",
    Role.NOTES: "Notes",
    Role.OUTSIDE: "Left out",
}
_MOST_BLOCKS = 3
_FIRST_ROWS, _LAST_ROWS, _TITLE_ROWS = 4, 2, 3


class Line(NamedTuple):
    label: str
    row: Row | None
    """None stands for rows that are not shown."""
    is_read: bool = True


class Shown(NamedTuple):
    sheet: str
    places: list[str]
    columns: tuple[Column, ...]
    lines: list[Line]


def shown_blocks(opened: Opened) -> list[Shown]:
    blocks = [(sheet, block) for sheet in opened.sheets for block in sheet.reading.blocks]
    return [
        Shown(
            sheet.grid.name,
            [sheet.grid.column_name(index) for index in range(len(block.columns))],
            block.columns,
            list(_lines(sheet, block)),
        )
        for sheet, block in blocks[:_MOST_BLOCKS]
    ]


def every_column(opened: Opened) -> list[tuple[str, Column]]:
    """Once for each heading, with its place where it first stands."""
    found: dict[str, tuple[str, Column]] = {}
    for grid, reading in opened.sheets:
        for block in reading.blocks:
            for index, column in enumerate(block.columns):
                found.setdefault(column.key, (grid.column_name(index), column))
    return list(found.values())[:250]


def _lines(sheet: Sheet, block: Block) -> Iterator[Line]:
    def line(row: Row, is_read: bool = True) -> Line:
        return Line(letters(row.number - 1) if turned else str(row.number), row, is_read)

    turned, rows, blocks = sheet.reading.turned, sheet.grid.rows, sheet.reading.blocks
    if block is blocks[0] and not turned:
        title = [row for row in rows[:200] if row.number < block.names_row]
        yield from (line(row, False) for row in title[-_TITLE_ROWS:])
    yield from (line(row) for row in rows if row.number == block.names_row)
    body = sheet.rows_of(block)
    if len(body) > _FIRST_ROWS + _LAST_ROWS + 1:
        yield from (*map(line, body[:_FIRST_ROWS]), Line("⋮", None), *map(line, body[-_LAST_ROWS:]))
    else:
        yield from map(line, body)
    if block is blocks[-1] and not turned and block.last_row:
        below = [row for row in rows if row.number > block.last_row]
        yield from (line(row, False) for row in below[:_LAST_ROWS])
