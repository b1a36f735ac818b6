"""Small phrases for numbers, lists and cards."""

from collections.abc import Iterable

from scorekeeper.engine.cards import JOKER, RANKS, Card

_COUNTS = "no one two three four five six seven eight nine ten eleven twelve thirteen"
_RANKS = "ace two three four five six seven eight nine ten jack queen king"
COUNT_WORDS = tuple(_COUNTS.split())
RANK_WORDS = {**dict(zip(RANKS, _RANKS.split(), strict=True)), JOKER: "joker"}
SUIT_WORDS = {"S": "spades", "C": "clubs", "D": "diamonds", "H": "hearts", "W": "the wild"}
COLOUR_WORDS = {"R": "red", "B": "black"}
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
