"""A phone's copy of a group, as records of JSON text. `docs/syncing.md` lists their keys."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.core.match.soundness import require
from scorekeeper.core.records import (
    Change,
    Group,
    MatchSummary,
    Origin,
    Person,
    Session,
    StoredMatch,
)
from scorekeeper.formats.earlier import version_2
from scorekeeper.formats.layouts import (
    COUNT,
    GAME,
    IDENTITIES,
    IMPORTS,
    MEASURE,
    MERGE,
    MILLISECONDS,
    NAME,
    OFFSET,
    PERSON,
    PLAYER_ID,
    REVISED_AT,
    SEASONS,
    change_codec,
    log_codec,
    read_play,
    stamps_codec,
)
from scorekeeper.model.codec import (
    FLAG,
    OBJECT,
    TEXT,
    ByPlayer,
    Codec,
    Field,
    Json,
    JsonObject,
    Maybe,
    Record,
    Several,
    T,
    member_of,
)
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.stored import SERIAL_OR_ZERO, codecs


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
    Field("revised_at", REVISED_AT, optional=True),
    Field("league_by", MEASURE, optional=True),
)
_SESSION = Record(
    Session,
    Field("number", COUNT),
    _WATCH_ID,
    _STARTED_AT,
    Field("origin", member_of(Origin)),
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
    Field("identities", Several(TEXT), optional=True),
)


def as_text(data: Json) -> str:
    return json.dumps(data, separators=(",", ":"))


def mark(*content: object) -> str:
    """A short hash of a record. A phone sends marks to say briefly which records it has."""
    return hashlib.sha256(ascii(content).encode()).hexdigest()[:12]


class MatchWriter:
    """Writes matches' records. It keeps the last one's rounds and log, which seldom change."""

    def __init__(self) -> None:
        self._texts: dict[int, tuple[object, str]] = {}

    def text(self, match: StoredMatch, log: Sequence[Change], **more: Json) -> str:
        """The log is oldest first. The record names its people, so that it needs no other."""
        game, earlier, self._texts = match.play.game, self._texts, {}

        def written(items: Iterable[T], codec: Codec[T]) -> Iterator[str]:
            for item in items:
                kept = earlier.get(id(item)) or (item, as_text(codec.write(item)))
                self._texts[id(item)] = kept
                yield kept[1]

        rounds = ",".join(written(match.play.rounds, codecs(game).round))
        lines = ",".join(written(log, change_codec(game)))
        fields = {
            **_PLACE_IN_GROUP.write_attributes(match),
            **stamps_codec(MILLISECONDS).write_attributes(match),
            "game": game.key,
            "table": codecs(game).table.write(match.play.table),
        }
        text = f'{as_text(fields)[:-1]},"rounds":[{rounds}],"log":[{lines}]'
        people = [each for each in match.group.people if f'{each.id}"' in text]
        about_group = {
            "people": {each.id: each.every_name for each in people},
            "identities": {each.id: each.identities for each in people if each.identities},
            "name_changes": match.group.name_changes,
        }
        return f"{text},{as_text(about_group | more)[1:]}"


def people_in(data: Json) -> list[Person]:
    names = ByPlayer(Several(NAME)).read(data.get("people", {}), PLAYER_ID.read)
    identities = ByPlayer(IDENTITIES).read(data.get("identities", {}))
    require(all(names.values()))
    return [
        Person(player, own[-1], former=own[:-1], identities=identities.get(player, ()))
        for player, own in names.items()
    ]


def read_match(data: Json, group: Group) -> StoredMatch:
    """For a record that has the ids of `group`, and that this program wrote itself."""
    data = version_2.upgrade_record(data)
    return with_play(data, group, read_play(data))


def with_play(data: Json, group: Group, play: SomeMatch) -> StoredMatch:
    """The match of a record whose rounds have been read already."""
    fields = _PLACE_IN_GROUP.read(data) | stamps_codec(MILLISECONDS).read(data)
    renames_since = group.name_changes - SERIAL_OR_ZERO.read(data.get("name_changes", 0))
    fields["version"] += max(renames_since, 0)
    return StoredMatch(group=group, play=play, **fields)


def read_log(data: Json) -> list[Change]:
    return list(log_codec(GAME.read(data["game"])).read(data["log"]))
