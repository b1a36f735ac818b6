"""What Cambio adds to the API's answers."""

from typing import Annotated

from typing_extensions import TypedDict

from scorekeeper.web.api.shapes import VerdictShape, about


class CambioRoundShape(TypedDict):
    points: dict[str, int]
    hands: Annotated[dict[str, str | int], about("Empty for points taken as given.")]
    sat_out: list[str]
    caller: str | None
    call: Annotated[str | None, about("correct, undercut or wrong")]


class PendingShape(TypedDict):
    hands: dict[str, str | int]
    caller: str | None
    missing: list[str]


class AdjustmentShape(TypedDict):
    id: str
    player: str
    points: int
    reason: str


class SheetLineShape(TypedDict):
    kind: Annotated[str, about("start, round, adjustment or drop")]
    points: dict[str, int]


class CambioMatchShape(TypedDict):
    totals: dict[str, int]
    seats: Annotated[list[str], about("Those who are here now, clockwise.")]
    pending: Annotated[PendingShape, about("The round in play.")]
    adjustments: list[AdjustmentShape]
    sheet: Annotated[list[SheetLineShape], about("A player's lines add up to their total.")]


class CambioVerdictShape(VerdictShape, total=False):
    """The added fields answer a question about a whole round."""

    points: dict[str, int]
    winners: list[str]
    loser: str
