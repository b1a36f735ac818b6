"""The counters that every game keeps: rounds, wins, streaks and head-to-head records."""

from collections import deque
from collections.abc import Container, Iterator, Sequence

from scorekeeper.model.game import Game
from scorekeeper.model.house_rules import RulesT
from scorekeeper.model.table import Counts, EntryT, ResultT, Round, TableT, Tally, rounds_before


def bump(counts: Counts, name: str, by: int = 1) -> None:
    counts[name] = counts.get(name, 0) + by


def note_best(counts: Counts, name: str, value: int, serial: int) -> None:
    """Keeps the highest `value` so far as `name`, and the round that set it as `name_at`."""
    if name not in counts or value > counts[name]:
        counts[name], counts[f"{name}_at"] = value, serial


def count_round(
    game: Game[RulesT, TableT, EntryT, ResultT],
    tally: Tally,
    table: TableT,
    played: Round[RulesT, EntryT, ResultT],
    to_come: Container[int] = (),
) -> None:
    """Adds a round to `tally`, in place."""
    result = played.result
    marks = result.marks
    for player in marks:
        tally.setdefault(player, {})
    game.count(tally, table, played, to_come)
    for player, mark in marks.items():
        counts = tally[player]
        bump(counts, "rounds")
        if player == result.loser:
            bump(counts, "rounds_lost")
        if player in result.winners:
            _count_win(counts, played.serial)
        else:
            counts["streak"] = 0
        for other, theirs in marks.items():
            if other != player:
                bump(counts, f"{_outcome(mark, theirs)}:{other}")


def _outcome(mark: int, theirs: int) -> str:
    if mark == theirs:
        return "level"
    return "ahead" if mark < theirs else "behind"


def _count_win(counts: Counts, serial: int) -> None:
    bump(counts, "rounds_won")
    bump(counts, "streak")
    note_best(counts, "best_streak", counts["streak"], serial)
    if counts["streak"] == counts["rounds"]:
        note_best(counts, "opening_streak", counts["streak"], serial)


def copy_tally(tally: Tally) -> Tally:
    return {player: dict(counts) for player, counts in tally.items()}


def tally_rounds(
    game: Game[RulesT, TableT, EntryT, ResultT],
    table: TableT,
    rounds: Sequence[Round[RulesT, EntryT, ResultT]],
) -> Tally:
    last = deque(running_tally(game, table, rounds), maxlen=1)
    return last[0][1] if last else {}


def running_tally(
    game: Game[RulesT, TableT, EntryT, ResultT],
    table: TableT,
    rounds: Sequence[Round[RulesT, EntryT, ResultT]],
) -> Iterator[tuple[Round[RulesT, EntryT, ResultT], Tally]]:
    """Yields each round with the tally after that round.

    One tally is reused, so copy it to keep it.
    """
    tally: Tally = {}
    places = {after: rounds_before(rounds, after) for after in table.moments}
    for before, played in enumerate(rounds):
        to_come = {after for after, place in places.items() if place > before}
        count_round(game, tally, table, played, to_come)
        yield played, tally


def add_counts(career: Counts, later: Counts) -> None:
    """Adds a later match to a player's `career`, in place. A streak runs on from match to match."""
    streak, best = career.get("streak", 0), career.get("best_streak", 0)
    for name, value in later.items():
        career[name] = career.get(name, 0) + value
    opening = later.get("opening_streak", 0)
    unbroken = opening == later.get("rounds", 0)
    career["streak"] = streak + opening if unbroken else later.get("streak", 0)
    career["best_streak"] = max(best, later.get("best_streak", 0), streak + opening)
