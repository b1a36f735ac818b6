"""A phone's copy of a group, as records of JSON text. `docs/offline.md` lists their keys."""

import hashlib
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.records import (
    Change,
    Group,
    MatchSummary,
    Origin,
    Person,
    Session,
    StoredMatch,
)
from scorekeeper.engine.codec import (
    FLAG,
    OBJECT,
    TEXT,
    Field,
    Json,
    JsonObject,
    Maybe,
    MemberOf,
    PlayerIds,
    Record,
    Several,
    same_ids,
)
from scorekeeper.engine.match import SomeMatch
from scorekeeper.engine.stored import SERIAL_OR_ZERO
from scorekeeper.formats.export_format import COUNT, GAME, MILLISECONDS, PERSON
from scorekeeper.formats.group_codecs import IMPORTS, MERGE, SEASONS
from scorekeeper.formats.log_codecs import OFFSET
from scorekeeper.formats.match_layout import lay_out, log_codec, play_codec, stamps_codec

_PLAYER_IN_JSON = re.compile(r'"(p\d+)"')


class GroupRecord(NamedTuple):
    group: Group
    sessions: tuple[Session, ...]
    match_ids: tuple[str, ...]
    """In the order in which the matches were added."""
    purged: tuple[str, ...] = ()
    """The digests of the group's deleted matches that are now gone for good."""


_ID = Field("id", TEXT)
_WATCH_ID = Field("watch_id", TEXT)
_STARTED_AT = Field("started_at", MILLISECONDS)
_PERSON = Record(Person, *PERSON.fields, Field("former", Several(TEXT), optional=True))
GROUP_ALONE = Record(
    Group,
    _ID,
    Field("name", TEXT, optional=True),
    Field("people", Several(_PERSON)),
    Field("last_player", SERIAL_OR_ZERO),
    Field("seasons", SEASONS),
    Field("last_merge", Maybe(MERGE)),
    Field("imports", IMPORTS),
    Field("name_changes", SERIAL_OR_ZERO, optional=True),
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
    Field("group", GROUP_ALONE),
    Field("sessions", Several(_SESSION)),
    Field("matches", Several(TEXT), attribute="match_ids"),
    Field("purged", Several(TEXT), optional=True),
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
    """A short hash of a record. A phone sends marks to say briefly which records it has."""
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:12]


def write_match(match: StoredMatch, log: Sequence[Change]) -> JsonObject:
    """The log is oldest first."""
    return _PLACE_IN_GROUP.write_attributes(match) | lay_out(match, log, MILLISECONDS)


def match_text(match: StoredMatch, log: Sequence[Change]) -> str:
    """A match's record.

    The record names the match's people, so it can be read without its group's record.
    """
    text = as_text(write_match(match, log))
    mentioned = set(_PLAYER_IN_JSON.findall(text))
    people = {each.id: each.every_name for each in match.group.people if each.id in mentioned}
    about_group = as_text({"people": people, "name_changes": match.group.name_changes})
    return f"{text[:-1]},{about_group[1:]}"


def read_match(data: Json, group: Group, ids: PlayerIds = same_ids) -> StoredMatch:
    parts = play_codec(GAME.read(OBJECT.read(data).get("game"))).read(data, ids)
    return with_play(data, group, parts.added_up())


def with_play(data: Json, group: Group, play: SomeMatch) -> StoredMatch:
    """The match of a record whose rounds have been read already."""
    fields = _PLACE_IN_GROUP.read(data) | stamps_codec(MILLISECONDS).read(data)
    fields["version"] += group.name_changes - data.get("name_changes", 0)
    return StoredMatch(group=group, play=play, **fields)


def read_log(data: Json, ids: PlayerIds = same_ids) -> list[Change]:
    return list(log_codec(GAME.read(data["game"])).read(data.get("log"), ids))
