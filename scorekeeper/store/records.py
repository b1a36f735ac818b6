"""What the store hands out: frozen values, free of any transaction."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from scorekeeper.engine.game import Game, Tally
from scorekeeper.engine.match import Match


class Links(NamedTuple):
    id: str
    watch_id: str
    game: str


class Group(NamedTuple):
    key: int
    id: str
    name: str | None


class Person(NamedTuple):
    id: str
    name: str
    retired: bool = False


class Session(NamedTuple):
    key: int
    number: int
    watch_id: str
    started_at: int
    origin: str


@dataclass(frozen=True)
class StoredMatch:
    key: int
    id: str
    watch_id: str
    group: Group
    session: Session
    version: int
    started_at: int
    played_at: int
    changed_at: int
    successor: Links | None
    names: Mapping[str, str]
    """Every player of the group, by id."""
    play: Match


class MatchSummary(NamedTuple):
    """A match without its rounds."""

    key: int
    id: str
    watch_id: str
    session_key: int
    game: Game
    over: bool
    started_at: int
    played_at: int
    rounds: int
    scores: dict[str, int]
    """What each player is ranked by, best first."""
    ranks: dict[str, int]
    tally: Tally

    @property
    def winners(self) -> list[str]:
        return [player for player, rank in self.ranks.items() if rank == 1 and self.over]


class Change(NamedTuple):
    """A line of a match's log.

    `before` and `after` hold only what changed: fields of the `table`, a `round`, or a `name`.
    For a hand they also say which `player`'s it is.
    """

    version: int
    at: int
    actor: str
    """A player's id, or `phone` (whose owner is unknown), `api` or `import`."""
    kind: str
    number: int | None
    before: dict[str, Any]
    after: dict[str, Any]
    undone: bool = False
