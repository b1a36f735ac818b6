"""Cambio in the API: its rounds and hands."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, TypeVar

from pydantic import Field
from typing_extensions import TypedDict

from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.table_changes import ChangeTable, Step
from scorekeeper.core.names import clean_names, find_player
from scorekeeper.core.records import Names
from scorekeeper.games.cambio.commands import (
    CorrectHands,
    RemoveAdjustment,
    SendHand,
    SetStart,
    adjusting,
    as_cambio,
)
from scorekeeper.games.cambio.rules.cambio_table import CambioMatch, CambioRound, CambioTable
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.rules.game import GAME
from scorekeeper.games.cambio.rules.hands import SAT_OUT, playing
from scorekeeper.games.cambio.rules.house_rules import Rules
from scorekeeper.games.cambio.rules.scoring import Score
from scorekeeper.games.cambio.rules.sheet_lines import sheet_lines
from scorekeeper.games.cambio.web import referee_api  # noqa: F401 (it adds a route)
from scorekeeper.model.codec import Json
from scorekeeper.model.table import Counts, Deal
from scorekeeper.model.verdict import Impossible, NotFound
from scorekeeper.services.writing import change_match
from scorekeeper.web.api.answers import changed, created
from scorekeeper.web.api.game_api import GameApi, OwnShapes, RoundBody
from scorekeeper.web.api.operations import Body, Hand, operation, round_number, sender, validated
from scorekeeper.web.api.shapes import MatchShape, about
from scorekeeper.web.kit.context import store

T = TypeVar("T")


class CambioRoundBody(RoundBody):
    hands: dict[str, Hand] = Field({}, max_length=32)
    caller: str | None = None
    sat_out: list[str] = Field([], max_length=32, description="Those who skipped this deal.")
    points: dict[str, int] = Field(
        {}, max_length=32, description="Instead of hands, to correct a round from a score sheet."
    )


class AdjustmentBody(Body):
    player: str
    points: int
    reason: str = ""


class CambioPatchBody(CambioRoundBody):
    was: dict[str, Hand] = Field(
        {}, max_length=32, description="It is a 409 unless these hands are still so."
    )


class HandBody(Body):
    hand: Hand
    called: bool | None = Field(None, description="False withdraws only this player's own claim.")
    replace: bool = Field(True, description="False: a 409 if another hand has been sent for them.")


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


def _by_id(values: Mapping[str, T], names: Names, field: str) -> dict[str, T]:
    by_id = {find_player(names, name, field): value for name, value in values.items()}
    if len(by_id) < len(values):
        clean_names(values, field)  # refuses “Ann” beside “ann”
    return by_id


def _entry(body: CambioRoundBody, names: Names) -> Entry:
    if body.points and (body.hands or body.caller or body.sat_out):
        raise Impossible("points_or_hands", field="points")
    caller = None if body.caller is None else find_player(names, body.caller, "caller")
    hands = _by_id(body.hands, names, "hands")
    for player in {find_player(names, name, "sat_out") for name in body.sat_out}:
        if player in hands:
            raise Impossible("hand_and_sat_out", rule="C22", field="sat_out", player=player)
        hands[player] = SAT_OUT
    return Entry(hands, caller, _by_id(body.points, names, "points"))


class CambioApi(GameApi[Rules, CambioTable, Entry, Score]):
    round_body = CambioRoundBody
    patch_body = CambioPatchBody
    shapes = OwnShapes(CambioRoundShape, CambioMatchShape)

    def entry(self, content: Json, names: Names) -> Entry:
        return _entry(validated(CambioRoundBody, content), names)

    def deal(self, play: CambioMatch, number: int, entry: Entry) -> Deal[Rules]:
        """A whole round may be for everybody now seated, whoever was at its first hand."""
        deal, seated = play.deal_at(number), play.table.lineup
        if number == play.next_number and set(entry.hands) == set(seated):
            return replace(deal, lineup=seated)
        return deal

    def correction(self, content: Json, played: CambioRound, names: Names) -> MatchIntent:
        body = validated(CambioPatchBody, content)
        part, was = _entry(body, names), _by_id(body.was, names, "was")
        if part.points and not played.entry.points:
            raise Impossible("points_not_hands", field="points")
        hands = {**part.points, **part.hands}
        return CorrectHands(
            played.serial, hands, was, "caller" in body.model_fields_set, part.caller
        )

    def starting_total(self, player: str, total: int | None) -> Step:
        return SetStart(player, total)

    def round_fields(self, played: CambioRound, names: Names) -> CambioRoundShape:
        score = played.result
        return CambioRoundShape(
            points={names[player]: points for player, points in score.points.items()},
            hands={names[player]: hand for player, hand in playing(played.entry.hands).items()},
            sat_out=[names[player] for player in played.entry.sat_out],
            caller=names[score.caller] if score.caller else None,
            call=score.call,
        )

    def match_fields(self, play: CambioMatch, names: Names) -> CambioMatchShape:
        so_far = play.partial or Entry()
        pending = PendingShape(
            hands={names[player]: hand for player, hand in so_far.hands.items()},
            caller=names[so_far.caller] if so_far.caller else None,
            missing=[names[player] for player in play.deal.lineup if player not in so_far.hands],
        )
        adjustments = [
            AdjustmentShape(id=a.id, player=names[a.player], points=a.points, reason=a.reason)
            for a in play.table.adjustments
        ]
        return CambioMatchShape(
            totals={names[player]: play.scores[player] for player in play.players},
            seats=[names[player] for player in play.seats],
            pending=pending,
            adjustments=adjustments,
            sheet=[
                SheetLineShape(kind=kind, points={names[p]: own for p, own in points.items()})
                for kind, _, points, _ in sheet_lines(play)
            ],
        )

    def session_totals(self, counts: Counts) -> dict[str, int]:
        return super().session_totals(counts) | {"points": counts.get("points", 0)}


API = CambioApi(GAME)


@operation(
    "PUT", "/matches/{match_id}/rounds/{number}/hands/{player}", body=HandBody, answer=MatchShape
)
def send_hand(match_id: str, number: str, player: str, body: HandBody) -> MatchShape:
    """Send one player's hand for the round in play. The last missing hand completes the round."""

    def read(state: MatchState) -> MatchIntent:
        play, holder = state.match.play, find_player(state.match.names, player, "player")
        so_far, deal = as_cambio(play).partial, play.deal_at(round_number(play, number))
        return SendHand(deal, holder, body.hand, body.called, seen=so_far if body.replace else None)

    return changed(match_id, read)


@operation(
    "POST",
    "/matches/{match_id}/adjustments",
    body=AdjustmentBody,
    answer=MatchShape,
    statuses=(201, 200),
)
def adjust(match_id: str, body: AdjustmentBody) -> tuple[MatchShape, int]:
    """Add points to a Cambio total, or take them off, with a reason."""

    def read(state: MatchState) -> MatchIntent:
        player = find_player(state.match.names, body.player, "player")
        return adjusting(state.match, player, body.points, body.reason)

    return created(change_match(store(), match_id, sender(), read))


@operation("DELETE", "/matches/{match_id}/adjustments/{adjustment_id}", answer=MatchShape)
def remove_adjustment(match_id: str, adjustment_id: str) -> MatchShape:
    """Remove an adjustment."""

    def read(state: MatchState) -> MatchIntent:
        table = state.match.play.table
        made = table.adjustments
        if adjustment_id not in {each.id for each in made}:
            raise NotFound("no_such_adjustment")
        return ChangeTable((RemoveAdjustment(adjustment_id),))

    return changed(match_id, read)
