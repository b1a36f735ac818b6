"""Cambio's lesson, crib and chapter of the rule book, and its panel on a player's page."""

from typing import NamedTuple

from scorekeeper.games.cambio.referee import examples
from scorekeeper.games.cambio.rules.game import calls_made
from scorekeeper.games.cambio.rules.house_rules import Rules
from scorekeeper.games.cambio.sentences import arithmetic
from scorekeeper.model.table import Counts
from scorekeeper.model.verdict import Note
from scorekeeper.web.kit.figures import percent
from scorekeeper.web.kit.view import View


def lesson(rules: Rules, query: str) -> View:
    score = examples.example_round(rules)
    return View(
        "cambio/learn.html",
        rules=rules,
        query=query,
        is_official=rules.play == "official",
        powers=[row for row in examples.worths(rules) if row.power],
        burns=examples.burns(rules),
        calling_hand=examples.HANDS[examples.YOU],
        example_round=[
            (name, cards, name == score.caller, arithmetic(score.lines[name]))
            for name, cards in examples.HANDS.items()
        ],
    )


class CribRow(NamedTuple):
    values: dict[str, int]
    power: Note | None


def crib(rules: Rules) -> View:
    """Kings and jokers with no power share the last row."""
    rows: list[CribRow] = []
    last_row: dict[str, int] = {}
    for worth in examples.worths(rules):
        values = dict(zip(worth.cards.split(), worth.values, strict=True))
        if worth.power or "K" not in worth.cards:
            rows.append(CribRow(values, worth.power))
        else:
            last_row |= values
    return View(
        "cambio/crib.html", rules=rules, rows=[*rows, CribRow(last_row, None)] if last_row else rows
    )


def calls_panel(counts: Counts, player: str) -> View | None:
    calls = [(hand, each, percent(*each)) for hand, each in calls_made(counts).items()]
    return View("cambio/record.html", player=player, calls=calls) if calls else None
