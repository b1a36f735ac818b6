"""A second, slow reading of Combo Buster's rules, sharing nothing with the engine's."""

from functools import lru_cache

from scorekeeper.engine import Card

ORDER = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
DECK = [Card(rank, suit) for rank in ORDER for suit in "SCDH"]
WILD = Card("3", "S")

_NATURAL = {
    (rank,) * size: shape
    for rank in ORDER
    for size, shape in enumerate(["single", "pair", "triple", "four", "five"], start=1)
}
for _shape, _width, _lengths in (
    ("run", 1, range(3, 13)),
    ("pair_run", 2, range(3, 7)),
    ("triple_run", 3, (3, 4)),
):
    for _length in _lengths:
        for _first in range(13 - _length):
            _NATURAL[tuple(r for r in ORDER[_first : _first + _length] for _ in range(_width))] = (
                _shape
            )
LAYOUTS = list(_NATURAL)

TIERS = {
    **dict.fromkeys([("pair_run", 6), ("run", 9), ("four", 4)], 1),
    **dict.fromkeys([("pair_run", 8), ("triple_run", 9), ("run", 10), ("five", 5)], 2),
    **dict.fromkeys([("pair_run", 10), ("triple_run", 12), ("run", 11)], 3),
    ("pair_run", 12): 4,
    ("run", 12): 5,
}


def brute_force_readings(cards):
    """Tries the wild as every rank but a two, highest first, against a list of all plays."""
    plain = [card.rank for card in cards if card != WILD]
    found = []
    for stand_in in ORDER[-2::-1] if WILD in cards else [None]:
        ranks = tuple(sorted(filter(None, [*plain, stand_in]), key=ORDER.index))
        if ranks in _NATURAL:
            found.append((_NATURAL[ranks], ranks[-1], stand_in))
    return found


@lru_cache(maxsize=50_000)
def _weigh(cards):
    shape, top, stand_in = brute_force_readings(cards)[0]
    suit = 4 if stand_in == top else max("SCDH".index(c.suit) for c in cards if c.rank == top)
    return (shape, len(cards)), (TIERS.get((shape, len(cards)), 0), ORDER.index(top), suit)


def brute_force_beats(play, table):
    (kind, strength), (their_kind, their_strength) = _weigh(tuple(play)), _weigh(tuple(table))
    return strength > their_strength and (kind == their_kind or kind in TIERS)


def near_play(rng, deck, layouts=LAYOUTS):
    """A play, or something one or two cards off one, often with the wild."""
    left = rng.sample(deck, len(deck))
    cards = []
    for rank in rng.choice(layouts):
        if card := next((c for c in left if c.rank == rank and c != WILD), None):
            left.remove(card)
            cards.append(card)
    if cards and rng.random() < 0.5:
        cards.remove(rng.choice(cards))
    if WILD in left and rng.random() < 0.6:
        left.remove(WILD)
        cards.append(WILD)
    if not cards or rng.random() < 0.15:
        cards.append(left.pop())
    return rng.sample(cards, len(cards))


def plays_from_one_deck(rng, count):
    """Plays that share no card. Half the time they start from one size, so that they compete."""
    size = len(rng.choice(LAYOUTS))
    alike = [layout for layout in LAYOUTS if len(layout) == size] if rng.random() < 0.5 else LAYOUTS
    deck, plays = DECK, []
    while len(plays) < count:
        cards = near_play(rng, deck, alike if rng.random() < 0.95 else LAYOUTS)
        if brute_force_readings(cards):
            plays.append(cards)
            deck = [card for card in deck if card not in cards]
    return plays
