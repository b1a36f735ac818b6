"""What a game may fill in for the API, as `API` in the `api.py` of its folder."""

from functools import cache
from typing import Generic

from pydantic import Field

from scorekeeper import registry
from scorekeeper.core.match.edits import MatchIntent
from scorekeeper.core.match.rounds import CorrectRound
from scorekeeper.core.match.table_changes import Step
from scorekeeper.core.names import find_player
from scorekeeper.core.records import Names
from scorekeeper.engine.codec import Json, JsonObject
from scorekeeper.engine.game import Game, SomeGame
from scorekeeper.engine.house_rules import HouseRules, RulesT
from scorekeeper.engine.match import Match
from scorekeeper.engine.table import Counts, Deal, EntryT, Result, ResultT, Round, SomeTable, TableT
from scorekeeper.engine.verdict import Impossible
from scorekeeper.web.api.routing import Body, validated


class RoundBody(Body):
    round: int | str | None = Field(None, description="Its number or id. A new round needs it.")


class EntryBody(RoundBody):
    entry: JsonObject = Field(description="As an export has it, with players by name.")


class GameApi(Generic[RulesT, TableT, EntryT, ResultT]):
    """As it stands, it takes and gives entries in their stored form, with names for ids."""

    round_body: type[Body] = EntryBody
    patch_body: type[Body] = EntryBody

    def __init__(self, game: Game[RulesT, TableT, EntryT, ResultT]) -> None:
        self.game = game

    def entry(self, content: Json, names: Names) -> EntryT:
        entry = validated(EntryBody, content).entry
        return self.game.entry_codec.read(entry, lambda name: find_player(names, name, "entry"))

    def deal(
        self, play: Match[RulesT, TableT, EntryT, ResultT], number: int, entry: EntryT
    ) -> Deal[RulesT]:
        """The deal that a program means by a round's number."""
        return play.deal_at(number)

    def correction(
        self, content: Json, played: Round[RulesT, EntryT, ResultT], names: Names
    ) -> MatchIntent:
        return CorrectRound(played.serial, self.entry(content, names))

    def starting_total(self, player: str, total: int | None) -> Step:
        raise Impossible("start_unwanted", field="starts")

    def round_json(self, played: Round[RulesT, EntryT, ResultT], names: Names) -> JsonObject:
        codec = self.game.entry_codec
        return {"entry": codec.write(codec.with_ids(played.entry, names.__getitem__))}

    def match_json(self, play: Match[RulesT, TableT, EntryT, ResultT], names: Names) -> JsonObject:
        return {"totals": {names[player]: play.scores[player] for player in play.players}}

    def next_json(self, play: Match[RulesT, TableT, EntryT, ResultT], names: Names) -> JsonObject:
        return {}

    def totals_json(self, counts: Counts) -> dict[str, int]:
        return {name: counts.get(name, 0) for name in ("matches_won", "rounds", "rounds_won")}


SomeApi = GameApi[HouseRules, SomeTable, object, Result]


@cache
def api_of(game: SomeGame) -> SomeApi:
    part = registry.PARTS[game.key].api
    api: SomeApi = registry.load(part) if part else GameApi(game)
    return api


def all_apis() -> list[SomeApi]:
    return [api_of(game) for game in registry.GAMES.values()]
