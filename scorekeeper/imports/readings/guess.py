"""Guesses a grid's reading. Whatever the user has answered overrules the guess."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product, takewhile

from scorekeeper.core.names import name_key
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.cells import is_dash, looks_like_number, place_in
from scorekeeper.formats.sheets.style import style_of
from scorekeeper.imports.grids.grid import Grid
from scorekeeper.imports.readings import blocks
from scorekeeper.imports.readings.blocks import Span, date_in
from scorekeeper.imports.readings.reading import Answers, Block, Column, Reading, Role
from scorekeeper.imports.readings.roles import Strip, guess_roles
from scorekeeper.model.verdict import Note, note
from scorekeeper.registry import GAMES

_FIRST_YEAR = 1900
_MOST_PLACES = 4
# A player may well score 0, 1, 0, or three fives. Nobody keeps that up for so many rounds.
_SURELY_FLAGS, _SURELY_CONSTANT = 6, 4
_SURELY_A_FORMULA = 3
_WHY_LEFT_OUT = {
    "beside": "sheet_why_beside",
    "heading": "sheet_why_heading",
    "numbering": "sheet_why_text",
    "rival": "sheet_why_told",
    "running": "sheet_why_running",
    "side": "sheet_why_side",
    "text": "sheet_why_text",
    "told": "sheet_why_told",
    "unmarked": "sheet_why_unmarked",
}


def doubtful(strips: list[Strip]) -> list[Strip]:
    players = [strip for strip in strips if strip.role is Role.PLAYER and strip.numbers]
    formula = _worked_out(players)
    odd = [strip for strip in players if strip is formula or _is_unlike(strip, players)]
    lively = [strip for strip in players if strip not in odd and len(set(strip.numbers)) > 1]
    has_points = len(lively) > 1 and any(max(each.numbers) > _MOST_PLACES for each in lively)
    rivals = [strip for strip in strips if strip.role is Role.NOTES and strip.why == "rival"]
    return [*(odd if has_points else ()), *rivals]


def _worked_out(players: list[Strip]) -> Strip | None:
    """A column that holds the sum, the lowest or the highest of the others, or their spread."""
    rows = [list(row) for row in zip(*(strip.numbers for strip in players), strict=False)]
    if len(players) < 3 or len({tuple(row) for row in rows}) < _SURELY_A_FORMULA:
        return None
    formulas: list[Callable[[list[int]], int]] = [sum, min, max, lambda row: max(row) - min(row)]
    for formula, n in product(formulas, reversed(range(len(players)))):
        is_varied = len(set(players[n].numbers)) > 1
        if is_varied and all(row[n] == formula(row[:n] + row[n + 1 :]) for row in rows):
            return None if players[n].is_literal else players[n]
    return None


def _is_unlike(strip: Strip, players: list[Strip]) -> bool:
    if strip.is_literal:
        return False
    numbers, others = strip.numbers, [each for each in players if each is not strip]
    is_flag = set(numbers) <= {0, 1}
    return (
        min(numbers) >= _FIRST_YEAR
        or (len(set(numbers)) == 1 and len(numbers) >= _SURELY_CONSTANT)
        or (is_flag and len(set(numbers)) == 2 and len(numbers) >= _SURELY_FLAGS)
        or (is_flag and _goes_on_alone(strip, others))
        or _is_headed_unlike(strip, others)
    )


def _goes_on_alone(strip: Strip, others: list[Strip]) -> bool:
    """A formula is filled down past the last round. A player does not play on alone."""
    last = max(index for index, cell in enumerate(strip.cells) if cell)
    return not any(other.cells[last] for other in others)


def _is_headed_unlike(strip: Strip, others: list[Strip]) -> bool:
    if strip.words and strip.words - {"number", "of", "no"} <= labels.CHECK_WORDS:
        return True
    plain_names = [each for each in others if not _is_field_name(each)]
    return _is_field_name(strip) and len(plain_names) > 1


def _is_field_name(strip: Strip) -> bool:
    """Such as `cards_left`. One letter or a number after the mark tells namesakes apart."""
    first, _, rest = labels.name_in(strip.heading).partition("_")
    return len(first) > 1 and len(rest) > 1 and not rest.isdigit() and not rest.istitle()


def guess(grid: Grid, answers: Answers) -> Reading:
    if answers.players_in:
        turned = answers.players_in == "rows"
    else:
        turned = answers.names_row is None and blocks.players_are_rows(grid)
    title = takewhile(lambda row: len(row.filled) == 1, grid.rows if turned else ())
    day = next(filter(None, (date_in(row.filled[0]) for row in title)), date_in(grid.name))
    grid = blocks.turned(grid) if turned else grid
    spans = blocks.spans(grid, answers.names_row, answers.last_row)
    found, players, odd = [], [], []
    notes = [note("sheet_turned")] if turned else []
    for span in spans:
        strips = guess_roles(span)
        columns = tuple(_columns(strips, answers))
        titles = (cell for row in span.title for cell in row.filled)
        day = next(filter(None, map(date_in, titles)), day)
        numbers = [row.number for row in span.body] or [0]
        found.append(Block(span.header.number, min(numbers), max(numbers), columns, day))
        players += [s for s in strips if s.role in (Role.PLAYER, Role.SCORE, Role.PLACE)]
        if not (answers.players or answers.roles):
            odd += [strip.heading for strip in doubtful(strips)]
        notes += _notes(grid, span, strips)
    are_totals = len(players) > len(spans) and all(strip.is_total for strip in players)
    return Reading(
        game=grid.game or answers.game or _game(grid, spans[0], players),
        turned=turned,
        blocks=tuple(found),
        dashes=answers.dashes or ("zero" if _dash_is_zero(grid, players) else "sat_out"),
        scores="points" if grid.game else answers.scores,
        are_players_named=bool(answers.players or answers.roles),
        is_headed_totals=are_totals,
        blanks=answers.blanks,
        dates=answers.dates,
        notes=tuple(notes),
        doubtful=tuple(odd),
    )


def _columns(strips: list[Strip], answers: Answers) -> Iterator[Column]:
    seen: Counter[str] = Counter()
    named = {name_key(name) for name in (answers.players or "").split(",")} - {""}
    has_names = any(strip.role in (Role.NAME, Role.PLACE) for strip in strips)
    for strip in strips:
        heading = name_key(strip.heading)
        seen[heading] += 1
        key = f"{seen[heading]} {heading[:40]}" if heading else f"{strip.index + 1}"
        is_named = heading in named or name_key(labels.name_in(strip.heading)) in named
        if named and has_names:
            _choose_scores(strip, is_named, strips, named)
        elif named:
            if is_named and seen[heading] == 1 and (heading in named or not strip.is_total):
                strip.role = Role.PLAYER
            elif strip.role is Role.PLAYER:
                strip.leave_out("told")
        if answers.roles.get(key, strip.role) is not strip.role:
            strip.leave_out("told", answers.roles[key])
        yield Column(key, strip.heading, strip.role, answers.names.get(key, ""))


def _choose_scores(strip: Strip, is_named: bool, strips: list[Strip], named: set[str]) -> None:
    """If players' names stand in a column, the `named` headings are the score columns."""
    if is_named and strip.has_scores:
        strip.role = Role.SCORE
    elif strip.role is Role.SCORE and any(name_key(each.heading) in named for each in strips):
        strip.leave_out("told")


def _notes(grid: Grid, span: Span, strips: list[Strip]) -> Iterator[Note]:
    if any(len(row.cells) > 1 for row in span.title):
        yield note("sheet_title", row=span.header.number)
    for strip in strips:
        column, why = grid.strip(strip.index, strip.heading), strip.why
        if strip.role is Role.ROUND and why == "numbering":
            yield note("sheet_numbering", column=column)
        elif strip.role in (Role.NOTES, Role.OUTSIDE) and (strip.heading or strip.has_scores):
            yield note("sheet_column_ignored", column=column, why=note(_WHY_LEFT_OUT[why]))


def _game(grid: Grid, span: Span, players: list[Strip]) -> str:
    """The first game in the registry, unless the sheet names another or holds places."""
    names = {strip.heading for strip in players}
    headings = (cell for cell in span.header.cells if cell not in names)
    title = " ".join([grid.name, *headings, *(cell for row in span.title for cell in row.cells)])
    named = [game for game in GAMES.values() if labels.mentions(title, game.title)]
    if any(place_in(text) for strip in players for text in (strip.heading, *strip.values[:1])):
        named += [game for game in GAMES.values() if style_of(game).holds_places]
    return [*named, *GAMES.values()][0].key


def _dash_is_zero(grid: Grid, players: list[Strip]) -> bool:
    """Whether a dash means zero, rather than that a player sat out.

    It does in an accounting format, which never shows 0. It also does between two players, since
    neither can sit out.
    """
    cells = {cell for strip in players for cell in strip.cells}
    if not any(map(is_dash, cells)):
        return False
    has_brackets = any(cell.startswith("(") and looks_like_number(cell) for cell in cells)
    is_pair = len(players) == 2
    return is_pair or ("0" not in cells and (grid.pads_dashes or has_brackets))
