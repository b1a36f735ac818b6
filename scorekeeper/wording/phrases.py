"""Small phrases for numbers, lists, cards and plays."""

from collections.abc import Iterable

from scorekeeper.engine.cards import JOKER, RANKS, Card
from scorekeeper.engine.combo_buster.deck import WILD
from scorekeeper.engine.combo_buster.plays import Kind, Play

_COUNTS = "no one two three four five six seven eight nine ten eleven twelve thirteen"
_RANKS = "ace two three four five six seven eight nine ten jack queen king"
COUNT_WORDS = tuple(_COUNTS.split())
RANK_WORDS = {**dict(zip(RANKS, _RANKS.split(), strict=True)), JOKER: "joker"}
SUIT_WORDS = {"S": "spades", "C": "clubs", "D": "diamonds", "H": "hearts", "W": "the wild"}
COLOUR_WORDS = {"R": "red", "B": "black"}
TIER_NAMES = {
    1: "Combo Buster",
    2: "Super Combo Buster",
    3: "Super Duper Combo Buster",
    4: "Uber Combo Buster",
    5: "Dragon",
}
_QUOTED_LENGTH = 40


def number(value: int) -> str:
    return f"{value:,}".replace("-", "−") if abs(value) > 9999 else str(value).replace("-", "−")


def signed(value: int) -> str:
    return number(value) if value < 0 else f"+{number(value)}"


def count_word(count: int) -> str:
    return COUNT_WORDS[count] if 0 <= count < len(COUNT_WORDS) else number(count)


def counted(count: int, noun: str) -> str:
    plural = noun + ("es" if noun.endswith(("x", "ch", "ss")) else "s")
    return f"{number(count)} {noun if count == 1 else plural}"


def ordinal(place: int) -> str:
    suffix = "th" if 10 < place % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def quoted(text: str) -> str:
    shown = "".join(c if c.isprintable() else "�" for c in text[:_QUOTED_LENGTH])
    return f"“{shown}{'…' if len(text) > _QUOTED_LENGTH else ''}”"


def rank_plural(rank: str) -> str:
    return RANK_WORDS[rank] + ("es" if rank == "6" else "s")


def card_name(card: Card, plural: bool = False) -> str:
    rank = rank_plural(card.rank) if plural else RANK_WORDS[card.rank]
    if card.suit in COLOUR_WORDS:
        return f"{COLOUR_WORDS[card.suit]} {rank}"
    return f"{rank} of {SUIT_WORDS[card.suit]}" if card.suit else rank


def a_card(card: Card) -> str:
    return f"the {card_name(card)}" if card.is_exact else with_article(card_name(card))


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
