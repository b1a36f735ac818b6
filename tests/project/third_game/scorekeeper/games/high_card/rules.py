from dataclasses import dataclass
from typing import Annotated

from scorekeeper.model.codec import PLAYER, PLAYERS, ByPlayer, Field, Record, whole_number
from scorekeeper.model.game import Game
from scorekeeper.model.house_rules import HouseRule, HouseRules, Number
from scorekeeper.model.table import Outlook, Standing, Table, shared_ranks
from scorekeeper.model.verdict import Impossible
from scorekeeper.wording import Label

NUMBERS = ByPlayer(whole_number(1, 13))


@dataclass(frozen=True)
class Rules(HouseRules):
    wins: Annotated[int, HouseRule(Label("Wins needed"), "H1", Number(1, 9))] = 2


@dataclass(frozen=True)
class Result:
    marks: dict
    winners: tuple
    loser: str


class HighCard(Game):
    key = "high_card"
    title = "High Card"
    presets = {"standard": Rules()}  # noqa: RUF012
    table_type = Table
    entry_codec = NUMBERS
    result_codec = Record(
        Result,
        Field("places", NUMBERS, attribute="marks"),
        Field("winners", PLAYERS),
        Field("loser", PLAYER),
    )

    def check_lineup(self, rules, count):
        if count < 2:
            raise Impossible("high_card_count")

    def score(self, rules, seats, entry):
        for player in seats:
            if entry.get(player) not in range(1, 14):
                raise Impossible("high_card_number", player=player)
        places = shared_ranks({player: -entry[player] for player in seats})
        winners = tuple(player for player in seats if places[player] == 1)
        return entry, Result(places, winners, list(places)[-1])

    def outlook(self, play):
        wins = {p: play.tally.get(p, {}).get("rounds_won", 0) for p in play.table.lineup}
        ranks = shared_ranks({player: -count for player, count in wins.items()})
        standings = tuple(Standing(player, rank, wins[player]) for player, rank in ranks.items())
        over = play.table.ended or max(wins.values()) >= play.table.rules.wins
        return Outlook(standings, over, play.table.lineup[0], None)


GAME = HighCard()
