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
    Maybe,
    MemberOf,
    Record,
    Several,
)
from scorekeeper.engine.match import Match
from scorekeeper.engine.stored import SERIAL_OR_ZERO, codecs
from scorekeeper.formats.export_format import COUNT, GAME, MILLISECONDS, PERSON, change_codec
from scorekeeper.formats.group_codecs import IMPORTS, MERGE, OFFSET, SEASONS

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
    play, stored = match.play, codecs(match.play.game)
    return {
        "id": match.id,
        "watch_id": match.watch_id,
        "reference": match.reference,
        "session": _SESSION.write(match.session),
        "version": match.version,
        "started_at": match.started_at,
        "played_at": match.played_at,
        "changed_at": match.changed_at,
        "successor": match.successor,
        "deleted_at": match.deleted_at,
        "imported_by": match.imported_by,
        "game": play.game.key,
        "table": stored.table.write(play.table),
        "rounds": [stored.round.write(played) for played in play.rounds],
        "log": [change_codec(play.game).write(change) for change in log],
    }


def read_match(data: Json, group: Group) -> StoredMatch:
    game = GAME.read(data["game"])
    stored = codecs(game)
    rounds = [stored.round.read(played) for played in data["rounds"]]
    return StoredMatch(
        id=data["id"],
        watch_id=data["watch_id"],
        reference=data["reference"],
        group=group,
        session=_SESSION.read(data["session"]),
        version=data["version"],
        started_at=data["started_at"],
        played_at=data["played_at"],
        changed_at=data["changed_at"],
        play=Match.of(game, stored.table.read(data["table"]), rounds),
        successor=data["successor"],
        deleted_at=data["deleted_at"],
        imported_by=data["imported_by"],
    )


def read_log(data: Json) -> list[Change]:
    return [change_codec(GAME.read(data["game"])).read(line) for line in data["log"]]
