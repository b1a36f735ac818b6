"""What a game's rules must give, and what they may. Shared code never asks which game it has."""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from scorekeeper.model.codec import Codec, Field
from scorekeeper.model.house_rules import HouseRules, RulesT
from scorekeeper.model.table import (
    EntryT,
    Lineup,
    MatchSoFar,
    Outlook,
    Result,
    ResultT,
    Round,
    SomeTable,
    TableT,
    Tally,
    with_leavers,
)
from scorekeeper.model.verdict import Impossible, Note

PartT = TypeVar("PartT")


class Feat(NamedTuple):
    """A possible record. It comes from a match's tally, so History reads no rounds."""

    title: str
    player: str
    merit: int
    """The feat with the highest merit holds the record. In a tie, the earlier feat keeps it."""
    detail: Note
    serial: int | None = None
    """The round in which the feat happened, or None for the match as a whole."""
    adds_up: bool = False
    """Whether the record is for a player's sum over all matches."""
    is_final: bool = False
    """Whether the feat is known only once the match is over."""


class Results(NamedTuple):
    """What a player brings to the league from one match."""

    played: int
    wins: int
    form: tuple[bool, ...]
    """Whether the player won each of their latest matches or games, oldest first."""


class Game(ABC, Generic[RulesT, TableT, EntryT, ResultT]):
    key: str
    title: str
    presets: Mapping[str, RulesT]
    """The first preset is the standard.

    It must never change: stored rounds say only how their rules differ from it.
    """
    table_type: type[TableT]
    entry_codec: Codec[EntryT]
    result_codec: Codec[ResultT]

    @abstractmethod
    def check_lineup(self, rules: RulesT, count: int) -> None:
        """Raises `Impossible` if that many people cannot play."""

    @abstractmethod
    def score(self, rules: RulesT, seats: Lineup, entry: EntryT) -> tuple[EntryT, ResultT]:
        """The entry in its standard form, and its result. Raises a `Problem`."""

    @abstractmethod
    def outlook(self, play: MatchSoFar[RulesT, TableT, EntryT, ResultT]) -> Outlook:
        """The standings, whether the match is over, and who deals and starts next."""

    # Everything below is optional. The defaults suit a game in which everybody plays every round,
    # and one phone enters the whole round.

    round_word = "round"
    league_counts_rounds = False
    table_size: int | None = None
    """For a game with a queue, how many sit. Only such a game can spread over more tables."""
    table_fields: tuple[Field, ...] = ()
    """Which of a table's optional fields the game uses, and how to store them."""

    def can_play(self, rules: RulesT, count: int) -> bool:
        with suppress(Impossible):
            self.check_lineup(rules, count)
            return True
        return False

    @property
    def takes_starts(self) -> bool:
        return any(each.name == "starts" for each in self.table_fields)

    @property
    def standard(self) -> RulesT:
        return next(iter(self.presets.values()))

    def count(
        self,
        tally: Tally,
        table: TableT,
        played: Round[RulesT, EntryT, ResultT],
        to_come: Container[int],
    ) -> None:
        """Adds this game's own counters for a round to `tally`.

        An adjustment or a joining whose `after` is in `to_come` has not happened yet.
        """

    def results(self, over: bool, ranks: Mapping[str, int], tally: Tally) -> dict[str, Results]:
        """What a match brings to the league: matches or rounds, played and won."""
        places = with_leavers(ranks, tally) if over else {}
        return {player: Results(1, int(rank == 1), (rank == 1,)) for player, rank in places.items()}

    def feats(
        self, tally: Tally, totals: Mapping[str, int], winners: Sequence[str]
    ) -> Iterator[Feat]:
        """The feats in a match that might be records."""
        return iter(())

    def has_limit(self, rules: RulesT) -> bool:
        """Whether a match ends by itself."""
        return True

    def final_rules(self, rules: RulesT) -> RulesT:
        """The rules for a session's final, given those that its tables played by."""
        return rules

    def seats(self, lineup: Lineup) -> Lineup:
        """The players of a lineup who hold cards."""
        return lineup

    def lineup_after(self, played: Round[RulesT, EntryT, ResultT]) -> Lineup:
        """The same people, as they sit for the next round."""
        return played.lineup

    def lineup_without(self, lineup: Lineup, player: str) -> Lineup:
        return tuple(other for other in lineup if other != player)

    def roll(self, play: MatchSoFar[RulesT, TableT, EntryT, ResultT]) -> Lineup:
        """The order in which to list a match's people. Repeats are dropped."""
        return (*play.table.lineup, *play.tally)

    def admit(self, entry: EntryT, replaces: EntryT | None) -> EntryT:
        """Checks a typed entry, and adds whatever it keeps from the entry that it `replaces`.

        Raises a `Problem`.
        """
        return entry

    def same_entry(self, first: EntryT, second: EntryT) -> bool:
        """Whether two entries, both in the form that `score` gives, mean the same."""
        return first == second

    def combine(self, was: EntryT, mine: EntryT, theirs: EntryT) -> EntryT:
        """Merges two corrections of the entry `was`. Where both changed a part, `mine` wins."""
        return changed_or(was, mine, theirs)

    def parts(self, entry: EntryT) -> dict[str, Any]:
        """What two phones can change apart from each other. A player's part ends in `:PLAYER`."""
        return {"entry": entry}

    def from_parts(self, parts: Mapping[str, Any]) -> EntryT:
        """Raises a `Problem` for parts that contradict each other."""
        entry: EntryT = parts["entry"]
        return entry

    def is_sound(self, played: Round[RulesT, EntryT, ResultT]) -> bool:
        """Whether a round from an export is consistent. The import does not score it again."""
        scored = self.score(played.rules, self.seats(played.lineup), played.entry)
        return scored == (played.entry, played.result)

    def table_is_sound(self, table: TableT) -> bool:
        """Whether the game's own fields are consistent, in a table from an export."""
        return True

    def with_rules_in_play(self, table: TableT) -> TableT:
        """Moves the round in play to the table's present rules. Raises a `Problem`."""
        return table

    def close_round(self, table: TableT, entry: EntryT, seen: EntryT | None) -> TableT:
        """The table after the round in play is saved as `entry`.

        `seen` is as much of the round as the sender knew others had entered.
        """
        return table

    def with_part(self, entry: EntryT, part: EntryT, seen: EntryT | None) -> EntryT:
        """`entry`, updated with the pieces of `part` that its sender had not `seen`."""
        return entry

    def settle(
        self, play: MatchSoFar[RulesT, TableT, EntryT, ResultT], table: TableT
    ) -> tuple[TableT, EntryT | None]:
        """Tidies a changed table. Also returns the round's entry, if the change completed it."""
        return table, None

    def detail(self, entry: EntryT) -> int:
        """How detailed an entry is. Of two entries with the same points, the fuller is kept."""
        return 0

    def with_in_play(self, table: TableT, dealt_at: TableT, part: EntryT | None) -> TableT:
        """`table` with `part` entered of the round in play, whose deal is that of `dealt_at`."""
        return table

    def before_merge(
        self, play: MatchSoFar[RulesT, TableT, EntryT, ResultT], pair: tuple[str, str]
    ) -> MatchSoFar[RulesT, TableT, EntryT, ResultT]:
        """Makes a match ready for two players to become one. Raises a `Problem`."""
        return play


SomeGame = Game[HouseRules, SomeTable, object, Result]


def changed_or(was: PartT, mine: PartT, theirs: PartT) -> PartT:
    """Merges one part of an entry: `mine` if it differs from `was`, and otherwise `theirs`."""
    return theirs if mine == was else mine


def parts_called(name: str, parts: Mapping[str, PartT]) -> dict[str, PartT]:
    """The parts `NAME:PLAYER`, by player."""
    split = ((*key.partition(":"), value) for key, value in parts.items())
    return {player: value for kind, colon, player, value in split if colon and kind == name}


def as_parts(name: str, by_player: Mapping[str, PartT]) -> dict[str, PartT]:
    return {f"{name}:{player}": value for player, value in by_player.items()}
