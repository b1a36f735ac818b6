"""What a match is made of.

A player is any string. Stored matches use ids, and the referee uses names.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, Self, TypeVar

from scorekeeper.model.house_rules import HouseRules, RulesT
from scorekeeper.model.lineage import Dot, Lineage, Revisions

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
    """Everything about a match but its rounds. A game may add methods in a subclass."""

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
    lineage: Lineage = field(default=Lineage(), compare=False)

    # These stay empty unless a game lists them in its `table_fields`.

    starts: dict[str, int] = field(default_factory=dict)
    """Starting totals that the table typed."""
    adjustments: tuple["Adjustment", ...] = ()
    joinings: dict[str, "Joining"] = field(default_factory=dict)
    """Older matches have none: a latecomer starts on the highest total at their first round."""
    partial: Any = None
    """As much of the entry for the round in play as has been sent."""
    dealt_in: Lineup | None = None
    dealt_rules: RulesT_co | None = None
    """With `dealt_in`, fixed by the round's first hand. Later changes are for the next round."""

    @property
    def round_lineup(self) -> Lineup:
        return self.dealt_in or self.lineup

    @property
    def round_rules(self) -> RulesT_co:
        return self.dealt_rules or self.rules

    @property
    def moments(self) -> set[int]:
        """The `after` of every adjustment and joining."""
        return {each.after for each in self.adjustments} | {j.after for j in self.joinings.values()}

    def without_hands(self) -> Self:
        if (self.partial, self.dealt_in, self.dealt_rules) == (None, None, None):
            return self
        return replace(self, partial=None, dealt_in=None, dealt_rules=None)

    def with_moments_moved(self, moves: Mapping[int, int]) -> Self:
        """What came after the round with one serial now comes after the round with another."""
        adjustments = (replace(a, after=moves.get(a.after, a.after)) for a in self.adjustments)
        joinings = {
            p: replace(j, after=moves.get(j.after, j.after)) for p, j in self.joinings.items()
        }
        return replace(self, adjustments=tuple(adjustments), joinings=joinings)


TableT = TypeVar("TableT", bound=Table[HouseRules])


@dataclass(frozen=True, slots=True)
class Round(Generic[RulesT, EntryT, ResultT]):
    """What happened at the table: who played, by what rules, and the result as announced."""

    serial: int
    """Names the round in this copy of the match. It never changes, and is never reused."""
    lineup: Lineup
    rules: RulesT
    entry: EntryT
    result: ResultT
    dealer: str | None = None
    starter: str | None = None
    entered_at: int | None = field(default=None, compare=False)
    """Puts in order two rounds that each stand on only one copy of a match."""
    ids: tuple[Dot, ...] = field(default=(), compare=False)
    """Names the round in every copy. Two entries that were made one have both ids."""
    revisions: Revisions = field(default_factory=dict, compare=False)

    @property
    def id(self) -> str:
        return f"r{self.serial}"


@dataclass(frozen=True)
class Adjustment:
    """Points that the table added to a total, or took off (C23)."""

    id: str
    player: str
    points: int
    reason: str
    after: int
    """The serial of the round before it, or 0. The adjustment counts from then."""
    entered_at: int | None = field(default=None, compare=False)
    ids: tuple[Dot, ...] = field(default=(), compare=False)
    revisions: Revisions = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Joining:
    """The moment at which a latecomer sat down, which decides the highest total (C12)."""

    after: int
    """The serial of the round before it, or 0."""
    among: dict[str, int]
    """Who had a total at the table, each with the sum of their adjustments until then.

    Before the first round that is nobody, unless another copy turns out to have earlier ones.
    """
    entered_at: int | None = field(default=None, compare=False)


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
    """Oldest first. A round that was put in between has a higher serial than the next."""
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


def rounds_before(rounds: Sequence[Round[RulesT, EntryT, ResultT]], after: int) -> int:
    """How many rounds stand before something that came `after` the round with that serial.

    A match of an earlier release may name a round that has been deleted since.
    """
    for count in range(len(rounds), 0, -1):
        if rounds[count - 1].serial == after:
            return count
    return sum(played.serial <= after for played in rounds)


def with_leavers(ranks: Mapping[str, int], tally: Tally) -> Mapping[str, int]:
    """Whoever played and then left comes after all who stayed."""
    left = [player for player, own in tally.items() if player not in ranks and own.get("rounds")]
    return {**ranks, **dict.fromkeys(left, len(ranks) + 1)} if ranks and left else ranks


def clockwise_from(seats: Lineup, player: str | None) -> Lineup:
    """The seats in turn, beginning with `player`.

    If `player` has no seat, they stay as they are.
    """
    start = seats.index(player) if player in seats else 0
    return seats[start:] + seats[:start]


def first_clockwise(seats: Lineup, player: str | None, among: Container[str]) -> str | None:
    return next((seat for seat in clockwise_from(seats, player) if seat in among), None)


def left_of(seats: Lineup, player: str | None) -> str:
    return clockwise_from(seats, player)[1 % len(seats)]


def swap(lineup: Lineup, first: str, second: str) -> Lineup:
    exchange = {first: second, second: first}
    return tuple(exchange.get(player, player) for player in lineup)


def follow_moves(now: Lineup, was_due: Lineup, is_due: Lineup) -> Lineup:
    """Applies a round's change of seats to the lineup as it is `now`.

    The change is the difference between `was_due` and `is_due`. Seats that the table has changed by
    hand stay changed, and if someone who should move has left, nobody moves.
    """
    moves = {old: new for old, new in zip(was_due, is_due, strict=True) if old != new}
    if not set(moves) <= set(now):
        return now
    return tuple(moves.get(player, player) for player in now)
