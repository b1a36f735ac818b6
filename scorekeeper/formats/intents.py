"""A change to a match, as JSON. These wait in outboxes, so the names never change."""

from functools import cache
from typing import NamedTuple

from scorekeeper import registry
from scorekeeper.core.group.record import SetDay, Substitute
from scorekeeper.core.match import table_changes
from scorekeeper.core.match.edits import MatchIntent
from scorekeeper.core.match.rounds import AddRound, CorrectRound, DeleteRound, LeaveOut
from scorekeeper.core.match.undo import Redo, Undo
from scorekeeper.formats.layouts import DAY, NAME
from scorekeeper.model.codec import (
    FLAG,
    OBJECT,
    PLAYER,
    PLAYERS,
    TEXT,
    Codec,
    Field,
    Json,
    Maybe,
    Record,
    Several,
    Tagged,
)
from scorekeeper.model.game import SomeGame
from scorekeeper.model.stored import SERIAL, codecs

_PLAYER = Field("player", PLAYER)
_SERIAL = Field("serial", SERIAL)


class GameCommands(NamedTuple):
    """The changes that only one game has, each under the name that a phone stores and sends."""

    intents: dict[str, Record[Json]]
    steps: dict[str, Record[Json]]


@cache
def intent_codec(game: SomeGame) -> Codec[MatchIntent]:
    return Tagged(match_intents(game))


def match_intents(game: SomeGame) -> dict[str, Record[Json]]:
    entry = Field("entry", game.entry_codec)
    some_entry = Maybe(game.entry_codec)
    was = Field("was", some_entry)
    shared: dict[str, Record[Json]] = {
        "add_round": Record(
            AddRound,
            Field("deal", codecs(game).deal),
            entry,
            Field("seen", some_entry),
            Field("knows_successor", FLAG),
        ),
        "leave_out": Record(LeaveOut, Field("deal", codecs(game).deal), entry),
        "correct_round": Record(CorrectRound, _SERIAL, entry, was, Field("overrules", some_entry)),
        "delete_round": Record(DeleteRound, _SERIAL, was),
        "change_table": Record(
            table_changes.ChangeTable,
            Field("steps", Several(_step_codec(game))),
            Field("newcomers", Several(NAME)),
        ),
        "rename": Record(table_changes.RenameInMatch, _PLAYER, Field("name", NAME)),
        "set_day": Record(SetDay, Field("day", DAY)),
        "substitute": Record(Substitute, _PLAYER, Field("was", NAME)),
        "undo": Record(Undo, Field("change", Maybe(TEXT))),
        "redo": Record(Redo, Field("undo", Maybe(TEXT))),
    }
    return shared | _own(game).intents


def _step_codec(game: SomeGame) -> Codec[table_changes.Step]:
    shared: dict[str, Record[Json]] = {
        "set_lineup": Record(table_changes.SetLineup, Field("lineup", PLAYERS)),
        "join": Record(table_changes.Join, _PLAYER, Field("after", PLAYER, optional=True)),
        "leave": Record(table_changes.Leave, _PLAYER),
        "swap": Record(table_changes.Swap, _PLAYER, Field("other", PLAYER)),
        "give_deal": Record(table_changes.GiveDeal, _PLAYER),
        "give_start": Record(table_changes.GiveStart, _PLAYER),
        "change_rules": Record(
            table_changes.ChangeRules,
            Field("values", OBJECT),
            Field("was", Maybe(codecs(game).rules)),
        ),
        "set_notes": Record(
            table_changes.SetNotes, Field("notes", TEXT), Field("was", Maybe(TEXT))
        ),
        "set_practice": Record(table_changes.SetPractice, Field("practice", FLAG)),
        "end": Record(table_changes.End, Field("ended", FLAG)),
    }
    return Tagged(shared | _own(game).steps)


def _own(game: SomeGame) -> GameCommands:
    part = registry.PARTS[game.key].commands
    commands: GameCommands = registry.load(part) if part else GameCommands({}, {})
    return commands
