"""A phone's copy of a group, as records of JSON text. `docs/offline.md` lists their keys."""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.records import Change, Group, MatchSummary, Origin, Session, StoredMatch
from scorekeeper.engine.codec import (
    FLAG,
    OBJECT,
    TEXT,
    Field,
    Json,
    JsonObject,
    Maybe,
    MemberOf,
    Record,
    Several,
)
from scorekeeper.engine.stored import SERIAL_OR_ZERO
from scorekeeper.formats.export_format import COUNT, GAME, MILLISECONDS, PERSON
from scorekeeper.formats.group_codecs import IMPORTS, MERGE, OFFSET, SEASONS
from scorekeeper.formats.match_layout import lay_out, log_codec, read_play, stamps_codec

VERSION = 1


class GroupRecord(NamedTuple):
    group: Group
    sessions: tuple[Session, ...]
    match_ids: tuple[str, ...]
    """In the order in which they were added."""


_ID = Field("id", TEXT)
_WATCH_ID = Field("watch_id", TEXT)
_STARTED_AT = Field("started_at", MILLISECONDS)
_GROUP = Record(
    Group,
    _ID,
    Field("name", TEXT, optional=True),
    Field("people", Several(PERSON)),
    Field("last_player", SERIAL_OR_ZERO),
    Field("seasons", SEASONS),
    Field("last_merge", Maybe(MERGE)),
    Field("imports", IMPORTS),
)
_SESSION = Record(
    Session,
    Field("number", COUNT),
    _WATCH_ID,
    _STARTED_AT,
    Field("origin", MemberOf(Origin)),
    Field("offset", Maybe(OFFSET)),
)
GROUP = Record(
    GroupRecord,
    Field("group", _GROUP),
    Field("sessions", Several(_SESSION)),
    Field("matches", Several(TEXT), attribute="match_ids"),
)
_PLACE_IN_GROUP: Record[JsonObject] = Record(
    dict,
    _ID,
    _WATCH_ID,
    Field("reference", TEXT),
    Field("session", _SESSION),
    Field("changed_at", MILLISECONDS),
    Field("successor", Maybe(TEXT)),
    Field("imported_by", Maybe(TEXT)),
)
SUMMARY = Record(
    MatchSummary,
    _ID,
    _WATCH_ID,
    Field("session", COUNT),
    Field("game", GAME),
    Field("over", FLAG),
    Field("successor", Maybe(TEXT)),
    _STARTED_AT,
    Field("played_at", MILLISECONDS),
    Field("rounds", SERIAL_OR_ZERO),
    Field("scores", OBJECT),
    Field("ranks", OBJECT),
    Field("tally", OBJECT),
    Field("practice", FLAG),
    Field("deleted_at", Maybe(MILLISECONDS)),
    Field("imported_by", Maybe(TEXT)),
    Field("opening", Several(OBJECT)),
)


def as_text(data: Json) -> str:
    return json.dumps(data, separators=(",", ":"))


def mark(*content: object) -> str:
    """Changes whenever a record does, so a phone can say briefly what it has."""
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:12]


def write_match(match: StoredMatch, log: Sequence[Change]) -> Json:
    """The log is oldest first."""
    return _PLACE_IN_GROUP.write_attributes(match) | lay_out(match, log, MILLISECONDS)


def read_match(data: Json, group: Group) -> StoredMatch:
    fields = _PLACE_IN_GROUP.read(data) | stamps_codec(MILLISECONDS).read(data)
    return StoredMatch(group=group, play=read_play(data), **fields)


def read_log(data: Json) -> list[Change]:
    return list(log_codec(GAME.read(data["game"])).read(data["log"]))
