"""The common arguments, and the examples in the guides. The engine answers each by a table's
rules.
"""

from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from scorekeeper.games.cambio.referee.disputes import (
    judge_burn,
    judge_call,
    judge_draw,
    judge_power,
    power_note,
)
from scorekeeper.games.cambio.rules.house_rules import Rules
from scorekeeper.games.cambio.rules.scoring import Score, judge_round, score_round
from scorekeeper.model.verdict import Note, Verdict
from scorekeeper.wording import Label

YOU = Label("You")
HANDS = {YOU: "A 3", "Bo": "9 RK", "Cy": "Q 6"}
_BURNS = (("8S", "8H"), ("10C", "JC"))


class Judge(Protocol):
    def __call__(self, *, rules: Rules) -> Verdict: ...


class Argument(NamedTuple):
    question: str
    judge: Judge
    is_yes_or_no: bool = True


def _what_it_does(card: str, *, rules: Rules) -> Verdict:
    power = rules.card_powers[card]
    verdict = judge_power(card, "peek_own" if power == "none" else power, rules=rules)
    return replace(verdict, then=None, depends_on=(), reversed_by=())


def _with_a_power(how: str, target_called: bool, *, rules: Rules) -> Verdict:
    """Tries a card that can swap at this table."""
    swapping = ((card, power) for card, power in rules.card_powers.items() if "swap" in power)
    card, power = next(swapping, ("Q", "blind_swap"))
    return judge_power(card, power, how=how, target_called=target_called, rules=rules)


def _example(hands: dict[str, str | int], caller: str | None, *, rules: Rules) -> Verdict:
    return judge_round(hands, caller, rules)


ARGUMENTS = {
    "others": Argument(
        Label("Can I burn someone else’s card?"), partial(judge_burn, "8S", "8H", owner="other")
    ),
    "kings": Argument(
        Label("Does a red king burn on a black king?"), partial(judge_burn, "KS", "KH")
    ),
    "second": Argument(
        Label("Can two of us burn on one card?"),
        partial(judge_burn, "8S", "8H", already_burned=True),
    ),
    "jack": Argument(Label("What does the jack do?"), partial(_what_it_does, "J"), False),
    "king": Argument(Label("What does a black king do?"), partial(_what_it_does, "BK"), False),
    "discards": Argument(
        Label("Can I take from the discards?"), partial(judge_draw, "discard", "replace")
    ),
    "replaced": Argument(
        Label("Does a card that I replace have its power?"),
        partial(_with_a_power, "replaced", False),
    ),
    "caller": Argument(
        Label("Can I swap with whoever called?"), partial(_with_a_power, "drawn", True)
    ),
    "call": Argument(Label("Can I draw, and then call?"), partial(judge_call, drew=True)),
    "tie": Argument(
        Label("We have the same total: who wins?"),
        partial(_example, {"Ann": "A 2", "Bo": "2 A", "Cy": "9 Q"}, "Ann"),
        False,
    ),
    "empty": Argument(
        Label("What if I run out of cards?"),
        partial(_example, {"Ann": "", "Bo": "4 A", "Cy": "9 Q"}, None),
        False,
    ),
}


class Worth(NamedTuple):
    cards: str
    values: list[int]
    power: Note | None


def worths(rules: Rules) -> list[Worth]:
    """The crib's rows of cards. Neighbouring ranks that do the same share a row."""
    rows: list[Worth] = []
    for key, value in rules.values.items():
        if key == "JK" and not rules.jokers:
            continue
        does = None if rules.card_powers[key] == "none" else power_note(rules, key)
        if rows and rows[-1].power == does and not key.endswith("K"):
            last = rows.pop()
            rows.append(Worth(f"{last.cards} {key}", [*last.values, value], does))
        else:
            rows.append(Worth(key, [value], does))
    return rows


def burns(rules: Rules) -> list[tuple[str, str, bool]]:
    """Examples, each with the top discard, the card thrown on it, and whether that is a burn."""
    return [(top, card, judge_burn(top, card, rules=rules).legal) for top, card in _BURNS]


def example_round(rules: Rules) -> Score:
    return score_round(HANDS, YOU, rules)
