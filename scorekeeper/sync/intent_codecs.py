"""Every intent that a phone can send, as JSON under a name that never changes."""

import re
from functools import cache

from scorekeeper.core.comparison.settling import AddGroup, AddWhole
from scorekeeper.core.group.deletion import DeleteMatch, RestoreMatch
from scorekeeper.core.group.identity import number_of
from scorekeeper.core.group.merges import MergePlayers, Unmerge
from scorekeeper.core.group.new_matches import Rematch, StartMatch
from scorekeeper.core.group.people import ChangePerson, NameGroup, also_known_as
from scorekeeper.core.group.seasons import (
    AddSeason,
    CloseSeason,
    RemoveSeason,
    ReopenSeason,
    with_seasons,
)
from scorekeeper.core.group.tables import OpenTable, StartFinal
from scorekeeper.core.match.soundness import check_play, require
from scorekeeper.core.names import MAX_GROUP_NAME_LENGTH, clean_name, clean_names
from scorekeeper.core.records import Group, Logged, Person
from scorekeeper.engine.codec import (
    FLAG,
    OBJECT,
    PLAYER,
    PLAYERS,
    TEXT,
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
    same_ids,
)
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.match import Match
from scorekeeper.engine.stored import POINTS, codecs
from scorekeeper.engine.verdict import note
from scorekeeper.formats import replica
from scorekeeper.formats.export_format import COMMAND_ID, GAME
from scorekeeper.formats.group_codecs import DAY
from scorekeeper.formats.intents import match_intents
from scorekeeper.formats.match_layout import play_codec
from scorekeeper.imports.matches.export_reader import parsed, read_document
from scorekeeper.imports.plan.additions import Import
from scorekeeper.imports.plan.reversal import BringBack, TakeBack
from scorekeeper.services.writing import SomeIntent


def _is_seed(data: Json) -> bool:
    """A link, or the seed that links are made from, must be too long to guess."""
    return isinstance(data, str) and bool(re.fullmatch("[A-Za-z0-9_-]{22,64}", data))


LINK: Codec[str] = Plain(_is_seed, note("wants_id"))
_SEED = Field("seed", LINK)
_NAME = Field("name", Maybe(TEXT))
_TO_A_GROUP: dict[str, Record[Json]] = {
    "rematch": Record(
        Rematch, _SEED, Field("carry_on", FLAG, attribute="carries_on", optional=True)
    ),
    "open_table": Record(OpenTable, _SEED, Field("players", PLAYERS)),
    "start_final": Record(StartFinal, _SEED, Field("players", PLAYERS)),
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
    "close_season": Record(CloseSeason, Field("name", TEXT), Field("today", DAY)),
    "reopen_season": Record(ReopenSeason, Field("name", TEXT)),
    "take_back": Record(TakeBack, Field("import", TEXT, attribute="import_id")),
    "bring_back": Record(BringBack, Field("import", TEXT, attribute="import_id")),
    "unmerge": Record(Unmerge, Field("merge", TEXT)),
    "merge": Record(MergePlayers, Field("kept", PLAYER), Field("gone", PLAYER)),
}


def _start(game: SomeGame) -> Record[Json]:
    return Record(
        StartMatch,
        _SEED,
        Field("game", GAME),
        Field("players", Several(TEXT)),
        Field("rules", codecs(game).rules),
        Field("new_session", FLAG),
        Field("known", Several(Maybe(PLAYER)), optional=True),
        Field("starts", Several(Maybe(POINTS)), optional=True),
    )


class _WholeGroup(Codec[Group]):
    def write(self, value: Group) -> Json:
        return replica.GROUP_ALONE.write(value)

    def read(self, data: Json, ids: PlayerIds = same_ids) -> Group:
        """Nothing in the record is trusted, since anybody can send one."""
        group = replica.GROUP_ALONE.read(data)
        names = clean_names(person.name for person in group.people)
        require(len(group.names) == len(names))
        require(all(number_of(player) <= group.last_player for player in group.names))
        people = tuple(
            also_known_as(
                Person(given.id, name, given.retired), list(map(clean_name, given.former))
            )
            for given, name in zip(group.people, names, strict=True)
        )
        title = clean_name(group.name, most=MAX_GROUP_NAME_LENGTH) if group.name else None
        plain = Group(LINK.read(group.id), title, people, group.last_player)
        return with_seasons(plain, group.seasons)


class _WholeMatch(Codec[Logged]):
    def write(self, value: Logged) -> Json:
        return replica.write_match(*value)

    def read(self, data: Json, ids: PlayerIds = same_ids) -> Logged:
        game, table, rounds = play_codec(GAME.read(OBJECT.read(data).get("game"))).read(data, ids)
        check_play(game, table, rounds)
        fields = data | {"name_changes": 0}
        match = replica.with_play(fields, Group(""), Match.of(game, table, rounds))
        for link_id in (match.id, match.watch_id, match.session.watch_id):
            LINK.read(link_id)
        COMMAND_ID.read(match.reference)
        Maybe(COMMAND_ID).read(match.imported_by)
        return match, replica.read_log(data, ids)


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


@cache
def _codec(game: SomeGame | None) -> Codec[SomeIntent]:
    """`game` is that of the match which the intent is for, or which it starts."""
    kinds: dict[str, Record[Json]] = {
        **_TO_A_GROUP,
        "import": _IMPORT,
        "add_whole": Record(
            AddWhole,
            Field("match", _WholeMatch(), attribute="whole"),
            Field("follows", Several(TEXT)),
        ),
        "add_group": Record(AddGroup, Field("group", _WholeGroup())),
    }
    if game:
        kinds |= {"start": _start(game), **match_intents(game)}
    return Tagged(kinds)


def write_intent(intent: SomeIntent, game: SomeGame | None) -> JsonObject:
    return OBJECT.read(_codec(game).write(intent))


def read_intent(data: JsonObject, game: SomeGame | None, ids: PlayerIds) -> SomeIntent:
    return _codec(GAME.read(data["game"]) if "game" in data else game).read(data, ids)
