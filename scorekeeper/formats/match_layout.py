"""How a match is laid out as JSON. An export, a phone's copy and the database all start here."""

from functools import cache
from typing import NamedTuple

from scorekeeper.core.records import Change
from scorekeeper.formats.export_format import COUNT, GAME, change_codec
from scorekeeper.model.codec import Codec, Field, Json, JsonObject, Maybe, Record, Several
from scorekeeper.model.game import SomeGame
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.stored import codecs
from scorekeeper.model.table import SomeRound, SomeTable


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
