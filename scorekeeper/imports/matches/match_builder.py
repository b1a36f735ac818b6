"""Makes a match of a sheet's rows. Points are taken as given, and no limit applies."""

from collections import Counter
from collections.abc import Mapping

from scorekeeper.formats.sheets.cells import is_dash
from scorekeeper.formats.sheets.style import SomeStyle
from scorekeeper.imports.matches.rows import SheetMatch, SheetRound
from scorekeeper.imports.matches.score_table import Table
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.table import MAX_POINTS, MAX_ROUNDS, Lineup, Round, SomeRound
from scorekeeper.model.verdict import Impossible, Note, Problem, note


def present_in(match: SheetMatch) -> list[int]:
    return sorted({column for played in match.rounds for column in played.marks})


def settle_blanks(
    style: SomeStyle, table: Table, matches: list[SheetMatch], blanks: str | None
) -> list[Note]:
    """Checks the blanks. A blank may be a forgotten score, so the user is asked what it means.

    A dash, a total that agrees, or two or more blanks at either end of a match show an absence.
    """
    if style.holds_places:
        return []
    missed: Counter[int] = Counter()
    for match in matches:
        for column in present_in(match):
            filled = [i for i, played in enumerate(match.rounds) if column in played.marks]
            for index, played in enumerate(match.rounds):
                if column in played.marks:
                    continue
                is_marked = is_dash(played.row.cell(column))
                if blanks == "zero" and not is_marked:
                    played.marks = dict(sorted({**played.marks, column: 0}.items()))
                    continue
                missed[column] += 1
                joined_late = index < filled[0] and filled[0] >= 2
                left_early = index > filled[-1] and len(match.rounds) - filled[-1] > 2
                if not (blanks or match.confirmed or joined_late or left_early or is_marked):
                    cause = note("sheet_blank", name=table.players[column])
                    raise table.in_cell(played.row.number, column, cause, "blanks")
    return [note("sheet_sat_out", name=table.players[c], count=n) for c, n in missed.items()]


def build(style: SomeStyle, table: Table, sheet: SheetMatch, ids: Mapping[int, str]) -> SomeMatch:
    if len(sheet.rounds) > MAX_ROUNDS:
        raise Impossible("too_many_rounds", most=MAX_ROUNDS)
    present = present_in(sheet)
    most_at_once = max(len(played.marks) for played in sheet.rounds)
    game, rules = style.game, style.rules(max(most_at_once, len({*present, *sheet.joined})))

    def scored(serial: int, played: SheetRound) -> SomeRound:
        for column, number in played.marks.items():
            if abs(number) > MAX_POINTS:
                cause = note("points_too_large", most=MAX_POINTS)
                raise table.in_cell(played.row.number, column, cause)
        marks = {ids[column]: played.marks[column] for column in sorted(played.marks)}
        drops = {ids[column]: drop for column, drop in played.drops.items()}
        waiting = [ids[c] for c in present if c not in played.marks] if style.holds_places else []
        lineup = (*marks, *waiting)
        try:
            entry = style.entry(marks, drops)
            game.check_lineup(rules, len(lineup))
            return Round(serial, lineup, rules, *game.score(rules, tuple(marks), entry))
        except Problem as problem:
            raise table.in_row(played.row.number, problem.note) from problem

    rounds = [scored(serial, played) for serial, played in enumerate(sheet.rounds, start=1)]
    starts = {ids[c]: sheet.starts.get(c, 0) for c in present}
    lineup = _final_lineup(style, sheet, game.lineup_after(rounds[-1]), ids)
    game.check_lineup(rules, len(lineup))
    state = game.table_type(
        rules,
        lineup,
        starts=starts if game.takes_starts else {},
        ended=sheet.is_finished,
        practice=sheet.is_practice,
        last_serial=len(rounds),
    )
    adjustments = [
        (above, ids[column], points, reason)
        for above, column, points, reason in sheet.adjustments
        if column in present and points
    ]
    if any(abs(points) > MAX_POINTS for _, _, points, _ in adjustments):
        raise Impossible("points_too_large", most=MAX_POINTS)
    return Match.of(game, style.adjusted(state, adjustments) if adjustments else state, rounds)


def _final_lineup(
    style: SomeStyle, sheet: SheetMatch, due: Lineup, ids: Mapping[int, str]
) -> Lineup:
    last = sheet.rounds[-1].row
    sat_out = [column for column in present_in(sheet) if is_dash(last.cell(column))]
    seated = dict.fromkeys((*due, *(ids[column] for column in (*sat_out, *sorted(sheet.joined)))))
    gone = {ids.get(column) for column in sheet.left}
    staying = tuple(player for player in seated if player not in gone)
    # With too few, the sheet does not say who took their place.
    return staying if style.game.can_play(style.rules(len(staying)), len(staying)) else due
