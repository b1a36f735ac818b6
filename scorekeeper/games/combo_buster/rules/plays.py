"""The one deck, its order and its wild card, and the plays that its cards make (B1 to B9)."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.model.cards import JOKER, SUITS, Card, find_excess
from scorekeeper.model.verdict import Impossible

RANK_ORDER = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
HEIGHT = {rank: height for height, rank in enumerate(RANK_ORDER)}
ACE, TWO = HEIGHT["A"], HEIGHT["2"]
WILD = Card("3", "S")
OPENER = Card("3", "C")
WILD_SUIT = "W"
SUIT_ORDER = SUITS + WILD_SUIT
_EXACT_CARDS = frozenset(Card(rank, suit) for rank in RANK_ORDER for suit in SUITS)


def possible_suits(card: Card) -> str:
    """The suits that a card could have. A three with no suit is never taken for the wild."""
    suits = card.possible_suits
    return suits.replace("S", "") if card.rank == "3" and card != WILD else suits


def check_one_deck(cards: Sequence[Card], field: str | None = None) -> None:
    distinct = set(cards)
    if len(distinct) == len(cards) and distinct <= _EXACT_CARDS:
        return
    if Card(JOKER) in distinct:
        raise Impossible("deck_has_no_jokers", rule="B1", field=field)
    excess = find_excess(cards)
    if excess:
        raise Impossible("card_repeated", rule="B9", field=field, **excess._asdict())
    if WILD not in distinct and find_excess([*cards, WILD]):
        raise Impossible("too_many_threes", rule="B9", field=field)


class Kind(NamedTuple):
    """A shape at one size: `length` ranks in a row, with `width` cards of each."""

    shape: str
    width: int
    length: int
    tier: int

    @property
    def size(self) -> int:
        return self.width * self.length


KINDS = (
    Kind("single", 1, 1, 0),
    Kind("pair", 2, 1, 0),
    Kind("triple", 3, 1, 0),
    *(Kind("run", 1, length, 0) for length in range(3, 9)),
    Kind("pair_run", 2, 3, 1),
    Kind("four", 4, 1, 1),
    Kind("run", 1, 9, 1),
    Kind("pair_run", 2, 4, 2),
    Kind("triple_run", 3, 3, 2),
    Kind("five", 5, 1, 2),
    Kind("run", 1, 10, 2),
    Kind("pair_run", 2, 5, 3),
    Kind("triple_run", 3, 4, 3),
    Kind("run", 1, 11, 3),
    Kind("pair_run", 2, 6, 4),
    Kind("run", 1, 12, 5),
)
BOMBS = tuple(kind for kind in KINDS if kind.tier)
_BY_LAYOUT = {(kind.width, kind.length): kind for kind in KINDS}


class Play(NamedTuple):
    kind: Kind
    height: int
    """The top rank's place in the order, from 0 for a three."""
    cards: tuple[Card, ...] = ()
    wild_height: int | None = None

    @property
    def shape(self) -> str:
        return self.kind.shape

    @property
    def tier(self) -> int:
        return self.kind.tier

    @property
    def top_rank(self) -> str:
        return RANK_ORDER[self.height]

    @property
    def wild_as(self) -> str | None:
        return None if self.wild_height is None else RANK_ORDER[self.wild_height]

    @property
    def wild_on_top(self) -> bool:
        return self.wild_height == self.height

    @property
    def is_wild_bomb(self) -> bool:
        """Whether it is a bomb only by our ruling: the book has the wild in five of a kind (B7)."""
        return bool(self.tier) and self.shape != "five" and self.wild_height not in (None, 0)

    @property
    def top_cards(self) -> list[Card]:
        """The ordinary cards of the top rank."""
        rank = self.top_rank
        return [card for card in self.cards if card.rank == rank and card != WILD]

    @property
    def top_card(self) -> Card:
        """The card that decides a tie of ranks. It has a suit only if the suit is certain."""
        if self.wild_on_top:
            return WILD
        cards = self.top_cards
        if Card(self.top_rank, "H") in cards or len(cards) == len(SUITS):
            return Card(self.top_rank, "H")
        if cards and all(card.is_exact for card in cards):
            return max(cards, key=lambda card: SUITS.index(card.suit))
        return Card(self.top_rank)


def readings(cards: Sequence[Card]) -> list[Play]:
    """Every play that the cards make, highest first, three of a kind included."""
    counts: dict[int, int] = {}
    for card in cards:
        if card != WILD:
            height = HEIGHT[card.rank]
            counts[height] = counts.get(height, 0) + 1
    held = tuple(cards)
    if WILD not in held:
        kind = _kind_of(counts)
        return [Play(kind, max(counts), held)] if kind else []
    plays = []
    for height in _wild_places(counts):
        filled = {**counts, height: counts.get(height, 0) + 1}
        kind = _kind_of(filled)
        if kind:
            plays.append(Play(kind, max(filled), held, height))
    return plays


def _wild_places(counts: dict[int, int]) -> Sequence[int]:
    """The few ranks where the wild could help, highest first."""
    if not counts:
        return range(ACE, -1, -1)
    low, high = min(counts), max(counts)
    if high - low >= len(counts):
        return [next(height for height in range(low, high) if height not in counts)]
    thinnest = min(counts, key=counts.__getitem__)
    return [height for height in (high + 1, thinnest, low - 1) if 0 <= height <= ACE]


def _kind_of(counts: dict[int, int]) -> Kind | None:
    widths, length = set(counts.values()), len(counts)
    if len(widths) != 1 or max(counts) - min(counts) >= length or (length > 1 and TWO in counts):
        return None
    return _BY_LAYOUT.get((widths.pop(), length))
