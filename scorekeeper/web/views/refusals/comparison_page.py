"""Two copies of a match side by side, with a choice wherever they differ."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from scorekeeper.core.comparison.compare import Comparison
from scorekeeper.core.comparison.lines import Line
from scorekeeper.core.comparison.results import Result
from scorekeeper.core.comparison.rows import Option, Row
from scorekeeper.core.records import Names
from scorekeeper.engine.verdict import Note, Problem, note
from scorekeeper.web.views.navigation import Nav
from scorekeeper.web.views.refusals.sides import Sides, sides_of
from scorekeeper.web.views.view import Page
from scorekeeper.wording import explain
from scorekeeper.wording.phrases import capital, counted

_EITHER_SIDE = {Option.MINE: "This phone", Option.THEIRS: "The other", Option.BOTH: "Both"}
_EITHER_SIDE_MIRRORED = {Option.THEIRS: "This phone", Option.MINE: "The other", Option.BOTH: "Both"}
_ONE_SIDE = {Option.MINE: "Keep", Option.THEIRS: "Keep", Option.NEITHER: "Leave out"}
_BOTH_BEGAN = {Option.THEIRS: "One match", Option.BOTH: "Two matches"}
_ONE_BEGAN = {Option.MINE: "New match", Option.THEIRS: "New match", Option.NEITHER: "Same match"}
_DELETED = {Option.MINE: "Keep", Option.THEIRS: "Keep", Option.NEITHER: "Delete"}


class Button(NamedTuple):
    label: str
    value: str
    is_pressed: bool


class ShownRow(NamedTuple):
    key: str
    title: str
    sides: Sides
    buttons: list[Button]
    is_undecided: bool


class _Place(NamedTuple):
    match: int | None
    """None when there is only one match."""
    round: int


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
        rows=shown_rows(comparison, names, is_mine_here),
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


def _played(comparison: Comparison) -> list[Result]:
    """The matches that the page numbers."""
    present = (each for each in comparison.results if not each.is_deleted)
    return [each for each in present if each.play.rounds or each.left_out]


def _totals(comparison: Comparison) -> list[Totals]:
    results = _played(comparison)
    return [
        Totals(f"Match {position}" if len(results) > 1 else "", result.play.scores)
        for position, result in enumerate(results, start=1)
        if result.play.rounds
    ]


def shown_rows(comparison: Comparison, names: Names, is_mine_here: bool = True) -> list[ShownRow]:
    """Rows with no proposal come first, and settings last. The rest stand as they happened."""

    def order(row: Row) -> tuple[bool, float]:
        when = min((line.at for line in _lines(row)), default=float("inf"))
        return row.proposed is not None, when

    places = _places(comparison)
    return [
        ShownRow(
            key=row.key,
            title=capital(explain(_title(row, places), names)),
            sides=sides_of(
                *((row.mine, row.theirs) if is_mine_here else (row.theirs, row.mine)), names
            ),
            buttons=_buttons(row, is_mine_here),
            is_undecided=row.is_undecided,
        )
        for row in sorted(comparison.questions, key=order)
    ]


def _places(comparison: Comparison) -> dict[str, _Place]:
    """By row. Rounds that either sheet lacks count too, so no two rows share a place."""
    results = _played(comparison)
    match_of = {line: at for at, each in enumerate(results, start=1) for line in each.lines}
    places: dict[str, _Place] = {}
    counts = Counter[int | None]()
    for row in comparison.rows:
        if lines := [line for line in _lines(row) if line.round]:
            match = match_of.get(lines[0]) if len(results) > 1 else None
            counts[match] += 1
            places[row.key] = _Place(match, counts[match])
    return places


def _buttons(row: Row, is_mine_here: bool) -> list[Button]:
    labels = _labels(row)
    options = list(row.options)
    if labels is _EITHER_SIDE and not is_mine_here:
        labels = _EITHER_SIDE_MIRRORED
        options.sort(key=lambda option: option is not Option.THEIRS)
    taken = None if row.is_undecided else row.taken
    return [Button(labels[each], f"{row.key}={each}", each is taken) for each in options]


def _lines(row: Row) -> list[Line]:
    return [side for side in (row.mine, row.theirs) if isinstance(side, Line)]


def _title(row: Row, places: Mapping[str, _Place]) -> Note:
    if row.subject:
        return row.subject
    line = _lines(row)[0]
    if line.round:
        match, number = places[row.key]
        code = "row_round_of" if match else "row_round"
        return note(code, word=line.copy.play.game.round_word, number=number, match=match)
    return note("row_adjustment") if line.adjustment else note("row_next_match")


def _labels(row: Row) -> dict[Option, str]:
    lines = _lines(row)
    if lines and lines[0].is_start:
        return _BOTH_BEGAN if Option.BOTH in row.options else _ONE_BEGAN
    if Option.NEITHER in row.options:
        return _ONE_SIDE if lines else _DELETED
    return _EITHER_SIDE


def _summary(comparison: Comparison, is_mine_here: bool) -> Iterator[Note]:
    """What needs no look."""
    quiet = [row for row in comparison.rows if not row.options and _lines(row)[0].round]
    same = [_lines(row)[0] for row in quiet if row.mine and row.theirs]
    word = comparison.results[0].play.game.round_word if comparison.results else "round"
    if len({line.copy for line in same}) > 1:
        yield note("same_count", rounds=counted(len(same), word), places=same)
    elif same:
        places = _places(comparison)
        numbers = [places[row.key].round for row in quiet if row.mine and row.theirs]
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
    for row in comparison.rows:
        lines = [] if row.options else _lines(row)
        if len(lines) == 1 and (adjustment := lines[0].adjustment):
            code = "adjusted_here" if bool(row.mine) == is_mine_here else "adjusted_there"
            yield note(code, player=adjustment.player, points=adjustment.points)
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
