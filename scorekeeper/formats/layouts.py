"""How a group, a match and its log are laid out as JSON: in an export, on a phone and in the
database. `docs/files.md` has the format.
"""

from datetime import UTC, date, datetime, timedelta
from functools import cache
from typing import NamedTuple

from scorekeeper.core.names import clean_name
from scorekeeper.core.records import (
    DEVICES,
    Change,
    ImportRecord,
    Kind,
    Measure,
    Merge,
    Origin,
    Person,
    Placement,
    Season,
    Side,
    TakenBack,
    Target,
)
from scorekeeper.model.codec import (
    FLAG,
    PLAYER,
    TEXT,
    ByPart,
    ByPlayer,
    Codec,
    Converted,
    Field,
    Json,
    JsonObject,
    Maybe,
    PlayerIds,
    Record,
    Several,
    SomeFields,
    matching,
    member_of,
    plain_text,
    same_ids,
    whole_number,
)
from scorekeeper.model.game import SomeGame
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.stored import MAX_COUNT, SERIAL_OR_ZERO, SHORT_NAME, codecs
from scorekeeper.model.table import SomeRound, SomeTable
from scorekeeper.model.verdict import note
from scorekeeper.registry import game_named

VERSION = 3

_EPOCH = datetime.fromtimestamp(0, UTC)
_END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)


def as_time(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def _read_time(text: str) -> int:
    time = datetime.fromisoformat(text)
    if time.tzinfo is None or not _EPOCH < time < _END_OF_TIME:
        raise ValueError(text)
    return (time - _EPOCH) // timedelta(milliseconds=1)


def _write_time(milliseconds: int) -> str:
    return as_time(milliseconds).isoformat().replace("+00:00", "Z")


class _Actor(Codec[str]):
    def read(self, data: Json, ids: PlayerIds = same_ids) -> str:
        return TEXT.read(data) if data in DEVICES else PLAYER.read(data, ids)


TIME = Converted(TEXT, _read_time, _write_time, note("wants_time"))
DAY = Converted(TEXT, date.fromisoformat, date.isoformat, note("wants_day"))
NAME = Converted(TEXT, clean_name, str)
GAME = Converted(TEXT, game_named, lambda game: game.key)
MILLISECONDS = whole_number(0, 10**14)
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

_TARGET = Record(Target, Field("version", COUNT), Field("kind", member_of(Kind)))


@cache
def change_codec(game: SomeGame) -> Codec[Change]:
    return Record(
        Change,
        Field("id", COMMAND_ID),
        Field("version", COUNT),
        Field("at", TIME),
        Field("actor", _Actor()),
        Field("kind", member_of(Kind)),
        Field("number", Maybe(COUNT)),
        Field("before", side_codec(game)),
        Field("after", side_codec(game)),
        Field("undone", FLAG),
        Field("target", Maybe(_TARGET), optional=True),
    )


MOST_OFFSET = 16 * 60
OFFSET = whole_number(-MOST_OFFSET, MOST_OFFSET)
"""Minutes east of UTC."""
_PLACEMENT = Record(
    Placement,
    Field("number", whole_number(1, 10**9)),
    Field("started_at", whole_number(0, 253_370_000_000_000)),  # the last is in the year 9998
    Field("origin", member_of(Origin)),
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


class PlayParts(NamedTuple):
    """A match as it was read, not yet added up, so that a doubtful one can be checked first."""

    game: SomeGame
    table: SomeTable
    rounds: tuple[SomeRound, ...]


@cache
def play_codec(game: SomeGame) -> Record[PlayParts]:
    return Record(
        PlayParts,
        Field("game", GAME),
        Field("table", codecs(game).table),
        Field("rounds", Several(codecs(game).round)),
    )


@cache
def stamps_codec(time: Codec[int]) -> Record[JsonObject]:
    """A match's version and times. They read back as keyword arguments."""
    return Record(
        dict,
        Field("version", COUNT),
        Field("started_at", time),
        Field("played_at", time),
        Field("deleted_at", Maybe(time)),
    )


def log_codec(game: SomeGame) -> Codec[tuple[Change, ...]]:
    return Several(change_codec(game))


def read_play(data: Json) -> SomeMatch:
    """For a match that this program wrote itself. A file's match needs checking first."""
    return Match.of(*play_codec(GAME.read(data["game"])).read(data))


REVISED_AT = ByPart(MILLISECONDS)
MEASURE = member_of(Measure)
SEASONS = Several(
    Record(
        Season,
        Field("name", NAME),
        Field("from", DAY, attribute="first_day"),
        Field("to", DAY, attribute="last_day", optional=True),
        Field("closed_at", MILLISECONDS, optional=True),
        Field("league_by", MEASURE, optional=True),
    )
)
MERGE = Record(
    Merge,
    Field("id", TEXT),
    Field("kept", TEXT),
    Field("gone", PERSON),
    Field("earlier", Several(Several(TEXT)), optional=True),
)
_TAKEN_BACK = Record(
    TakenBack,
    Field("id", TEXT),
    Field("at", MILLISECONDS),
    Field("deleted", SERIAL_OR_ZERO),
    Field("put_back", SERIAL_OR_ZERO),
    Field("seasons", SEASONS),
)
IMPORTS = Several(
    Record(
        ImportRecord,
        Field("id", TEXT),
        Field("at", MILLISECONDS),
        Field("matches", SERIAL_OR_ZERO),
        Field("changed_sessions", Several(SERIAL_OR_ZERO)),
        Field("seasons", Several(TEXT)),
        Field("taken_back", _TAKEN_BACK, optional=True),
    )
)
