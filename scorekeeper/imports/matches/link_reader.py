"""Reads a hand-over link. Anybody can make one, so nothing in it is trusted."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from scorekeeper.core.group.archive import Incoming, IncomingMatch, IncomingSession
from scorekeeper.core.match.soundness import check_play, require
from scorekeeper.core.names import clean_name, clean_names
from scorekeeper.core.records import Change, Kind, Origin, Person
from scorekeeper.engine.codec import TEXT, ByPlayer, JsonObject, Maybe, Several, whole_number
from scorekeeper.engine.match import Match
from scorekeeper.engine.stored import codecs
from scorekeeper.engine.verdict import Impossible, Problem
from scorekeeper.formats.export_format import COMMAND_ID, GAME
from scorekeeper.formats.hand_over import read_rounds
from scorekeeper.formats.log_codecs import OFFSET

_TIME = whole_number(1, 10**13)
_TIME_SINCE = whole_number(-(10**12), 10**13)


def read_link(content: JsonObject) -> Incoming:
    with _checking():
        known_as = Several(Several(TEXT)).read(content["names"])
        names = clean_names(each[-1] for each in known_as)
        people = [
            Person(f"p{number}", name, former=tuple(map(clean_name, each[:-1])))
            for number, (name, each) in enumerate(zip(names, known_as, strict=True), start=1)
        ]

    def sessions(ids: Mapping[str, str]) -> list[IncomingSession]:
        with _checking():
            match, offset = _match(content, ids), Maybe(OFFSET).read(content["offset"])
        return [IncomingSession(match.started_at, Origin.PLAYED, [match], offset)]

    return Incoming(people, sessions, is_handed_over=True)


def _match(content: JsonObject, ids: Mapping[str, str]) -> IncomingMatch:
    game, started_at = GAME.read(content["game"]), _TIME.read(content["at"])
    table = codecs(game).table.read(content["table"], ids.__getitem__)
    rounds = list(read_rounds(game, content["rounds"], started_at, ids.__getitem__))
    check_play(game, table, rounds)
    lines = ByPlayer(_TIME_SINCE).read(content["lines"], COMMAND_ID.read)
    log = [
        Change(line_id, version, _TIME.read(started_at + since), "import", Kind.IMPORT)
        for version, (line_id, since) in enumerate(lines.items(), start=1)
    ]
    require(log)
    played_at = max([started_at, *(played.entered_at or 0 for played in rounds)])
    return IncomingMatch(
        Match.of(game, table, rounds), log, len(log), started_at, _TIME.read(played_at)
    )


@contextmanager
def _checking() -> Iterator[None]:
    try:
        yield
    except (Problem, ValueError, LookupError) as error:
        raise Impossible("link_unreadable") from error
