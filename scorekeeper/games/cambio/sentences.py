"""Sentences about Cambio."""

from scorekeeper.games.cambio.referee.disputes import CALLER
from scorekeeper.games.cambio.rules.hands import SAT_OUT
from scorekeeper.games.cambio.rules.house_rules import CARD_VALUES, PRESETS, STANDARD, Rules
from scorekeeper.games.cambio.rules.scoring import Line
from scorekeeper.model.house_rules import nearest_preset
from scorekeeper.wording import Label, Plural, _, counted, filled
from scorekeeper.wording.messages import Message
from scorekeeper.wording.phrases import isolated, joined, listed, number

NAMES = {CALLER: Label("the caller")}
_CARD_WORDS = {"RK": Label("red K"), "BK": Label("black K"), "JK": Label("card|joker")}
_POWER_WORDS = {
    "none": Label("{card} has no power"),
    "peek_own": Label("{card} looks at your own"),
    "peek_other": Label("{card} looks at another’s"),
    "blind_swap": Label("{card} swaps blind"),
    "look_swap": Label("{card} looks and swaps"),
    "look_both_swap": Label("{card} looks at both and swaps"),
}

SENTENCES: dict[str, Message] = {
    # Entries
    "cambio_too_few": "Cambio needs at least two players.",
    "cambio_too_many": "With {decks:count=deck}, at most {most} can play, and {count} are named. "
    "The house rule “Decks” goes up to two.",
    "reset_above_limit": "A total can only drop to below the limit: {reset} is not below {limit}.",
    "values_missing": "Every card needs a value.",
    "unreadable_hand": "In {player:name}’s hand: {cause}",
    "king_colour": "Is {player:name}’s king red or black? A red king (RK) counts {red}, "
    "and a black king (BK) {black}.",
    "too_many_cards": Plural(
        "{players:names} holds {seen:spelled} {kind:cards}, but the deck has only {held:spelled}.",
        "{players:names} hold {seen:spelled} {kind:cards} between them, but the deck has only "
        "{held:spelled}.",
        "players",
    ),
    "no_jokers": Plural(
        "{players:names} holds a joker, but this table plays without jokers.",
        "{players:names} hold a joker, but this table plays without jokers.",
        "players",
    ),
    "total_impossible": "No cards make {player:name}’s total of {total}. "
    "The deck’s cards add up to between {low} and {high}.",
    "total_cards_taken": Plural(
        "No cards left in the deck make {player:name}’s total of {total}: {others:names} holds the "
        "cards that it would need.",
        "No cards left in the deck make {player:name}’s total of {total}: {others:names} hold the "
        "cards that it would need.",
        "others",
    ),
    "negative_totals_clash": "The hands of {players:names} cannot all be right: the deck has "
    "too few cards below zero to make {totals:and}.",
    "totals_exceed_deck": "The hands of {players:names} cannot all be right: {totals:and} "
    "add up to more than the cards left in the deck.",
    "hands_missing": "There is no hand yet for {players:names}.",
    "hand_blank": "{player:name}’s hand is blank. Enter cards, a total, or “none” for no cards.",
    "hand_twice": "Give {player:name}’s cards or total, not both.",
    "total_unreadable": "{player:name}’s total, {text:quote}, is not a whole number.",
    "points_too_large": "A score cannot be beyond {most} either way.",
    "points_not_hands": "Points are taken as given only in a round from a score sheet. "
    "Give the hands.",
    "points_or_hands": "Give hands and a caller, or points, but not both.",
    "no_caller": "Who called Cambio? Every round has a caller.",
    "caller_sat_out": "{player:name} sat out, so cannot have called.",
    "too_many_sat_out": "At least two must play a deal.",
    "hand_and_sat_out": "{player:name} cannot both hold a hand and sit out.",
    "two_numbers": "You tapped {tapped} and typed {typed}. Which is it? Give only one.",
    "adjustment_just_made": "Another phone has just entered {points} for {player:name}. "
    "If this is a second time, save again.",
    "adjustment_unreadable": "Tap or type the points, as a whole number such as 5 or −3.",
    "adjustment_out_of_range": "The points cannot be 0, or beyond {most} either way.",
    "adjustment_for_whom": "Choose whose total it is, among those in this match.",
    "too_many_adjustments": "A match cannot have more than {most} adjustments.",
    "no_such_adjustment": "This match has no such adjustment.",
    "no_adjustments_in_this_game": "Only Cambio has totals to adjust.",
    "feat_lowest": "{player:name} won on {total}, in {rounds:count=round}",
    "feat_comeback": "{player:name} won from {points} behind",
    "feat_boldest": "{player:name} was right on {hand}",
    "feat_worst": "{player:name} called on {hand}",
    "decided_by_limit": "{players:names} reached {limit}.",
    "decided_by_points": "{winners:names} finished {points:count=point} ahead of {players:names}.",
    "second_caller": "{first:name} has already claimed the call, and a round has only one caller. "
    "If it was {player:name} who called, {first:name}’s claim must be taken back first.",
    "hands_differ": Plural(
        "{players:names} sent something else from their own phone.",
        "{players:names} sent something else from their own phones.",
        "players",
    ),
    "hand_taken": "Another hand has already been sent for {player:name}.",
    "hand_too_late": "That round is complete, and has a different hand for {player:name}.",
    "hand_changed": "{player:name}’s hand is now {hand}, so nothing was changed.",
    "not_dealt_in": "{player:name} joined after this round was dealt, and plays from the next.",
    "no_hands_in_this_game": "{game} has no hands to send. Enter the whole {word}.",
    "start_out_of_range": "A starting total must be a whole number within {most} of zero.",
    "merge_mid_round": "{players:names} are both seated for a round whose hands are coming in. "
    "Take one of them out of that match first.",
    "wants_choice_table": "a table that gives any of {keys:or} one of {choices:or}, or null",
    "wants_hand": "cards or a total",
    "one_card_wanted": "Name exactly one card.",
    "power_king_colour": "Is the king red or black? Only one colour has this power.",
    # A round
    "no_call": "",
    "called": "{player:name} called with {hand}",
    "called_automatically": "{player:name} ran out of cards, an automatic Cambio",
    "call_adds": ", {points:signed}",
    "call_correct": "{call}: right{added}.",
    "call_undercut": "{call}: beaten{added}.",
    "call_wrong": "{call}: too high{added}.",
    "round_result": Plural(
        "{call} {winners:names} wins, and {loser:name} loses.",
        "{call} {winners:names} share the win, and {loser:name} loses.",
        "winners",
    ),
    "next_round_loser": "{starter:name} starts the next round, and {dealer:name} deals.",
    "next_round_in_turn": "{starter:name} starts the next round, and the deal moves one seat on.",
    "total_dropped": "{player:name} hit the limit exactly, and drops to {total}.",
    "round_preview": Plural(
        "{call} {winners:names} wins the round.",
        "{call} {winners:names} share the round.",
        "winners",
    ),
    "boldest_call": Plural(
        "{players:names} called with {hand}, and was right.",
        "{players:names} called with {hand}, and were right.",
        "players",
    ),
    # Draws
    "draw_pile": "A card from the draw pile may replace one of yours, or be discarded at once.",
    "draw_pile_only": "At this table, cards come only from the draw pile.",
    "draw_must_replace": "A card taken from the discards must replace one of your own. "
    "It cannot go straight back.",
    "draw_discard": "You may take the top discard, as long as it replaces one of your own cards.",
    "after_replace": "The replaced card goes face up on the discards, and has no power.",
    "after_discard": "If the discarded card has a power, you may use it now.",
    "mistake_official": "Put things back as they were. A mistake costs an extra card (C18).",
    "mistake_traveller": "Put things back as they were. The traveller rules set no penalty.",
    # Powers
    "power": "{card:card} lets you {power}.",
    "power_other": "{card:card} does something else: it lets you {power}.",
    "power_none": "{card:card} has no power under these rules.",
    "power_replaced": "A replaced card has no power. To use one, draw it and discard it at once.",
    "power_burned": "A burned card has no power. Only a card drawn from the draw pile and "
    "discarded at once has one.",
    "power_no_swap_others": "A blind swap must include one of your own cards.",
    "may_peek_own": "look at one of your own cards",
    "may_peek_other": "look at one of someone else’s cards",
    "may_blind_swap": "swap one of your cards with someone else’s, without looking",
    "may_look_swap": "look at one of someone else’s, then swap it for one of yours if you like",
    "may_look_both_swap": "look at one of yours and one of theirs, then swap if you like",
    "may_swap_others": "swap any two players’ cards, without looking",
    "frozen": "The caller’s cards are frozen: no look, swap or burn touches them.",
    "not_frozen": "The card has that power, and at this table the caller’s cards are not frozen.",
    "after_power": "Use the power, and the turn is over.",
    # Burns
    "burn_matches": "{card:card} burns on {top:card}: the rank is all that counts.",
    "burn_mismatch": "{card:card} does not burn on {top:card}. The rank must be the same.",
    "burn_too_late_official": "Each newly turned card takes one burn, and someone was faster.",
    "burn_too_late_traveller": "There is one burn a turn, and someone was faster.",
    "burn_just_replaced": "At this table only the others may burn on a card that "
    "you have just replaced.",
    "burn_not_others": "At this table you may burn only your own cards.",
    "after_burn_own": "The card is gone, and you play on with one fewer.",
    "after_burn_other": "Their card is gone, and you hand them one of yours in its place.",
    "wrong_burn_official": "Take the card back, and an extra card as a penalty.",
    "wrong_burn_other": "You keep their card, as well as your own.",
    "wrong_burn_own": "Take your card back.",
    # Calls
    "call_second": "Someone has already called, and there is no second call.",
    "call_out_of_turn": "You can call only on your own turn.",
    "call_too_early": "At this table you call at the end of your turn, so draw and play first.",
    "call_too_late": "At this table you call instead of drawing, not after it.",
    "call_stands_after": "The call stands: it came at the end of your own turn. {risk}",
    "call_stands_instead": "The call stands: it came on your own turn, instead of a draw. {risk}",
    "risk_wrong": "But {hand} is above {limit}, so the call is too high: {added:signed}, "
    "and the round is lost.",
    "risk_lower": "With {hand} it scores {correct:signed}, or {undercut:signed} if anyone "
    "is lower.",
    "risk_equal": "With {hand} it scores {correct:signed}, or {undercut:signed} if anyone is "
    "level or lower.",
    "risk_none": "With {hand} it risks no penalty: the lowest hand wins, whoever called.",
    "after_call_frozen": "Everybody else has one more turn, and the caller’s cards are frozen.",
    "after_call": "Everybody else has one more turn.",
}


def arithmetic(line: Line) -> str:
    """`3 − 3 = 0`, or just `17`."""
    counts = number(line.hand)
    if line.counted != line.hand:
        counts += f" → {number(line.counted)}"
    if not line.added:
        return counts
    sign = "−" if line.added < 0 else "+"
    return f"{counts} {sign} {abs(line.added)} = {number(line.counted + line.added)}"


def hand_text(hand: str | int) -> str:
    if hand == SAT_OUT:
        return _("sat out")
    if isinstance(hand, int):
        return _("total {total}", total=hand)
    cards = (isolated(str(_CARD_WORDS.get(card, card))) for card in hand.split())
    return " ".join(cards) or _("no cards")


def short_hand_text(hand: str | int) -> str:
    """For a narrow column."""
    return number(hand) if isinstance(hand, int) else hand_text(hand)


def _departures(rules: Rules) -> list[str]:
    """Where a table's play differs from its book's."""
    book, found = Rules(play=rules.play), []
    if (own := rules.may_draw_discards) != book.may_draw_discards:
        found.append(_("you may take the discard") if own else _("no taking the discard"))
    if (own := rules.calls_after_turn) != book.calls_after_turn:
        found.append(_("call after your turn") if own else _("call instead of your turn"))
    if (own := rules.freezes_caller) != book.freezes_caller:
        found.append(_("the caller is frozen") if own else _("the caller is not frozen"))
    if (own := rules.may_burn_after_replacing) != book.may_burn_after_replacing:
        found.append(_("you may burn after replacing") if own else _("no burning after replacing"))
    if rules.swap_between_others:
        found.append(_("you may swap between others"))
    if rules.burned_powers:
        found.append(_("burned cards have powers"))
    if (own := rules.dealer == "loser") != (rules.play == "traveller"):
        found.append(_("the loser deals") if own else _("the deal goes round"))
    for card, power in rules.card_powers.items():
        name = _CARD_WORDS.get(card, card)
        if power != book.card_powers[card]:
            found.append(filled(_POWER_WORDS[power], {"card": name}))
        if rules.values[card] != CARD_VALUES[card]:
            found.append(_("{card} counts {points}", card=name, points=rules.values[card]))
    return found


def _lowest_hand(rules: Rules) -> list[str]:
    if rules.winner_scores == "zero_if_caller":
        return [_("the lowest hand scores 0 if it called")]
    return [_("the lowest hand scores 0")] if rules.winner_scores == "zero" else []


def rules_summary(rules: Rules) -> str:
    book = _("the official book") if rules.play == "official" else _("the traveller book")
    if departures := _departures(rules):
        book = _("{book}, but {differences:and}", book=book, differences=departures)
    parts = [_("burn anyone’s cards") if rules.burn_others else _("burn only your own")]
    if rules.call_limit is not None:
        parts.append(_("call on {limit} or less", limit=rules.call_limit))
    if rules.correct_call:
        parts.append(_("a right call scores {points:signed}", points=rules.correct_call))
    if rules.undercut_penalty:
        parts.append(_("a beaten call {points:signed}", points=rules.undercut_penalty))
    if rules.call_limit is None:
        parts.append(_("call on any hand"))
    parts += _lowest_hand(rules)
    if not rules.jokers:
        parts.append(_("no jokers"))
    return _("{book}; {rules}", book=book, rules=joined([*parts, goal(rules)]))


def stakes(rules: Rules) -> str:
    """What scores, and then whatever else the table has agreed."""
    parts = [goal(rules)]
    if rules.correct_call:
        parts.append(_("right call {points:signed}", points=rules.correct_call))
    if rules.undercut_penalty:
        parts.append(_("beaten {points:signed}", points=rules.undercut_penalty))
    if rules.call_limit is not None and rules.wrong_call_penalty:
        parts.append(_("too high {points:signed}", points=rules.wrong_call_penalty))
    parts += _lowest_hand(rules)
    if rules.call_limit not in (None, STANDARD.call_limit):
        parts.append(_("call on {limit} or less", limit=rules.call_limit))
    usual = _departures(PRESETS[nearest_preset(PRESETS, rules)[0]])
    return " · ".join([*parts, *(each for each in _departures(rules) if each not in usual)])


def goal(rules: Rules) -> str:
    limits = [_("goal|to {limit}", limit=rules.limit)] if rules.limit is not None else []
    if rules.max_rounds:
        limits.append(counted(rules.max_rounds, "round"))
    return listed(limits, "or") or _("no limit")
