"""What is stored, as frozen values. Times are milliseconds since 1970."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, timezone
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from scorekeeper.core.names import name_key
from scorekeeper.model.game import SomeGame
from scorekeeper.model.lineage import Lineage
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.table import SomeRound, Tally

OPENING_ROUNDS = 3
Names = Mapping[str, str]
"""Players' names, by id."""

DAY_MILLISECONDS = 24 * 60 * 60 * 1000


class Person(NamedTuple):
    id: str
    name: str
    retired: bool = False
    former: tuple[str, ...] = ()
    """Earlier names, oldest first."""
    identities: tuple[str, ...] = ()
    """Empty while `known_by` follows from the name."""

    @property
    def known_by(self) -> tuple[str, ...]:
        """What names the person in every copy of the group: the name that they first came under.

        So two phones that each add Di have added one person. Someone merged has several.
        """
        return self.identities or (name_key(self.every_name[0]),)

    @property
    def every_name(self) -> tuple[str, ...]:
        return (*self.former, self.name)


class Measure(StrEnum):
    """What a league is ranked by."""

    WINS = "wins"
    SHARE = "share"
    RATING = "rating"


class Season(NamedTuple):
    name: str
    first_day: date
    last_day: date | None = None
    closed_at: int | None = None
    """When the group closed the season. A match begun later on `last_day` is outside the season."""
    league_by: Measure | None = None
    """What it was ranked by when it ended. One that was closed without this went by wins."""


class Merge(NamedTuple):
    id: str
    kept: str
    gone: Person
    earlier: tuple[tuple[str, ...], ...] = ()
    """The `successors` of the merge before, as pairs."""

    @property
    def successors(self) -> dict[str, str]:
        """Whom each player who has gone became, for a phone that has not heard."""
        pairs = (*self.earlier, (self.gone.id, self.kept))
        return {gone: self.kept if kept == self.gone.id else kept for gone, kept in pairs}


class TakenBack(NamedTuple):
    """What taking an import back did, so that it can be undone."""

    id: str
    at: int
    deleted: int
    put_back: int
    """How many matches were put back as they were before the import."""
    seasons: tuple[Season, ...]


class ImportRecord(NamedTuple):
    id: str
    at: int
    matches: int
    changed_sessions: tuple[int, ...]
    """The sessions in which the import brought a match up to date."""
    seasons: tuple[str, ...]
    """The names of the seasons that the import added."""
    taken_back: TakenBack | None = None


@dataclass(frozen=True)
class Group:
    id: str
    name: str | None = None
    people: tuple[Person, ...] = ()
    last_player: int = 0
    """Numbers are never reused, so a phone cannot come to stand for someone else."""
    seasons: tuple[Season, ...] = ()
    """Oldest first."""
    last_merge: Merge | None = None
    """The latest merge, which can be undone."""
    imports: tuple[ImportRecord, ...] = ()
    """The imports that can be taken back, or brought in again, oldest first."""
    name_changes: int = 0
    """How many times a new name has given every match of the group a new version."""
    revised_at: Mapping[str, int] = field(default_factory=dict, compare=False)
    """When each part last changed, such as `name:p2`. Of two copies' parts, the later stands."""
    league_by: Measure = Measure.WINS

    @cached_property
    def names(self) -> Names:
        return {person.id: person.name for person in self.people}

    def player_now(self, player: str) -> str:
        """The id that stands for this player now, which is another's after a merge."""
        return self.last_merge.successors.get(player, player) if self.last_merge else player


class Origin(StrEnum):
    PLAYED = "played"
    DATED = "dated"
    """From a score sheet, which gives only the day."""
    UNDATED = "undated"


class Session(NamedTuple):
    number: int
    watch_id: str
    started_at: int
    origin: Origin
    offset: int | None = None
    """The table's own clock, in minutes east of UTC."""


class Placement(NamedTuple):
    """Which session a match is in. It holds no link, since logs are exported."""

    number: int
    started_at: int
    origin: Origin
    offset: int | None = None

    @classmethod
    def of(cls, session: Session) -> "Placement":
        return cls(session.number, session.started_at, session.origin, session.offset)

    def as_session(self, watch_id: str = "") -> Session:
        return Session(self.number, watch_id, self.started_at, self.origin, self.offset)


@dataclass(frozen=True)
class StoredMatch:
    id: str
    watch_id: str
    reference: str
    """Names the match in a phone's storage. It grants nothing, and outlasts replaced links."""
    group: Group
    session: Session
    version: int
    started_at: int
    played_at: int
    """When a round or hand last came in. Corrections do not keep a session open."""
    changed_at: int
    play: SomeMatch
    successor: str | None = None
    """The id of the match that its people went on to."""
    deleted_at: int | None = None
    imported_by: str | None = None

    @property
    def names(self) -> Names:
        return self.group.names

    @property
    def lineage(self) -> Lineage:
        return self.play.table.lineage


class MatchSummary(NamedTuple):
    """A match without its rounds."""

    id: str
    watch_id: str
    session: int
    """The session's number."""
    game: SomeGame
    over: bool
    successor: str | None
    started_at: int
    played_at: int
    rounds: int
    scores: dict[str, int]
    """What each player is ranked by, best first."""
    ranks: dict[str, int]
    tally: Tally
    practice: bool = False
    deleted_at: int | None = None
    imported_by: str | None = None
    opening: tuple[Mapping[str, int], ...] = ()
    """The marks of the first rounds. An import uses them to find matches that it has already."""
    identities: tuple[str, ...] = ()

    @property
    def is_going(self) -> bool:
        return not (self.over or self.successor)

    @property
    def winners(self) -> list[str]:
        return [player for player, rank in self.ranks.items() if rank == 1 and self.over]


def living(matches: Iterable[MatchSummary], but: str | None = None) -> list[MatchSummary]:
    """Those that are not deleted, except the one with the id `but`."""
    return [each for each in matches if each.deleted_at is None and each.id != but]


def only_in(players: Iterable[str], others: Iterable[MatchSummary]) -> set[str]:
    """Those of a match's players who are in none of the other matches, except deleted ones."""
    return set(players).difference(*(each.scores for each in living(others)))


def summary_of(match: StoredMatch) -> MatchSummary:
    play = match.play
    return MatchSummary(
        match.id,
        match.watch_id,
        match.session.number,
        play.game,
        play.over,
        match.successor,
        match.started_at,
        match.played_at,
        len(play.rounds),
        play.scores,
        play.ranks,
        play.tally,
        play.table.practice,
        match.deleted_at,
        match.imported_by,
        opening_of(play),
        match.lineage.identities,
    )


def opening_of(play: SomeMatch) -> tuple[Mapping[str, int], ...]:
    return tuple(dict(played.result.marks) for played in play.rounds[:OPENING_ROUNDS])


def next_number(sessions: Iterable[Session]) -> int:
    return max((each.number for each in sessions), default=0) + 1


def in_order(sessions: Iterable[Session]) -> list[Session]:
    """Oldest first. What has no date is taken to be older than all that has."""
    return sorted(sessions, key=lambda s: (s.origin is not Origin.UNDATED, s.started_at, s.number))


class Kind(StrEnum):
    START = "start"
    IMPORT = "import"
    ADD = "add"
    HAND = "hand"
    CORRECT = "correct"
    DELETE = "delete"
    TABLE = "table"
    RENAME = "rename"
    MERGE = "merge"
    SETTLE = "settle"
    SUBSTITUTE = "substitute"
    RESCORE = "rescore"
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True)
class Side:
    """What a change touched, as it was before or after."""

    table: Mapping[str, object] = field(default_factory=dict)
    """Attributes of the table."""
    round: SomeRound | None = None
    name: Names = field(default_factory=dict)
    player: str | None = None
    """The player whose hand was sent.

    For a substitution, the player replaced (before) or the player who played (after).
    """
    rounds: tuple[SomeRound, ...] = ()
    """For a merge or an import, every round. For a settling, the rounds from `Change.number` on."""
    left_out: tuple[SomeRound, ...] = ()
    """The rounds of either copy that a settling did not keep."""
    set_aside: Mapping[str, object] = field(default_factory=dict)
    """The adjustments and hands that a settling did not keep, as attributes of a table."""
    absorbed: tuple[str, ...] = ()
    """The identities of a match that became part of this one."""
    session: Placement | None = None


class Target(NamedTuple):
    """The change that an undo took back, or that a redo put back."""

    version: int
    kind: Kind


@dataclass(frozen=True)
class Change:
    """A line of a match's log."""

    id: str
    """The id of the command that made the change."""
    version: int
    at: int
    actor: str
    """A player's id, or one of `DEVICES`."""
    kind: Kind
    number: int | None = None
    """The number that the changed round had at the time."""
    before: Side = Side()
    after: Side = Side()
    undone: bool = False
    target: Target | None = None

    @property
    def replaces_rounds(self) -> bool:
        """Whether this change, or the one that it reverses, may differ in many rounds."""
        kind = self.target.kind if self.target else self.kind
        return kind in (Kind.SETTLE, Kind.SUBSTITUTE, Kind.RESCORE)


DEVICES = ("phone", "api", "import")
"""Senders who are no player. A `phone` is one whose owner is unknown."""


Logged = tuple[StoredMatch, Sequence[Change]]
"""A match and its log, oldest line first."""


def local_time(milliseconds: int, offset: int | None) -> datetime:
    """On the table's own clock. Where that is not known, this machine's stands in."""
    zone = None if offset is None else timezone(timedelta(minutes=offset))
    return datetime.fromtimestamp(milliseconds // 1000, zone)


def start_time(origin: Origin, started_at: int, offset: int | None) -> datetime:
    """When a session began. A session that has only a date is stored at noon UTC of that day."""
    return local_time(started_at, 0 if origin is Origin.DATED else offset)


def day_of(session: Session) -> date:
    return start_time(session.origin, session.started_at, session.offset).date()


def known_day(session: Session) -> date | None:
    return None if session.origin is Origin.UNDATED else day_of(session)


def noon_of(day: date) -> int:
    """When a session begins of which only the day is known."""
    return int(datetime.combine(day, time(12), UTC).timestamp()) * 1000
