"""Combo Buster's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from scorekeeper.model.house_rules import HouseRule, HouseRules, Number, NumberList, Switch, resolve
from scorekeeper.model.table import MAX_POINTS, MAX_ROUNDS
from scorekeeper.model.verdict import Impossible
from scorekeeper.wording import Label

SEATS = 4
HAND_SIZE = 13
MAX_PEOPLE = 32

_GAMES = Number(1, MAX_ROUNDS, optional=True)


@dataclass(frozen=True)
class Rules(HouseRules):
    triples: Annotated[
        bool, HouseRule(Label("Three of a kind is a play"), "B2", Switch(), prominent=True)
    ] = False
    place_points: Annotated[
        tuple[int, ...] | None,
        HouseRule(Label("Points for the four places"), "B17", NumberList(4, Number(-100, 100))),
    ] = None
    wins_limit: Annotated[
        int | None, HouseRule(Label("Wins to play to"), "B17", _GAMES, prominent=True)
    ] = None
    points_limit: Annotated[
        int | None,
        HouseRule(Label("Points to play to"), "B17", Number(1, MAX_POINTS, optional=True)),
    ] = None
    max_rounds: Annotated[int | None, HouseRule(Label("Most games"), "B17", _GAMES)] = None
    bomb_after_knock: Annotated[
        bool, HouseRule(Label("A bomb may come after knocking"), "B11", Switch())
    ] = False
    bomb_out_of_turn: Annotated[
        bool, HouseRule(Label("A bomb may come out of turn"), "B11", Switch())
    ] = False
    wild_in_bombs: Annotated[
        bool, HouseRule(Label("The wild completes any bomb"), "B7", Switch())
    ] = True

    def __post_init__(self) -> None:
        if self.points_limit is not None and self.place_points is None:
            raise Impossible("points_limit_needs_points", rule="B17", field="rules.points_limit")


STANDARD = Rules()
PRESETS = {"standard": STANDARD}


def house_rules(preset: str | None = None, changes: Mapping[str, object] | None = None) -> Rules:
    """The standard rules, with any house rules changed."""
    return resolve(PRESETS, preset, changes)
