"""Reads a JSON export. It may have been edited, so nothing in it is trusted."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json

from scorekeeper.engine.game import MAX_POINTS, MAX_ROUNDS, AnyRound, AnyTable, Game, seats_of
from scorekeeper.engine.house_rules import check_values, values_of
from scorekeeper.engine.match import Match
from scorekeeper.engine.verdict import Impossible, Problem
from scorekeeper.errors import Malformed
from scorekeeper.formats.export_format import (
    MAX_MATCHES,
    VERSION,
    Export,
    ExportedChange,
    ExportedMatch,
    as_milliseconds,
)
from scorekeeper.formats.incoming import Incoming, IncomingMatch, IncomingSession
from scorekeeper.registry import game_named
from scorekeeper.services.changes import FINAL_KINDS
from scorekeeper.services.names import MAX_GROUP_NAME_LENGTH, clean_name, clean_names
from scorekeeper.store.codec import codec_for, dump
from scorekeeper.store.records import Change, Person

_FORMAT_FIELD = re.compile(r'"format"\s*:\s*"scorekeeper"')
_FENCE = re.compile(r"^```.*", re.MULTILINE)  # as pasted from a chat
_PLAYER_ID = re.compile(r'"(p[0-9]+)"')


def looks_like_export(text: str) -> bool:
    return text.lstrip().startswith("{") or bool(_FORMAT_FIELD.search(text[:500]))


def read_export(text: str) -> Incoming:
    try:
        document = from_json(_FENCE.sub("", text), allow_inf_nan=False)
    except ValueError as error:
        raise Malformed("unreadable_json", detail=str(error)) from error
    if not isinstance(document, dict) or document.get("format") != "scorekeeper":
        raise Impossible("export_foreign")
    if type(version := document.get("version")) is int and version > VERSION:
        raise Impossible("export_newer", version=version)
    with _at(""):
        export = Export.model_validate(document)
    if sum(len(session.matches) for session in export.sessions) > MAX_MATCHES:
        raise Impossible("sheet_too_many_matches", most=MAX_MATCHES)
    with _at("players"):
        names = clean_names(player.name for player in export.players)
        _require(len({player.id for player in export.players}) == len(names))
    with _at("name"):
        name = export.name and clean_name(export.name, most=MAX_GROUP_NAME_LENGTH)
    people = [Person(p.id, n, p.retired) for p, n in zip(export.players, names, strict=True)]

    def sessions(ids: Mapping[str, str]) -> list[IncomingSession]:
        built = []
        for index, session in enumerate(export.sessions):
            matches = [
                _MatchReader(f"sessions.{index}.matches.{position}", match, ids).read()
                for position, match in enumerate(session.matches)
            ]
            built.append(
                IncomingSession(as_milliseconds(session.started_at), session.origin, matches)
            )
        return built

    return Incoming(people, sessions, name or None)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join([*filter(None, [place]), *map(str, first["loc"])])
        raise Impossible("export_damaged", place=where, detail=f"{first['msg']}.") from error
    except Problem as problem:
        raise Impossible("export_damaged", place=place, detail=problem.note) from problem


def _require(condition: object) -> None:
    if not condition:
        raise Impossible("export_inconsistent")


class _MatchReader:
    def __init__(self, place: str, exported: ExportedMatch, ids: Mapping[str, str]) -> None:
        self.place, self.exported, self.ids = place, exported, ids
        self.known = set(ids.values())
        with _at(f"{place}.game"):
            self.game: Game = game_named(exported.game)
        self.codec = codec_for(self.game)

    def read(self) -> IncomingMatch:
        exported = self.exported
        with _at(f"{self.place}.table"):
            table = self._checked_table(self.codec.load_table(self._renumbered(exported.table)))
            _require(len(exported.rounds) <= MAX_ROUNDS)
        rounds = []
        for index, played in enumerate(exported.rounds):
            with _at(f"{self.place}.rounds.{index}"):
                rounds.append(self._round(self._renumbered(played)))
        with _at(f"{self.place}.log"):
            log = [self._change(line, table) for line in exported.log]
            self._check_undo(log, table, len(rounds))
        times = as_milliseconds(exported.started_at), as_milliseconds(exported.played_at)
        return IncomingMatch(Match.of(self.game, table, rounds), log, exported.version, *times)

    def _id(self, old: str) -> str:
        if old not in self.ids:
            raise Impossible("export_unknown_player")
        return self.ids[old]

    def _renumbered(self, value: object) -> str:
        return _PLAYER_ID.sub(lambda found: f'"{self._id(found[1])}"', dump(value))

    def _check_people(self, *players: str | None) -> None:
        if not self.known.issuperset(player for player in players if player is not None):
            raise Impossible("export_unknown_player")

    def _checked_table(self, table: AnyTable) -> AnyTable:
        for rules in (table.rules, *table.past_rules):
            check_values(rules, values_of(rules))
        self._check_people(*table.lineup, *table.starts, table.dealer, table.starter)
        self.game.check_lineup(table.rules, len(set(table.lineup)))
        _require(len(set(table.lineup)) == len(table.lineup))
        _require(all(abs(total) <= MAX_POINTS for total in table.starts.values()))
        _require(self.game.carry_over(table)[0] == table.partial)
        return table

    def _round(self, text: str) -> AnyRound:
        played = self.codec.load_round(text)
        seats, result = seats_of(self.game, played.lineup), played.result
        self._check_people(*played.lineup, played.dealer, played.starter)
        _require(len(set(played.lineup)) == len(played.lineup) >= (self.game.seat_count or 2))
        _require(played.era >= 0 and self.game.is_sound(seats, played.entry, result))
        _require(
            result.winners and set(result.marks) == set(seats) >= {*result.winners, result.loser}
        )
        return played

    def _change(self, line: ExportedChange, table: AnyTable) -> Change:
        actor = line.actor if line.actor.isalpha() else self._id(line.actor)
        before, after = self._side(line.before, table), self._side(line.after, table)
        _require(before.get("name", {}).keys() == after.get("name", {}).keys())
        _require(before.get("table", {}).keys() == after.get("table", {}).keys())
        at = as_milliseconds(line.at)
        return Change(line.version, at, actor, line.kind, line.number, before, after, line.undone)

    def _side(self, side: dict[str, Any], table: AnyTable) -> dict[str, Any]:
        """One side of a change, in the form that the log's pages can read."""
        names = side.get("name", {})
        _require(side.keys() <= {"table", "round", "name", "player"} and isinstance(names, dict))
        own = from_json(self._renumbered({key: side[key] for key in side.keys() - {"name"}}))
        if "round" in own:
            self.codec.load_round(dump(own["round"]))  # after a merge it may seat one player twice
        if "player" in own:
            _require(isinstance(own["player"], str))
            self._check_people(own["player"])
        if "table" in own:
            known = {item.name for item in fields(table)}
            _require(isinstance(own["table"], dict) and own["table"].keys() <= known)
            self.codec.amended_table(table, own["table"])
        if names:
            _require(all(isinstance(name, str) for name in names.values()))
            own["name"] = {self._id(player): clean_name(name) for player, name in names.items()}
        return dict(own)

    def _check_undo(self, log: list[Change], table: AnyTable, count: int) -> None:
        """Walks back as undo would, so that no undo can leave the match unreadable."""
        versions = [line.version for line in log]
        _require(
            versions == sorted(set(versions)) and max(versions, default=1) <= self.exported.version
        )
        for line in (line for line in reversed(log) if not line.undone and line.kind != "undo"):
            if line.kind in FINAL_KINDS:
                return
            if "round" in line.after:
                _require(line.number and line.number <= count)
                count -= 1
            if "round" in line.before:
                _require(line.number and line.number <= count + 1)
                self._round(dump(line.before["round"]))
                count += 1
            if "table" in line.before:
                table = self._checked_table(self.codec.amended_table(table, line.before["table"]))
