"""A command as a phone keeps and sends it. Every later release reads each version of this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.core.commands import derived_id
from scorekeeper.engine.codec import (
    OBJECT,
    TEXT,
    ByPlayer,
    Codec,
    Field,
    Json,
    JsonObject,
    Maybe,
    PlayerIds,
    Record,
    Several,
    same_ids,
)
from scorekeeper.engine.stored import SERIAL_OR_ZERO
from scorekeeper.formats.earlier import commands_1
from scorekeeper.formats.export_format import COMMAND_ID, COUNT, MILLISECONDS, PLAYER_ID
from scorekeeper.formats.log_codecs import OFFSET

VERSION = 2


@dataclass(frozen=True)
class Sent:
    id: str
    order: int
    """The command's place in the phone's queue."""
    actor: str
    at: int
    """By the phone's clock."""
    group: str
    match: str | None
    intent: JsonObject
    people: dict[str, tuple[str, ...]]
    """All the names that the phone has had for its own new players, and for those in `intent`."""
    confirmed: int = 0
    """The highest player number that came from the server."""
    strand: str = ""
    """Commands with the same strand go in together, or not at all."""
    version: int = VERSION
    offset: int | None = None

    @property
    def kind(self) -> str:
        return str(self.intent.get("do"))

    @property
    def begins(self) -> str | None:
        """The id of the match that the command adds."""
        if self.kind in ("start", "rematch", "open_table", "start_final"):
            return derived_id(str(self.intent.get("seed")), "match")
        whole = self.intent.get("match")
        return (
            str(whole.get("id")) if self.kind == "add_whole" and isinstance(whole, dict) else None
        )

    @property
    def matches(self) -> list[str]:
        """The matches that the command changes or adds."""
        return [each for each in (self.match, self.begins) if each]

    @property
    def rename(self) -> tuple[str, str] | None:
        """The player whom it renames, and the new name."""
        player, name = self.intent.get("player"), self.intent.get("name")
        is_rename = self.kind in ("rename", "change_person") and isinstance(name, str)
        return (str(player), str(name)) if is_rename else None


class Base(NamedTuple):
    """The server's copy of a match, as it was when the phone began to change it."""

    mark: str | None
    """That of the record. None, like `line`, for a match that the server did not have."""
    line: str | None
    """The id of the newest line of its log."""
    newest_match: str | None
    """The last match that the group had then. The phone had not seen any after it."""


BASE = Record(
    Base, Field("mark", Maybe(TEXT)), Field("line", Maybe(TEXT)), Field("newest_match", Maybe(TEXT))
)
_SENT = Record(
    Sent,
    Field("version", COUNT),
    Field("id", COMMAND_ID),
    Field("order", COUNT),
    Field("actor", TEXT),
    Field("at", MILLISECONDS),
    Field("group", COMMAND_ID),
    Field("match", Maybe(COMMAND_ID)),
    Field("intent", OBJECT),
    Field("people", ByPlayer(Several(TEXT))),
    Field("confirmed", SERIAL_OR_ZERO, optional=True),
    Field("strand", COMMAND_ID, optional=True),
    Field("offset", Maybe(OFFSET)),
)


class _AnyVersion(Codec[Sent]):
    def write(self, value: Sent) -> Json:
        return _SENT.write(replace(value, version=max(value.version, VERSION)))

    def read(self, data: Json, ids: PlayerIds = same_ids) -> Sent:
        is_first_version = OBJECT.read(data).get("version") == 1
        return _SENT.read(commands_1.upgrade(data) if is_first_version else data, PLAYER_ID.read)


SENT = _AnyVersion()


def strand_for(sent: Sent, earlier: Sequence[Sent]) -> str:
    """A match's commands share a strand with each other, and with the matches begun after them."""
    before = None
    if sent.match:
        before = next((each for each in reversed(earlier) if sent.match in each.matches), None)
    if sent.begins and before is None:
        in_group = (each for each in reversed(earlier) if each.group == sent.group)
        before = next((each for each in in_group if each.matches), None)
    return before.strand if before else sent.id


def with_strands(commands: Sequence[Sent]) -> list[Sent]:
    """Gives a strand to each command of version 1."""
    stranded: list[Sent] = []
    for sent in commands:
        stranded.append(sent if sent.strand else replace(sent, strand=strand_for(sent, stranded)))
    return stranded
