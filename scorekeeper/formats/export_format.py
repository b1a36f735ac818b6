"""The parts of a group's JSON export that all games share. `docs/files.md` has the format."""

from datetime import UTC, datetime, timedelta
from functools import cache

from scorekeeper.core.records import DEVICES, Change, Kind, Person, Target
from scorekeeper.formats.log_codecs import side_codec
from scorekeeper.model.codec import (
    FLAG,
    PLAYER,
    TEXT,
    Codec,
    Damaged,
    Field,
    Json,
    Maybe,
    MemberOf,
    PlayerIds,
    Record,
    Several,
    matching,
    plain_text,
    same_ids,
    whole_number,
)
from scorekeeper.model.game import SomeGame
from scorekeeper.model.stored import MAX_COUNT
from scorekeeper.model.verdict import note
from scorekeeper.registry import game_named

VERSION = 3

_EPOCH = datetime.fromtimestamp(0, UTC)
_END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)


def as_time(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


class _Time(Codec[int]):
    def write(self, value: int) -> Json:
        return as_time(value).isoformat().replace("+00:00", "Z")

    def read(self, data: Json, ids: PlayerIds = same_ids) -> int:
        try:
            time = datetime.fromisoformat(TEXT.read(data))
        except ValueError:
            time = _EPOCH
        if time.tzinfo is None or not _EPOCH < time < _END_OF_TIME:
            raise Damaged(note("json_wants", wanted=note("wants_time")))
        return (time - _EPOCH) // timedelta(milliseconds=1)


class _Actor(Codec[str]):
    def read(self, data: Json, ids: PlayerIds = same_ids) -> str:
        return TEXT.read(data) if data in DEVICES else PLAYER.read(data, ids)


TIME = _Time()
COUNT = whole_number(1, MAX_COUNT)
COMMAND_ID = matching("[A-Za-z0-9_-]{1,64}")
PLAYER_ID = matching("p[1-9][0-9]{0,7}")

IDENTITIES = Several(plain_text(600))
PERSON = Record(
    Person,
    Field("id", PLAYER_ID),
    Field("name", TEXT),
    Field("retired", FLAG),
    Field("identities", IDENTITIES, optional=True),
)

_TARGET = Record(Target, Field("version", COUNT), Field("kind", MemberOf(Kind)))


@cache
def change_codec(game: SomeGame) -> Codec[Change]:
    return Record(
        Change,
        Field("id", COMMAND_ID),
        Field("version", COUNT),
        Field("at", TIME),
        Field("actor", _Actor()),
        Field("kind", MemberOf(Kind)),
        Field("number", Maybe(COUNT)),
        Field("before", side_codec(game)),
        Field("after", side_codec(game)),
        Field("undone", FLAG),
        Field("target", Maybe(_TARGET), optional=True),
    )


class _Game(Codec[SomeGame]):
    def write(self, value: SomeGame) -> Json:
        return value.key

    def read(self, data: Json, ids: PlayerIds = same_ids) -> SomeGame:
        return game_named(TEXT.read(data))


MILLISECONDS = whole_number(0, 10**14)
GAME = _Game()
