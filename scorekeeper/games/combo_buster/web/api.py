"""Combo Buster's games, in the API."""

from typing import Annotated, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from scorekeeper.core.match.edits import MatchIntent
from scorekeeper.core.match.rounds import CorrectRound
from scorekeeper.core.names import find_player
from scorekeeper.core.records import Names
from scorekeeper.games.combo_buster.rules.entry import Bomb, Entry, Finish
from scorekeeper.games.combo_buster.rules.game import GAME, ComboMatch, ComboRound, ComboTable
from scorekeeper.games.combo_buster.rules.house_rules import Rules
from scorekeeper.games.combo_buster.rules.standings import place_points
from scorekeeper.games.combo_buster.web import referee_api  # noqa: F401 (it declares operations)
from scorekeeper.model.codec import Json
from scorekeeper.model.table import Counts
from scorekeeper.services import tables
from scorekeeper.web.api.answers import created
from scorekeeper.web.api.game_api import GameApi, OwnShapes, RoundBody
from scorekeeper.web.api.operations import Body, operation, sender, validated
from scorekeeper.web.api.shapes import MatchShape, about
from scorekeeper.web.kit.context import store

_ORDER = "First out to last. The last may be left off."
_LEFTOVER = "The cards that the loser still held."


class NewTableBody(Body):
    players: list[str] | None = Field(
        None, max_length=100, description="Seats, then queue. Left out: the first four who wait."
    )


@operation(
    "POST",
    "/matches/{match_id}/tables",
    body=NewTableBody,
    needs_body=False,
    answer=MatchShape,
    statuses=(201, 200),
)
def open_table(match_id: str, body: NewTableBody) -> tuple[MatchShape, int]:
    """Move some of a Combo Buster match's people to a new match in its session, with its rules."""
    return created(tables.open_table(store(), match_id, body.players, sender()))


class BombBody(Body):
    player: str
    tier: int


class _WithBombs(RoundBody):
    bombs: list[BombBody] | None = Field(
        None, max_length=32, description="Worth remembering. A correction without them keeps them."
    )

    def bombs_by_id(self, names: Names) -> tuple[Bomb, ...] | None:
        if self.bombs is None:
            return None
        return tuple(Bomb(find_player(names, b.player, "bombs"), b.tier) for b in self.bombs)


class ComboBusterRoundBody(_WithBombs):
    order: list[str] = Field(max_length=32, description=_ORDER)
    leftover: str | None = Field(None, description=_LEFTOVER)


class ComboBusterPatchBody(_WithBombs):
    order: list[str] | None = Field(None, max_length=32, description=_ORDER)
    leftover: str | None = Field(None, description=_LEFTOVER)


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


def _by_id(order: list[str], names: Names) -> tuple[str, ...]:
    return tuple(find_player(names, name, "order") for name in order)


class ComboBusterApi(GameApi[Rules, ComboTable, Entry, Finish]):
    round_body = ComboBusterRoundBody
    patch_body = ComboBusterPatchBody
    shapes = OwnShapes(ComboRoundShape, ComboMatchShape, ComboNextShape)

    def entry(self, content: Json, names: Names) -> Entry:
        body = validated(ComboBusterRoundBody, content)
        return Entry(_by_id(body.order, names), body.leftover, body.bombs_by_id(names))

    def correction(self, content: Json, played: ComboRound, names: Names) -> MatchIntent:
        body = validated(ComboBusterPatchBody, content)
        order = played.entry.order if body.order is None else _by_id(body.order, names)
        has_leftover = "leftover" in body.model_fields_set
        leftover = body.leftover if has_leftover else played.entry.reordered(order).leftover
        return CorrectRound(played.serial, Entry(order, leftover, body.bombs_by_id(names)))

    def round_fields(self, played: ComboRound, names: Names) -> ComboRoundShape:
        bombs = played.entry.bombs or ()
        return ComboRoundShape(
            order=[names[player] for player in played.result.order],
            leftover=played.entry.leftover,
            bombs=[BombShape(player=names[player], tier=tier) for player, tier in bombs],
        )

    def match_fields(self, play: ComboMatch, names: Names) -> ComboMatchShape:
        rules, standings = play.table.rules, []
        for row in play.outlook.standings:
            counts = play.tally.get(row.player, {})
            standing: StandingShape = {
                "player": names[row.player],
                "rank": row.rank,
                **_totals(counts),
                "points": place_points(rules, counts),
            }
            if not rules.place_points:
                del standing["points"]
            standings.append(standing)
        return ComboMatchShape(standings=standings)

    def next_fields(self, play: ComboMatch, names: Names) -> ComboNextShape:
        return ComboNextShape(
            seats=[names[player] for player in play.seats],
            queue=[names[player] for player in play.queue],
        )

    def session_totals(self, counts: Counts) -> dict[str, int]:
        return cast(dict[str, int], _totals(counts))


def _totals(counts: Counts) -> ComboTotalsShape:
    return ComboTotalsShape(
        games=counts.get("rounds", 0),
        wins=counts.get("rounds_won", 0),
        losses=counts.get("rounds_lost", 0),
        turkeys=counts.get("turkeys", 0),
        dunces=counts.get("dunces", 0),
    )


API = ComboBusterApi(GAME)
