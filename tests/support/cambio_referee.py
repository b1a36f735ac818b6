"""Cambio's disputes, by a plain reading of C13 to C17 that shares nothing with the engine."""

from itertools import product

from scorekeeper.engine import cambio

BOTH = (False, True)
CARDS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "RK", "BK", "JK")
POWERS = ("none", "peek_own", "peek_other", "blind_swap", "look_swap", "look_both_swap")
SETTINGS = {
    "play": ("official", "traveller"),
    "draw_discards": (None, *BOTH),
    "burn_after_replacing": (None, *BOTH),
    "call_when": (None, "after_turn", "instead_of_turn"),
    "caller_frozen": (None, *BOTH),
    "burn_others": BOTH,
    "swap_between_others": BOTH,
    "burned_powers": BOTH,
}
TABLES = [dict(zip(SETTINGS, each, strict=True)) for each in product(*SETTINGS.values())]


def official_point(table, key):
    """Whether the table plays a point as the official book does."""
    if table[key] is None:
        return table["play"] == "official"
    return table[key] in (True, "after_turn")


def power_of(table, card):
    official = table["play"] == "official"
    book = {"7": "peek_own", "8": "peek_own", "9": "peek_other", "10": "peek_other"}
    book |= {"Q": "blind_swap", "J": "look_swap" if official else "blind_swap"}
    book |= {"BK": "none" if official else "look_both_swap"}
    return (book | (table.get("powers") or {})).get(card, "none")


def may_draw(table, source, then):
    return source == "pile" or (official_point(table, "draw_discards") and then == "replace")


def may_use(table, card, action, how, target_called):
    power = power_of(table, card)
    acts = how == "drawn" or (how == "burned" and table["burned_powers"])
    swaps_others = (
        action == "swap_others" and power == "blind_swap" and table["swap_between_others"]
    )
    frozen = target_called and action != "peek_own" and official_point(table, "caller_frozen")
    looks = {"look_swap": ["other"], "look_both_swap": ["own", "other"]}.get(power, [])
    does_less = action.removeprefix("peek_") in looks or (action == "look_swap" and bool(looks))
    return acts and (action == power or does_less or swaps_others) and not frozen


def may_burn(table, top, card, owner, already_burned, just_replaced, owner_called):
    return (
        top[:-1] == card[:-1]
        and not already_burned
        and (owner == "own" or table["burn_others"])
        and (not just_replaced or official_point(table, "burn_after_replacing"))
        and not (owner_called and official_point(table, "caller_frozen"))
    )


def may_call(table, own_turn, drew, already_called):
    return own_turn and not already_called and drew == official_point(table, "call_when")


def every(**facts):
    return [dict(zip(facts, each, strict=True)) for each in product(*facts.values())]


DRAWS = every(source=("pile", "discard"), then=("replace", "discard"))
CALLS = every(own_turn=BOTH, drew=BOTH, already_called=BOTH)
BURNS = every(
    top=("KS", "10S"),
    card=("KH", "JH"),
    owner=("own", "other"),
    already_burned=BOTH,
    just_replaced=BOTH,
    owner_called=BOTH,
)
USES = every(
    card=CARDS,
    action=(*POWERS[1:], "swap_others"),
    how=("drawn", "replaced", "burned"),
    target_called=BOTH,
)


def disputes(table):
    """Every dispute at a table.

    Where drawing, burning and calling follow the book, each card also gets each power in turn.
    """
    is_mixed = any(
        table[key] is not None for key in ("draw_discards", "burn_after_replacing", "call_when")
    )
    yield from ((table, cambio.judge_draw, may_draw, facts) for facts in DRAWS)
    yield from ((table, cambio.judge_call, may_call, facts) for facts in CALLS)
    yield from ((table, cambio.judge_burn, may_burn, facts) for facts in BURNS)
    for facts, power in product(USES, (None,) if is_mixed else (None, *POWERS)):
        powers = {facts["card"]: power} if power else None
        yield table | {"powers": powers}, cambio.judge_power, may_use, facts


def disagreement(table, judge, plainly, facts):
    """What the engine gets wrong: the verdict, `depends_on`, or a change that it offers."""
    verdict = judge(**facts, rules=cambio.house_rules(None, table))
    legal = bool(plainly(table, **facts))
    others = dict(SETTINGS)
    if plainly is may_use:
        others["powers"] = [{facts["card"]: power} for power in POWERS]
    deciding = {
        key
        for key, settings in others.items()
        if any(plainly(table | {key: each}, **facts) != legal for each in settings)
    }
    offers_hold = all(plainly(table | each, **facts) != legal for each in verdict.reversed_by)
    if (verdict.legal, set(verdict.depends_on), offers_hold) == (legal, deciding, True):
        return None
    return table, facts, verdict
