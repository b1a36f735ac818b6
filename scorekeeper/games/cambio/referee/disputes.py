"""Disputes during play: draws, powers, burns and calls (C13 to C17)."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import combinations
from typing import Literal, get_args

from scorekeeper.games.cambio.rules.hands import read_hands, value_key
from scorekeeper.games.cambio.rules.house_rules import STANDARD, Rules
from scorekeeper.model.cards import Card, find_excess
from scorekeeper.model.house_rules import amend, other_setting
from scorekeeper.model.notation import read_cards
from scorekeeper.model.verdict import Ambiguous, Impossible, Note, Problem, Verdict, note

Source = Literal["pile", "discard"]
Use = Literal["replace", "discard"]
Action = Literal[
    "peek_own", "peek_other", "blind_swap", "look_swap", "look_both_swap", "swap_others"
]
Arrival = Literal["drawn", "replaced", "burned"]
Owner = Literal["own", "other"]

_PARTS_OF = {
    "look_swap": ("peek_other",),
    "look_both_swap": ("peek_own", "peek_other", "look_swap"),
}
"""Whoever may look and then swap may make any of those looks, and stop there (C14)."""

CALLER = "(caller)"
"""The player's id in a dispute that names nobody. Cambio's sentences give it a name."""


def judge_draw(source: str, then: str, *, rules: Rules = STANDARD) -> Verdict:
    """May a player draw from `pile` or `discard`, and then `replace` a card or `discard` it?"""
    _check_choice("from", source, Source)
    _check_choice("then", then, Use)

    def judge(rules: Rules) -> Verdict:
        if source == "pile":
            return Verdict(True, "C13", note("draw_pile"), then=note(f"after_{then}"))
        if not rules.may_draw_discards:
            return _mistake(rules, "C13", note("draw_pile_only"))
        if then == "discard":
            return _mistake(rules, "C13", note("draw_must_replace"))
        return Verdict(True, "C13", note("draw_discard"), then=note("after_replace"))

    return _with_alternatives(judge, rules, _switches(rules, "draw_discards"))


def judge_power(
    card: str,
    action: str,
    *,
    how: str = "drawn",
    target_called: bool = False,
    rules: Rules = STANDARD,
) -> Verdict:
    """May `card`, which was `drawn`, `replaced` or `burned`, be used for `action`?"""
    _check_choice("action", action, Action)
    _check_choice("how", how, Arrival)
    used = _one_card(card, "card")
    _check_deck(rules, used)

    keys = ("RK", "BK") if used == Card("K") else (value_key(used),)

    def judge(rules: Rules) -> Verdict:
        if used != Card("K"):
            return _power(rules, used, action, how, target_called)
        red, black = (_power(rules, Card("K", c), action, how, target_called) for c in "RB")
        if red.legal != black.legal:
            raise Ambiguous("power_king_colour", rule="C14", field="card")
        if rules.card_powers["RK"] == rules.card_powers["BK"]:
            return _power(rules, used, action, how, target_called)
        return red if rules.card_powers["BK"] == "none" else black

    needed = "blind_swap" if action == "swap_others" else action
    has_it = all(_allows(rules.card_powers[key], needed) for key in keys)
    in_question = {
        "swap_between_others": action == "swap_others",
        "burned_powers": how == "burned",
        "caller_frozen": target_called,
    }
    changes = {
        "powers": dict.fromkeys(keys, "none" if has_it else needed),
        **_switches(rules, *(key for key, is_asked in in_question.items() if is_asked)),
    }
    return _with_alternatives(judge, rules, changes)


def _allows(power: str, action: str) -> bool:
    return action == power or action in _PARTS_OF.get(power, ())


def _power(rules: Rules, card: Card, action: str, how: str, target_called: bool) -> Verdict:
    power = rules.card_powers[value_key(card)]
    if how == "replaced" or (how == "burned" and not rules.burned_powers):
        ruling = how == "burned" and rules.play == "traveller"
        return replace(_mistake(rules, "C14", note(f"power_{how}")), ruling=ruling)
    if power == "none":
        return _mistake(rules, "C14", note("power_none", card=card))
    granted = power_note(rules, value_key(card))
    if action == "swap_others" and power == "blind_swap":
        if not rules.swap_between_others:
            return _mistake(rules, "C14", note("power_no_swap_others"))
    elif not _allows(power, action):
        return _mistake(rules, "C14", note("power_other", card=card, power=granted))
    if target_called and action != "peek_own":
        if rules.freezes_caller:
            return _mistake(rules, "C17", note("frozen"))
        return Verdict(True, "C17", note("not_frozen"), then=note("after_power"))
    stops_early = action != power and action.startswith("peek")
    reason = note("power", card=card, power=granted)
    return Verdict(True, "C14", reason, ruling=stops_early, then=note("after_power"))


def power_note(rules: Rules, card: str) -> Note:
    """What a card that has a power lets its player do."""
    power = rules.card_powers[card]
    if power == "blind_swap" and rules.swap_between_others:
        return note("may_swap_others")
    return note(f"may_{power}")


def judge_burn(
    top: str,
    card: str,
    *,
    owner: str = "own",
    already_burned: bool = False,
    just_replaced: bool = False,
    owner_called: bool = False,
    rules: Rules = STANDARD,
) -> Verdict:
    """May `card`, one's `own` or an `other` player's, be burned on `top`?"""
    _check_choice("owner", owner, Owner)
    pile, thrown = _one_card(top, "top"), _one_card(card, "card")
    _check_deck(rules, pile, thrown)

    def fault(rules: Rules) -> tuple[str, Note] | None:
        if owner_called and rules.freezes_caller:
            return "C17", note("frozen")
        if pile.rank != thrown.rank:
            return "C15", note("burn_mismatch", top=pile, card=thrown)
        if already_burned:
            return "C15", note(f"burn_too_late_{rules.play}")
        if just_replaced and not rules.may_burn_after_replacing:
            return "C15", note("burn_just_replaced")
        if owner == "other" and not rules.burn_others:
            return "C15", note("burn_not_others")
        return None

    def judge(rules: Rules) -> Verdict:
        found = fault(rules)
        if found is None:
            matching = note("burn_matches", top=pile, card=thrown)
            return Verdict(True, "C15", matching, then=note(f"after_burn_{owner}"))
        penalty = "official" if rules.play == "official" else owner
        return Verdict(False, *found, ruling=penalty == "own", then=note(f"wrong_burn_{penalty}"))

    changes = _switches(rules, "burn_others", "burn_after_replacing", "caller_frozen")
    return _with_alternatives(judge, rules, changes)


def judge_call(
    *,
    own_turn: bool = True,
    drew: bool = False,
    already_called: bool = False,
    hand: str | int | None = None,
    rules: Rules = STANDARD,
) -> Verdict:
    """May a player call now? With their `hand`, the verdict says what the call risks."""
    value = None if hand is None else read_hands(rules, {CALLER: hand})[CALLER].value

    def judge(rules: Rules) -> Verdict:
        if already_called:
            return _mistake(rules, "C16", note("call_second"))
        if not own_turn:
            return _mistake(rules, "C16", note("call_out_of_turn"))
        if drew != rules.calls_after_turn:
            return _mistake(rules, "C16", note("call_too_late" if drew else "call_too_early"))
        stands = note(
            "call_stands_after" if drew else "call_stands_instead", risk=_risk(rules, value)
        )
        then = note("after_call_frozen" if rules.freezes_caller else "after_call")
        return Verdict(True, "C16", stands, then=then)

    return _with_alternatives(judge, rules, _switches(rules, "call_when"))


def _risk(rules: Rules, hand: int | None) -> Note | None:
    if hand is None:
        return None
    if rules.call_limit is not None and hand > rules.call_limit:
        return note("risk_wrong", hand=hand, limit=rules.call_limit, added=rules.wrong_call_penalty)
    if not (rules.correct_call or rules.undercut_penalty):
        return note("risk_none", hand=hand)
    code = "risk_lower" if rules.caller_wins_ties else "risk_equal"
    return note(code, hand=hand, correct=rules.correct_call, undercut=rules.undercut_penalty)


def _switches(rules: Rules, *keys: str) -> dict[str, object]:
    return {key: other_setting(rules, key) for key in keys}


def _with_alternatives(
    judge: Callable[[Rules], Verdict], rules: Rules, changes: Mapping[str, object]
) -> Verdict:
    """The verdict, with the fewest of `changes` that reverse it. The book is named, not offered."""
    verdict = judge(rules)

    def reverses(tried: Mapping[str, object]) -> bool:
        try:
            return judge(amend(rules, tried)).legal != verdict.legal
        except Problem:
            return True  # a king's colour would then decide

    narrowest: list[dict[str, object]] = []
    for size in range(1, len(changes) + 1):
        narrowest = narrowest or list(
            filter(reverses, map(dict, combinations(changes.items(), size)))
        )
    book = ["play"] if reverses(_switches(rules, "play")) else []
    alone = [key for change in narrowest if len(change) == 1 for key in change]
    return replace(verdict, depends_on=(*book, *alone), reversed_by=tuple(narrowest))


def _mistake(rules: Rules, rule: str, reason: Note) -> Verdict:
    return Verdict(False, rule, reason, then=note(f"mistake_{rules.play}"))


def _one_card(text: str, field: str) -> Card:
    cards = read_cards(text, field)
    if len(cards) != 1:
        raise Impossible("one_card_wanted", field=field, count=len(cards))
    return cards[0]


def _check_deck(rules: Rules, *cards: Card) -> None:
    excess = find_excess(cards, rules.decks, rules.jokers)
    if excess:
        code = "deck_has_no_jokers" if not excess.held else "card_repeated"
        raise Impossible(code, rule="C2", field="card", **excess._asdict())


def _check_choice(field: str, value: str, kind: object) -> None:
    if value not in (choices := get_args(kind)):
        raise Impossible("bad_choice", field=field, name=field, choices=choices)
