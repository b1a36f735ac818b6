"""Combo Buster's lesson, crib and chapter of the rule book."""

from typing import NamedTuple

from scorekeeper.games.combo_buster.referee import play_names
from scorekeeper.games.combo_buster.rules.house_rules import Rules
from scorekeeper.games.combo_buster.rules.plays import BOMBS, WILD
from scorekeeper.web.kit.view import View
from scorekeeper.wording import _
from scorekeeper.wording.phrases import joined


class Contest(NamedTuple):
    table: str
    play: str
    wins: bool
    ladder: bool = False


BOMB_BY_TIER = {
    1: "6S 6H 7C 7D 8S 8H",
    2: "4S 4C 4D 4H 3S",
    3: "5S 5H 6C 6D 7S 7H 8C 8D 9S 9H",
    4: "9S 9H 10C 10D JS JH QC QD KS KH AC AD",
    5: "3D 4S 5H 6C 7D 8S 9H 10C JD QS KH AC",
}


def leads(rules: Rules) -> dict[str, str]:
    triple = {_("Three of a kind"): "7S 7C 7H"} if rules.triples else {}
    return {_("A single"): "9D", _("A pair"): "JS JH", **triple, _("A run of 3 to 8"): "5C 6H 7S"}


CONTESTS = {
    "following": (
        Contest("8S 8C", "JD JH", True),
        Contest("9C", "9H", True),
        Contest("5C 6H 7S", "8C 9D 10S JH", False),
    ),
    "wild": (
        Contest("8D 8H", "8C 3S", True),
        Contest("AH", "3S", True),
        Contest("2S", "3S", False),
    ),
    "bombs": (
        Contest("2D 2H", "5S 5C 5D 5H", True),
        Contest("6S 6H 7C 7D 8S 8H", "9S 9C 9D 9H", True),
    ),
    "ladder": (Contest("8S 8C", "10S 10C JD JH", True, ladder=True),),
}


def tiers() -> list[tuple[int, str, str, str]]:
    """Each tier's number, name and kinds, with an example in cards."""

    def kinds(tier: int) -> str:
        return joined(play_names.kind_name(kind) for kind in BOMBS if kind.tier == tier)

    examples = BOMB_BY_TIER.items()
    return [(tier, play_names.TIER_NAMES[tier], kinds(tier), cards) for tier, cards in examples]


def lesson(rules: Rules, query: str) -> View:
    return View(
        "combo_buster/learn.html",
        rules=rules,
        query=query,
        leads=leads(rules),
        examples=CONTESTS,
        wild=WILD,
    )


def crib(rules: Rules) -> View:
    return View(
        "combo_buster/crib.html",
        plays=_("a single, a pair, three of a kind, a run of 3 to 8")
        if rules.triples
        else _("a single, a pair, a run of 3 to 8"),
        tiers=tiers(),
        wild=WILD,
    )
