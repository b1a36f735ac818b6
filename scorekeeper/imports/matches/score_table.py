"""Applies a reading to one block, giving a column for each player and a row for each round."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from scorekeeper.core.names import clean_name, name_key
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.cells import is_dash, looks_like_score, place_in, read_number
from scorekeeper.imports.grids.grid import MAX_CELLS, Grid, Row, too_large
from scorekeeper.imports.readings.blocks import is_rule
from scorekeeper.imports.readings.reading import Block, Role
from scorekeeper.model.verdict import Ambiguous, Impossible, Note, Problem, note

_LABELS = (Role.SESSION, Role.DATE, Role.MATCH, Role.ROUND)


@dataclass
class Table:
    grid: Grid
    block: Block
    body: list[Row]
    players: dict[int, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.columns: dict[Role, list[int]] = {role: [] for role in Role}
        for index, column in enumerate(self.block.columns):
            self.columns[column.role].append(index)

    def column(self, role: Role) -> int | None:
        return self.columns[role][0] if self.columns[role] else None

    def in_cell(self, row: int, column: int, cause: Note, field: str | None = None) -> Problem:
        """A problem that names a cell.

        With `field`, it is a question that the user answers there.
        """
        if column >= len(self.block.columns):  # its scores were gathered from many rows
            return self.in_row(row, cause, field)
        place = self.grid.place(row, column, self.block.columns[column].heading)
        if field:
            return Ambiguous("sheet_in_cell", field=field, place=place, cause=cause)
        return Impossible("sheet_in_cell", place=place, cause=cause)

    @property
    def has_names_in_cells(self) -> bool:
        columns = self.columns
        return bool(columns[Role.PLACE] or (columns[Role.NAME] and columns[Role.SCORE]))

    def name_at(self, row: int, column: int, text: str) -> str:
        try:
            return clean_name(text)
        except Problem as problem:
            raise self.in_cell(row, column, problem.note) from problem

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
    for role in (Role.ROUND, Role.DATE, Role.NAME):
        if len(both := table.columns[role][:2]) > 1:
            names = [grid.column_name(n, block.columns[n].heading) for n in both]
            raise Impossible("sheet_two_columns", row=block.names_row, columns=names, role=role)
    if not table.has_names_in_cells:
        _name_players(table)
    return table


def _name_players(table: Table) -> None:
    block = table.block
    headings = [block.columns[index].heading for index in table.columns[Role.PLAYER]]
    are_rounds = len(headings) > 1 and all(map(labels.is_round_label, headings))
    if (are_rounds or not block.names_row) and not any(column.name for column in block.columns):
        raise Impossible("sheet_no_header")
    for index in table.columns[Role.PLAYER]:
        column = block.columns[index]
        if not (column.heading or column.name):
            if row := next((row for row in table.body if looks_like_score(row.cell(index))), None):
                place = table.grid.place(row.number, index, "")
                raise Impossible("sheet_unnamed_column", place=place, text=row.cell(index))
            continue
        name = table.name_at(block.names_row, index, column.name or labels.name_in(column.heading))
        if name_key(name) in map(name_key, table.players.values()):
            raise table.in_cell(block.names_row, index, note("name_repeated", name=name))
        table.players[index] = name


class _Score(NamedTuple):
    row: Row
    labels: dict[int, str]
    """The row's labels, by column. A blank takes the label above."""
    place: Hashable
    """Scores that may belong to one round have the same `place`."""
    player: int
    text: str


def gather(table: Table) -> None:
    scores = list(_scores(table))
    width = len(table.block.columns)
    rounds: dict[Hashable, tuple[_Score, dict[int, str]]] = {}
    for score, turn in zip(scores, _turns(scores), strict=True):
        _, own = rounds.setdefault((score.place, turn), (score, {}))
        if turn and table.columns[Role.PLACE]:
            cause = note("name_repeated", name=table.players[score.player])
            raise table.in_row(score.row.number, cause)
        own[score.player] = score.text
    if len(rounds) * len(table.players) > MAX_CELLS:
        raise too_large()
    table.body = [
        Row(
            first.row.number,
            [first.labels.get(n, "") for n in range(width)]
            + [own.get(c, "") for c in table.players],
        )
        for first, own in rounds.values()
    ]


def _turns(scores: list[_Score]) -> Iterator[int]:
    """Tells apart rounds that have the same labels: a name that comes again begins the next."""
    seen: Counter[Hashable] = Counter()
    runs = sum(1 for _ in groupby(scores, key=lambda score: score.player))
    if runs == len({score.player for score in scores}):  # it is sorted by name
        for score in scores:
            yield seen[score.place, score.player]
            seen[score.place, score.player] += 1
        return
    present: dict[Hashable, set[int]] = {}
    for place, group in groupby(scores, key=lambda score: score.place):
        run = [score.player for score in group]
        for number, player in enumerate(run):
            here = present.setdefault(place, set())
            if player in here or (number == 0 and not here.isdisjoint(run)):
                seen[place] += 1
                here.clear()
            here.add(player)
            yield seen[place]


def _scores(table: Table) -> Iterator[_Score]:
    width, dates = len(table.block.columns), table.column(Role.DATE)
    filled = {column: "" for role in _LABELS for column in table.columns[role]}
    by_text: dict[str, int] = {}
    by_key: dict[str, int] = {}
    for row in table.body:
        if labels.says_only_total(row.cell(table.column(Role.NAME))):
            table.notes.append(note("sheet_row_ignored", row=table.grid.line(row.number)))
            continue
        filled = {column: row.cell(column) or above for column, above in filled.items()}
        for column in (each for each in filled if labels.is_missing(row.cell(each))):
            cause = note("sheet_not_a_round", text=row.cell(column))
            raise table.in_cell(row.number, column, cause)
        # The scores of one round may have been noted at different times of day.
        label = tuple(
            labels.without_time(text) if column == dates else labels.plain(text)
            for column, text in filled.items()
        )
        for column, text, part in _named_in(table, row):
            typed = row.cell(column)
            if typed not in by_text:
                name = table.name_at(row.number, column, labels.name_in_cell(typed))
                by_text[typed] = by_key.setdefault(name_key(name), width + len(by_key))
                table.players.setdefault(by_text[typed], name)
            yield _Score(row, filled, (label, part), by_text[typed], text)


def _named_in(table: Table, row: Row) -> Iterator[tuple[int, str, int]]:
    """For each name in a row: its column, its score, and a number that tells rounds apart."""
    for order, column in enumerate(table.columns[Role.PLACE], start=1):
        if row.cell(column):
            yield column, str(place_in(table.block.columns[column].heading) or order), row.number
    name = table.column(Role.NAME)
    for column in table.columns[Role.SCORE]:
        if name is None or not (text := row.cell(column)):
            continue
        try:
            if not (is_dash(text) or looks_like_score(text)) or "." in text:
                read_number(text, is_large=True)
        except Problem as problem:  # said here, while its place in the file is still known
            raise table.in_cell(row.number, column, problem.note) from problem
        yield name, text, column
