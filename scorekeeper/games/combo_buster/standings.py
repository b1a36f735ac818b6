"""Standings, the Turkey and the Dunce (B16, B17)."""

from collections.abc import Iterable
from fractions import Fraction

from scorekeeper.engine.game import Counts, Standing, Tally, shared_ranks
from scorekeeper.engine.tally import bump
from scorekeeper.games.combo_buster.rules import SEATS, Rules

IN_A_ROW = 3


def count_place(counts: Counts, place: int) -> None:
    bump(counts, f"place:{place}")
    bump(counts, "place_sum", place)
    for run, award, continues in (
        ("win_run", "turkeys", place == 1),
        ("loss_run", "dunces", place == SEATS),
    ):
        length = counts.get(run, 0) + 1 if continues else 0
        counts[f"last_{award}"] = int(length == IN_A_ROW)
        counts[run] = length % IN_A_ROW
        bump(counts, award, counts[f"last_{award}"])


def place_points(rules: Rules, counts: Counts) -> int:
    worth = enumerate(rules.place_points or (), start=1)
    return sum(points * counts.get(f"place:{place}", 0) for place, points in worth)


def rank_players(rules: Rules, tally: Tally, players: Iterable[str]) -> tuple[Standing, ...]:
    def merit(counts: Counts) -> tuple[bool, int, int, Fraction]:
        average = Fraction(counts.get("place_sum", 0), counts.get("rounds", 1))
        return not counts, -place_points(rules, counts), -counts.get("rounds_won", 0), average

    merits = {player: merit(tally.get(player, {})) for player in players}
    score_at = 1 if rules.place_points else 2
    return tuple(
        Standing(player, rank, -int(merits[player][score_at]))
        for player, rank in shared_ranks(merits).items()
    )
