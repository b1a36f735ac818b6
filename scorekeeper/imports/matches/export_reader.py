"""Reads a JSON export. It may have been edited, so nothing in it is trusted."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from scorekeeper.core.group.archive import Incoming, IncomingMatch, IncomingSession
from scorekeeper.core.match.soundness import (
    check_log,
    check_round,
    check_serials,
    check_table,
    has_sound_ids,
    require,
    rise,
)
from scorekeeper.core.names import MAX_GROUP_NAME_LENGTH, MAX_PEOPLE, clean_name, clean_names
from scorekeeper.core.records import Kind, Measure, Origin
from scorekeeper.formats.earlier import version_1, version_2
from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.layouts import (
    GAME,
    MEASURE,
    OFFSET,
    PERSON,
    SEASONS,
    TIME,
    VERSION,
    PlayParts,
    log_codec,
    play_codec,
    stamps_codec,
)
from scorekeeper.model.codec import (
    LIST,
    OBJECT,
    TEXT,
    Codec,
    Damaged,
    Json,
    Maybe,
    PlayerIds,
    Several,
    T,
    member_of,
    same_ids,
    whole_number,
    within,
)
from scorekeeper.model.game import SomeGame
from scorekeeper.model.match import Match
from scorekeeper.model.table import MAX_ROUNDS
from scorekeeper.model.verdict import Impossible, Problem, note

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
        require(len({player.id for player in players}) == len(names))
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
    seasons = _optional(document, "seasons", SEASONS) or ()
    league_by = _optional(document, "league_by", MEASURE) or Measure.WINS
    return Incoming(people, sessions, name, seasons=seasons, league_by=league_by)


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


def _session(source: Json, version: int, ids: PlayerIds) -> IncomingSession:
    started_at = _field(source, "started_at", TIME)
    origin = _field(source, "origin", member_of(Origin))
    matches = []
    for index, match in enumerate(_field(source, "matches", LIST)):
        with _at("matches", index):
            matches.append(_match(match, version, origin, ids))
    return IncomingSession(started_at, origin, matches, _optional(source, "utc_offset", OFFSET))


def _match(source: Json, export_version: int, origin: Origin, ids: PlayerIds) -> IncomingMatch:
    game = _field(source, "game", GAME)
    if len(_field(source, "rounds", LIST)) > MAX_ROUNDS:
        raise Impossible("too_many_rounds", most=MAX_ROUNDS)
    if export_version == 1:
        source = _upgraded(source, game)
    parts = play_codec(game).read(source, ids)
    log = _field(source, "log", log_codec(game), ids)
    stamps = stamps_codec(TIME).read({"deleted_at": None} | source)
    if not has_sound_ids(parts.table, parts.rounds):
        is_played = bool(log) and (origin is Origin.PLAYED or log[0].kind is Kind.START)
        played_as = version_2.identity_of(stamps["started_at"], log[0].id) if is_played else None
        identity = next(iter(parts.table.lineage.identities), played_as)
        # An edited file has no ids to go by. Nor has an earlier release's, whose log gives them.
        last_line = log[-1].id if log and export_version < VERSION else ascii(source["rounds"])
        parts = _with_new_ids(source, parts.game, identity, last_line, ids)
    table, rounds = parts.table, parts.rounds
    with _at("table"):
        check_table(game, table)
    with _at("rounds"):
        check_serials(table, [played.serial for played in rounds])
    for index, played in enumerate(rounds):
        with _at("rounds", index):
            check_round(game, played)
    with _at("log"):
        require(rise([*(line.version for line in log), stamps["version"] + 1]))
        check_log(game, table, rounds, log)
    return IncomingMatch(Match.of(game, table, rounds), log, **stamps)


def _with_new_ids(
    source: Json, game: SomeGame, identity: str | None, last_line: str, ids: PlayerIds
) -> PlayParts:
    """A match that came from a score sheet has no identity, and so is found by its scores."""
    with _at("table", "adjustments"):  # a game that has none has not checked them
        Several(OBJECT).read(source["table"].get("adjustments", []))
    table, rounds = version_2.upgrade(source["table"], source["rounds"], identity or "", last_line)
    table["lineage"]["identities"] = [identity] if identity else []
    return play_codec(game).read(source | {"table": table, "rounds": rounds}, ids)


def _upgraded(source: Json, game: SomeGame) -> Json:
    table = _field(source, "table", OBJECT)
    rounds, log = (list(_field(source, name, Several(OBJECT))) for name in ("rounds", "log"))
    try:
        return source | version_1.upgrade(game.key, table, rounds, log)._asdict()
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Impossible("export_inconsistent") from error
