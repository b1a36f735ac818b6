"""Works out what each column of a sheet is for."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from scorekeeper.core.names import clean_name, name_key
from scorekeeper.engine.verdict import Impossible, Note, Problem, note
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.cells import is_dash, looks_like_number, read_number
from scorekeeper.formats.sheets.header import split_at_header
from scorekeeper.formats.sheets.labels import LITERAL_MARK, SCORE_AFFIX, words_of
from scorekeeper.formats.sheets.text import Row

# Nobody scores 1, 2, 3, 4, 5, 6 in their first six rounds.
_SURELY_NUMBERING = 6
_DATE_LIKE = re.compile("[0-9]{4}|[0-9][-./][0-9]+[-./]")


@dataclass
class Layout:
    title: list[Row]
    header: Row
    body: list[Row]
    players: dict[int, str] = field(default_factory=dict)
    roles: dict[str, int] = field(default_factory=dict)
    """The columns that hold the `round`, `match`, `session` and `date`."""
    notes: list[Note] = field(default_factory=list)

    def column_name(self, column: int) -> str:
        letters = ("" if column < 26 else chr(64 + column // 26)) + chr(65 + column % 26)
        heading = self.header.cell(column)[:40]
        return f"{letters} ({heading})" if heading.isprintable() and heading else letters

    def in_cell(self, row: Row, column: int, cause: Note) -> Impossible:
        name = self.column_name(column)
        return Impossible("sheet_in_cell", row=row.number, column=name, cause=cause)

    def leave_out(self, column: int, why: str) -> None:
        name, reason = self.column_name(column), note(f"sheet_why_{why}")
        self.notes.append(note("sheet_column_ignored", column=name, why=reason))


def find_layout(rows: list[Row]) -> Layout:
    layout = Layout(*split_at_header(rows))
    if any(len(row.cells) > 1 for row in layout.title):
        layout.notes.append(note("sheet_title", row=layout.header.number))
    width = max(len(row.cells) for row in [layout.header, *layout.body])
    candidates = [column for column in range(width) if _may_be_a_player(layout, column)]
    headings = {column: layout.header.cell(column) for column in candidates}
    marked = [c for c, h in headings.items() if SCORE_AFFIX.search(h) and h[0] != LITERAL_MARK]
    for column in candidates:
        if _is_running_total(layout, column, candidates):
            layout.leave_out(column, "running")
        elif len(marked) > 1 and column not in marked and headings[column]:
            layout.leave_out(column, "unmarked")
        else:
            _add_player(layout, column)
    if len(layout.players) < 2:
        raise Impossible("sheet_few_players", row=layout.header.number)
    return layout


def _may_be_a_player(layout: Layout, column: int) -> bool:
    """Gives the column its role instead, if it has one."""
    heading = layout.header.cell(column)
    values = [cell for row in layout.body if (cell := row.cell(column)) and not is_dash(cell)]
    role = _role(layout, column, values)
    if role is None and (any(map(looks_like_number, values)) or (heading and not values)):
        return True
    if role is None or role == "other" or not values or (role == "date" and role in layout.roles):
        if heading:
            layout.leave_out(column, "text")
    elif role in layout.roles:
        _claim_second(layout, column, role)
    else:
        layout.roles[role] = column
    return False


def _role(layout: Layout, column: int, values: list[str]) -> str | None:
    """What the heading says the column is, where its values agree."""
    heading = layout.header.cell(column)
    role, words = labels.role_of(heading), set(words_of(heading))
    if role == "other" and "time" in words and any(map(_DATE_LIKE.search, values)):
        return "date"
    if role == "other" or (role and words & labels.CERTAIN_WORDS) or not values:
        return role
    if role == "date":
        return role if any(map(_DATE_LIKE.search, values)) else None
    numbers = _numbers_in(values)
    if role == "session":
        return role if numbers == sorted(numbers) and min(numbers, default=0) >= 0 else None
    if role == "round":
        repeats = any(a == b for a, b in pairwise(numbers))
        if not _counts_on(numbers):
            return None
        return "match" if repeats and words & labels.MATCH_WORDS else role
    is_first = not any(layout.header.cells[:column]) and not heading.startswith(LITERAL_MARK)
    counts = bool(numbers) and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if is_first and counts and numbers[0] in (0, 1) and 2 * len(numbers) >= len(values):
        if not heading:
            return "round"
        if len(numbers) >= _SURELY_NUMBERING:
            layout.notes.append(note("sheet_numbering", column=layout.column_name(column)))
            return "round"
    return None


def _numbers_in(values: list[str]) -> list[int]:
    numbers = []
    for value in values:
        with suppress(Problem):
            numbers.append(read_number(labels.round_number_in(value)))
    return numbers


def _counts_on(numbers: list[int]) -> bool:
    """Whether these number something: mostly they stay, step by one, or begin again."""
    steps = [abs(after - before) <= 1 or after == 1 for before, after in pairwise(numbers)]
    return min(numbers, default=0) >= 0 and sum(steps) >= 0.7 * len(steps)


def _claim_second(layout: Layout, column: int, role: str) -> None:
    """A sheet may number both its matches and its rounds, or its sessions and its matches."""
    first = layout.roles[role]
    for outer, inner in ((first, column), (column, first)):
        words = words_of(layout.header.cell(outer))
        if not words:  # a bare row index
            layout.roles[role] = inner
            return
        if "match" not in layout.roles and labels.MATCH_WORDS.intersection(words):
            layout.roles["match"], layout.roles[role] = outer, inner
            return
    columns = [layout.column_name(first), layout.column_name(column)]
    raise Impossible("sheet_two_columns", row=layout.header.number, columns=columns, role=role)


def _is_running_total(layout: Layout, column: int, candidates: list[int]) -> bool:
    heading = layout.header.cell(column)
    if heading.startswith(LITERAL_MARK):
        return False
    if not labels.RUNNING_WORDS.isdisjoint(words_of(heading)):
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
    for row in body[:100]:
        with suppress(Problem):
            pairs.append((read_number(row.cell(running)), read_number(row.cell(scores))))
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
        name = clean_name(heading[1:] if is_literal else SCORE_AFFIX.sub("", heading[:200]))
    except Problem as problem:
        raise layout.in_cell(layout.header, column, problem.note) from problem
    if name_key(name) in map(name_key, layout.players.values()):
        raise layout.in_cell(layout.header, column, note("name_repeated", name=name))
    layout.players[column] = name
