"""Cambio's house rules and presets."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, cast

from scorekeeper.model.house_rules import (
    Books,
    Choice,
    ChoiceTable,
    HouseRule,
    HouseRules,
    Number,
    NumberTable,
    Switch,
    in_force,
    resolve,
)
from scorekeeper.model.table import MAX_POINTS, MAX_ROUNDS
from scorekeeper.model.verdict import Impossible
from scorekeeper.wording import Label

CARD_VALUES = {
    "A": 1,
    **{str(number): number for number in range(2, 11)},
    "J": 10,
    "Q": 10,
    "RK": -1,
    "BK": 10,
    "JK": 0,
}
MIN_PLAYERS = 2
PLAYERS_PER_DECK = 8

_POINTS = Number(-1000, 1000)
_WINNER_SCORES = {
    "hand": Label("Their hand"),
    "zero": Label("Zero"),
    "zero_if_caller": Label("Zero, if they called"),
}
_CALL_TIMES = {"after_turn": Label("After your turn"), "instead_of_turn": Label("Instead of it")}
POWER_LABELS = {
    "none": Label("No power"),
    "peek_own": Label("Look at your own"),
    "peek_other": Label("Look at another’s"),
    "blind_swap": Label("Swap blind"),
    "look_swap": Label("Look, then swap"),
    "look_both_swap": Label("Look at both, then swap"),
}
_SHARED_POWERS = {
    **dict.fromkeys(CARD_VALUES, "none"),
    "7": "peek_own",
    "8": "peek_own",
    "9": "peek_other",
    "10": "peek_other",
    "Q": "blind_swap",
}


def _books(official: object, traveller: object) -> Books:
    return Books("play", {"official": official, "traveller": traveller})


@dataclass(frozen=True)
class Rules(HouseRules):
    decks: Annotated[int, HouseRule(Label("Decks"), "C2", Number(1, 2, offered=(1, 2)))] = 1
    jokers: Annotated[int, HouseRule(Label("Jokers in a deck"), "C2", Number(0, 4))] = 2
    values: Annotated[
        dict[str, int],
        HouseRule(Label("Card values"), "C1", NumberTable(tuple(CARD_VALUES), Number(-10, 50))),
    ] = field(default_factory=CARD_VALUES.copy)
    call_limit: Annotated[
        int | None,
        HouseRule(Label("Highest hand that may call"), "C5", Number(-1000, 1000, optional=True)),
    ] = 5
    correct_call: Annotated[int, HouseRule(Label("A right call adds"), "C7", _POINTS)] = -3
    undercut_penalty: Annotated[int, HouseRule(Label("A beaten call adds"), "C6", _POINTS)] = 5
    wrong_call_penalty: Annotated[
        int,
        HouseRule(
            Label("Calling too high adds"),
            "C5",
            replace(_POINTS, offered=(8, 10)),
            prominent=True,
            needs="call_limit",
        ),
    ] = 8
    caller_wins_ties: Annotated[bool, HouseRule(Label("The caller wins ties"), "C6", Switch())] = (
        True
    )
    winner_scores: Annotated[
        str, HouseRule(Label("The winner scores"), "C9", Choice(_WINNER_SCORES))
    ] = "hand"
    limit: Annotated[
        int | None,
        HouseRule(Label("Play to"), "C12", Number(1, MAX_POINTS, optional=True), prominent=True),
    ] = 88
    max_rounds: Annotated[
        int | None, HouseRule(Label("Most rounds"), "C12", Number(1, MAX_ROUNDS, optional=True))
    ] = None
    exact_limit_reset: Annotated[
        int | None,
        HouseRule(
            Label("Exactly the limit drops to"),
            "C12",
            Number(-MAX_POINTS, MAX_POINTS, optional=True),
            needs="limit",
        ),
    ] = None
    dealer: Annotated[
        str,
        HouseRule(
            Label("Who deals"),
            "C11",
            Choice({"loser": Label("The loser"), "in_turn": Label("Each in turn")}),
        ),
    ] = "loser"
    play: Annotated[
        str,
        HouseRule(
            Label("Rule book for play"),
            "C13",
            Choice({"official": Label("Official"), "traveller": Label("Traveller")}),
        ),
    ] = "official"
    burn_others: Annotated[bool, HouseRule(Label("Burn other players’ cards"), "C15", Switch())] = (
        False
    )
    swap_between_others: Annotated[
        bool, HouseRule(Label("Swap between two other players"), "C14", Switch())
    ] = False
    burned_powers: Annotated[
        bool, HouseRule(Label("A burned card has its power"), "C14", Switch())
    ] = False
    draw_discards: Annotated[
        bool | None,
        HouseRule(
            Label("Take from the discards"),
            "C13",
            Switch(optional=True),
            prominent=True,
            books=_books(True, False),
        ),
    ] = None
    call_when: Annotated[
        str | None,
        HouseRule(
            Label("Call Cambio"),
            "C16",
            Choice(_CALL_TIMES, optional=True),
            prominent=True,
            books=_books("after_turn", "instead_of_turn"),
        ),
    ] = None
    powers: Annotated[
        dict[str, str] | None,
        HouseRule(
            Label("Powers"),
            "C14",
            ChoiceTable(tuple(CARD_VALUES), Choice(POWER_LABELS, optional=True)),
            prominent=True,
            books=_books(
                {**_SHARED_POWERS, "J": "look_swap"},
                {**_SHARED_POWERS, "J": "blind_swap", "BK": "look_both_swap"},
            ),
        ),
    ] = None
    burn_after_replacing: Annotated[
        bool | None,
        HouseRule(
            Label("Burn on a card that you just replaced"),
            "C15",
            Switch(optional=True),
            books=_books(True, False),
        ),
    ] = None
    caller_frozen: Annotated[
        bool | None,
        HouseRule(
            Label("The caller’s cards are frozen"),
            "C17",
            Switch(optional=True),
            books=_books(True, False),
        ),
    ] = None

    def __post_init__(self) -> None:
        reset, limit = self.exact_limit_reset, self.limit
        if reset is not None and limit is not None and reset >= limit:
            raise Impossible(
                "reset_above_limit",
                rule="C12",
                field="rules.exact_limit_reset",
                reset=reset,
                limit=limit,
            )
        if self.values.keys() != CARD_VALUES.keys():
            raise Impossible("values_missing", rule="C1", field="rules.values")

    @property
    def may_draw_discards(self) -> bool:
        return bool(in_force(self, "draw_discards"))

    @property
    def calls_after_turn(self) -> bool:
        return in_force(self, "call_when") == "after_turn"

    @property
    def may_burn_after_replacing(self) -> bool:
        return bool(in_force(self, "burn_after_replacing"))

    @property
    def freezes_caller(self) -> bool:
        return bool(in_force(self, "caller_frozen"))

    @property
    def card_powers(self) -> Mapping[str, str]:
        """Every card's power at this table, "none" included."""
        return cast(Mapping[str, str], in_force(self, "powers"))

    @property
    def caller_matters(self) -> bool:
        """Whether knowing the caller can change a round's result (C4)."""
        return (
            self.call_limit is not None
            or bool(self.correct_call or self.undercut_penalty)
            or not self.caller_wins_ties
            or self.winner_scores == "zero_if_caller"
        )


STANDARD = Rules()
PRESETS = {
    "standard": STANDARD,
    "official": Rules(dealer="in_turn"),
    "traveller": Rules(
        jokers=0,
        call_limit=None,
        correct_call=0,
        undercut_penalty=0,
        wrong_call_penalty=0,
        winner_scores="zero",
        limit=100,
        play="traveller",
        burn_others=True,
    ),
}


def house_rules(preset: str | None = None, changes: Mapping[str, object] | None = None) -> Rules:
    """A preset, with any house rules changed."""
    return resolve(PRESETS, preset, changes)


def check_player_count(rules: Rules, count: int) -> None:
    most = PLAYERS_PER_DECK * rules.decks
    if not MIN_PLAYERS <= count <= most:
        code = "cambio_too_few" if count < MIN_PLAYERS else "cambio_too_many"
        raise Impossible(
            code, rule="C2", field="players", count=count, most=most, decks=rules.decks
        )
