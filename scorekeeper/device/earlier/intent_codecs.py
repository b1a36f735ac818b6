"""Every intent that a phone could keep as a command."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from itertools import zip_longest

from scorekeeper.core.commands import Command, Decision, Effect, SaveGroup
from scorekeeper.core.group import seasons
from scorekeeper.core.group.deletion import delete_match, restore_match
from scorekeeper.core.group.merges import merge_players, unmerge
from scorekeeper.core.group.new_matches import rematch, start_match
from scorekeeper.core.group.tables import open_table, start_final
from scorekeeper.core.match.edits import Edit, MatchIntent, MatchState
from scorekeeper.core.match.soundness import check_play
from scorekeeper.core.people import change_person, group_named
from scorekeeper.core.records import Group, Kind
from scorekeeper.formats.intents import match_intents
from scorekeeper.formats.layouts import DAY, GAME
from scorekeeper.imports.matches.export_reader import parsed, read_document
from scorekeeper.imports.plan import reversal
from scorekeeper.imports.plan.additions import Import
from scorekeeper.model.codec import (
    FLAG,
    PLAYER,
    PLAYERS,
    TEXT,
    Codec,
    Field,
    Json,
    JsonObject,
    Maybe,
    PlayerIds,
    Record,
    Several,
    Tagged,
)
from scorekeeper.model.game import SomeGame
from scorekeeper.model.match import Match
from scorekeeper.model.stored import POINTS, SERIAL_OR_ZERO, codecs
from scorekeeper.model.table import SomeRound, SomeTable
from scorekeeper.sync.own_records import LINK

_SEED = Field("seed", LINK)
_NAME = Field("name", TEXT)
_IMPORT_ID = Field("import", TEXT, attribute="import_id")


def _call(decision: Callable[..., list[Effect]], *fields: Field) -> Record[Json]:
    return Record(lambda **values: partial(decision, **values), *fields)


def _change(changed: Callable[..., Group], *fields: Field) -> Record[Json]:
    return _call(lambda command, **values: [SaveGroup(changed(command.group, **values))], *fields)


def _close_season(command: Command, name: str, today: date) -> list[Effect]:
    return [SaveGroup(seasons.close_season(command.group, name, today, command.stamp.at))]


def _import(command: Command, seed: str, export: str, differences: str | None) -> list[Effect]:
    return Import(seed, read_document(parsed(export)), differences)(command)


def _start(
    command: Command, players: Sequence[str], known: Sequence[str | None] = (), **rest: Json
) -> list[Effect]:
    """`known` has the id of each player whom the phone knew, who may have another name by now."""
    names = command.group_if_any.names if command.group_if_any else {}
    pairs = zip_longest(players, known[: len(players)])
    return start_match(command, players=[names.get(p or "", typed) for typed, p in pairs], **rest)


_TO_A_GROUP = {
    "rematch": _call(
        rematch, _SEED, Field("carry_on", FLAG, attribute="carries_on", optional=True)
    ),
    "open_table": _call(open_table, _SEED, Field("players", PLAYERS)),
    "start_final": _call(start_final, _SEED, Field("players", PLAYERS)),
    "name_group": _change(group_named, Field("name", Maybe(TEXT), attribute="typed")),
    "change_person": _call(
        change_person,
        Field("player", PLAYER),
        Field("name", Maybe(TEXT)),
        Field("retired", Maybe(FLAG)),
    ),
    "delete_match": _call(delete_match),
    "restore_match": _call(restore_match),
    "add_season": _change(seasons.add_season, _NAME, Field("from", DAY, attribute="first_day")),
    "remove_season": _change(seasons.remove_season, _NAME),
    "close_season": _call(_close_season, _NAME, Field("today", DAY)),
    "reopen_season": _change(seasons.reopen_season, _NAME),
    "import": _call(_import, _SEED, Field("export", TEXT), Field("differences", Maybe(TEXT))),
    "take_back": _call(reversal.take_back, _IMPORT_ID),
    "bring_back": _call(reversal.bring_back, _IMPORT_ID),
    "unmerge": _call(unmerge, Field("merge", TEXT, attribute="merge_id")),
    "merge": _call(merge_players, Field("kept", PLAYER), Field("gone", PLAYER)),
}


def _start_codec(game: SomeGame) -> Record[Json]:
    return _call(
        _start,
        _SEED,
        Field("game", GAME),
        Field("players", Several(TEXT)),
        Field("rules", codecs(game).rules),
        Field("new_session", FLAG),
        Field("known", Several(Maybe(PLAYER)), optional=True),
        Field("starts", Several(Maybe(POINTS)), optional=True),
    )


@dataclass(frozen=True)
class _Settled(MatchIntent):
    """The result of a comparison."""

    table: SomeTable
    unchanged: int
    rounds: tuple[SomeRound, ...]
    left_out: tuple[SomeRound, ...]

    def edit(self, state: MatchState) -> Edit:
        old = state.match.play
        rounds = old.rounds[: self.unchanged] + self.rounds
        check_play(old.game, self.table, rounds)
        play = Match.of(old.game, self.table, rounds)
        return Edit(Kind.SETTLE, play, self.unchanged + 1, left_out=self.left_out)


@cache
def _codec(game: SomeGame | None) -> Codec[Decision]:
    """`game` is that of the match which the intent is for, or which it starts."""
    kinds = dict(_TO_A_GROUP)
    if game:
        stored = codecs(game)
        rounds = Field("rounds", Several(stored.round)), Field("left_out", Several(stored.round))
        sheet = Field("table", stored.table), Field("unchanged", SERIAL_OR_ZERO), *rounds
        kinds |= {
            "start": _start_codec(game),
            "settle": Record(_Settled, *sheet),
            **match_intents(game),
        }
    return Tagged(kinds)


def read_intent(data: JsonObject, game: SomeGame | None, ids: PlayerIds) -> Decision:
    return _codec(GAME.read(data["game"]) if "game" in data else game).read(data, ids)
