"""A command as releases before identities kept it, in versions 1 and 2."""

from dataclasses import dataclass

from scorekeeper.core.commands import derived_id
from scorekeeper.core.group.identity import identify
from scorekeeper.core.records import Group, Person
from scorekeeper.engine.codec import (
    OBJECT,
    TEXT,
    ByPlayer,
    Field,
    Json,
    JsonObject,
    Maybe,
    Record,
    Several,
)
from scorekeeper.formats.export_format import COUNT, MILLISECONDS
from scorekeeper.formats.log_codecs import OFFSET


@dataclass(frozen=True)
class Sent:
    id: str
    order: int
    actor: str
    at: int
    group: str
    match: str | None
    intent: JsonObject
    people: dict[str, tuple[str, ...]]
    """All the names that the phone had had for its own new players, and for those in `intent`."""
    offset: int | None

    @property
    def begins(self) -> str | None:
        """The id of the match that the command adds."""
        if self.intent["do"] in ("start", "rematch", "open_table", "start_final"):
            return derived_id(self.intent["seed"], "match")
        return self.intent["match"]["id"] if self.intent["do"] == "add_whole" else None

    def ids_in(self, group: Group) -> dict[str, str]:
        """A server may have given the phone's newcomers other ids, so they are found by name."""
        people = [
            Person(player, names[-1], former=names[:-1]) for player, names in self.people.items()
        ]
        return identify(group, people, may_be_merged=True)


_SENT = Record(
    Sent,
    Field("id", TEXT),
    Field("order", COUNT),
    Field("actor", TEXT),
    Field("at", MILLISECONDS),
    Field("group", TEXT),
    Field("match", Maybe(TEXT)),
    Field("intent", OBJECT),
    Field("people", ByPlayer(Several(TEXT))),
    Field("offset", Maybe(OFFSET)),
)


def read_command(data: Json) -> Sent:
    if data["version"] == 1:  # which gave one name for each person
        data = data | {"people": {player: [name] for player, name in data["people"].items()}}
    return _SENT.read(data)
