"""What a match is made of.

A player is any string. Stored matches use ids, and the referee uses names.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from scorekeeper.engine.house_rules import HouseRules, RulesT

MAX_ROUNDS = 20_000
MAX_POINTS = 100_000
MAX_NOTES = 500

Lineup = tuple[str, ...]
Counts = dict[str, int]
Tally = dict[str, Counts]
"""Named counters for each player, added up round by round."""


class Result(Protocol):
    """What shared code may ask of any game's result."""

    @property
    def winners(self) -> tuple[str, ...]: ...

    @property
    def loser(self) -> str: ...

    @property
    def marks(self) -> Mapping[str, int]:
        """Each player's number on the score sheet. Lower is better."""


RulesT_co = TypeVar("RulesT_co", bound=HouseRules, covariant=True)
EntryT = TypeVar("EntryT")
ResultT = TypeVar("ResultT", bound=Result)


@dataclass(frozen=True)
class Table(Generic[RulesT_co]):
    """Everything about a match but its rounds. A game may add to it in a subclass."""

    rules: RulesT_co
    lineup: Lineup
    """Who is here now, in order."""
    dealer: str | None = None
    starter: str | None = None
    """`dealer` and `starter` are set when the table chose them for the next round."""
    ended: bool = False
    last_serial: int = 0
    """How many rounds were ever saved. Deleting and undoing do not lower it."""
    notes: str = ""
    """The table's own rules, in its own words."""
    practice: bool = False
    """A practice match stays out of totals, the league, ratings and records."""
    final: bool = False
    """The winner of a final is the champion of its session (B18)."""


TableT = TypeVar("TableT", bound=Table[HouseRules])


def round_id(serial: int) -> str:
    return f"r{serial}"


@dataclass(frozen=True, slots=True)
class Round(Generic[RulesT, EntryT, ResultT]):
    """What happened at the table: who played, by what rules, and the result as announced."""

    serial: int
    """Never reused in a match. Two phones that are apart give the same deal the same serial."""
    lineup: Lineup
    rules: RulesT
    entry: EntryT
    result: ResultT
    dealer: str | None = None
    starter: str | None = None
    entered_at: int | None = field(default=None, compare=False)
    """Puts in order two rounds that each stand on only one copy of a match."""

    @property
    def id(self) -> str:
        return round_id(self.serial)


@dataclass(frozen=True)
class Adjustment:
    """Points that the table added to a total, or took off (C23)."""

    id: str
    player: str
    points: int
    reason: str
    after: int
    """The last serial that had been saved. The adjustment counts from then."""
    entered_at: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Joining:
    """The moment at which a latecomer sat down, which decides the highest total (C12)."""

    after: int
    """The last serial that had been saved."""
    among: dict[str, int]
    """Who had a total at the table, each with the sum of their adjustments until then."""


@dataclass(frozen=True)
class Deal(Generic[RulesT]):
    """A round as its sender knew it, apart from its entry."""

    serial: int
    after: int
    """The serial of the round before this one, or 0 for the first."""
    lineup: Lineup
    rules: RulesT


@dataclass(frozen=True)
class Standing:
    player: str
    rank: int | None
    """None for someone who is out of the running."""
    score: int
    """The number that the player is ranked by."""


@dataclass(frozen=True)
class Outlook:
    """Where a match stands, and what comes next."""

    standings: tuple[Standing, ...]
    over: bool
    dealer: str
    starter: str | None


@dataclass(frozen=True)
class MatchSoFar(Generic[RulesT, TableT, EntryT, ResultT]):
    """What a game is shown of a match. `Match` adds the game, and what follows from its rules."""

    table: TableT
    rounds: tuple[Round[RulesT, EntryT, ResultT], ...]
    """Oldest first, so their serials rise."""
    tally: Tally


# Shared code holds a game's rules, entries and results without looking inside them.
SomeTable = Table[HouseRules]
SomeRound = Round[HouseRules, object, Result]
SomeDeal = Deal[HouseRules]

MeritT = TypeVar("MeritT", int, tuple[float, ...])


def shared_ranks(merits: Mapping[str, MeritT]) -> dict[str, int]:
    """Players by rising merit. Equals share a rank: 1, 1, 3."""
    ordered = sorted(merits.values())
    players = sorted(merits, key=lambda player: merits[player])
    return {player: ordered.index(merits[player]) + 1 for player in players}
