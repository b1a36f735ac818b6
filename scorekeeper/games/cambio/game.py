"""A Cambio match: totals, who deals and starts, and the end (C11, C12)."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from scorekeeper.engine.game import (
    Counts,
    Lineup,
    Outlook,
    Round,
    Standing,
    Table,
    Tally,
    shared_ranks,
)
from scorekeeper.engine.seating import first_clockwise, left_of
from scorekeeper.engine.tally import bump
from scorekeeper.games.cambio import entry
from scorekeeper.games.cambio.entry import Entry
from scorekeeper.games.cambio.rules import PLAYERS_PER_DECK, PRESETS, Rules, check_player_count
from scorekeeper.games.cambio.scoring import Score

CambioTable = Table[Rules, Entry]
CambioRound = Round[Entry, Score]


class Cambio:
    key = "cambio"
    title = "Cambio"
    round_word = "round"
    seat_count: int | None = None
    has_totals = True
    entry_type: Any = Entry
    result_type: Any = Score
    presets: Mapping[str, Any] = PRESETS

    check_lineup = staticmethod(check_player_count)
    score = staticmethod(entry.score_entry)
    admit = staticmethod(entry.admit)
    same_entry = staticmethod(entry.same_entry)
    is_sound = staticmethod(entry.is_sound)
    gather = staticmethod(entry.gather)
    holds = staticmethod(entry.holds)
    contradicted = staticmethod(entry.contradicted)
    carry_over = staticmethod(entry.carry_over)

    def entry_from_marks(self, marks: Mapping[str, int], drops: Mapping[str, int]) -> Entry:
        return Entry(points=dict(marks), drops=dict(drops))

    def sheet_rules(self, count: int) -> Rules:
        return Rules(limit=None, decks=1 if count <= PLAYERS_PER_DECK else 2)

    def lineup_after(self, played: CambioRound) -> Lineup:
        return played.lineup

    def count(self, tally: Tally, table: CambioTable, played: CambioRound) -> None:
        score, rules = played.result, table.rules_of(played.era)
        before = _totals(table, tally, played.lineup)
        for player, points in score.points.items():
            counts = tally[player]
            total = before[player] + points
            drop = played.entry.drops.get(player, 0)
            if points and total == rules.limit and rules.exact_limit_reset is not None:
                drop = total - rules.exact_limit_reset
            counts.setdefault("start", before[player])
            counts["total"], counts["last_drop"] = total - drop, drop
            bump(counts, "points", points)
            if player in score.lines:
                bump(counts, "hands")
                bump(counts, "hand_sum", score.lines[player].hand)
        if score.caller is not None:
            hand = score.lines[score.caller].hand
            bump(tally[score.caller], f"calls:{hand}")
            if score.call == "correct":
                bump(tally[score.caller], f"right:{hand}")

    def outlook(
        self, table: CambioTable, tally: Tally, last: CambioRound | None, count: int
    ) -> Outlook:
        rules, totals = table.rules, _totals(table, tally, table.lineup)
        played = {player: total for player, total in totals.items() if player in tally}
        over = (
            table.ended
            or (rules.limit is not None and max(played.values(), default=0) >= rules.limit)
            or (rules.max_rounds is not None and count >= rules.max_rounds)
        )
        ranks = shared_ranks(played if over else totals)
        standings = [Standing(player, rank, totals[player]) for player, rank in ranks.items()]
        standings += [Standing(p, None, total) for p, total in totals.items() if p not in ranks]
        standings += [Standing(p, None, tally[p]["total"]) for p in tally if p not in totals]
        dealer, starter = _dealer_and_starter(table, last)
        return Outlook(tuple(standings), over, dealer, starter)


class Calls(NamedTuple):
    right: int
    made: int


def calls_made(counts: Counts) -> dict[int, Calls]:
    """How a player's calls turned out, by the hand that they called on, lowest first."""
    hands = sorted(int(name.removeprefix("calls:")) for name in counts if name.startswith("calls:"))
    return {hand: Calls(counts.get(f"right:{hand}", 0), counts[f"calls:{hand}"]) for hand in hands}


def _totals(table: CambioTable, tally: Tally, seats: Lineup) -> dict[str, int]:
    """Totals of those seated. A newcomer has the highest, unless the table typed another."""
    known = {player: tally[player]["total"] for player in seats if tally.get(player)}
    highest = max(known.values(), default=0)
    return {player: known.get(player, table.starts.get(player, highest)) for player in seats}


def _dealer_and_starter(table: CambioTable, last: CambioRound | None) -> tuple[str, str]:
    seats = table.lineup
    dealer = starter = None
    if last:
        # The part of someone who has left passes to their neighbour.
        if table.rules.dealer == "loser":
            dealer = first_clockwise(last.lineup, last.result.loser, seats)
        elif last.dealer in seats:
            dealer = left_of(seats, last.dealer)
        else:
            dealer = first_clockwise(last.lineup, last.dealer, seats)
        starter = first_clockwise(last.lineup, last.result.starter, seats)
    if table.dealer in seats:
        dealer = table.dealer
    if table.starter in seats:
        starter = table.starter
    return dealer or seats[-1], starter or seats[0]
