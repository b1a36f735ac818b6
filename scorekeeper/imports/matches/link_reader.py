"""Reads a hand-over link. Anybody can make one, so nothing in it is trusted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.core.group.archive import Incoming, IncomingMatch, IncomingSession
from scorekeeper.core.group.merges import play_with_ids
from scorekeeper.core.match.soundness import check_play, has_sound_ids, require
from scorekeeper.core.names import clean_name, clean_names
from scorekeeper.core.records import Group, Origin, Person, Session, StoredMatch
from scorekeeper.formats import hand_over
from scorekeeper.formats.earlier import version_2
from scorekeeper.formats.layouts import COMMAND_ID, GAME, IDENTITIES, MILLISECONDS, OFFSET
from scorekeeper.model.codec import (
    LIST,
    OBJECT,
    TEXT,
    ByPlayer,
    JsonObject,
    Maybe,
    Several,
    member_of,
    whole_number,
)
from scorekeeper.model.lineage import Lineage
from scorekeeper.model.match import Match
from scorekeeper.model.stored import LINEAGE, codecs
from scorekeeper.model.verdict import Impossible, Problem

_TIME = whole_number(1, 10**13)


@dataclass(frozen=True)
class HandedOver:
    people: Group
    """Only its people, and when each was renamed."""
    matches: Sequence[StoredMatch]
    """The match that is handed over comes last, after those that led to it. They have no links."""
    left_behind: Sequence[Lineage]
    """Earlier matches, for which the link had no room."""

    def as_file(self) -> Incoming:
        match = self.matches[-1]

        def sessions(ids: Mapping[str, str]) -> list[IncomingSession]:
            play, session = play_with_ids(match.play, ids.__getitem__), match.session
            incoming = IncomingMatch(play, (), 1, match.started_at, match.played_at)
            return [IncomingSession(session.started_at, session.origin, [incoming], session.offset)]

        return Incoming(list(self.people.people), sessions, is_handed_over=True)


def read_link(data: bytes) -> HandedOver:
    version, content = hand_over.unpacked(data)
    try:
        people = _people(content)
        sources = [*LIST.read(content.get("before", [])), content]
        offset = Maybe(OFFSET).read(content["offset"])
        matches = [_match(OBJECT.read(each), version, people, offset) for each in sources]
        return HandedOver(people, matches, Several(LINEAGE).read(content.get("left_behind", [])))
    except (Problem, ValueError, LookupError, TypeError) as error:
        raise Impossible("link_unreadable") from error


def _people(content: JsonObject) -> Group:
    """Version 1 gave a person's former name, where later ones give their identities."""
    known_as = Several(Several(TEXT)).read(content["names"])
    renamed = ByPlayer(LIST).read(content.get("renamed", {}))
    people, times = [], {}
    for number, name in enumerate(clean_names(each[-1] for each in known_as), start=1):
        player, former = f"p{number}", tuple(map(clean_name, known_as[number - 1][:-1]))
        at, *identities = renamed.get(player, [0])
        times[f"name:{player}"] = MILLISECONDS.read(at)
        people.append(Person(player, name, False, former, IDENTITIES.read(identities)))
    return Group("", people=tuple(people), last_player=len(people), revised_at=times)


def _match(source: JsonObject, version: int, people: Group, offset: int | None) -> StoredMatch:
    def known(player: str) -> str:
        require(player in people.names)
        return player

    game, started_at = GAME.read(source["game"]), _TIME.read(source["at"])
    table, rounds = source["table"], list(hand_over.read_rounds(source, version, known))
    if version == 1:
        lines = list(
            ByPlayer(whole_number(-(10**12), 10**13)).read(source["lines"], COMMAND_ID.read)
        )
        identity, stored = version_2.identity_of(started_at, lines[0]), Several(codecs(game).round)
        table, written = version_2.upgrade(table, stored.write(tuple(rounds)), identity, lines[-1])
        rounds = list(stored.read(written))
    table = codecs(game).table.read(table, known)
    check_play(game, table, rounds)
    require(has_sound_ids(table, rounds))
    origin, day = LIST.read(source.get("day", [Origin.PLAYED, started_at]))
    return StoredMatch(
        id="",
        watch_id="",
        reference="",
        group=people,
        session=Session(0, "", _TIME.read(day), member_of(Origin).read(origin), offset),
        version=1,
        started_at=started_at,
        played_at=_TIME.read(max([started_at, *(played.entered_at or 0 for played in rounds)])),
        changed_at=0,
        play=Match.of(game, table, rounds),
    )
