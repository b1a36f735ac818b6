"""What a file holds, and what a group already has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from scorekeeper.core.commands import Source
from scorekeeper.core.records import (
    Change,
    Group,
    Logged,
    Measure,
    Origin,
    Person,
    Season,
)
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.verdict import Note


@dataclass(frozen=True)
class IncomingMatch:
    play: SomeMatch
    log: Sequence[Change] = ()
    """A sheet has none."""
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
    people: list[Person]
    sessions: Callable[[Mapping[str, str]], list[IncomingSession]]
    """Builds the sessions, given the id that each of `people` has in the receiving group."""
    name: str | None = None
    notes: list[Note] = field(default_factory=list)
    """What was left out or assumed."""
    seasons: Sequence[Season] = ()
    league_by: Measure = Measure.WINS
    is_handed_over: bool = False
    """Whether the match came in a hand-over link, which holds no log and perhaps no cards.
    """

    @property
    def names(self) -> dict[str, str]:
        return {person.id: person.name for person in self.people}


class Archive:
    """A group's sessions and summaries. A decision needs only a few of its matches whole."""

    def __init__(
        self, source: Source, group: Group | None, loaded: dict[str, Logged] | None = None
    ) -> None:
        """`loaded` keeps matches, by their marks, from one transaction for the next."""
        self._source, self.group, self._loaded = source, group, {} if loaded is None else loaded
        self._marks = source.marks(group.id) if group else {}
        self.sessions = source.sessions(group.id) if group else []
        self.matches = source.summaries(group.id) if group else []

    def load(self, match_id: str) -> Logged:
        if (mark := self._marks[match_id]) not in self._loaded:
            match = self._source.match(match_id)
            self._loaded[mark] = match, self._source.log(match)[::-1]
        return self._loaded[mark]
