"""Finds a sheet's header, and what each column is for."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from scorekeeper.engine.verdict import Impossible, Note, Problem, note
from scorekeeper.services.names import clean_name, name_key
from scorekeeper.services.sheets.cells import is_dash, looks_like_number, read_number
from scorekeeper.services.sheets.text import Row

LITERAL_MARK = "'"
"""Says that a heading is only a name. It also keeps a spreadsheet from seeing a formula."""

_ROLE_WORDS = {
    "round": "round rounds rnd rd # no nr n° game hand deal runde ronde ronda manche rodada spiel",
    "date": "date datum fecha data day time timestamp datetime played when",
    "session": "session sessions night evening sitting sessie sitzung abend match",
    "other": "note notes comment comments remark remarks winner winners loser caller dealer "
    "starter id index duration location",
}
_ROLES = {word: role for role, words in _ROLE_WORDS.items() for word in words.split()}
_FILLER = {"number", "num", "no", "nr", "id", "#", "name", "of", "the", "combo", "buster", "time"}
_SCORE_WORDS = {"score", "scores", "points", "point", "pts", "punkte", "punten", "place", "places"}
_TOTAL_WORDS = {"total", "totals", "totaal", "totale", "sum", "sums", "summe", "gesamt", "subtotal"}
_RUNNING_WORDS = _TOTAL_WORDS | {"running", "cumulative", "cum", "balance", "overall"}
_WORD = re.compile(r"[^\s_.:()\[\]/-]+")
_SCORE_AFFIX = re.compile(
    rf"^(?:{'|'.join(_SCORE_WORDS)})[\s_:.-]+|(?:['’]s)?[\s_:.(\[-]+(?:{'|'.join(_SCORE_WORDS)})[)\]]?$",
    re.IGNORECASE,
)


@dataclass
class Layout:
    header: Row
    body: list[Row]
    title: str
    """The header and everything above it."""
    players: dict[int, str] = field(default_factory=dict)
    roles: dict[str, int] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    def column_name(self, column: int) -> str:
        letters = ("" if column < 26 else chr(64 + column // 26)) + chr(65 + column % 26)
        heading = self.header.cell(column)[:40]
        return f"{letters} ({heading})" if heading.isprintable() and heading else letters

    def in_cell(self, row: Row, column: int, cause: Note) -> Impossible:
        return Impossible(
            "sheet_in_cell", row=row.number, column=self.column_name(column), cause=cause
        )


def words_of(text: str) -> list[str]:
    return _WORD.findall(re.sub(r"(?<=[a-z])(?=Total|Score)", " ", text).casefold())


def is_total_label(text: str) -> bool:
    words = words_of(text)
    return not _TOTAL_WORDS.isdisjoint(words) and len(words) <= 3


def reads_as_name(name: str) -> bool:
    """Whether this heading, with no mark before it, would be read as exactly this name."""
    words = set(words_of(name))
    plain = not (words & (_RUNNING_WORDS | _SCORE_WORDS) or _role(name) or is_dash(name))
    return plain and not looks_like_number(name) and not name.startswith(("```", LITERAL_MARK))


def find_layout(rows: list[Row]) -> Layout:
    if not rows:
        raise Impossible("sheet_empty")
    layout = _split_at_header(rows)
    width = max(len(row.cells) for row in [layout.header, *layout.body])
    candidates = [column for column in range(width) if _claim(layout, column)]
    # Where the scores are headed `Name_Score`, other columns of numbers are something else.
    marked = [c for c in candidates if _SCORE_AFFIX.search(layout.header.cell(c))]
    marked = [c for c in marked if not layout.header.cell(c).startswith(LITERAL_MARK)]
    for column in candidates:
        if _is_running_total(layout, column, candidates):
            _leave_out(layout, column, "running")
        elif len(marked) > 1 and column not in marked:
            _leave_out(layout, column, "text")
        else:
            _add_player(layout, column)
    if len(layout.players) < 2:
        raise Impossible("sheet_few_players", row=layout.header.number)
    return layout


def _split_at_header(rows: list[Row]) -> Layout:
    """The header is the last row of words above the first row of numbers."""
    counts = (sum(map(looks_like_number, row.cells)) for row in rows)
    first_scores = next((index for index, count in enumerate(counts) if count > 1), len(rows))
    headings = [index for index in range(first_scores) if _could_be_header(rows[index])]
    if not headings:
        raise Impossible("sheet_no_header")
    index = headings[-1]
    header = rows[index]
    if len(headings) > 1 and _is_subheading(header):
        header = _joined(rows[headings[-2]], header)
    body = [
        row
        for row in rows[index + 1 :]
        if row.cells != rows[index].cells and not all(is_dash(c) or not c for c in row.cells)
    ]
    if not body:
        raise Impossible("sheet_no_rounds", row=header.number)
    return Layout(header, body, " ".join(cell for row in rows[: index + 1] for cell in row.cells))


def _could_be_header(row: Row) -> bool:
    words = [cell for cell in row.cells if cell and not is_dash(cell)]
    return len(words) > 1 and not any(map(looks_like_number, words))


def _is_subheading(row: Row) -> bool:
    """`Score, Total, Score, Total` under the names, or a row of units."""
    generic = _SCORE_WORDS | _RUNNING_WORDS
    return sum(bool(cell) and set(words_of(cell)) <= generic for cell in row.cells) > 1


def _joined(upper: Row, lower: Row) -> Row:
    cells, name = [], ""
    for column in range(max(len(upper.cells), len(lower.cells))):
        below = lower.cell(column)
        name = upper.cell(column) or name  # a merged cell is saved in its first column only
        if set(words_of(below)) & (_SCORE_WORDS | _RUNNING_WORDS):
            cells.append(f"{name} {below}")
        else:
            cells.append(upper.cell(column) or below)
    return Row(upper.number, cells)


def _role(heading: str) -> str | None:
    words = words_of(heading)
    core = [word for word in words if word not in _FILLER] or words[-1:]
    return _ROLES.get(core[0]) if len(core) == 1 and not heading.startswith(LITERAL_MARK) else None


def _claim(layout: Layout, column: int) -> bool:
    """Gives a column its role, if it has one. Says whether it may be a player's instead."""
    heading = layout.header.cell(column)
    values = [cell for row in layout.body if (cell := row.cell(column)) and not is_dash(cell)]
    has_numbers = any(map(looks_like_number, values))
    role = _role(heading) if heading else ("round" if _counts_rounds(values) else None)
    if role == "date" and not any(re.search("[0-9]{4}|[0-9][-./][0-9]+[-./]", v) for v in values):
        role = None  # a time of day, a weekday, or somebody called Day
    if role in layout.roles and heading and has_numbers:
        if role == "round" or role == "session":
            return _claim_second(layout, column, role)
        role = "other"
    if role and role != "other" and values:
        layout.roles.setdefault(role, column)
        return False
    if role is None and has_numbers:
        return True
    if heading.startswith(LITERAL_MARK) or (heading and not values and role is None):
        return True
    if heading:
        _leave_out(layout, column, "text")
    return False


def _claim_second(layout: Layout, column: int, role: str) -> bool:
    """A sheet may number both its matches and its rounds, or its sessions and its matches."""
    first = layout.roles[role]
    for outer, inner in ((first, column), (column, first)):
        if not layout.header.cell(outer):  # a bare row index
            layout.roles[role] = inner
            return False
        if {"game", "match"} & set(
            words_of(layout.header.cell(outer))
        ) and "match" not in layout.roles:
            layout.roles["match"], layout.roles[role] = outer, inner
            return False
    columns = [layout.column_name(first), layout.column_name(column)]
    raise Impossible("sheet_two_columns", row=layout.header.number, columns=columns, role=role)


def _counts_rounds(values: list[str]) -> bool:
    numbers = [value.rstrip(".") for value in values if looks_like_number(value)]
    return bool(numbers) and any(
        numbers == [str(n) for n in range(first, first + len(numbers))] for first in (0, 1)
    )


def _is_running_total(layout: Layout, column: int, candidates: list[int]) -> bool:
    heading = layout.header.cell(column)
    if heading.startswith(LITERAL_MARK):
        return False
    if not _RUNNING_WORDS.isdisjoint(words_of(heading)):
        return True
    # With no name of its own, it is one if it steps by the scores of the column that it repeats.
    repeated = name_key(re.sub(r"[ ._]?[0-9]$", "", heading))
    return any(
        _steps_by(layout.body, column, other)
        for other in candidates
        if other < column and repeated in ("", name_key(layout.header.cell(other)))
    )


def _steps_by(body: list[Row], running: int, scores: int) -> bool:
    pairs = []
    for row in body:
        try:
            pairs.append((read_number(row.cell(running)), read_number(row.cell(scores))))
        except Problem:
            continue
    steps = [now[0] - before[0] == now[1] for before, now in pairwise(pairs)]
    return len(steps) > 1 and sum(steps) > 0.6 * len(steps)  # sessions restart it, totals break it


def _add_player(layout: Layout, column: int) -> None:
    heading = layout.header.cell(column)
    if not heading:
        row = next(row for row in layout.body if looks_like_number(row.cell(column)))
        name = layout.column_name(column)
        raise Impossible("sheet_unnamed_column", row=row.number, column=name, text=row.cell(column))
    is_literal = heading.startswith(LITERAL_MARK)
    try:
        name = clean_name(heading[1:] if is_literal else _SCORE_AFFIX.sub("", heading[:200]))
    except Problem as problem:
        raise layout.in_cell(layout.header, column, problem.note) from problem
    if name_key(name) in map(name_key, layout.players.values()):
        raise layout.in_cell(layout.header, column, note("name_repeated", name=name))
    layout.players[column] = name


def _leave_out(layout: Layout, column: int, why: str) -> None:
    name = layout.column_name(column)
    layout.notes.append(note("sheet_column_ignored", column=name, why=note(f"sheet_why_{why}")))
