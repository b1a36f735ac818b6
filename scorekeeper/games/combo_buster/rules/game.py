"""A Combo Buster match: the seat, the queue, and who deals and leads (B14, B15)."""

from collections.abc import Container
from dataclasses import replace

from scorekeeper.games.combo_buster.rules import entry as entries
from scorekeeper.games.combo_buster.rules import standings as records
from scorekeeper.games.combo_buster.rules.entry import DRAGON, Bomb, Entry, Finish
from scorekeeper.games.combo_buster.rules.house_rules import MAX_PEOPLE, PRESETS, SEATS, Rules
from scorekeeper.games.combo_buster.rules.standings import count_place, place_points, rank_players
from scorekeeper.model.codec import (
    PLAYER,
    PLAYERS,
    TEXT,
    Field,
    Maybe,
    Record,
    Several,
    whole_number,
)
from scorekeeper.model.game import Game
from scorekeeper.model.match import Match
from scorekeeper.model.table import Lineup, MatchSoFar, Outlook, Round, Table, Tally, swap
from scorekeeper.model.verdict import Impossible

ComboTable = Table[Rules]
"""The lineup is the four seats, clockwise, and then the queue."""
ComboRound = Round[Rules, Entry, Finish]
ComboSoFar = MatchSoFar[Rules, ComboTable, Entry, Finish]
ComboMatch = Match[Rules, ComboTable, Entry, Finish]
_FINAL_WINS = 2
_BOMB = Record(Bomb, Field("player", PLAYER), Field("tier", whole_number(1, DRAGON)))


class ComboBuster(Game[Rules, ComboTable, Entry, Finish]):
    key = "combo_buster"
    title = "Combo Buster"
    round_word = "game"
    league_counts_rounds = True
    presets = PRESETS
    table_size = SEATS
    table_type: type[ComboTable] = Table
    entry_codec = Record(
        Entry,
        Field("order", PLAYERS),
        Field("leftover", Maybe(TEXT)),
        Field("bombs", Several(_BOMB), optional=True),
    )
    result_codec = Record(Finish, Field("order", PLAYERS))

    same_entry = staticmethod(entries.same_entry)
    admit = staticmethod(entries.admit)
    feats = staticmethod(records.feats)
    results = staticmethod(records.results)
    combine = staticmethod(entries.combine)
    parts = staticmethod(entries.parts)
    from_parts = staticmethod(entries.from_parts)

    def check_lineup(self, rules: Rules, count: int) -> None:
        if not SEATS <= count <= MAX_PEOPLE:
            raise Impossible(
                "combo_count", rule="B14", field="players", count=count, few=SEATS, most=MAX_PEOPLE
            )

    def score(self, rules: Rules, seats: Lineup, entry: Entry) -> tuple[Entry, Finish]:
        return entries.score_entry(seats, entry)

    def is_sound(self, played: ComboRound) -> bool:
        return len(played.result.order) == SEATS and super().is_sound(played)

    def detail(self, entry: Entry) -> int:
        return bool(entry.leftover) + len(entry.bombs or ())

    def has_limit(self, rules: Rules) -> bool:
        return bool(rules.wins_limit or rules.points_limit or rules.max_rounds)

    def final_rules(self, rules: Rules) -> Rules:
        return replace(
            rules, wins_limit=_FINAL_WINS, place_points=None, points_limit=None, max_rounds=None
        )

    def seats(self, lineup: Lineup) -> Lineup:
        return lineup[:SEATS]

    def lineup_without(self, lineup: Lineup, player: str) -> Lineup:
        """The lineup after `player` leaves. The head of the queue takes the empty seat."""
        if player in lineup[:SEATS] and queue_of(lineup):
            lineup = swap(lineup, player, lineup[SEATS])
        return super().lineup_without(lineup, player)

    def lineup_after(self, played: ComboRound) -> Lineup:
        return self.lineup_after_loss(played.lineup, played.result.loser)

    def lineup_after_loss(self, lineup: Lineup, loser: str) -> Lineup:
        return (*self.lineup_without(lineup, loser), loser) if queue_of(lineup) else lineup

    def settle(self, play: ComboSoFar, table: ComboTable) -> tuple[ComboTable, Entry | None]:
        """The lead that a rematch carried over lapses when a new player sits down (B10)."""
        has_new_player = set(self.seats(table.lineup)) != set(self.seats(play.table.lineup))
        is_carried_over = not play.rounds and table.starter == play.table.starter
        return replace(table, starter=None) if has_new_player and is_carried_over else table, None

    def roll(self, play: ComboSoFar) -> Lineup:
        """The players in the order that they first sat down, since seats change every game."""
        first = play.rounds[0].lineup if play.rounds else ()
        return (*first, *play.tally, *play.table.lineup)

    def count(
        self, tally: Tally, table: ComboTable, played: ComboRound, to_come: Container[int]
    ) -> None:
        for player, place in played.result.marks.items():
            count_place(tally[player], place)
        records.count(tally, played)

    def outlook(self, play: ComboSoFar) -> Outlook:
        table, seats = play.table, self.seats(play.table.lineup)
        dealer, starter = seats[-1], None
        if play.rounds:
            last = play.rounds[-1]
            loser = last.result.loser
            dealer = loser if loser in table.lineup else seats[last.lineup.index(loser)]
            starter = last.result.order[0] if set(seats) == set(last.result.order) else None
        standings = rank_players(table.rules, play.tally, [*table.lineup, *play.tally])
        is_played_out = _reached_a_limit(play)
        if table.final and table.ended and not is_played_out:  # it decides nothing (B18)
            standings = tuple(replace(row, rank=None) for row in standings)
        return Outlook(
            standings,
            table.ended or is_played_out,
            table.dealer if table.dealer and table.dealer in table.lineup else dealer,
            table.starter if table.starter in seats else starter,
        )


GAME = ComboBuster()


def queue_of(lineup: Lineup) -> Lineup:
    return lineup[SEATS:]


def _reached_a_limit(play: ComboSoFar) -> bool:
    rules, everybody = play.table.rules, play.tally.values()
    progress = (
        (rules.wins_limit, [counts.get("rounds_won", 0) for counts in everybody]),
        (rules.points_limit, [place_points(rules, counts) for counts in everybody]),
        (rules.max_rounds, [len(play.rounds)]),
    )
    return any(limit and max(reached, default=0) >= limit for limit, reached in progress)
