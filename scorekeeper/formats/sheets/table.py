"""Applies a reading to one block, giving a column for each player and a row for each round."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from scorekeeper.core.names import clean_name, name_key
from scorekeeper.engine.verdict import Ambiguous, Impossible, Note, Problem, note
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.blocks import is_rule
from scorekeeper.formats.sheets.cells import looks_like_score, place_in
from scorekeeper.formats.sheets.grid import MAX_CELLS, Grid, Row, too_large
from scorekeeper.formats.sheets.reading import Block, Role

_LABELS = (Role.SESSION, Role.DATE, Role.MATCH, Role.ROUND)


@dataclass
class Table:
    grid: Grid
    block: Block
    body: list[Row]
    players: dict[int, str] = field(default_factory=dict)
    origins: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)
    """The row and column that a cell came from, where that is not where it stands."""

    def __post_init__(self) -> None:
        self.columns: dict[Role, list[int]] = {role: [] for role in Role}
        for index, column in enumerate(self.block.columns):
            self.columns[column.role].append(index)

    def column(self, role: Role) -> int | None:
        return self.columns[role][0] if self.columns[role] else None

    def in_cell(self, row: int, column: int, cause: Note, field: str | None = None) -> Problem:
        """With a `field`, it is a question, which that field answers."""
        row, column = self.origins.get((row, column), (row, column))
        if column >= len(self.block.columns):  # a score that has no row
            return self.in_row(row, cause, field)
        place = self.grid.place(row, column, self.block.columns[column].heading)
        if field:
            return Ambiguous("sheet_in_cell", field=field, place=place, cause=cause)
        return Impossible("sheet_in_cell", place=place, cause=cause)

    def in_row(self, row: int, cause: Note, field: str | None = None) -> Problem:
        return Impossible("sheet_in_row", field=field, place=self.grid.line(row), cause=cause)


def table_of(grid: Grid, block: Block, rows: list[Row]) -> Table:
    outside = {n for n, column in enumerate(block.columns) if column.role is Role.OUTSIDE}
    if outside:
        rows = [
            Row(row.number, ["" if n in outside else cell for n, cell in enumerate(row.cells)])
            for row in rows
        ]
    headings = [column.heading for column in block.columns if column.heading]
    body = [row for row in rows if not is_rule(row) and row.filled != headings]
    table = Table(grid, block, body)
    if not body:
        raise Impossible("sheet_no_rounds", row=block.names_row)
    for role in (Role.ROUND, Role.DATE, Role.NAME, Role.SCORE):
        if len(both := table.columns[role][:2]) > 1:
            names = [grid.column_name(n, block.columns[n].heading) for n in both]
            raise Impossible("sheet_two_columns", row=block.names_row, columns=names, role=role)
    if table.columns[Role.PLACE] or (table.columns[Role.NAME] and table.columns[Role.SCORE]):
        _gather(table)
    else:
        _name_players(table)
    if len(table.players) < 2:
        raise Impossible("sheet_few_players", row=block.names_row)
    return table


def _name_players(table: Table) -> None:
    block = table.block
    if not block.names_row and not any(column.name for column in block.columns):
        raise Impossible("sheet_no_header")
    for index in table.columns[Role.PLAYER]:
        column = block.columns[index]
        if not (column.heading or column.name):
            if row := next((row for row in table.body if looks_like_score(row.cell(index))), None):
                place = table.grid.place(row.number, index, "")
                raise Impossible("sheet_unnamed_column", place=place, text=row.cell(index))
            continue
        name = _name(table, block.names_row, index, column.name or labels.name_in(column.heading))
        if name_key(name) in map(name_key, table.players.values()):
            raise table.in_cell(block.names_row, index, note("name_repeated", name=name))
        table.players[index] = name


def _name(table: Table, row: int, column: int, text: str) -> str:
    try:
        return clean_name(text)
    except Problem as problem:
        raise table.in_cell(row, column, problem.note) from problem


def _gather(table: Table) -> None:
    """Where names stand in the cells, gives each a column, and puts a round's scores in a row."""
    width = len(table.block.columns)
    label_columns = [column for role in _LABELS for column in table.columns[role]]
    by_text: dict[str, int] = {}
    by_key: dict[str, int] = {}
    rounds: dict[tuple[object, ...], tuple[Row, dict[int, str]]] = {}
    seen: Counter[tuple[object, ...]] = Counter()
    label = [""] * len(label_columns)
    for row in table.body:
        label = [row.cell(c) or above for c, above in zip(label_columns, label, strict=True)]
        for name_column, score, score_column in _scores_in(table, row):
            text = row.cell(name_column)
            if text not in by_text:
                name = _name(table, row.number, name_column, text)
                by_text[text] = by_key.setdefault(name_key(name), width + len(by_key))
                table.players.setdefault(by_text[text], name)
            column = by_text[text]
            if table.columns[Role.PLACE]:
                key: tuple[object, ...] = (row.number,)
            else:
                key = _round_key(table, label_columns, label)
                seen[*key, column] += 1
                key = (*key, seen[*key, column])
            if key not in rounds:
                cells = dict(zip(label_columns, label, strict=True))
                rounds[key] = Row(row.number, [cells.get(n, "") for n in range(width)]), {}
            first, scores = rounds[key]
            if column in scores:
                raise table.in_cell(row.number, name_column, note("name_repeated", name=text))
            scores[column] = score
            table.origins[first.number, column] = row.number, score_column
    if len(rounds) * len(by_key) > MAX_CELLS:
        raise too_large()
    table.body = [
        Row(first.number, first.cells + [scores.get(column, "") for column in table.players])
        for first, scores in rounds.values()
    ]


def _round_key(table: Table, columns: list[int], label: list[str]) -> tuple[object, ...]:
    """The scores of one round may have been noted at different times of day."""
    dates = table.column(Role.DATE)
    return tuple(
        labels.without_time(text) if column == dates else text.casefold()
        for column, text in zip(columns, label, strict=True)
    )


def _scores_in(table: Table, row: Row) -> Iterator[tuple[int, str, int]]:
    """The column of each name in a row, with its score and that score's column."""
    for order, column in enumerate(table.columns[Role.PLACE], start=1):
        if row.cell(column):
            yield column, str(place_in(table.block.columns[column].heading) or order), column
    name, score = table.column(Role.NAME), table.column(Role.SCORE)
    if name is not None and score is not None and row.cell(score):
        yield name, row.cell(score), score
