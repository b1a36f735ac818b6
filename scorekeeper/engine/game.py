"""What a match is made of, and the protocol that a game fills in.

A player is any string. Stored matches use ids, and the referee uses names.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

RulesT = TypeVar("RulesT")
EntryT = TypeVar("EntryT")
ResultT = TypeVar("ResultT")

MAX_ROUNDS = 20_000
MAX_POINTS = 100_000

Lineup = tuple[str, ...]
Counts = dict[str, int]
Tally = dict[str, Counts]
"""Named counters for each player, added up round by round."""


@dataclass(frozen=True)
class Table(Generic[RulesT, EntryT]):
    """Everything about a match but its rounds."""

    rules: RulesT
    lineup: Lineup
    """Who is here now: the seats clockwise, then any queue."""
    past_rules: tuple[RulesT, ...] = ()
    """Rules since replaced. A round stays under those that it was played by."""
    starts: dict[str, int] = field(default_factory=dict)
    """Starting totals that the table typed."""
    dealer: str | None = None
    starter: str | None = None
    """With `dealer`, the table's own choice for the next round."""
    ended: bool = False
    partial: EntryT | None = None
    """The hands sent so far for the round in play."""

    def rules_of(self, era: int) -> RulesT:
        return self.past_rules[era] if era < len(self.past_rules) else self.rules


@dataclass(frozen=True, slots=True)
class Round(Generic[EntryT, ResultT]):
    """What was entered, and the result as it was announced."""

    lineup: Lineup
    entry: EntryT
    result: ResultT
    dealer: str | None = None
    starter: str | None = None
    era: int = 0
    """How many times the rules had changed before this round."""


AnyTable = Table[Any, Any]
AnyRound = Round[Any, Any]


class Result(Protocol):
    """What shared code may ask of any game's result."""

    @property
    def winners(self) -> tuple[str, ...]: ...

    @property
    def loser(self) -> str: ...

    @property
    def marks(self) -> Mapping[str, int]:
        """Each player's number on the score sheet. Lower is better."""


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


class Game(Hashable, Protocol):
    key: str
    title: str
    round_word: str
    seat_count: int | None
    """How many play at once while the rest queue. None: everybody plays."""
    has_totals: bool
    """Whether marks add up to a total, which may start above zero.

    Such a game keeps the counters `start`, `total` and `last_drop` in its tally.
    """
    entry_type: Any
    result_type: Any
    presets: Mapping[str, Any]

    def check_lineup(self, rules: Any, count: int) -> None:
        """Raises `Impossible` if that many people cannot play."""

    def score(self, rules: Any, seats: Lineup, entry: Any) -> tuple[Any, Result]:
        """The entry in its standard form, and its result. Raises a `Problem`."""

    def admit(self, entry: Any, replaces: Any | None) -> Any:
        """A table's entry, with what it keeps of the one that it corrects. Raises a `Problem`."""

    def same_entry(self, first: Any, second: Any) -> bool:
        """Whether two standard entries say the same."""

    def entry_from_marks(self, marks: Mapping[str, int], drops: Mapping[str, int]) -> Any:
        """The entry for a row of a score sheet, and for what came off the totals after it."""

    def sheet_rules(self, count: int) -> Any:
        """The rules for a score sheet of that many players: no limit applies."""

    def is_sound(self, seats: Lineup, entry: Any, result: Any) -> bool:
        """Whether a round from an export fits its seats. It is not scored again."""

    def gather(self, table: AnyTable, player: str, hand: str | int, called: bool | None) -> Any:
        """`table.partial` with one player's own hand added. Raises a `Problem`."""

    def holds(
        self, rules: Any, entry: Any, player: str, hand: str | int, called: bool | None
    ) -> bool:
        """Whether a finished round already has this hand."""

    def contradicted(self, table: AnyTable, entry: Any) -> list[str]:
        """Those whose own hand in `table.partial` says otherwise than this whole round."""

    def carry_over(self, table: AnyTable) -> tuple[Any, bool]:
        """`table.partial`, checked against the table as it now is, and whether it is complete."""

    def count(self, tally: Tally, table: AnyTable, played: AnyRound) -> None:
        """Adds this game's own counters for a round to `tally`."""

    def lineup_after(self, played: AnyRound) -> Lineup: ...

    def outlook(self, table: AnyTable, tally: Tally, last: AnyRound | None, count: int) -> Outlook:
        """The standings after `count` rounds, of which `last` is the latest."""


def seats_of(game: Game, lineup: Lineup) -> Lineup:
    return lineup[: game.seat_count]


def shared_ranks(keys: Mapping[str, Any]) -> dict[str, int]:
    """Players by rising key. Equal keys share a rank: 1, 1, 3."""
    ordered = sorted(keys.values())
    return {
        player: ordered.index(keys[player]) + 1 for player in sorted(keys, key=keys.__getitem__)
    }
