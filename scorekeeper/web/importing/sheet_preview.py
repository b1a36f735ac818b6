"""How a score sheet was read, cut down to what a phone can show, with the fields that change it."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.imports.files import Opened
from scorekeeper.imports.grids.grid import Row, letters
from scorekeeper.imports.grids.text import ENCODINGS
from scorekeeper.imports.matches.sheet_reader import Sheet
from scorekeeper.imports.readings.reading import Block, Column, Role
from scorekeeper.model.verdict import Problem
from scorekeeper.registry import GAMES
from scorekeeper.web.importing.form import ImportForm
from scorekeeper.web.importing.questions import Question, questions
from scorekeeper.web.kit.view import View
from scorekeeper.wording import Label, _

_ROLE_LABELS = {
    Role.PLAYER: Label("Player"),
    Role.ROUND: Label("Round"),
    Role.MATCH: Label("Match"),
    Role.SESSION: Label("Session"),
    Role.DATE: Label("Date"),
    Role.NAME: Label("column|Whose"),
    Role.SCORE: Label("column|Score"),
    Role.PLACE: Label("column|Place"),
    Role.NOTES: Label("Notes"),
    Role.OUTSIDE: Label("Left out"),
}
_MOST_BLOCKS, _MOST_COLUMNS = 3, 250
_FIRST_ROWS, _LAST_ROWS, _TITLE_ROWS = 4, 2, 3
_LONGEST_CELL, _LONGEST_HEADING = 24, 30


class Line(NamedTuple):
    label: str
    cells: list[tuple[Role, str]]
    is_read: bool


def sheet_preview(
    form: ImportForm, opened: Opened, problem: Problem | None, is_settled: bool
) -> View:
    asked, layout = problem.field if problem else None, questions(form)
    needs_mending = problem is not None and not is_settled and asked not in (*layout, "players")
    names = opened.sheet_names if len(opened.sheet_names) > 1 else []
    blocks = [(sheet, block) for sheet in opened.sheets for block in sheet.reading.blocks]
    is_rest_answered = bool(form.names_row.data or form.last_row.data or form.players_in.data)
    return View(
        "importing/reading.html",
        form=form,
        sheets={name: not form.sheet.data or name in form.sheet.data for name in names},
        blocks=[_table(sheet, block) for sheet, block in blocks[:_MOST_BLOCKS]],
        columns=_column_fields(opened, asks_for_players=asked == "players"),
        are_columns_open=needs_mending or bool(opened.answers.roles or opened.answers.names),
        is_rest_open=needs_mending or is_rest_answered,
        layout_questions=[question for name, question in layout.items() if name != asked],
        reading=opened.sheets[0].reading,
        file_questions=[
            Question(_("The game"), form.game, {key: game.title for key, game in GAMES.items()}),
            Question(_("Encoding, if accents look wrong"), form.encoding, ENCODINGS),
        ],
        is_settled=is_settled,
    )


def _column_fields(opened: Opened, asks_for_players: bool) -> list[dict[str, object]]:
    """Blocks may share a heading. Each heading gets its fields once, where it first stands."""
    first: dict[str, tuple[str, Column]] = {}
    for grid, reading in opened.sheets:
        for block in reading.blocks:
            for index, column in enumerate(block.columns):
                first.setdefault(column.key, (grid.column_name(index), column))
    doubtful = {heading for sheet in opened.sheets for heading in sheet.reading.doubtful}
    fields: list[dict[str, object]] = []
    for place, column in list(first.values())[:_MOST_COLUMNS]:
        chosen = opened.answers.roles.get(column.key, "")
        options = {str(role): str(label) for role, label in _ROLE_LABELS.items()}
        if not chosen:  # the blank option leaves the role to the guess
            is_in_doubt = asks_for_players and column.heading in doubtful
            options = {"": _("Choose") if is_in_doubt else options[column.role], **options}
            if not asks_for_players:
                del options[column.role]
        heading = column.heading[:_LONGEST_HEADING]
        fields.append(
            {
                "place": place,
                "column": column,
                "heading": heading,
                "chosen": chosen,
                "options": options,
            }
        )
    return fields


def _table(sheet: Sheet, block: Block) -> tuple[str, list[tuple[str, Role, Label]], list[Line]]:
    """The sheet's name, each column's place, role and label, and the lines."""
    headings = [
        (sheet.grid.column_name(index), column.role, _ROLE_LABELS[column.role])
        for index, column in enumerate(block.columns)
    ]
    return sheet.grid.name, headings, list(_lines(sheet, block))


def _lines(sheet: Sheet, block: Block) -> Iterator[Line]:
    """A block's first and last rows, with a few of the unread rows above and below."""
    turned, rows, blocks = sheet.reading.turned, sheet.grid.rows, sheet.reading.blocks
    roles = [column.role for column in block.columns]

    def line(row: Row, is_read: bool = True) -> Line:
        cells = [(role, row.cell(index)[:_LONGEST_CELL]) for index, role in enumerate(roles)]
        return Line(letters(row.number - 1) if turned else str(row.number), cells, is_read)

    if block is blocks[0] and not turned:
        title = [row for row in rows[:200] if row.number < block.names_row]
        yield from (line(row, is_read=False) for row in title[-_TITLE_ROWS:])
    yield from (line(row) for row in rows if row.number == block.names_row)
    body = sheet.rows_of(block)
    if len(body) > _FIRST_ROWS + _LAST_ROWS + 1:
        yield from map(line, body[:_FIRST_ROWS])
        yield Line("⋮", [(role, "") for role in roles], is_read=True)
        yield from map(line, body[-_LAST_ROWS:])
    else:
        yield from map(line, body)
    if block is blocks[-1] and not turned and block.last_row:
        below = [row for row in rows if row.number > block.last_row]
        yield from (line(row, is_read=False) for row in below[:_LAST_ROWS])
