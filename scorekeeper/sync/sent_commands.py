"""A command as a phone keeps and sends it. Every later release reads each version of this."""

import re
from dataclasses import dataclass

from scorekeeper.core.commands import Intent
from scorekeeper.core.group.deletion import DeleteMatch, RestoreMatch
from scorekeeper.core.group.merges import MergePlayers, Unmerge
from scorekeeper.core.group.new_matches import Rematch, StartMatch
from scorekeeper.core.group.people import ChangePerson, NameGroup
from scorekeeper.core.group.seasons import AddSeason, RemoveSeason
from scorekeeper.core.match.edits import MatchIntent
from scorekeeper.engine.codec import (
    FLAG,
    OBJECT,
    PLAYER,
    TEXT,
    ByPlayer,
    Codec,
    Field,
    Json,
    JsonObject,
    Maybe,
    Plain,
    PlayerIds,
    Record,
    Several,
    Tagged,
)
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.stored import codecs
from scorekeeper.engine.verdict import note
from scorekeeper.formats.export_format import COMMAND_ID, COUNT, GAME, MILLISECONDS
from scorekeeper.formats.group_codecs import DAY, OFFSET
from scorekeeper.formats.intents import intent_codec
from scorekeeper.imports.matches.export_reader import parsed, read_document
from scorekeeper.imports.plan.additions import Import
from scorekeeper.imports.plan.reversal import TakeBack

VERSION = 1
SomeIntent = Intent[Json]


@dataclass(frozen=True)
class Sent:
    id: str
    order: int
    """Its place in the phone's queue."""
    actor: str
    at: int
    """By the phone's clock."""
    group: str
    match: str | None
    intent: JsonObject
    people: dict[str, str]
    """The names of those whose ids the phone made up. A server may number them otherwise."""
    despite: tuple[str, ...] = ()
    """Commands whose fate its sender had been shown. They neither hold it back nor move it."""
    version: int = VERSION
    offset: int | None = None

    @property
    def reverses(self) -> str | None:
        """The command that an undo takes back, or the undo that a redo puts back."""
        target = self.intent.get("change" if self.is_undo else "undo")
        return target if isinstance(target, str) else None

    @property
    def is_undo(self) -> bool:
        return self.intent.get("do") == "undo"


SENT = Record(
    Sent,
    Field("version", COUNT),
    Field("id", COMMAND_ID),
    Field("order", COUNT),
    Field("actor", TEXT),
    Field("at", MILLISECONDS),
    Field("group", COMMAND_ID),
    Field("match", Maybe(COMMAND_ID)),
    Field("intent", OBJECT),
    Field("people", ByPlayer(TEXT)),
    Field("offset", Maybe(OFFSET)),
    Field("despite", Several(COMMAND_ID), optional=True),
)


def _is_seed(data: Json) -> bool:
    """Links are made from it, so it must be too long to guess."""
    return isinstance(data, str) and bool(re.fullmatch("[A-Za-z0-9_-]{22,64}", data))


_SEED = Field("seed", Plain(_is_seed, note("wants_id")))
_NAME = Field("name", Maybe(TEXT))
_TO_A_GROUP: dict[str, Record[Json]] = {
    "rematch": Record(
        Rematch, _SEED, Field("carry_on", FLAG, attribute="carries_on", optional=True)
    ),
    "name_group": Record(NameGroup, _NAME),
    "change_person": Record(
        ChangePerson,
        Field("player", PLAYER),
        _NAME,
        Field("retired", Maybe(FLAG)),
    ),
    "delete_match": Record(DeleteMatch),
    "restore_match": Record(RestoreMatch),
    "add_season": Record(AddSeason, Field("name", TEXT), Field("from", DAY, attribute="first_day")),
    "remove_season": Record(RemoveSeason, Field("name", TEXT)),
    "take_back": Record(TakeBack, Field("import", TEXT, attribute="import_id")),
    "unmerge": Record(Unmerge, Field("merge", TEXT)),
    "merge": Record(MergePlayers, Field("kept", PLAYER), Field("gone", PLAYER)),
}


def _start(game: SomeGame) -> Codec[SomeIntent]:
    fields = (
        _SEED,
        Field("game", GAME),
        Field("players", Several(TEXT)),
        Field("rules", codecs(game).rules),
        Field("new_session", FLAG),
        Field("known", Several(Maybe(PLAYER)), optional=True),
    )
    return Tagged({"start": Record(StartMatch, *fields)})


def _import(seed: str, export: str, differences: str | None) -> Import:
    return Import(seed, read_document(parsed(export)), differences)


_IMPORT = Record(
    _import,
    _SEED,
    Field("export", TEXT),
    Field("differences", Maybe(TEXT)),
)


def write_import(intent: Import, export: bytes) -> JsonObject:
    """Whatever the file was, what the phone added or changed travels as an export."""
    answers = {"seed": intent.seed, "differences": intent.differences}
    return {"do": "import", **answers, "export": export.decode()}


def write_intent(intent: SomeIntent, game: SomeGame | None) -> JsonObject:
    """`game` is that of the match which it is for, if any."""
    codec: Codec[Json] = Tagged(_TO_A_GROUP)
    if isinstance(intent, StartMatch):
        codec = _start(intent.game)
    elif isinstance(intent, MatchIntent) and game:
        codec = intent_codec(game)
    return OBJECT.read(codec.write(intent))


def read_intent(data: JsonObject, game: SomeGame | None, ids: PlayerIds) -> SomeIntent:
    kind = TEXT.read(data.get("do"))
    if kind == "start":
        return _start(GAME.read(data.get("game"))).read(data, ids)
    if kind == "import":
        return _IMPORT.read(data)
    if game and kind not in _TO_A_GROUP:
        return intent_codec(game).read(data, ids)
    return Tagged[SomeIntent](_TO_A_GROUP).read(data, ids)
