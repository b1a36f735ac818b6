"""Standings, the Turkey and the Dunce, the league and the records (B16, B17)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from scorekeeper.games.combo_buster.rules.entry import DRAGON, Entry, Finish
from scorekeeper.games.combo_buster.rules.house_rules import SEATS, Rules
from scorekeeper.model.game import Feat, Results
from scorekeeper.model.table import Counts, Round, Standing, Tally, shared_ranks
from scorekeeper.model.tally import bump
from scorekeeper.model.verdict import note
from scorekeeper.wording import Label

IN_A_ROW = 3

_RECENT = 5
_COUNTED = {
    "turkeys": Label("Most Turkeys"),
    "dunces": Label("Most Dunces"),
    "dragons": Label("Most Dragons"),
}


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
    counts = {player: tally.get(player, {}) for player in players}
    ranks = shared_ranks({player: _merit(rules, own) for player, own in counts.items()})
    return tuple(Standing(p, rank, _score(rules, counts[p])) for p, rank in ranks.items())


def _score(rules: Rules, counts: Counts) -> int:
    return place_points(rules, counts) if rules.place_points else counts.get("rounds_won", 0)


def _merit(rules: Rules, counts: Counts) -> tuple[float, ...]:
    """The key that players are ranked by. Lower is better."""
    has_not_played = not counts
    average_place = counts.get("place_sum", 0) / counts.get("rounds", 1)
    return has_not_played, -place_points(rules, counts), -counts.get("rounds_won", 0), average_place


def count(tally: Tally, played: Round[Rules, Entry, Finish]) -> None:
    for player in played.result.order:
        counts = tally[player]
        # The latest games as binary digits, with 1 for a win.
        counts["recent"] = (
            2 * counts.get("recent", 0) + (player in played.result.winners)
        ) % 2**_RECENT
        for award in ("turkeys", "dunces"):
            if counts[f"last_{award}"]:
                counts[f"{award}_at"] = played.serial
    for player, tier in played.entry.bombs or ():
        if tier == DRAGON:
            bump(tally[player], "dragons")
            tally[player]["dragons_at"] = played.serial


def results(over: bool, ranks: Mapping[str, int], tally: Tally) -> dict[str, Results]:
    """Each player's results for the league. Every game counts, even in an unfinished match."""
    found = {}
    for player, counts in tally.items():
        latest = f"{counts['recent']:0{_RECENT}b}"[-counts["rounds"] :]
        form = tuple(digit == "1" for digit in latest)
        found[player] = Results(counts["rounds"], counts.get("rounds_won", 0), form)
    return found


def feats(tally: Tally, totals: Mapping[str, int], winners: Sequence[str]) -> Iterator[Feat]:
    for name, title in _COUNTED.items():
        for player, counts in tally.items():
            if count := counts.get(name):
                detail = note("feat_count", player=player, count=count)
                yield Feat(title, player, count, detail, counts[f"{name}_at"], adds_up=True)
