"""What a file was understood to hold, before any of it is stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from scorekeeper.engine.match import Match
from scorekeeper.engine.verdict import Note
from scorekeeper.store.records import Change, Person


@dataclass(frozen=True)
class IncomingMatch:
    play: Match
    log: list[Change] = field(default_factory=list)
    version: int = 1
    started_at: int | None = None
    played_at: int | None = None


@dataclass(frozen=True)
class IncomingSession:
    started_at: int | None
    origin: str
    matches: list[IncomingMatch]


@dataclass(frozen=True)
class Incoming:
    people: list[Person]
    sessions: Callable[[Mapping[str, str]], list[IncomingSession]]
    """Builds the sessions, given the id that each of `people` has in the receiving group."""
    name: str | None = None
    notes: list[Note] = field(default_factory=list)
    """What was left out or assumed."""

    @property
    def names(self) -> dict[str, str]:
        return {person.id: person.name for person in self.people}
