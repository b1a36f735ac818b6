"""Turns a score sheet into matches. Points are taken as given, and no limit applies."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime, time

from scorekeeper.core.importing import MAX_MATCHES, Incoming, IncomingMatch, IncomingSession
from scorekeeper.core.records import Origin, Person
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.match import Match, SomeMatch
from scorekeeper.engine.table import MAX_POINTS, MAX_ROUNDS, Round, SomeRound
from scorekeeper.engine.verdict import Impossible, Note, Problem, note
from scorekeeper.formats.export_format import as_milliseconds
from scorekeeper.formats.sheets.cells import DATE_ORDERS, date_order, is_dash, read_date
from scorekeeper.formats.sheets.layout import Layout, find_layout
from scorekeeper.formats.sheets.rows import RowReader, SheetMatch, SheetRound
from scorekeeper.formats.sheets.style import SomeStyle, style_of
from scorekeeper.formats.sheets.text import split_rows
from scorekeeper.registry import GAMES, game_named

_MOST_NOTES = 30


def read_sheet(text: str, game_key: str | None = None, dates: str | None = None) -> Incoming:
    if dates not in (None, *DATE_ORDERS):
        raise Impossible("bad_choice", field="dates", name="dates", choices=DATE_ORDERS)
    layout = find_layout(split_rows(text))
    game = game_named(game_key) if game_key else _game_in_title(layout)
    reader = RowReader(layout)
    matches = reader.read()
    if len(matches) > MAX_MATCHES:
        raise Impossible("sheet_too_many_matches", most=MAX_MATCHES)
    columns = _columns_in_use(layout, matches)
    style = style_of(game)
    absences = _check_blanks(style, layout, matches)

    by_session = _sessions(layout, matches, dates)

    def sessions(ids: Mapping[str, str]) -> list[IncomingSession]:
        players = {column: ids[str(column)] for column in columns}
        return [
            IncomingSession(
                day,
                Origin.DATED if day else Origin.UNDATED,
                [IncomingMatch(_match(style, layout, match, players)) for match in played],
            )
            for day, played in by_session
        ]

    people = [Person(str(column), layout.players[column]) for column in columns]
    return Incoming(people, sessions, notes=[*layout.notes, *absences, *reader.notes][:_MOST_NOTES])


def _game_in_title(layout: Layout) -> SomeGame:
    """The first game, unless the title or the round column names another."""
    headings = (c for column, c in enumerate(layout.header.cells) if column not in layout.players)
    title = " ".join([*headings, *(cell for row in layout.title for cell in row.cells)])
    named = (game for game in GAMES.values() if game.title.casefold() in title.casefold())
    return next(named, next(iter(GAMES.values())))


def _columns_in_use(layout: Layout, matches: list[SheetMatch]) -> list[int]:
    used = {column for match in matches for played in match.rounds for column in played.marks}
    for column in layout.players.keys() - used:
        layout.leave_out(column, "text")
    return [column for column in layout.players if column in used]


def _check_blanks(style: SomeStyle, layout: Layout, matches: list[SheetMatch]) -> list[Note]:
    """A gap may be a forgotten score. It stands as an absence only where the sheet says so.

    A dash says so, as do a total that agrees, and two or more blanks at either end of a match.
    """
    missed: Counter[int] = Counter()
    for match in matches:
        for column, name in layout.players.items():
            filled = [i for i, played in enumerate(match.rounds) if column in played.marks]
            for index, played in enumerate(match.rounds if filled else ()):
                is_waiting = name in style.lineup(marked=(), blank=(name,))
                if column in played.marks or is_waiting:
                    continue
                missed[column] += 1
                blanks_at_end = len(match.rounds) - 1 - filled[-1]
                joined_late = index < filled[0] and filled[0] >= 2
                left_early = index > filled[-1] and blanks_at_end >= 2
                if not (
                    match.confirmed or joined_late or left_early or is_dash(played.row.cell(column))
                ):
                    raise layout.in_cell(played.row, column, note("sheet_blank", name=name))
    return [note("sheet_sat_out", name=layout.players[c], count=n) for c, n in missed.items()]


def _sessions(
    layout: Layout, matches: list[SheetMatch], order: str | None
) -> list[tuple[int | None, list[SheetMatch]]]:
    """Each session's day and matches. With no session column, matches of one day go together."""
    order = order or date_order(row.cell(layout.roles.get("date")) for row in layout.body)
    sessions: dict[object, tuple[int | None, list[SheetMatch]]] = {}
    for match in matches:
        day = _first_day(layout, match, order)
        sessions.setdefault(match.session or day, (day, []))[1].append(match)
    if "date" in layout.roles and "session" not in layout.roles and len(matches) == 1:
        layout.notes.append(note("sheet_one_session"))
    return list(sessions.values())


def _first_day(layout: Layout, match: SheetMatch, order: str | None) -> int | None:
    """Noon, UTC, on a match's first date."""
    column = layout.roles.get("date")
    row = next((played.row for played in match.rounds if played.row.cell(column)), None)
    if row is None or column is None:
        return None
    try:
        return as_milliseconds(datetime.combine(read_date(row.cell(column), order), time(12), UTC))
    except Problem as problem:
        raise layout.in_cell(row, column, problem.note) from problem


def _match(
    style: SomeStyle, layout: Layout, sheet: SheetMatch, ids: Mapping[int, str]
) -> SomeMatch:
    if len(sheet.rounds) > MAX_ROUNDS:
        raise Impossible("too_many_rounds", most=MAX_ROUNDS)
    present = [c for c in ids if any(c in played.marks for played in sheet.rounds)]
    game, rules = style.game, style.rules(len(present))

    def scored(serial: int, played: SheetRound) -> SomeRound:
        for column, number in (*played.marks.items(), *played.drops.items(), *sheet.starts.items()):
            if abs(number) > MAX_POINTS:
                raise layout.in_cell(played.row, column, note("points_too_large", most=MAX_POINTS))
        marks = {ids[column]: mark for column, mark in played.marks.items()}
        drops = {ids[column]: drop for column, drop in played.drops.items()}
        lineup = style.lineup(tuple(marks), tuple(ids[c] for c in present if c not in played.marks))
        try:
            entry = style.entry(marks, drops)
            game.check_lineup(rules, len(lineup))
            return Round(serial, lineup, rules, *game.score(rules, tuple(marks), entry))
        except Problem as problem:
            raise Impossible("sheet_in_row", row=played.row.number, cause=problem.note) from problem

    rounds = [scored(serial, played) for serial, played in enumerate(sheet.rounds, start=1)]
    starts = {ids[c]: sheet.starts.get(c, 0) for c in present}
    gone = {ids.get(column) for column in sheet.left}
    last = sheet.rounds[-1].row
    sat_out = [ids[c] for c in present if is_dash(last.cell(c)) and ids[c] not in rounds[-1].lineup]
    lineup = tuple(p for p in (*game.lineup_after(rounds[-1]), *sat_out) if p not in gone)
    game.check_lineup(rules, len(lineup))
    table = replace(style.table(rules, lineup, starts), ended=True, last_serial=len(rounds))
    adjustments = [
        (above, ids[column], points, reason)
        for above, column, points, reason in sheet.adjustments
        if column in present
    ]
    if any(abs(points) > MAX_POINTS for _, _, points, _ in adjustments):
        raise Impossible("points_too_large", most=MAX_POINTS)
    if adjustments:
        table = style.adjusted(table, adjustments)
    return Match.of(game, table, rounds)
