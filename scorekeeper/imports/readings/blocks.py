"""Guesses a grid's layout: which way round it is, and where its rows of names stand."""

import re
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.cells import is_dash, looks_like_number, looks_like_score, place_in
from scorekeeper.formats.sheets.dates import looks_like_date
from scorekeeper.imports.grids.grid import MAX_COLUMNS, Grid, Row, too_large
from scorekeeper.model.verdict import Impossible, note

_GENERIC_WORDS = labels.SCORE_WORDS | labels.RUNNING_WORDS
_ROWS_SEARCHED = 200
_MOST_BLOCKS = 5000

_HEADINGS = ("Player", "Score", "Match", "Date")
_NAME_AND_SCORE = re.compile(r"([^\d\s:=][^\d:=]*?)[\s:=]+([+−-]?\d\S*)")
_LONGEST_LINE = 100


class Span(NamedTuple):
    header: Row
    body: list[Row]
    title: list[Row]


def with_round_labels(grid: Grid) -> Grid:
    """Turns the headings `Game, Player, 1, 2` into `Game, Player, Round 1, Round 2`.

    Bare numbers would make that row look like scores. Any other grid is returned as it is.
    """
    for header in _untitled(grid.rows)[:1]:
        numbers = [cell for cell in header.cells if looks_like_score(cell)]
        counts_up = numbers == [str(n) for n in range(1, len(numbers) + 1)]
        has_names = any(map(labels.is_name_heading, header.cells))
        if numbers and counts_up and has_names and _says_when(header):
            cells = [f"Round {cell}" if cell in numbers else cell for cell in header.cells]
            rows = [Row(row.number, cells) if row is header else row for row in grid.rows]
            return replace(grid, rows=rows)
    return grid


def _says_when(row: Row) -> bool:
    return _has_role(row) or any(labels.role_of(cell) == "date" for cell in row.cells)


def players_are_rows(grid: Grid) -> bool:
    rows = _untitled(grid.rows)
    if not 2 <= len(rows) <= MAX_COLUMNS:
        return False
    names = [row.cell(_names_column(rows)) for row in rows[1:]]
    if not all(_is_word(name) for name in names if name) or not any(names):
        return False
    top = rows[0].filled
    labelled = sum(map(labels.is_round_label, top))
    numbered = sum(looks_like_score(cell) or looks_like_date(cell) for cell in top)
    has_header_below = any(_is_worded(row) for row in rows[1:])
    if _has_places(rows[0]) or (has_header_below and not labelled):
        return False
    has_several_matches = _says_when(rows[0]) or has_header_below
    if any(map(labels.is_name_heading, top)) and labelled and has_several_matches:
        return False  # such a sheet is read as it stands, with a column for each round
    return labelled > (not labels.is_name_heading(top[0])) or numbered > 1


def turned(grid: Grid) -> Grid:
    """Swaps a grid's rows and columns, putting the names first and any total last."""
    rows = _untitled(grid.rows)
    if len(rows) > MAX_COLUMNS:
        raise too_large()
    width = max((len(row.cells) for row in rows), default=0)
    lines = [Row(column + 1, [row.cell(column) for row in rows]) for column in range(width)]
    if lines:
        names = lines.pop(_names_column(rows))
        if labels.is_name_heading(names.cells[0]):
            names.cells[0] = ""
        lines = [line for line in lines if any(map(looks_like_score, line.cells[1:]))]
        totals = [line for line in lines if labels.kind_of_row(line.cells[0]) == labels.TOTAL]
        if len(totals) == 1:
            lines = [*(line for line in lines if line is not totals[0]), *totals]
        lines.insert(0, names)
    return Grid(lines, grid.name, grid.pads_dashes, [row.number for row in rows])


def _untitled(rows: list[Row]) -> list[Row]:
    return [row for row in rows[: 2 * MAX_COLUMNS] if len(row.filled) > 1 and not is_rule(row)]


def _names_column(rows: list[Row]) -> int:
    def names_in(column: int) -> tuple[bool, int]:
        words = {row.cell(column) for row in rows if _is_word(row.cell(column))}
        return labels.is_name_heading(rows[0].cell(column)), len(words)

    return max(range(max(len(row.cells) for row in rows)), key=names_in)


def is_rule(row: Row) -> bool:
    return all(is_dash(cell) or not cell for cell in row.cells)


def spans(grid: Grid, names_row: int | None, last_row: int | None) -> list[Span]:
    rows = grid.rows
    if not rows:
        raise Impossible("sheet_empty")
    if grid.sources:
        return [Span(rows[0], [r for r in rows[1:] if r.number <= (last_row or r.number)], [])]
    rows = [row for row in rows if row.number <= (last_row or row.number)]
    if names_row is None:
        title, header, start = _first_header(rows)
    else:
        title = [row for row in rows if row.number < names_row]
        header = next((row for row in rows if row.number == names_row), Row(0, []))
        start = len(title) + bool(header.number)
    found = [Span(header, [], title)]
    for index in range(start, len(rows)):
        row, current = rows[index], found[-1]
        if _begins_a_block(row, current, rows[index + 1 : index + 2]):
            if len(found) >= _MOST_BLOCKS:
                raise too_large()
            found.append(Span(row, [], _title_at_the_end(current.body)))
        else:
            current.body.append(row)
    return found


def _first_header(rows: list[Row]) -> tuple[list[Row], Row, int]:
    """Finds the title's rows, the row of names, and the index of the row after the names."""
    worded: list[int] = []
    for index, row in enumerate(rows[:_ROWS_SEARCHED]):
        if _has_places(row) and any(map(_holds_names, rows[index + 1 : index + 2])):
            return rows[:index], row, index + 1
        if worded and _ends_the_search(row, rows[worded[-1]]):
            break
        if _is_worded(row):
            worded.append(index)
    if not worded:
        return [], Row(0, []), 0
    last, header = worded[-1], rows[worded[-1]]
    if len(worded) > 1:
        title, upper = rows[: worded[-2]], rows[worded[-2]]
        if _is_subheading(header) and not any(map(labels.is_name_heading, header.cells)):
            return title, _joined(upper, header), last + 1
        is_as_wide = len(upper.cells) >= len(header.cells) > 2
        if _has_role(upper) and not _has_role(header) and is_as_wide:
            return title, upper, worded[-2] + 1  # the lower row is a mistake, and is reported
    return rows[:last], header, last + 1


def _ends_the_search(row: Row, worded: Row) -> bool:
    enough = 1 if any(map(labels.is_name_heading, worded.cells)) else 2
    return sum(map(looks_like_score, row.cells)) >= enough


def _is_word(cell: str) -> bool:
    if not cell or is_dash(cell) or looks_like_score(cell) or labels.is_missing(cell):
        return False
    return not (re.search(r"\d", cell) and looks_like_date(cell))


def _is_worded(row: Row) -> bool:
    if any(map(looks_like_score, row.cells)):
        return False
    words = sum(map(_is_word, row.cells))
    return words > 1 or (words == 1 and sum(cell.isalpha() for cell in row.cells) > 1)  # TOM, NAN


def _has_places(row: Row) -> bool:
    places = [place for cell in row.cells if (place := place_in(cell))]
    return len(places) > 2 and not any(map(looks_like_number, row.cells))


def _holds_names(row: Row) -> bool:
    return sum(map(_is_word, row.cells)) > 2 and not any(map(place_in, row.cells))


def _begins_a_block(row: Row, current: Span, below: list[Row]) -> bool:
    """Whether a row holds the names for a new block.

    It needs scores both above and below. Otherwise a row of words may just be mistyped scores.
    """
    if not (current.body and below and _is_worded(row)) or _has_places(current.header):
        return False
    if row.cells == current.header.cells:
        return not _has_role(row)  # otherwise its numbers and dates say where matches begin
    if sum(map(looks_like_score, below[0].cells)) < 2 or labels.kind_of_row(row.filled[0]):
        return False
    above = current.body[-1]
    is_apart = above.number < row.number - 1 or len(above.filled) == 1
    is_after_total = labels.kind_of_row(above.filled[0]) == labels.TOTAL
    return is_apart or is_after_total or not set(row.filled).isdisjoint(current.header.filled)


def _title_at_the_end(body: list[Row]) -> list[Row]:
    title = []
    while body and len(body[-1].filled) == 1 and not looks_like_score(body[-1].filled[0]):
        title.append(body.pop())
    return title


def _has_role(row: Row) -> bool:
    return any(labels.role_of(cell) in ("round", "session", "match") for cell in row.cells)


def _is_subheading(row: Row) -> bool:
    """Whether a row only qualifies the names above, like `Score, Total, Score, Total`."""
    return sum(set(labels.words_of(cell)) <= _GENERIC_WORDS for cell in row.filled) > 1


def _joined(upper: Row, lower: Row) -> Row:
    cells, name = [], ""
    for column in range(max(len(upper.cells), len(lower.cells))):
        below = lower.cell(column)
        name = upper.cell(column) or name  # a merged cell is saved in its first column only
        is_generic = not _GENERIC_WORDS.isdisjoint(labels.words_of(below))
        cells.append(f"{name} {below}" if is_generic else upper.cell(column) or below)
    return Row(upper.number, cells)


def with_headings(grid: Grid) -> Grid:
    """Any other kind of grid is returned as it is.

    A line that is no score is a title. `Round 2` begins a round, and any other title a match.
    The lines under the title `Total` are sums, so they get that word in place of a name.
    """
    rows: list[Row] = []
    match, day, unscored, are_totals = 1, "", None, False
    is_narrow = all(len(row.filled) <= 2 for row in grid.rows)
    names = {pair[0] for row in grid.rows if is_narrow and (pair := _name_and_score(row))}
    for row in grid.rows if names else ():
        if pair := _name_and_score(row):
            name = labels.TOTAL if are_totals else pair[0]
            rows.append(Row(row.number, [name, pair[1], str(match), day]))
        elif row.filled[0] in names and len(row.filled) == 2 and row.filled[1] not in names:
            rows.append(Row(row.number, [*row.filled, str(match), day]))
        elif row.filled[0] in names and len(row.filled) == 1:
            unscored = unscored or row
        elif len(row.filled) > 1 or looks_like_number(row.filled[0]):
            return grid
        else:
            are_totals = bool(rows) and labels.says_only_total(row.filled[0])
            if not (are_totals or labels.is_round_label(row.filled[0])):
                match, day = match + 1, date_in(row.filled[0]) or day
    players = {row.cells[0] for row in rows if not labels.says_only_total(row.cells[0])}
    if len(players) < 2 or not any(map(_is_scored, rows)):
        return grid
    if unscored:
        cause = note("sheet_blank", name=unscored.filled[0])
        raise Impossible("sheet_in_row", place=grid.line(unscored.number), cause=cause)
    headings = _HEADINGS if day else _HEADINGS[:-1]
    return replace(grid, rows=[Row(0, list(headings)), *rows])


def _name_and_score(row: Row) -> tuple[str, str] | None:
    line = " ".join(row.filled)
    found = _NAME_AND_SCORE.fullmatch(line) if len(line) < _LONGEST_LINE else None
    if not found or len(row.filled) > 2 or labels.is_round_label(line):
        return None
    if len(row.filled) == 2 and found[2] != row.filled[1]:
        return None  # Player, Round 1
    is_dated = len(row.filled) == 1 and bool(date_in(line))
    return None if is_dated else (found[1], found[2])


def _is_scored(row: Row) -> bool:
    return looks_like_number(row.cells[1])


def date_in(title: str) -> str:
    """The date in a title: the whole title, or what follows its first word.

    `May 13` is no date, but May's score.
    """
    for text in (title, title.partition(" ")[2]):
        has_two_numbers = len(re.findall(r"\d+", text)) > 1
        could_be_a_score = looks_like_number(text) or not (has_two_numbers or text[:1].isdigit())
        if not could_be_a_score and looks_like_date(text):
            return text
    return ""
