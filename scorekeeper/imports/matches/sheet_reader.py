"""Guesses a reading for each grid of a file, and applies them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from scorekeeper.core.group.archive import Incoming, IncomingMatch, IncomingSession
from scorekeeper.core.names import name_key
from scorekeeper.core.records import Origin, Person, noon_of
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.cells import is_dash, looks_like_score
from scorekeeper.formats.sheets.style import SomeStyle, style_of
from scorekeeper.imports.grids.grid import Grid, Row
from scorekeeper.imports.matches import running_totals
from scorekeeper.imports.matches.match_builder import build, present_in, settle_blanks
from scorekeeper.imports.matches.rows import RowReader, SheetMatch
from scorekeeper.imports.matches.score_table import Table, gather, table_of
from scorekeeper.imports.readings import blocks
from scorekeeper.imports.readings.guess import guess
from scorekeeper.imports.readings.reading import Answers, Block, Reading, Role
from scorekeeper.model.verdict import Ambiguous, Impossible, Note, Problem, note
from scorekeeper.registry import game_named

_MOST_NOTES = 30
_AFTER_ANY_DATE = date(2199, 1, 1)
_NO_SCORES = ("sheet_empty", "sheet_no_header", "sheet_no_rounds", "sheet_few_players")


class Sheet(NamedTuple):
    grid: Grid
    """Already turned, if the reading says that the players are rows."""
    reading: Reading

    def rows_of(self, block: Block) -> list[Row]:
        rows = self.grid.rows
        if self.reading.turned:
            return [row for row in rows[1:] if block.first_row <= row.number <= block.last_row]
        first = bisect_left(rows, block.first_row, key=lambda row: row.number)
        return rows[first : bisect_right(rows, block.last_row, key=lambda row: row.number)]


class _Found(NamedTuple):
    sheet: Sheet
    style: SomeStyle
    table: Table
    match: SheetMatch


def guess_sheets(grids: Sequence[Grid], answers: Answers) -> list[Sheet]:
    names = [grid.name for grid in grids]
    if any(name not in names for name in answers.sheets):
        raise Impossible("bad_choice", field="sheet", name="sheet", choices=names[:20])
    chosen = [grid for grid in grids if grid.rows and grid.name in (answers.sheets or names)]
    if not chosen:
        raise Impossible("sheet_empty")
    is_laid_out = answers.names_row is not None or answers.players_in
    if not is_laid_out:
        chosen = [blocks.with_round_labels(blocks.with_headings(grid)) for grid in chosen]
    answered = [_guessed(grid, answers) for grid in chosen]
    if len(chosen) == 1 or not (answers.scores or answers.players):
        return answered
    # An answer is for the sheets that raised its question. If none did, it overrules them all.
    unanswered = [_guessed(grid, replace(answers, scores=None, players=None)) for grid in chosen]
    doubts = list(map(_is_in_doubt, unanswered))
    sheets = zip(answered, unanswered, doubts, strict=True)
    return [told if doubt or not any(doubts) else plain for told, plain, doubt in sheets]


def _guessed(grid: Grid, answers: Answers) -> Sheet:
    with _in_sheet(grid):
        reading = guess(grid, answers)
        return Sheet(blocks.turned(grid) if reading.turned else grid, reading)


def _is_in_doubt(sheet: Sheet) -> bool:
    try:
        _apply(sheet, _AFTER_ANY_DATE, [])
    except Problem as problem:
        return problem.code not in _NO_SCORES
    return False


def read_sheets(sheets: Sequence[Sheet], answers: Answers, today: date) -> Incoming:
    _check_players_exist(sheets, answers)
    found: list[_Found] = []
    notes: list[Note] = []
    for sheet in sheets:
        try:
            with _in_sheet(sheet.grid):
                found += _apply(sheet, today, notes)
        except Problem as problem:
            is_last_hope = not found and sheet is sheets[-1]
            if problem.code not in ("sheet_no_scores", *_NO_SCORES) or is_last_hope:
                raise
            notes.append(note("sheet_left_out", name=sheet.grid.name))
    if not all(_is_summary(each.table) for each in found):
        for each in (each for each in found if _is_summary(each.table)):
            notes.append(note("sheet_summary", row=each.table.block.names_row))
        found = [each for each in found if not _is_summary(each.table)]
    people: dict[str, Person] = {}
    keys: dict[str, str] = {}
    for each in found:
        for column in sorted({*present_in(each.match), *each.match.joined}):
            name = each.table.players[column]
            key = keys[name] = keys.get(name) or name_key(name)
            people.setdefault(key, Person(key, name))

    def sessions(ids: Mapping[str, str]) -> list[IncomingSession]:
        built: dict[object, IncomingSession] = {}
        first_days: dict[tuple[str, str], date | None] = {}
        for sheet, style, table, match in found:
            named = table.players.items()
            players = {column: ids[keys[name]] for column, name in named if name in keys}
            is_named = table.columns[Role.SESSION] or not match.day
            # A workbook with a tab for each game has its sessions on all of them.
            tab = "" if sheet.grid.name == style.game.title else sheet.grid.name
            first_day = first_days.setdefault((sheet.grid.name, match.session), match.day)
            key = (tab, match.session, first_day) if is_named else match.day
            with _in_sheet(sheet.grid):
                play = build(style, table, match, players)
            built.setdefault(key, _session_on(match.day)).matches.append(IncomingMatch(play))
        return list(built.values())

    distinct = {repr(each): each for each in notes}
    return Incoming(list(people.values()), sessions, notes=list(distinct.values())[:_MOST_NOTES])


def _check_players_exist(sheets: Sequence[Sheet], answers: Answers) -> None:
    headings = {c.heading for sheet in sheets for b in sheet.reading.blocks for c in b.columns}
    known = {name_key(text) for heading in headings for text in (heading, labels.name_in(heading))}
    for name in (answers.players or "").split(","):
        if name.strip() and name_key(name) not in known:
            raise Impossible("sheet_no_such_heading", field="players", name=name.strip())


def _apply(sheet: Sheet, today: date, notes: list[Note]) -> list[_Found]:
    reading = sheet.reading
    style = style_of(game_named(reading.game))
    read: list[tuple[RowReader, list[SheetMatch]]] = []
    said = list(reading.notes)
    for block in reading.blocks:
        try:
            reader = RowReader(_table(sheet, block), reading, today)
            read.append((reader, reader.read()))
        except Problem as problem:
            if reading.doubtful:  # whatever else is wrong may follow from that
                raise _who_plays(sheet) from problem
            if problem.code == "sheet_in_cell" and _is_unknown_layout(sheet, block):
                raise Impossible("sheet_unknown_layout", cause=problem.note) from problem
            if problem.code not in _NO_SCORES or not read:
                raise
            said.append(note("sheet_block_left_out", row=block.names_row))
    is_confirmed = all(match.confirmed for _, matches in read for match in matches)
    if reading.doubtful and not is_confirmed:
        raise _who_plays(sheet)
    scores = _points_or_totals([m for r, matches in read if not r.scores for m in matches], sheet)
    for reader, matches in read:
        if (reader.scores or scores) == "running":
            matches[:] = running_totals.to_points(matches, style.is_possible)
            said.append(note("sheet_running"))
        is_settled = is_confirmed or reading.are_players_named or reader.table.has_names_in_cells
        if not (is_settled or running_totals.could_be_played(matches, style.is_possible)):
            names = list(reader.table.players.values())[:_MOST_NOTES]
            raise Ambiguous("sheet_other_game", field="players", game=style.game.title, names=names)
        said += [*settle_blanks(style, reader.table, matches, reading.blanks), *reader.notes]
    said += [note("sheet_dash_is_zero")] if reading.dashes == "zero" else []
    notes += said
    return [_Found(sheet, style, reader.table, m) for reader, matches in read for m in matches]


def _points_or_totals(matches: list[SheetMatch], sheet: Sheet) -> str:
    """The one reading whose rounds could have been played. With two or none, it is a question."""
    style = style_of(game_named(sheet.reading.game))
    if style.holds_places or all(match.confirmed for match in matches):
        return "points"
    can_be_points = running_totals.could_be_played(matches, style.is_possible)
    can_be_totals = running_totals.could_be_totals(matches, style.is_possible)
    if can_be_points == can_be_totals or (can_be_points and sheet.reading.is_headed_totals):
        raise Ambiguous("sheet_maybe_running", field="scores")
    return "points" if can_be_points else "running"


def _is_unknown_layout(sheet: Sheet, block: Block) -> bool:
    """Whether most rows are no rounds, so that no single cell is to blame."""
    scored = [n for n, column in enumerate(block.columns) if column.role is Role.PLAYER]
    rows = [[cell for n in scored if (cell := row.cell(n))] for row in sheet.rows_of(block)]
    odd = sum(not all(looks_like_score(c) or is_dash(c) for c in cells) for cells in rows)
    return odd > 1 and 2 * odd > len(rows)


def _who_plays(sheet: Sheet) -> Problem:
    headings = list(dict.fromkeys(sheet.reading.doubtful))[:_MOST_NOTES]
    return Ambiguous("sheet_is_it_a_player", field="players", names=headings)


def _table(sheet: Sheet, block: Block) -> Table:
    table = table_of(sheet.grid, block, sheet.rows_of(block))
    if table.has_names_in_cells:
        gather(table)
    if len(table.players) < 2:
        raise Impossible("sheet_few_players", row=block.names_row)
    return table


def _is_summary(table: Table) -> bool:
    """Whether a table is only a summary: one number for each name, with no rounds or dates."""
    when = any(table.columns[role] for role in (Role.DATE, Role.SESSION, Role.MATCH, Role.ROUND))
    return bool(table.columns[Role.NAME]) and len(table.body) == 1 and not when


def _session_on(day: date | None) -> IncomingSession:
    if day is None:
        return IncomingSession(None, Origin.UNDATED, [])
    return IncomingSession(noon_of(day), Origin.DATED, [])


@contextmanager
def _in_sheet(grid: Grid) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if not grid.name:
            raise
        if problem.code in _NO_SCORES:
            raise Impossible("sheet_no_scores", name=grid.name, cause=problem.note) from problem
        raise Impossible(
            "sheet_named", field=problem.field, name=grid.name, cause=problem.note
        ) from problem
