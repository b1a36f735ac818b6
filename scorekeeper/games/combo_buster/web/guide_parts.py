"""Combo Buster's lesson, crib and chapter of the rule book."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.engine.cards import Card
from scorekeeper.games.combo_buster.referee import guide, play_names
from scorekeeper.games.combo_buster.rules.deck import WILD
from scorekeeper.games.combo_buster.rules.house_rules import Rules
from scorekeeper.games.combo_buster.rules.plays import BOMBS
from scorekeeper.web.views.rules.rule_book import Chapter
from scorekeeper.web.views.view import View


class Tier(NamedTuple):
    number: int
    name: str
    kinds: str
    example: str


_TIERS = tuple(
    Tier(
        tier,
        play_names.TIER_NAMES[tier],
        ", ".join(play_names.kind_name(kind) for kind in BOMBS if kind.tier == tier),
        example,
    )
    for tier, example in guide.BOMB_BY_TIER.items()
)


@dataclass(frozen=True)
class Lesson(View):
    template = "combo_buster/learn.html"
    rules: Rules
    query: str
    leads: dict[str, str]
    examples: Mapping[str, Sequence[guide.Contest]]
    wild: Card = WILD


def lesson(rules: Rules, query: str) -> Lesson:
    return Lesson(rules, query, guide.leads(rules), guide.CONTESTS)


@dataclass(frozen=True)
class Crib(View):
    template = "combo_buster/crib.html"
    plays: str
    tiers: tuple[Tier, ...] = _TIERS
    wild: Card = WILD


def crib(rules: Rules) -> Crib:
    return Crib(", ".join(guide.leads(rules)).lower())


@dataclass(frozen=True)
class ComboChapter(Chapter):
    template = "combo_buster/rules.html"
    tiers: tuple[Tier, ...] = _TIERS
    wild: Card = WILD
