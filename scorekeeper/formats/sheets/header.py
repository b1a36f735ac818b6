"""Finds the row of names, under any title and above the scores."""

from typing import NamedTuple

from scorekeeper.engine.verdict import Impossible
from scorekeeper.formats.sheets.cells import is_dash, looks_like_number
from scorekeeper.formats.sheets.labels import (
    MISSING_WORDS,
    RUNNING_WORDS,
    SCORE_WORDS,
    role_of,
    words_of,
)
from scorekeeper.formats.sheets.text import Row

_GENERIC_WORDS = SCORE_WORDS | RUNNING_WORDS


class Parts(NamedTuple):
    title: list[Row]
    header: Row
    body: list[Row]


def split_at_header(rows: list[Row]) -> Parts:
    if not rows:
        raise Impossible("sheet_empty")
    worded = _worded_rows_above_scores(rows)
    if not worded:
        raise Impossible("sheet_no_header")
    first = last = worded[-1]
    header = rows[last]
    if len(worded) > 1:
        upper = rows[worded[-2]]
        if _is_subheading(header):
            first, header = worded[-2], _joined(upper, header)
        elif (
            _has_role(upper) and not _has_role(header) and len(upper.cells) >= len(header.cells) > 2
        ):
            first = last = worded[-2]  # the lower row is a mistake, and is reported as one
            header = upper
    body = [
        row
        for row in rows[last + 1 :]
        if row.cells != rows[last].cells and not all(is_dash(c) or not c for c in row.cells)
    ]
    if not body:
        raise Impossible("sheet_no_rounds", row=header.number)
    return Parts(rows[:first], header, body)


def _worded_rows_above_scores(rows: list[Row]) -> list[int]:
    worded: list[int] = []
    for index, row in enumerate(rows):
        cells = [c for c in row.cells if c and not is_dash(c) and c.casefold() not in MISSING_WORDS]
        numbers = sum(map(looks_like_number, cells))
        if numbers > 1 and worded:
            break
        if len(cells) > 1 and not numbers:
            worded.append(index)
    return worded


def _has_role(row: Row) -> bool:
    return any(role_of(cell) in ("round", "session") for cell in row.cells)


def _is_subheading(row: Row) -> bool:
    """`Score, Total, Score, Total` under the names, or a row of units."""
    return sum(bool(cell) and set(words_of(cell)) <= _GENERIC_WORDS for cell in row.cells) > 1


def _joined(upper: Row, lower: Row) -> Row:
    cells, name = [], ""
    for column in range(max(len(upper.cells), len(lower.cells))):
        below = lower.cell(column)
        name = upper.cell(column) or name  # a merged cell is saved in its first column only
        is_generic = not _GENERIC_WORDS.isdisjoint(words_of(below))
        cells.append(f"{name} {below}" if is_generic else upper.cell(column) or below)
    return Row(upper.number, cells)
