"""Reads a JSON export. It may have been edited, so nothing in it is trusted."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise

from scorekeeper.core.group.archive import Incoming, IncomingMatch, IncomingSession
from scorekeeper.core.match.undo import FINAL, REVERSALS, patched
from scorekeeper.core.names import MAX_GROUP_NAME_LENGTH, MAX_PEOPLE, clean_name, clean_names
from scorekeeper.core.records import Change, Kind, Origin, Side
from scorekeeper.engine.codec import (
    LIST,
    OBJECT,
    TEXT,
    Codec,
    Damaged,
    Json,
    Maybe,
    MemberOf,
    PlayerIds,
    Several,
    T,
    same_ids,
    whole_number,
    within,
)
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.table import MAX_ROUNDS, SomeRound, SomeTable
from scorekeeper.engine.verdict import Impossible, Problem, note
from scorekeeper.formats.earlier import version_1
from scorekeeper.formats.export_format import PERSON, TIME, VERSION
from scorekeeper.formats.group_codecs import OFFSET, SEASONS
from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.match_layout import log_codec, play_codec, stamps_codec
from scorekeeper.registry import game_named

_FORMAT_FIELD = re.compile(r'"format"\s*:\s*"scorekeeper"')
_FENCE = re.compile(r"^```.*", re.MULTILINE)  # as pasted from a chat


def looks_like_export(text: str) -> bool:
    start = _FENCE.sub("", text.lstrip()[:500])
    return start.lstrip().startswith("{") or bool(_FORMAT_FIELD.search(start))


def parsed(text: str) -> Json:
    return read_json(_FENCE.sub("", text) if "```" in text else text)


def read_document(document: Json) -> Incoming:
    if not isinstance(document, dict) or document.get("format") != "scorekeeper":
        raise Impossible("export_foreign")
    if type(version := document.get("version")) is int and version > VERSION:
        raise Impossible("export_newer", version=version)
    version = _field(document, "version", whole_number(1, VERSION))
    if len(_field(document, "players", LIST)) > MAX_PEOPLE:
        raise Impossible("too_many_people", most=MAX_PEOPLE)
    players = _field(document, "players", Several(PERSON))
    with _at("players"):
        names = clean_names(player.name for player in players)
        _require(len({player.id for player in players}) == len(names))
    name = _field(document, "name", Maybe(TEXT))
    with _at("name"):
        name = clean_name(name, most=MAX_GROUP_NAME_LENGTH) if name else None
    sources = _field(document, "sessions", LIST)

    def sessions(ids: Mapping[str, str]) -> list[IncomingSession]:
        def known(player: str) -> str:
            if player not in ids:
                raise Impossible("export_unknown_player")
            return ids[player]

        built = []
        for index, source in enumerate(sources):
            with _at("sessions", index):
                built.append(_session(source, version, known))
        return built

    people = [player._replace(name=clean) for player, clean in zip(players, names, strict=True)]
    return Incoming(people, sessions, name, seasons=_optional(document, "seasons", SEASONS) or ())


@contextmanager
def _at(*steps: str | int) -> Iterator[None]:
    """Says where in the file a problem lies."""
    try:
        yield
    except Problem as problem:
        placed = problem
        for step in reversed(steps):
            placed = within(step, placed)
        raise placed from None


def _field(holder: Json, name: str, codec: Codec[T], ids: PlayerIds = same_ids) -> T:
    if name not in OBJECT.read(holder):
        raise Damaged(note("json_missing"), (name,))
    with _at(name):
        return codec.read(holder[name], ids)


def _optional(holder: Json, name: str, codec: Codec[T]) -> T | None:
    return _field(holder, name, Maybe(codec)) if name in holder else None


def _require(condition: object) -> None:
    if not condition:
        raise Impossible("export_inconsistent")


def _session(source: Json, version: int, ids: PlayerIds) -> IncomingSession:
    started_at = _field(source, "started_at", TIME)
    origin = _field(source, "origin", MemberOf(Origin))
    matches = []
    for index, match in enumerate(_field(source, "matches", LIST)):
        with _at("matches", index):
            matches.append(_match(match, version, ids))
    return IncomingSession(started_at, origin, matches, _optional(source, "utc_offset", OFFSET))


def _match(source: Json, export_version: int, ids: PlayerIds) -> IncomingMatch:
    key = _field(source, "game", TEXT)
    with _at("game"):
        game = game_named(key)
    if len(_field(source, "rounds", LIST)) > MAX_ROUNDS:
        raise Impossible("too_many_rounds", most=MAX_ROUNDS)
    if export_version == 1:
        source = _upgraded(source, game)
    parts = play_codec(game).read(source, ids)
    table, rounds = parts.table, parts.rounds
    log = _field(source, "log", log_codec(game), ids)
    stamps = stamps_codec(TIME).read({"deleted_at": None} | source)
    with _at("table"):
        _check_table(game, table)
    with _at("rounds"):
        serials = [0, *(played.serial for played in rounds), table.last_serial + 1]
        _require(_rise(serials))
    for index, played in enumerate(rounds):
        with _at("rounds", index):
            _check_round(game, played)
    with _at("log"):
        _require(_rise([*(line.version for line in log), stamps["version"] + 1]))
        _check_log(game, table, rounds, log)
    return IncomingMatch(parts.added_up(), log, **stamps)


def _upgraded(source: Json, game: SomeGame) -> Json:
    table = _field(source, "table", OBJECT)
    rounds, log = (list(_field(source, name, Several(OBJECT))) for name in ("rounds", "log"))
    try:
        return source | version_1.upgrade(game.key, table, rounds, log)._asdict()
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Impossible("export_inconsistent") from error


def _rise(numbers: Sequence[int]) -> bool:
    return all(first < second for first, second in pairwise(numbers))


def _check_table(game: SomeGame, table: SomeTable) -> None:
    game.check_lineup(table.rules, len(set(table.lineup)))
    _require(len(set(table.lineup)) == len(table.lineup) and game.table_is_sound(table))


def _check_round(game: SomeGame, played: SomeRound) -> None:
    seats, result = set(game.seats(played.lineup)), played.result
    _require(len(played.lineup) > 1 and len(set(played.lineup)) == len(played.lineup))
    _require(game.is_sound(played) and result.winners)
    _require(seats >= set(result.marks) >= {*result.winners, result.loser})


def _check_log(
    game: SomeGame, table: SomeTable, rounds: Sequence[SomeRound], log: Sequence[Change]
) -> None:
    """Tries every undo and redo that could be made, so that none leaves the match unreadable."""
    for line in log:
        _require(line.before.name.keys() == line.after.name.keys())
        _require(line.before.table.keys() == line.after.table.keys())
        _require("last_serial" not in line.before.table)
        _require((line.kind in REVERSALS) == (line.target is not None))
        _require(line.target is None or line.target.kind not in (*FINAL, *REVERSALS))
    standing: list[Change] = []
    taken_back: list[Change] = []
    for line in log:
        if line.kind is Kind.UNDO:
            taken_back.append(line)
        elif line.kind is Kind.REDO:
            taken_back = taken_back[:-1]
        else:
            taken_back = []
            if line.kind in FINAL:
                standing = []
            elif not line.undone:
                standing.append(line)
    for lines in (standing, taken_back):
        _check_reversing(game, table, [played.serial for played in rounds], lines)


def _check_reversing(
    game: SomeGame, table: SomeTable, serials: list[int], lines: Sequence[Change]
) -> None:
    for line in reversed(lines):
        index = (line.number or 0) - 1
        if line.after.round:
            _require(index in range(len(serials)) and serials.pop(index) == line.after.round.serial)
        _check_side(game, table, line.before)
        table = patched(table, line.before)
        if line.before.round:
            _require(index in range(len(serials) + 1))
            serials.insert(index, line.before.round.serial)
            _require(_rise([*serials[max(index - 1, 0) : index + 2], table.last_serial + 1]))


def _check_side(game: SomeGame, table: SomeTable, side: Side) -> None:
    if side.table:
        _check_table(game, patched(table, side))
    if side.round:
        _check_round(game, side.round)
