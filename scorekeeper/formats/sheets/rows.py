"""Reads the rows under a sheet's header into matches, and checks them against its totals."""

import re
from collections import Counter
from dataclasses import dataclass, field

from scorekeeper.engine.verdict import Impossible, Note, Problem, note
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.cells import is_dash, looks_like_number, read_number
from scorekeeper.formats.sheets.layout import Layout
from scorekeeper.formats.sheets.text import Row


@dataclass
class SheetRound:
    row: Row
    number: int | None
    marks: dict[int, int]
    """By column."""
    drops: dict[int, int] = field(default_factory=dict)


@dataclass
class SheetMatch:
    session: str
    label: str
    rounds: list[SheetRound] = field(default_factory=list)
    starts: dict[int, int] = field(default_factory=dict)
    left: set[int] = field(default_factory=set)
    """Those who went home after the last round."""
    adjustments: list[tuple[int, int, int, str]] = field(default_factory=list)
    """The rounds above each, its column, its points and its reason."""
    rows_by_number: dict[int, int] = field(default_factory=dict)
    sums: Counter[int] = field(default_factory=Counter)
    confirmed: bool = False
    """Whether a total row agrees with it."""


class RowReader:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.matches: list[SheetMatch] = []
        self.notes: list[Note] = []
        self._open: dict[tuple[str, str], SheetMatch] = {}
        self._current: SheetMatch | None = None
        self._unconfirmed: list[SheetMatch] = []
        self._sums: Counter[int] = Counter()
        self._session_sums: dict[str, Counter[int]] = {}

    def read(self) -> list[SheetMatch]:
        for row in self.layout.body:
            self._read_row(row)
        matches = [match for match in self.matches if match.rounds]
        if not matches:
            raise Impossible("sheet_no_rounds", row=self.layout.header.number)
        for match in matches:
            if all(played.number is not None for played in match.rounds):
                match.rounds.sort(key=lambda played: played.number or 0)
        return matches

    def _read_row(self, row: Row) -> None:
        kind, players = self._kind_of(row), self.layout.players
        filled = [cell for cell in row.cells if cell]
        is_remark = len(filled) == 1 and not re.search(r"\d", filled[0])
        if kind == "figure" or is_remark or not any(map(row.cell, players)):
            self._skip(row, kind)
        elif kind == labels.LEFT:
            self._match_for(row).left.update(filter(row.cell, players))
        elif kind == labels.START:
            match, marks = self._match_for(row), self._marks(row)
            match.starts.update(marks)
            self._add(match, marks)
        elif kind == labels.ADJUSTMENT:
            match, marks = self._match_for(row), self._marks(row)
            reason = filled[0].partition(":")[2].strip()
            match.adjustments += [(len(match.rounds), *each, reason) for each in marks.items()]
            self._add(match, marks)
        elif kind == labels.RESET:
            self._add_reset(row, self._marks(row))
        elif kind == labels.TOTAL or self._is_unlabelled_total(row):
            self._check_total(row, self._marks(row))
        else:
            self._add_round(row, self._marks(row))

    def _kind_of(self, row: Row) -> str | None:
        """A row's label is in a column of numbering, or the first that holds no player's scores."""
        layout = self.layout
        if self._is_numbered(row):
            return None
        others = (
            column for column, cell in enumerate(row.cells) if cell and column not in layout.players
        )
        cells = [row.cell(column) for column in (next(others, None), *layout.roles.values())]
        return next(filter(None, map(labels.kind_of_row, cells)), None)

    def _is_numbered(self, row: Row) -> bool:
        return looks_like_number(labels.round_number_in(row.cell(self.layout.roles.get("round"))))

    def _skip(self, row: Row, kind: str | None) -> None:
        if not self._is_numbered(row):  # a number with nothing beside it is a round not yet played
            self.notes.append(note("sheet_row_ignored", row=row.number))
        if kind is None and row.cell(self.layout.roles.get("session")):
            self._match_for(row)

    def _marks(self, row: Row) -> dict[int, int]:
        marks = {}
        for column in self.layout.players:
            if cell := row.cell(column):
                try:
                    marks[column] = read_number(cell)
                except Problem as problem:
                    if not is_dash(cell):
                        raise self.layout.in_cell(row, column, problem.note) from problem
        return marks

    def _label(self, row: Row, role: str) -> str:
        text = row.cell(self.layout.roles.get(role))
        if not looks_like_number(text):
            return " ".join(text.casefold().split())
        try:
            return str(read_number(text))
        except Problem:
            return text

    def _match_for(self, row: Row, fresh: bool = False) -> SheetMatch:
        """A blank session continues the one above, as under a merged cell."""
        above, roles = self._current, self.layout.roles
        session = self._label(row, "session") or (above.session if above else "")
        if "session" in roles and (not session or session in labels.MISSING_WORDS):
            raise self.layout.in_cell(row, roles["session"], note("sheet_no_session"))
        key = session, self._label(row, "match") or (above.label if above else "")
        if fresh or key not in self._open:
            self._open[key] = SheetMatch(*key)
            self.matches.append(self._open[key])
        self._current = self._open[key]
        return self._current

    def _add(self, match: SheetMatch, marks: dict[int, int]) -> None:
        for sums in (
            match.sums,
            self._session_sums.setdefault(match.session, Counter()),
            self._sums,
        ):
            sums.update(marks)
        match.confirmed = False
        self._unconfirmed.append(match)

    def _add_round(self, row: Row, marks: dict[int, int]) -> None:
        number, match = self._round_number(row), self._match_for(row)
        dates = self.layout.roles.get("date")
        if dates is not None and number is None and row.cell(dates).isalpha():
            raise self.layout.in_cell(row, dates, note("sheet_not_a_date", text=row.cell(dates)))
        if number in match.rows_by_number:
            if number != 1 or len(match.rounds) < 2:
                cause = note(
                    "sheet_round_repeated", number=number, first=match.rows_by_number[number]
                )
                raise self.layout.in_cell(row, self.layout.roles["round"], cause)
            match = self._match_for(row, fresh=True)  # the numbers begin again: a rematch
        if number is not None:
            match.rows_by_number[number] = row.number
        match.rounds.append(SheetRound(row, number, marks))
        self._add(match, marks)

    def _round_number(self, row: Row) -> int | None:
        column = self.layout.roles.get("round")
        if column is None or not (cell := row.cell(column)):
            return None
        try:
            return read_number(labels.round_number_in(cell))
        except Problem as problem:
            raise self.layout.in_cell(
                row, column, note("sheet_not_a_round", text=cell)
            ) from problem

    def _add_reset(self, row: Row, marks: dict[int, int]) -> None:
        if self._current is None or not self._current.rounds:
            raise Impossible("sheet_in_row", row=row.number, cause=note("sheet_drop_first"))
        played = self._current.rounds[-1]
        for column, change in marks.items():
            if column not in played.marks:
                raise self.layout.in_cell(row, column, note("sheet_drop_first"))
            played.drops[column] = played.drops.get(column, 0) - change
        self._add(self._current, marks)

    def _is_unlabelled_total(self, row: Row) -> bool:
        """A last row with no round number, under rows that all have one, is the total."""
        match, roles = self._current, self.layout.roles
        if row is not self.layout.body[-1] or match is None or not match.rounds:
            return False
        if "round" in roles:
            return not row.cell(roles["round"]) and len(match.rows_by_number) == len(match.rounds)
        if any(row.cell(column) for column in roles.values()):
            return False
        marks = self._marks(row)
        adds_up = any(_agrees(marks, sums) for sums in (match.sums, self._sums))
        if adds_up and len(match.rounds) > 1 and any(marks.values()):
            raise Impossible("sheet_in_row", row=row.number, cause=note("sheet_unlabelled_total"))
        return False

    def _check_total(self, row: Row, marks: dict[int, int]) -> None:
        """It may be the total of the match above it, of its session, or of the whole sheet."""
        match = self._current or SheetMatch("", "")
        scopes = (match.sums, self._session_sums.get(match.session, match.sums), self._sums)
        nearest = max(scopes, key=lambda sums: sum(sums[c] == total for c, total in marks.items()))
        for column, total in marks.items():
            if nearest[column] != total:
                cause = note("sheet_total_wrong", given=total, sum=nearest[column])
                raise self.layout.in_cell(row, column, cause)
        for covered in self._unconfirmed if nearest is self._sums else [match]:
            covered.confirmed = True
        if nearest is self._sums:
            self._unconfirmed.clear()
        self.notes.append(note("sheet_total_agrees", row=row.number))


def _agrees(marks: dict[int, int], sums: Counter[int]) -> bool:
    return all(sums[column] == total for column, total in marks.items())
