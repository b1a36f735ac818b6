"""Small phrases for plays and bombs."""

from scorekeeper.engine.cards import Card
from scorekeeper.games.combo_buster.rules.deck import WILD
from scorekeeper.games.combo_buster.rules.plays import Kind, Play
from scorekeeper.wording.phrases import (
    RANK_WORDS,
    a_card,
    capital,
    count_word,
    rank_plural,
    with_article,
)

TIER_NAMES = {
    1: "Combo Buster",
    2: "Super Combo Buster",
    3: "Super Duper Combo Buster",
    4: "Uber Combo Buster",
    5: "Dragon",
}


def kind_name(kind: Kind) -> str:
    """`three pairs`, `a run of nine`, `four of a kind`."""
    length = count_word(kind.length)
    return {
        "single": "a single",
        "pair": "a pair",
        "run": f"a run of {length}",
        "pair_run": f"{length} pairs",
        "triple_run": f"{length} triples",
    }.get(kind.shape, f"{count_word(kind.width)} of a kind")


def play_phrase(play: Play) -> str:
    """`three pairs to the eight`, `a pair of nines`, `four kings`."""
    kind, rank = play.kind, play.top_rank
    if kind.length > 1:
        return f"{kind_name(kind)} to the {RANK_WORDS[rank]}"
    if kind.width == 1:
        return "the wild" if play.wild_on_top else f"a single {RANK_WORDS[rank]}"
    return f"{'a pair of' if kind.width == 2 else count_word(kind.width)} {rank_plural(rank)}"


def play_name(play: Play) -> str:
    """A bomb's title, or an ordinary play's shape."""
    return TIER_NAMES.get(play.tier) or capital(kind_name(play.kind).removeprefix("a "))


def play_reading(play: Play) -> str:
    """How a side was read: what it is, what the wild stands for, and which card is top."""
    phrase = play_phrase(play)
    parts = [f"{TIER_NAMES[play.tier]}: {phrase}." if play.tier else f"{capital(phrase)}."]
    if play.wild_as:
        role = " and is the top card" if play.wild_on_top and play.kind.size > 1 else ""
        parts.append(f"The wild stands for {with_article(RANK_WORDS[play.wild_as])}{role}.")
    if play.cards and not play.wild_on_top and play.kind.size > 1:
        parts.append(f"Top card: {a_card(play.top_card)}.")
    return " ".join(parts)


def combo_card(card: Card) -> str:
    return "the wild" if card == WILD else a_card(card)


def is_plural(play: Play) -> bool:
    """Whether a play takes a plural verb: “four nines beat”, but “a pair of nines beats”."""
    return play.kind.width > 2 or (play.kind.width == 2 and play.kind.length > 1)
