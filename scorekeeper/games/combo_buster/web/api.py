"""Combo Buster's games, in the API."""

from pydantic import Field

from scorekeeper.core.match.edits import MatchIntent
from scorekeeper.core.match.rounds import CorrectRound
from scorekeeper.core.names import find_player
from scorekeeper.core.records import Names
from scorekeeper.engine.codec import Json, JsonObject
from scorekeeper.engine.table import Counts
from scorekeeper.games.combo_buster.rules.entry import Bomb, Entry, Finish
from scorekeeper.games.combo_buster.rules.game import (
    GAME,
    ComboMatch,
    ComboRound,
    ComboTable,
    queue_of,
)
from scorekeeper.games.combo_buster.rules.house_rules import Rules
from scorekeeper.games.combo_buster.rules.standings import place_points
from scorekeeper.games.combo_buster.web import referee_api  # noqa: F401 (it adds routes)
from scorekeeper.web.api.game_api import GameApi, RoundBody
from scorekeeper.web.api.routing import Body, validated

_ORDER = "First out to last. The last may be left off."
_LEFTOVER = "The cards that the loser still held."
_TOTALS = {
    "games": "rounds",
    "wins": "rounds_won",
    "losses": "rounds_lost",
    "turkeys": "turkeys",
    "dunces": "dunces",
}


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


def _by_id(order: list[str], names: Names) -> tuple[str, ...]:
    return tuple(find_player(names, name, "order") for name in order)


class ComboBusterApi(GameApi[Rules, ComboTable, Entry, Finish]):
    round_body = ComboBusterRoundBody
    patch_body = ComboBusterPatchBody

    def entry(self, content: Json, names: Names) -> Entry:
        body = validated(ComboBusterRoundBody, content)
        return Entry(_by_id(body.order, names), body.leftover, body.bombs_by_id(names))

    def correction(self, content: Json, played: ComboRound, names: Names) -> MatchIntent:
        body = validated(ComboBusterPatchBody, content)
        order = played.entry.order if body.order is None else _by_id(body.order, names)
        has_leftover = "leftover" in body.model_fields_set
        leftover = body.leftover if has_leftover else played.entry.reordered(order).leftover
        return CorrectRound(played.serial, Entry(order, leftover, body.bombs_by_id(names)))

    def round_json(self, played: ComboRound, names: Names) -> JsonObject:
        order = [names[player] for player in played.result.order]
        bombs = [
            {"player": names[player], "tier": tier} for player, tier in played.entry.bombs or ()
        ]
        return {"order": order, "leftover": played.entry.leftover, "bombs": bombs}

    def match_json(self, play: ComboMatch, names: Names) -> JsonObject:
        rules, standings = play.table.rules, []
        for row in play.outlook.standings:
            counts = play.tally.get(row.player, {})
            points = {"points": place_points(rules, counts)} if rules.place_points else {}
            standings.append(
                {
                    "player": names[row.player],
                    "rank": row.rank,
                    **self.totals_json(counts),
                    **points,
                }
            )
        return {"standings": standings}

    def next_json(self, play: ComboMatch, names: Names) -> JsonObject:
        return {
            "seats": [names[player] for player in play.seats],
            "queue": [names[player] for player in queue_of(play.table.lineup)],
        }

    def totals_json(self, counts: Counts) -> dict[str, int]:
        return {name: counts.get(counter, 0) for name, counter in _TOTALS.items()}


API = ComboBusterApi(GAME)
