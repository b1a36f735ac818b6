"""Two copies of a match side by side, with a choice wherever they differ."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from scorekeeper.core.comparison.compare import Comparison
from scorekeeper.core.comparison.lines import Line
from scorekeeper.core.comparison.results import Result
from scorekeeper.core.comparison.rows import Hands, Option, Row, RuleSetting, Shown
from scorekeeper.core.records import Names
from scorekeeper.engine.verdict import Note, Problem, note
from scorekeeper.web.forms.rule_fields import setting_text
from scorekeeper.web.games import pages_named
from scorekeeper.web.views.navigation import Nav
from scorekeeper.web.views.view import Page
from scorekeeper.wording import explain
from scorekeeper.wording.phrases import capital, counted, number

_EITHER_SIDE = {Option.MINE: "This phone", Option.THEIRS: "The other", Option.BOTH: "Both"}
_ONE_SIDE = {Option.MINE: "Keep", Option.THEIRS: "Keep", Option.NEITHER: "Leave out"}
_BOTH_BEGAN = {Option.THEIRS: "One match", Option.BOTH: "Two matches"}
_ONE_BEGAN = {Option.MINE: "New match", Option.THEIRS: "New match", Option.NEITHER: "Same match"}
_DELETED = {Option.MINE: "Keep", Option.THEIRS: "Keep", Option.NEITHER: "Delete"}


class Cell(NamedTuple):
    text: str
    differs: bool


class Button(NamedTuple):
    label: str
    value: str
    is_pressed: bool


class ShownRow(NamedTuple):
    key: str
    title: str
    mine: list[Cell]
    theirs: list[Cell]
    buttons: list[Button]
    is_undecided: bool


class Totals(NamedTuple):
    label: str
    """Empty when there is only one match."""
    scores: Mapping[str, int]


@dataclass(frozen=True, kw_only=True)
class ComparisonPage(Page):
    template = "waiting/comparison.html"
    title: str
    names: Names
    summary: list[str]
    rows: list[ShownRow]
    unplaced: Sequence[str]
    """Changes on this phone that fit neither copy, each with its reason."""
    totals: list[Totals]
    undecided: int
    carried: Sequence[tuple[str, str]]
    """Hidden fields, which every tap sends back."""
    address: str = ""
    """Where the form goes, if not to the page's own address."""


def comparison_page(
    comparison: Comparison,
    names: Names,
    hidden: Sequence[tuple[str, str]],
    nav: Nav,
    problem: Problem | None,
    title: str = "Two phones kept this match",
    unplaced: Sequence[str] = (),
    is_mine_here: bool = True,
) -> ComparisonPage:
    """The comparison's "mine" is this phone, unless that copy has just come from another."""
    chosen = [("chosen", f"{row.key}={row.chosen}") for row in comparison.rows if row.chosen]
    comparison, aside = _without_other_games(comparison)
    summary = [*_summary(comparison, is_mine_here), *(_kept(each, is_mine_here) for each in aside)]
    return ComparisonPage(
        nav=nav,
        problem=problem,
        title=title,
        names=names,
        summary=[capital(explain(each, names)) for each in summary],
        rows=[row if is_mine_here else _mirrored(row) for row in shown_rows(comparison, names)],
        unplaced=unplaced,
        totals=_totals(comparison),
        undecided=len(comparison.undecided),
        carried=[*hidden, *chosen],
    )


def _without_other_games(comparison: Comparison) -> tuple[Comparison, list[Result]]:
    """Sets aside the matches of a game that only one side played, and that raise no question."""
    games = {each.play.game for each in comparison.results if each.mine and each.theirs}
    games |= {line.copy.play.game for row in comparison.questions for line in _lines(row)}
    present = (each for each in comparison.results if not each.is_deleted)
    aside = [each for each in present if games and each.play.game not in games]
    copies = {each.mine or each.theirs for each in aside}
    rows = [row for row in comparison.rows if copies.isdisjoint(line.copy for line in _lines(row))]
    return Comparison(rows, [each for each in comparison.results if each not in aside]), aside


def _kept(result: Result, is_mine_here: bool) -> Note:
    is_here = bool(result.mine) == is_mine_here
    return note("kept_here" if is_here else "kept_there", game=result.play.game.title)


def _totals(comparison: Comparison) -> list[Totals]:
    plays = [each.play for each in comparison.results if each.play.rounds and not each.is_deleted]
    return [
        Totals(f"Match {position}" if len(plays) > 1 else "", play.scores)
        for position, play in enumerate(plays, start=1)
    ]


def shown_rows(comparison: Comparison, names: Names) -> list[ShownRow]:
    """The rows that need a look, as they happened. Settings come last."""

    def when(row: Row) -> float:
        return min((line.at for line in _lines(row)), default=float("inf"))

    numbers = _round_numbers(comparison)
    return [_shown_row(row, numbers, names) for row in sorted(comparison.questions, key=when)]


def _round_numbers(comparison: Comparison) -> dict[str, int]:
    """By row. For one match, rounds that either sheet lacks count too, so no two share a number."""
    numbers: dict[str, int] = {}
    for row in comparison.rows:
        lines = [line for line in _lines(row) if line.round]
        if lines and len(comparison.results) == 1:
            numbers[row.key] = len(numbers) + 1
        elif lines and lines[0].round:
            numbers[row.key] = lines[0].copy.play.number_of(lines[0].round.serial) or 0
    return numbers


def _mirrored(row: ShownRow) -> ShownRow:
    here, there = _EITHER_SIDE[Option.MINE], _EITHER_SIDE[Option.THEIRS]
    swapped = {here: there, there: here}
    buttons = [each._replace(label=swapped.get(each.label, each.label)) for each in row.buttons]
    buttons.sort(key=lambda button: button.label != here)
    return row._replace(mine=row.theirs, theirs=row.mine, buttons=buttons)


def _lines(row: Row) -> list[Line]:
    return [side for side in (row.mine, row.theirs) if isinstance(side, Line)]


def _shown_row(row: Row, numbers: dict[str, int], names: Names) -> ShownRow:
    mine, theirs = _texts(row.mine, names), _texts(row.theirs, names)
    if mine == theirs:  # the same hands, scored by different rules
        mine, theirs = _points(row.mine, names) or mine, _points(row.theirs, names) or theirs
    if mine == theirs:  # the same round, in different places
        mine, theirs = mine + _place(row.mine), theirs + _place(row.theirs)
    labels = _labels(row)
    return ShownRow(
        key=row.key,
        title=capital(explain(_title(row, numbers), names)),
        mine=[Cell(text, bool(theirs) and text not in theirs) for text in mine],
        theirs=[Cell(text, bool(mine) and text not in mine) for text in theirs],
        buttons=[
            Button(labels[each], f"{row.key}={each}", each is row.taken and not row.is_undecided)
            for each in row.options
        ],
        is_undecided=row.is_undecided,
    )


def _title(row: Row, numbers: dict[str, int]) -> Note:
    if row.subject:
        return row.subject
    line = _lines(row)[0]
    if line.round:
        return note("row_round", word=line.copy.play.game.round_word, number=numbers[row.key])
    return note("row_adjustment") if line.adjustment else note("row_next_match")


def _labels(row: Row) -> dict[Option, str]:
    lines = _lines(row)
    if lines and lines[0].is_start:
        return _BOTH_BEGAN if Option.BOTH in row.options else _ONE_BEGAN
    if Option.NEITHER in row.options:
        return _ONE_SIDE if lines else _DELETED
    return _EITHER_SIDE


def _texts(shown: Shown | None, names: Names) -> list[str]:
    if shown is None:
        return []
    if isinstance(shown, Note):
        return [explain(shown, names)]
    if isinstance(shown, RuleSetting):
        return [setting_text(shown.rules, shown.key)]
    if isinstance(shown, Hands):
        return pages_named(shown.game.key).entry_lines(shown.entry, names)
    play = shown.copy.play
    if shown.round:
        return pages_named(play.game.key).entry_lines(shown.round.entry, names)
    if adjustment := shown.adjustment:
        amount = note("shown_adjustment", player=adjustment.player, points=adjustment.points)
        return [explain(amount, names), *filter(None, [adjustment.reason])]
    return [explain(note("shown_begun", count=len(play.rounds)))]


def _points(shown: Shown | None, names: Names) -> list[str]:
    marks = shown.round.result.marks if isinstance(shown, Line) and shown.round else {}
    return [f"{names[player]} {number(points)}" for player, points in marks.items()]


def _place(shown: Shown | None) -> list[str]:
    if not (isinstance(shown, Line) and shown.round):
        return []
    play = shown.copy.play
    number = play.number_of(shown.round.serial)
    return [explain(note("shown_place", word=play.game.round_word, number=number))]


def _summary(comparison: Comparison, is_mine_here: bool) -> Iterator[Note]:
    """What needs no look."""
    quiet = [row for row in comparison.rows if not row.options and _lines(row)[0].round]
    same = [_lines(row)[0] for row in quiet if row.mine and row.theirs]
    word = comparison.results[0].play.game.round_word if comparison.results else "round"
    if len({line.copy for line in same}) > 1:
        yield note("same_count", rounds=counted(len(same), word), places=same)
    elif same:
        by_row = _round_numbers(comparison)
        numbers = [by_row[row.key] for row in quiet if row.mine and row.theirs]
        if len(numbers) > 1:
            yield note("same_numbers", word=word, numbers=_ranges(numbers))
        else:
            yield note("same_number", word=word, number=numbers[0])
    only_mine = sum(row.theirs is None for row in quiet)
    only_theirs = sum(row.mine is None for row in quiet)
    if count := only_mine if is_mine_here else only_theirs:
        yield note("only_here", rounds=counted(count, word))
    if count := only_theirs if is_mine_here else only_mine:
        yield note("only_there", rounds=counted(count, word))
    for result in comparison.results:
        here, there = (result.mine, result.theirs) if is_mine_here else (result.theirs, result.mine)
        if here and there and not result.is_deleted:
            lineup = result.play.table.lineup
            if players := [p for p in lineup if p not in there.play.table.lineup]:
                yield note("joined_here", players=players)
            if players := [p for p in lineup if p not in here.play.table.lineup]:
                yield note("joined_there", players=players)


def _ranges(numbers: Sequence[int]) -> list[str]:
    """1, 3, 4, 5 becomes "1" and "3 to 5"."""
    texts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [each for _, each in pairs]
        texts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else list(map(str, run))
    return texts
