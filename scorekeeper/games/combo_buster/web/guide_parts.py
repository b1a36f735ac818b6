"""Combo Buster's lesson, crib and chapter of the rule book."""

from scorekeeper.games.combo_buster.referee import guide, play_names
from scorekeeper.games.combo_buster.rules.deck import WILD
from scorekeeper.games.combo_buster.rules.house_rules import Rules
from scorekeeper.games.combo_buster.rules.plays import BOMBS
from scorekeeper.web.kit.view import View
from scorekeeper.wording import _
from scorekeeper.wording.phrases import joined


def tiers() -> list[tuple[int, str, str, str]]:
    """Each tier's number, name and kinds, with an example in cards."""

    def kinds(tier: int) -> str:
        return joined(play_names.kind_name(kind) for kind in BOMBS if kind.tier == tier)

    examples = guide.BOMB_BY_TIER.items()
    return [(tier, play_names.TIER_NAMES[tier], kinds(tier), cards) for tier, cards in examples]


def lesson(rules: Rules, query: str) -> View:
    return View(
        "combo_buster/learn.html",
        rules=rules,
        query=query,
        leads=guide.leads(rules),
        examples=guide.CONTESTS,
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
