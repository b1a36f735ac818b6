"""How the two sides of a change are stored."""

from functools import cache

from scorekeeper.core.names import clean_name
from scorekeeper.core.records import Origin, Placement, Side
from scorekeeper.model.codec import (
    PLAYER,
    TEXT,
    ByPlayer,
    Codec,
    Field,
    Json,
    MemberOf,
    PlayerIds,
    Record,
    Several,
    SomeFields,
    same_ids,
    whole_number,
)
from scorekeeper.model.game import SomeGame
from scorekeeper.model.stored import SHORT_NAME, codecs


class _Name(Codec[str]):
    def read(self, data: Json, ids: PlayerIds = same_ids) -> str:
        return clean_name(TEXT.read(data))


NAME = _Name()
MOST_OFFSET = 16 * 60
OFFSET = whole_number(-MOST_OFFSET, MOST_OFFSET)
"""Minutes east of UTC."""
_PLACEMENT = Record(
    Placement,
    Field("number", whole_number(1, 10**9)),
    Field("started_at", whole_number(0, 253_370_000_000_000)),  # the last is in the year 9998
    Field("origin", MemberOf(Origin)),
    Field("offset", OFFSET, optional=True),
)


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
        Field("set_aside", SomeFields(stored.table.fields), optional=True),
        Field("absorbed", Several(SHORT_NAME), optional=True),
        Field("session", _PLACEMENT, optional=True),
    )
