"""Two copies of a match side by side, with a choice wherever somebody must look."""

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.core.copies.building import Merged
from scorekeeper.core.copies.merging import Outcome
from scorekeeper.core.copies.questions import Begun, Choices, Entered, Option, Row, Topic
from scorekeeper.core.records import Names
from scorekeeper.model.lineage import Dot
from scorekeeper.model.table import Adjustment, Round, SomeRound
from scorekeeper.model.verdict import Note, Problem, note
from scorekeeper.web.copies.sides import Column, Sides, sides_of
from scorekeeper.web.kit.fields import ListField, PlainForm, TextField
from scorekeeper.web.kit.labels import from_to
from scorekeeper.web.kit.navigation import Nav
from scorekeeper.web.kit.view import Page
from scorekeeper.wording import Label, _, explain, filled
from scorekeeper.wording.phrases import capital


class ComparisonForm(PlainForm):
    chosen = ListField()
    """The earlier taps, each as `ROW=OPTION`."""
    tapped = TextField()
    save = TextField()
    shown = TextField()
    """The mark of the two copies that the page showed."""

    @property
    def choices(self) -> Choices:
        pairs = (each.rpartition("=") for each in (*self.chosen.data, self.tapped.data))
        return {key: option for key, _, option in pairs}


class Viewpoint(NamedTuple):
    """What the page calls each copy."""

    first: Option
    """The copy that stands on the left."""
    columns: tuple[Column, Column]


_PHONES = (
    Column(Label("This phone"), Label("Only on this phone")),
    Column(Label("The other"), Label("Only on the other phone")),
)
FROM_THIS_PHONE = Viewpoint(Option.ARRIVING, _PHONES)
FROM_A_LINK = Viewpoint(Option.OWN, _PHONES)
FROM_A_FILE = Viewpoint(
    Option.ARRIVING,
    (
        Column(Label("The file’s"), Label("Only in the file")),
        Column(Label("The group’s"), Label("Only in the group")),
    ),
)
FROM_ANOTHER_MATCH = Viewpoint(
    Option.OWN,
    (
        Column(Label("This match"), Label("Only in this match")),
        Column(Label("The other"), Label("Only in the other")),
    ),
)
_LABELS = {
    Topic.TURNS: {
        Option.ONE: Label("We both kept the same {word}s"),
        Option.BOTH: Label("We took turns"),
    },
    Topic.MATCHES: {Option.ONE: Label("One match"), Option.BOTH: Label("Two matches")},
    Topic.DELETION: {Option.KEEP: Label("Keep"), Option.DROP: Label("Delete")},
    Topic.PEOPLE: {Option.ONE: Label("One person"), Option.BOTH: Label("Two people")},
    Topic.ENTRY: {
        Option.ONE: Label("Count once"),
        Option.BOTH: Label("Both"),
        Option.KEEP: Label("Keep"),
        Option.DROP: Label("Leave out"),
    },
    Topic.START: {Option.KEEP: Label("New match"), Option.DROP: Label("Same match")},
    Topic.OVERFLOW: {Option.KEEP: Label("Yes"), Option.DROP: Label("Leave as entered")},
    Topic.HANDS: {
        Option.ONE: Label("Correct the {word}"),
        Option.BOTH: Label("For the next"),
        Option.DROP: Label("Leave out"),
    },
}


class ShownRow(NamedTuple):
    key: str
    title: str
    remark: str
    sides: Sides
    buttons: list[dict[str, object]]
    is_undecided: bool
    is_folded: bool
    """Whether both copies have it alike, and nobody has overruled that."""


def comparison_page(
    outcome: Outcome,
    names: Names,
    viewpoint: Viewpoint,
    hidden: Sequence[tuple[str, str]],
    nav: Nav,
    problem: Problem | None,
) -> Page:
    word = outcome.matches[0].play.game.round_word
    turns = next((row for row in outcome.rows if row.topic is Topic.TURNS), None)
    chosen = [("chosen", f"{row.key}={row.chosen}") for row in outcome.rows if row.chosen]
    played = [each.play for each in _played(outcome)]
    return Page(
        "copies/comparison.html",
        nav=nav,
        problem=problem,
        title=_("Both phones added {word}s", word=word)
        if turns
        else _("Two phones kept this match"),
        names=names,
        turns=_buttons(turns, viewpoint, word) if turns else [],
        blocks=list(_blocks(shown_rows(outcome, names, viewpoint))),
        totals=[
            (_("Match {number}", number=number) if len(played) > 1 else "", play.scores)
            for number, play in enumerate(played, start=1)
        ],
        undecided=len(outcome.undecided),
        carried=[*hidden, *chosen],
        remarks=(),
        address="",
    )


def _played(outcome: Outcome) -> list[Merged]:
    present = [each for each in outcome.matches if not each.is_deleted]
    return [each for each in present if each.play.rounds] or present[:1]


def shown_rows(outcome: Outcome, names: Names, viewpoint: Viewpoint) -> list[ShownRow]:
    """What bears on every round comes first, and then the entries in the order of the sheet."""
    word, places, shown = outcome.matches[0].play.game.round_word, _places(outcome), []
    rows = sorted(outcome.rows, key=lambda row: row.topic.value)
    starts = [row for row in rows if row.topic is Topic.START]
    others = [row for row in rows if row.topic not in (Topic.TURNS, Topic.START)]
    for row in heapq.merge(others, starts, key=_moment):
        sides = (row.own, row.arriving)[:: 1 if viewpoint.first is Option.OWN else -1]
        shown.append(
            ShownRow(
                key=row.key,
                title=capital(explain(row.subject or _title(row, places, word), names)),
                remark=explain(row.remark) if row.remark else "",
                sides=sides_of(sides[0], sides[1], viewpoint.columns, names),
                buttons=_buttons(row, viewpoint, word),
                is_undecided=row.is_undecided,
                is_folded=_is_round(row) and row.fallback is Option.ONE and not row.chosen,
            )
        )
    return shown


def _moment(row: Row) -> float:
    """The start of a match stands among the rounds, where it came."""
    for side in (row.own, row.arriving):
        if row.topic is Topic.START and isinstance(side, Begun):
            return side.match.started_at
    if row.topic is Topic.ENTRY and _is_round(row):
        return min(entry.entered_at or 0 for entry in _entries(row))
    return 0 if row.topic.value < Topic.ENTRY.value else math.inf


def _blocks(rows: Sequence[ShownRow]) -> Iterator[tuple[list[ShownRow], str]]:
    """One row with no summary, or a run of rows that are folded under one."""
    for is_folded, group in groupby(rows, lambda row: row.is_folded):
        run = list(group)
        if is_folded:
            yield run, from_to([row.title for row in run])
        else:
            yield from (([row], "") for row in run)


def _places(outcome: Outcome) -> dict[Dot, tuple[int | None, int]]:
    """Where each round will stand: its match, if there are several, and its number."""
    played = _played(outcome)
    return {
        dot: (match if len(played) > 1 else None, number)
        for match, merged in enumerate(played, start=1)
        for number, line in enumerate(merged.rounds, start=1)
        for held in line.held
        for dot in held.entry.ids
    }


def _entries(row: Row) -> list[SomeRound | Adjustment]:
    return [side.entry for side in (row.own, row.arriving) if isinstance(side, Entered)]


def _is_round(row: Row) -> bool:
    return any(isinstance(entry, Round) for entry in _entries(row))


def _title(row: Row, places: Mapping[Dot, tuple[int | None, int]], word: str) -> Note:
    if not _is_round(row):
        return note("row_adjustment")
    standing = [places[dot] for entry in _entries(row) for dot in entry.ids if dot in places]
    if not standing:
        return note("row_left_out", word=word)
    match, number = min(standing)
    return note("row_round_of" if match else "row_round", word=word, number=number, match=match)


def _buttons(row: Row, viewpoint: Viewpoint, word: str) -> list[dict[str, object]]:
    second = Option.OWN if viewpoint.first is Option.ARRIVING else Option.ARRIVING
    labels = {viewpoint.first: viewpoint.columns[0].title, second: viewpoint.columns[1].title}
    labels |= _LABELS.get(row.topic, {})
    taken = None if row.is_undecided else row.taken
    return [
        {
            "label": filled(label, {"word": word}),
            "value": f"{row.key}={option}",
            "is_pressed": option is taken,
        }
        for option, label in labels.items()
        if option in row.options
    ]
