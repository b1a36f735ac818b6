"""The engine's values to JSON and back."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from scorekeeper.engine.game import AnyRound, AnyTable, Game, Round, Table
from scorekeeper.engine.match import Match


def dump(value: object) -> str:
    return to_json(value).decode()


class Codec:
    def __init__(self, game: Game) -> None:
        table_type: Any = Table
        round_type: Any = Round
        rules_type = type(next(iter(game.presets.values())))
        self._table: TypeAdapter[AnyTable] = TypeAdapter(table_type[rules_type, game.entry_type])
        self._round: TypeAdapter[AnyRound] = TypeAdapter(
            round_type[game.entry_type, game.result_type]
        )

    def dump_table(self, table: AnyTable) -> str:
        return self._table.dump_json(table).decode()

    def dump_round(self, played: AnyRound) -> str:
        return self._round.dump_json(played).decode()

    def load_table(self, text: str) -> AnyTable:
        return self._table.validate_json(text, strict=True)

    def load_round(self, text: str) -> AnyRound:
        return self._round.validate_json(text, strict=True)

    def amended_table(self, table: AnyTable, fields: dict[str, Any]) -> AnyTable:
        """`table` with some fields replaced by their JSON values."""
        return self.load_table(dump({**self._table.dump_python(table, mode="json"), **fields}))


@cache
def codec_for(game: Game) -> Codec:
    return Codec(game)


def dump_summary(play: Match) -> str:
    scores = {row.player: row.score for row in play.outlook.standings}
    return dump(
        {"rounds": len(play.rounds), "scores": scores, "ranks": play.ranks, "tally": play.tally}
    )
