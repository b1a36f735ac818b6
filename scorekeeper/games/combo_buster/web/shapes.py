"""What Combo Buster adds to the API's answers."""

from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from scorekeeper.web.api.shapes import VerdictShape, about


class BombShape(TypedDict):
    player: str
    tier: int


class ComboRoundShape(TypedDict):
    order: list[str]
    leftover: str | None
    bombs: list[BombShape]


class ComboNextShape(TypedDict):
    seats: list[str]
    queue: list[str]


class ComboTotalsShape(TypedDict):
    games: int
    wins: int
    losses: int
    turkeys: int
    dunces: int


class StandingShape(ComboTotalsShape):
    player: str
    rank: int | None
    points: NotRequired[Annotated[int, about("Only with `place_points`.")]]


class ComboMatchShape(TypedDict):
    standings: list[StandingShape]


class SideShape(TypedDict):
    shape: str
    tier: Annotated[int, about("0 is an ordinary play.")]
    name: str
    top: str
    top_rank: Annotated[str, about("The same as `top`.")]
    wild_as: str | None
    reading: str


class PlayVerdictShape(VerdictShape):
    play: SideShape | None
    table: SideShape | None
    rungs: Annotated[list[SideShape], about("With `ladder`: the plays made, lowest first.")]


class TrickVerdictShape(VerdictShape):
    at: int | None
    turn: str | None
    winner: str | None
    leader: str | None
