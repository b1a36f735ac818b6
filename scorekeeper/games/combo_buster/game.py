"""A Combo Buster match: the finishing order, the seat, and who deals and leads (B14, B15)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from scorekeeper.engine.cards import write_cards
from scorekeeper.engine.game import Lineup, Outlook, Round, Table, Tally
from scorekeeper.engine.notation import read_cards
from scorekeeper.engine.seating import leave
from scorekeeper.engine.verdict import Impossible
from scorekeeper.games.combo_buster.deck import check_one_deck
from scorekeeper.games.combo_buster.rules import HAND_SIZE, MAX_PEOPLE, PRESETS, SEATS, Rules
from scorekeeper.games.combo_buster.standings import count_place, place_points, rank_players


@dataclass(frozen=True, slots=True)
class Entry:
    order: tuple[str, ...]
    """Who went out, first to last. The loser may be left off."""
    leftover: str | None = None
    """The cards that the loser still held."""


@dataclass(frozen=True, slots=True)
class Finish:
    order: tuple[str, ...]

    @property
    def winners(self) -> tuple[str, ...]:
        return self.order[:1]

    @property
    def loser(self) -> str:
        return self.order[-1]

    @property
    def marks(self) -> Mapping[str, int]:
        return {player: place for place, player in enumerate(self.order, start=1)}


ComboTable = Table[Rules, Entry]
ComboRound = Round[Entry, Finish]


class ComboBuster:
    key = "combo_buster"
    title = "Combo Buster"
    round_word = "game"
    seat_count: int | None = SEATS
    has_totals = False
    entry_type: Any = Entry
    result_type: Any = Finish
    presets: Mapping[str, Any] = PRESETS

    def check_lineup(self, rules: Rules, count: int) -> None:
        if not SEATS <= count <= MAX_PEOPLE:
            raise Impossible(
                "combo_count", rule="B14", field="players", count=count, few=SEATS, most=MAX_PEOPLE
            )

    def score(self, rules: Rules, seats: Lineup, entry: Entry) -> tuple[Entry, Finish]:
        for position, player in enumerate(entry.order):
            if player not in seats:
                raise Impossible("not_seated", rule="B14", field="order", player=player)
            if player in entry.order[:position]:
                raise Impossible("finishes_twice", rule="B14", field="order", player=player)
        unplaced = tuple(player for player in seats if player not in entry.order)
        if len(unplaced) > 1:
            raise Impossible("places_missing", rule="B14", field="order", players=unplaced)
        order = entry.order + unplaced
        return Entry(order, _read_leftover(entry.leftover, order[-1])), Finish(order)

    def admit(self, entry: Entry, replaces: Entry | None) -> Entry:
        return entry

    def same_entry(self, first: Entry, second: Entry) -> bool:
        cards = [sorted((entry.leftover or "").split()) for entry in (first, second)]
        return first.order == second.order and cards[0] == cards[1]

    def entry_from_marks(self, marks: Mapping[str, int], drops: Mapping[str, int]) -> Entry:
        if sorted(marks.values()) != list(range(1, SEATS + 1)):
            raise Impossible("not_four_places", rule="B14", places=list(marks.values()))
        return Entry(tuple(sorted(marks, key=marks.__getitem__)))

    def sheet_rules(self, count: int) -> Rules:
        return Rules()

    def is_sound(self, seats: Lineup, entry: Entry, result: Finish) -> bool:
        return self.score(Rules(), seats, entry) == (entry, result)

    def gather(self, table: Any, player: str, hand: str | int, called: bool | None) -> NoReturn:
        raise Impossible("no_hands_in_this_game", field="hand")

    def holds(
        self, rules: Rules, entry: Entry, player: str, hand: str | int, called: bool | None
    ) -> NoReturn:
        raise Impossible("no_hands_in_this_game", field="hand")

    def contradicted(self, table: ComboTable, entry: Entry) -> list[str]:
        return []

    def carry_over(self, table: ComboTable) -> tuple[None, bool]:
        return None, False

    def lineup_after(self, played: ComboRound) -> Lineup:
        loser = played.result.loser
        waiting = len(played.lineup) > SEATS
        return (*leave(played.lineup, loser, SEATS), loser) if waiting else played.lineup

    def count(self, tally: Tally, table: ComboTable, played: ComboRound) -> None:
        for player, place in played.result.marks.items():
            count_place(tally[player], place)

    def outlook(
        self, table: ComboTable, tally: Tally, last: ComboRound | None, count: int
    ) -> Outlook:
        rules, seats = table.rules, table.lineup[:SEATS]
        progress = (
            (rules.wins_limit, [counts.get("rounds_won", 0) for counts in tally.values()]),
            (rules.points_limit, [place_points(rules, counts) for counts in tally.values()]),
            (rules.max_rounds, [count]),
        )
        over = table.ended or any(limit and max(got, default=0) >= limit for limit, got in progress)
        dealer, starter = seats[-1], None
        if last:
            loser = last.result.loser
            dealer = loser if loser in table.lineup else seats[last.lineup.index(loser)]
            starter = last.result.order[0] if set(seats) == set(last.result.order) else None
        return Outlook(
            rank_players(rules, tally, [*table.lineup, *tally]),
            over,
            table.dealer if table.dealer and table.dealer in table.lineup else dealer,
            table.starter if table.starter in seats else starter,
        )


def _read_leftover(text: str | None, loser: str) -> str | None:
    if text is None:
        return None
    cards = read_cards(text, "leftover")
    if not 1 <= len(cards) <= HAND_SIZE:
        raise Impossible(
            "leftover_count", rule="B14", field="leftover", player=loser, count=len(cards)
        )
    check_one_deck(cards, "leftover")
    return write_cards(cards)
