"""Every class of play, and a plain reading of RULES for a dispute between two of them."""

from functools import lru_cache
from itertools import combinations, product

from scorekeeper.engine import Card, combo_buster
from tests.support.combo import (
    LAYOUTS,
    TIERS,
    WILD,
    brute_force_beats,
    brute_force_readings,
)

SWITCHES = ("triples", "bomb_after_knock", "wild_in_bombs")
SETTINGS = [dict(zip(SWITCHES, each, strict=True)) for each in product((False, True), repeat=3)]
RULES = [combo_buster.house_rules(changes=each) for each in SETTINGS]
# A layout of ranks, in the lowest or the highest suits, with the wild at either end or not at all.
CLASSES = list(product(LAYOUTS, ("SCDH", "HDCS"), (None, 0, -1)))


def dealt(kind, taken=()):
    """Cards of that class from what is left of the deck, or None."""
    ranks, suits, wild_at = kind
    ranks, cards = list(ranks), []
    if wild_at is not None:
        del ranks[wild_at]
        cards.append(WILD)
    for rank in ranks:
        free = (Card(rank, suit) for suit in suits)
        cards.append(next((c for c in free if c not in (*cards, *taken, WILD)), None))
    return None if None in cards or (WILD in cards and WILD in taken) else cards


def shape_of(cards):
    return _shape_of(tuple(cards))


@lru_cache(maxsize=200_000)
def _shape_of(cards):
    found = brute_force_readings(cards)
    return (found[0][0], len(cards)) if found else None


def is_play(cards, settings):
    shape = shape_of(cards)
    return shape is not None and (shape[0] != "triple" or settings["triples"])


def climbs(cards, table, settings):
    """Whether all the cards can be laid as rungs, one after another."""
    if not cards:
        return True
    return any(
        shape_of(rung) == shape_of(table)
        and is_play(rung, settings)
        and brute_force_beats(rung, table)
        and climbs([card for card in cards if card not in rung], rung, settings)
        for rung in _first_rungs(cards, len(table))
    )


@lru_cache(maxsize=2)
def _climbs(cards, table, triples):
    return climbs(cards, table, {"triples": triples})


def _first_rungs(cards, size):
    if size == 1:  # the order of singles is plain, and there are too many orders to try
        return [[c] for c in cards if not any(brute_force_beats([c], [o]) for o in cards if o != c)]
    return combinations(cards, size) if len(cards) % size == 0 else ()


def as_allowed(cards, settings):
    """With no wild in bombs, it is there as a plain three, or the cards are no play."""
    if settings["wild_in_bombs"] or WILD not in cards or shape_of(cards) not in TIERS:
        return cards
    stand_ins = [stand_in for _, _, stand_in in brute_force_readings(cards)]
    if shape_of(cards)[0] == "five":
        return cards
    return (
        [Card("3", "C") if card == WILD else card for card in cards] if "3" in stand_ins else None
    )


def is_legal(play, table, situation, settings):
    if situation == "ladder" and shape_of(table) not in TIERS:
        return _climbs(tuple(play), tuple(table), settings["triples"])
    play, table = as_allowed(play, settings), as_allowed(table, settings) or table
    if play is None:
        return False
    if situation == "knocked" and not (shape_of(play) in TIERS and settings["bomb_after_knock"]):
        return False
    return is_play(play, settings) and brute_force_beats(play, table)


def disagreements(table_class, play_class):
    """For each situation and setting of the rules: None, or what the engine got wrong."""
    table = dealt(table_class)
    play = table and shape_of(table) and dealt(play_class, table)
    if not play:
        return
    texts = [" ".join(map(str, cards)) for cards in (play, table)]
    for situation in ("plain", "knocked", "ladder"):
        legal = [is_legal(play, table, situation, settings) for settings in SETTINGS]
        for index, settings in enumerate(SETTINGS):
            if not (is_play(table, settings) and as_allowed(table, settings)):
                continue
            flags = {} if situation == "plain" else {situation: True}
            verdict = combo_buster.judge(*texts, rules=RULES[index], **flags)
            flipped = {key: SETTINGS.index(settings | {key: not settings[key]}) for key in SWITCHES}
            wanted = legal[index], {key for key, at in flipped.items() if legal[at] != legal[index]}
            agrees = (verdict.legal, set(verdict.depends_on)) == wanted
            yield None if agrees else (*texts, situation, settings, wanted)
