"""How the two sides of a change are stored."""

from functools import cache

from scorekeeper.core.names import clean_name
from scorekeeper.core.records import Side
from scorekeeper.engine.codec import (
    PLAYER,
    TEXT,
    ByPlayer,
    Codec,
    Field,
    Json,
    PlayerIds,
    Record,
    Several,
    SomeFields,
    same_ids,
)
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.stored import codecs


class _Name(Codec[str]):
    def write(self, value: str) -> Json:
        return value

    def read(self, data: Json, ids: PlayerIds = same_ids) -> str:
        return clean_name(TEXT.read(data))


NAME = _Name()


@cache
def side_codec(game: SomeGame) -> Codec[Side]:
    stored = codecs(game)
    return Record(
        Side,
        Field("table", SomeFields(stored.table.fields), optional=True),
        Field("round", stored.round, optional=True),
        Field("name", ByPlayer(NAME), optional=True),
        Field("player", PLAYER, optional=True),
        Field("rounds", Several(stored.round), optional=True),
        Field("left_out", Several(stored.round), optional=True),
    )
