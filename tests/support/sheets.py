"""Score sheets in every layout that is read."""

import csv
import io
from datetime import date
from itertools import accumulate

from odf import opendocument, table, text
from openpyxl import Workbook

from scorekeeper.engine import Problem
from scorekeeper.imports.files import Options
from scorekeeper.imports.readings.reading import Answers
from scorekeeper.imports.service import understand

TODAY = date(2026, 12, 25)


def unanswered(content, game=None, dates=None, encoding=None, language=None, **answers):
    data = content if isinstance(content, bytes) else content.encode()
    options = Options(None, game, dates, encoding, answers=Answers(**answers), language=language)
    return understand(data, options, TODAY)


def understood(content, **options):
    """A test means a sheet as it is written: the points of players. It says so, if asked."""
    try:
        return unanswered(content, **options)
    except Problem as problem:
        if problem.field == "scores":
            return understood(content, scores="points", **options)
        if problem.code == "sheet_other_game":
            return understood(content, players=",".join(problem.note.values["names"]), **options)
        raise


def read(content, **options):
    """The totals of each match, session by session."""
    incoming, sessions = understood(content, **options)
    return [
        [{incoming.names[p]: score for p, score in m.play.scores.items()} for m in s.matches]
        for s in sessions
    ]


def points(content, **options):
    """The rounds of each match."""
    incoming, sessions = understood(content, **options)
    return [
        [{incoming.names[p]: n for p, n in each.result.marks.items()} for each in m.play.rounds]
        for s in sessions
        for m in s.matches
    ]


def as_csv(rows, separator=","):
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows(rows)
    return content.getvalue().encode()


def as_xlsx(**sheets):
    book, content = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def as_ods(**sheets):
    book, content = opendocument.OpenDocumentSpreadsheet(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = table.Table(name=name)
        for values in rows:
            row = table.TableRow()
            for value in values:
                row.addElement(_ods_cell(value))
            row.addElement(table.TableCell(numbercolumnsrepeated=16000))
            sheet.addElement(row)
        rest = table.TableRow(numberrowsrepeated=1_000_000)
        rest.addElement(table.TableCell(numbercolumnsrepeated=16000))
        sheet.addElement(rest)
        book.spreadsheet.addElement(sheet)
    book.write(content)
    return content.getvalue()


def _ods_cell(value):
    if isinstance(value, date):
        return table.TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, int):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string")
    cell.addElement(text.P(text=value))
    return cell


def running(rounds):
    return [list(row) for row in zip(*map(accumulate, zip(*rounds, strict=True)), strict=True)]


def _numbered(names, rounds):
    return [["Round", *names], *([n, *row] for n, row in enumerate(rounds, start=1))]


def _a_row_a_score(names, rounds):
    lines = (
        [n, name, score]
        for n, row in enumerate(rounds, start=1)
        for name, score in zip(names, row, strict=True)
    )
    return [["round", "player", "points"], *lines]


def _players_as_rows(names, rounds):
    header = ["Player", *(f"Round {n}" for n in range(1, len(rounds) + 1))]
    return [header, *zip(names, *rounds, strict=True)]


def _with_a_side_table(names, rounds):
    rows, side = _numbered(names, rounds), [["Player", "Total"]]
    side += zip(names, running(rounds)[-1], strict=True)
    rows += [[""] * len(rows[0])] * len(side)
    return [[*row, "", *(side[n] if n < len(side) else ())] for n, row in enumerate(rows)]


def _dated(names, rounds):
    header, *rows = _numbered(names, rounds)
    total = ["Total", sum(row[0] for row in rows), *running(rounds)[-1]]
    return [["Date", *header], *([date(2026, 3, 6), *row] for row in rows), total]


LAYOUTS = [
    lambda names, rounds: [names, *rounds],
    _numbered,
    _a_row_a_score,
    _players_as_rows,
    _with_a_side_table,
    _dated,
]
