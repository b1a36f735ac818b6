"""Adding what a file holds to a group: all of it, or nothing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    Effect,
    Intent,
    SaveGroup,
    Stamp,
    derived_id,
)
from scorekeeper.core.people import enrol, person_in, with_person
from scorekeeper.core.records import (
    Change,
    Group,
    Kind,
    MatchSummary,
    Origin,
    Person,
    Season,
    Session,
)
from scorekeeper.core.seasons import with_seasons
from scorekeeper.core.starting import new_match
from scorekeeper.engine.match import SomeMatch
from scorekeeper.engine.table import Tally
from scorekeeper.engine.verdict import Conflict, Note

MAX_MATCHES = 20_000


@dataclass(frozen=True)
class IncomingMatch:
    play: SomeMatch
    log: Sequence[Change] = ()
    version: int = 1
    started_at: int | None = None
    played_at: int | None = None
    deleted_at: int | None = None


@dataclass(frozen=True)
class IncomingSession:
    started_at: int | None
    origin: Origin
    matches: list[IncomingMatch]
    offset: int | None = None


@dataclass(frozen=True)
class Incoming:
    """What a file was understood to hold."""

    people: list[Person]
    sessions: Callable[[Mapping[str, str]], list[IncomingSession]]
    """Builds the sessions, given the id that each of `people` has in the receiving group."""
    name: str | None = None
    notes: list[Note] = field(default_factory=list)
    """What was left out or assumed."""
    seasons: Sequence[Season] = ()

    @property
    def names(self) -> dict[str, str]:
        return {person.id: person.name for person in self.people}


@dataclass(frozen=True)
class Archive:
    """What a group already has."""

    group: Group | None = None
    """None: the import starts one."""
    sessions: Sequence[Session] = ()
    matches: Sequence[MatchSummary] = ()


@dataclass(frozen=True)
class Import(Intent[Archive]):
    seed: str
    incoming: Incoming

    def decide(self, state: Archive, stamp: Stamp, now: int) -> list[Effect]:
        before = state.group or Group(derived_id(self.seed, "group"), self.incoming.name)
        group, ids = enrol_people(with_seasons(before, self.incoming.seasons), self.incoming.people)
        effects: list[Effect] = [SaveGroup(group)]
        number = max((session.number for session in state.sessions), default=0)
        for index, source in enumerate(_without_known(state, self.incoming.sessions(ids))):
            number += 1
            watch_id = derived_id(self.seed, "session", index)
            session = Session(
                number, watch_id, source.started_at or now, source.origin, source.offset
            )
            effects.append(AddSession(group.id, session))
            for position, each in enumerate(source.matches):
                seed = derived_id(self.seed, index, position)
                started_at = each.started_at or session.started_at
                match = replace(
                    new_match(seed, group, session, each.play, started_at, now),
                    version=each.version,
                    deleted_at=each.deleted_at,
                    played_at=each.played_at or session.started_at,
                )
                opening = Change(stamp.id, 1, now, "import", Kind.IMPORT)
                effects.append(AddMatch(match, each.log or [opening]))
        return effects


def enrol_people(before: Group, people: Sequence[Person]) -> tuple[Group, dict[str, str]]:
    """Matches another group's people by name. Also gives the id here for each id there."""
    group, lineup = enrol(before, [person.name for person in people])
    for person, player in zip(people, lineup, strict=True):
        if person.retired and player not in before.names:
            group = with_person(group, person_in(group, player)._replace(retired=True))
    return group, {person.id: player for person, player in zip(people, lineup, strict=True)}


def _without_known(state: Archive, sessions: list[IncomingSession]) -> list[IncomingSession]:
    """Leaves out matches that the group already has, since an import cannot be undone."""
    undated = {session.number for session in state.sessions if session.origin is Origin.UNDATED}
    known: dict[tuple[int | None, int], list[Tally]] = {}
    for summary in (each for each in state.matches if each.deleted_at is None):
        started = None if summary.session in undated else summary.started_at
        known.setdefault((started, summary.rounds), []).append(summary.tally)

    def is_new(session: IncomingSession, match: IncomingMatch) -> bool:
        started = (
            None if session.origin is Origin.UNDATED else match.started_at or session.started_at
        )
        if match.deleted_at is not None:
            return state.group is None
        return match.play.tally not in known.get((started, len(match.play.rounds)), ())

    kept = [
        replace(session, matches=[match for match in session.matches if is_new(session, match)])
        for session in sessions
    ]
    if count_matches(kept) == count_matches(sessions):
        return sessions
    if not count_matches(kept):
        raise Conflict("import_all_known")
    return [session for session in kept if session.matches]


def count_matches(sessions: Sequence[IncomingSession]) -> int:
    return sum(len(session.matches) for session in sessions)
