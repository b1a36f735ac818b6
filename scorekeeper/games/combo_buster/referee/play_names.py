"""Small phrases for plays and bombs."""

from typing import NamedTuple

from scorekeeper.games.combo_buster.rules.plays import WILD, Kind, Play
from scorekeeper.model.cards import Card
from scorekeeper.wording import Label, _
from scorekeeper.wording.language import ENGLISH, speaking
from scorekeeper.wording.phrases import a_card, capital


class TierName(NamedTuple):
    bare: Label
    indefinite: Label
    plural: Label


_TITLES = ("Combo Buster", "Super Combo Buster", "Super Duper Combo Buster", "Uber Combo Buster")
TIERS = {
    tier: TierName(*(Label("bomb|" + form) for form in (name, f"{article} {name}", f"{name}s")))
    for tier, (article, name) in enumerate(
        zip(("a", "a", "a", "an", "a"), (*_TITLES, "Dragon"), strict=True), start=1
    )
}
TIER_NAMES = {tier: name.bare for tier, name in TIERS.items()}


def kind_name(kind: Kind) -> str:
    """`three pairs`, `a run of nine`, `four of a kind`."""
    if kind.length == 1 and kind.width < 3:
        return _("a single") if kind.width == 1 else _("a pair")
    if kind.length == 1:
        return _("{count:spelled} of a kind", count=kind.width)
    if kind.width == 1:
        return _("a run of {count:spelled}", count=kind.length)
    if kind.width == 2:
        return _("{count:spelled} pairs", count=kind.length)
    return _("{count:spelled} triples", count=kind.length)


def play_phrase(play: Play) -> str:
    """`three pairs to the eight`, `a pair of nines`, `four kings`."""
    kind, rank = play.kind, play.top_rank
    if kind.length > 1:
        return _("{kind} to the {rank:rank}", kind=kind_name(kind), rank=rank)
    if kind.width == 1:
        return _("the wild") if play.wild_on_top else _("a single {rank:rank}", rank=rank)
    if kind.width == 2:
        return _("a pair of {rank:plural}", rank=rank)
    return _("{count:spelled} {rank:plural}", count=kind.width, rank=rank)


def play_name(play: Play) -> str:
    """A bomb's title, or an ordinary play's shape. Programs compare it, so it is always English."""
    with speaking(ENGLISH):
        return capital(TIER_NAMES.get(play.tier) or kind_name(play.kind).removeprefix("a "))


def play_reading(play: Play) -> str:
    """How a side was read: what it is, what the wild stands for, and which card is top."""
    tier, is_set = TIER_NAMES.get(play.tier), play.kind.size > 1
    parts = [
        _("{tier}: {play:play}.", tier=tier, play=play) if tier else _("{play:play}.", play=play)
    ]
    if play.wild_as and play.wild_on_top and is_set:
        parts.append(_("The wild stands for {rank:a_rank} and is the top card.", rank=play.wild_as))
    elif play.wild_as:
        parts.append(_("The wild stands for {rank:a_rank}.", rank=play.wild_as))
    if play.cards and not play.wild_on_top and is_set:
        parts.append(_("Top card: {card:card}.", card=play.top_card))
    return " ".join(parts)


def combo_card(card: Card) -> str:
    return _("the wild") if card == WILD else a_card(card)


def sets_in(kind: Kind) -> int:
    """The number that a verb agrees with: “four nines beat”, but “a pair of nines beats”."""
    return kind.width if kind.width > 2 else kind.length if kind.width == 2 else 1
