"""A Cambio match: totals, who deals and starts, and the end (C11, C12)."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.games.cambio.rules import entry as entries
from scorekeeper.games.cambio.rules import own_hands, stored
from scorekeeper.games.cambio.rules.cambio_table import (
    CambioMatch,
    CambioRound,
    CambioSoFar,
    CambioTable,
)
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.rules.house_rules import PRESETS, Rules, check_player_count
from scorekeeper.games.cambio.rules.scoring import Score
from scorekeeper.model.game import Feat, Game
from scorekeeper.model.table import (
    Counts,
    Joining,
    Outlook,
    Standing,
    Tally,
    first_clockwise,
    left_of,
    shared_ranks,
)
from scorekeeper.model.tally import bump, note_best, running_tally
from scorekeeper.model.verdict import Conflict, note
from scorekeeper.wording import Label

_SHORTEST_MATCH = 3
"""In rounds. A shorter match would have the lowest total just by being short."""


class Cambio(Game[Rules, CambioTable, Entry, Score]):
    key = "cambio"
    title = "Cambio"
    presets = PRESETS
    table_type = CambioTable
    table_fields = stored.TABLE_FIELDS
    entry_codec = stored.ENTRY
    result_codec = stored.SCORE

    check_lineup = staticmethod(check_player_count)
    score = staticmethod(entries.score_entry)
    admit = staticmethod(entries.admit)
    same_entry = staticmethod(entries.same_entry)
    combine = staticmethod(entries.combine)
    parts = staticmethod(entries.parts)
    from_parts = staticmethod(entries.from_parts)
    with_part = staticmethod(own_hands.with_unseen)
    with_rules_in_play = staticmethod(own_hands.under_new_rules)
    table_is_sound = staticmethod(own_hands.is_sound)

    def is_sound(self, played: CambioRound) -> bool:
        return entries.is_sound(played.lineup, played.entry, played.result)

    def count(
        self, tally: Tally, table: CambioTable, played: CambioRound, to_come: Container[int]
    ) -> None:
        score, rules = played.result, played.rules
        awaited = table.moments_awaited(tally, played, to_come)
        for player, before in table.totals(tally, played.lineup, to_come).items():
            counts, points = tally.setdefault(player, {}), score.points.get(player, 0)
            adjusted = table.adjusted(player, to_come)
            for after in awaited:  # a latecomer starts on the totals from before this round
                counts.setdefault(f"after:{after}", before - adjusted)
            restart = played.entry.restarts.get(player, before)
            total, drop = restart + points, played.entry.drops.get(player, 0)
            if points and total == rules.limit and rules.exact_limit_reset is not None:
                drop = total - rules.exact_limit_reset
            if table.adjustments:
                counts["adjusted"] = adjusted
            if "start" not in counts:
                counts["start"] = restart - adjusted
            elif restart != before:
                counts[f"restart:{played.serial}"] = restart - before
            if drop:
                counts[f"drop:{played.serial}"] = drop
            counts["total"] = total - drop
            bump(counts, "points", points)
            if player in score.lines:
                bump(counts, "hands")
                bump(counts, "hand_sum", score.lines[player].hand)
        if score.caller is not None:
            hand = score.lines[score.caller].hand
            bump(tally[score.caller], f"calls:{hand}")
            if score.call == "correct":
                bump(tally[score.caller], f"right:{hand}")
        _count_feats(tally, played)

    def feats(
        self, tally: Tally, totals: Mapping[str, int], winners: Sequence[str]
    ) -> Iterator[Feat]:
        longest = max((counts.get("rounds", 0) for counts in tally.values()), default=0)
        for player in winners:
            counts, total = tally[player], totals[player]
            if counts.get("rounds", 0) == longest >= _SHORTEST_MATCH:
                yield Feat(
                    Label("Lowest match"),
                    player,
                    -total,
                    note("feat_lowest", player=player, total=total, rounds=longest),
                    is_final=True,
                )
            if behind := counts.get("deficit"):
                detail = note("feat_comeback", player=player, points=behind)
                yield Feat(
                    Label("Biggest comeback"),
                    player,
                    behind,
                    detail,
                    counts["deficit_at"],
                    is_final=True,
                )
        for player, counts in tally.items():
            if "boldest" in counts:
                detail = note("feat_boldest", player=player, hand=counts["boldest"])
                yield Feat(
                    Label("Boldest call"), player, counts["boldest"], detail, counts["boldest_at"]
                )
            if "worst" in counts:
                detail = note("feat_worst", player=player, hand=counts["worst"])
                yield Feat(Label("Worst call"), player, counts["worst"], detail, counts["worst_at"])

    def has_limit(self, rules: Rules) -> bool:
        return bool(rules.limit or rules.max_rounds)

    def outlook(self, play: CambioSoFar) -> Outlook:
        table, tally = play.table, play.tally
        rules, totals = table.rules, table.totals(tally, table.lineup)
        dealt = [total for player, total in totals.items() if player in tally]
        over = (
            table.ended
            or (rules.limit is not None and max(dealt, default=0) >= rules.limit)
            or (rules.max_rounds is not None and len(play.rounds) >= rules.max_rounds)
        )
        played = {
            player: total
            for player, total in totals.items()
            if tally.get(player, {}).get("rounds") or table.was_on_paper(player, play.rounds)
        }
        ranks = shared_ranks(played if over else totals)
        standings = [Standing(player, rank, totals[player]) for player, rank in ranks.items()]
        standings += [Standing(p, None, total) for p, total in totals.items() if p not in ranks]
        gone = table.totals(tally, tuple(player for player in tally if player not in totals))
        standings += [Standing(player, None, total) for player, total in gone.items()]
        dealer, starter = _dealer_and_starter(table, play.rounds[-1] if play.rounds else None)
        return Outlook(tuple(standings), over, dealer, starter)

    def close_round(self, table: CambioTable, entry: Entry, seen: Entry | None) -> CambioTable:
        own_hands.check_not_overruled(table, entry, seen)
        return table.without_hands()

    def settle(self, play: CambioSoFar, table: CambioTable) -> tuple[CambioTable, Entry | None]:
        table = replace(table, joinings=_joinings(play, table))
        return own_hands.settle(play.table, table)

    def detail(self, entry: Entry) -> int:
        """Cards say more than totals, and totals more than a score sheet's points."""
        return sum(2 if isinstance(hand, str) else 1 for hand in entry.hands.values())

    def with_in_play(
        self, table: CambioTable, dealt_at: CambioTable, part: Entry | None
    ) -> CambioTable:
        if part is None:
            return table.without_hands()
        dealt_in = tuple(dict.fromkeys((*dealt_at.round_lineup, *part.hands)))
        return replace(table, partial=part, dealt_in=dealt_in, dealt_rules=dealt_at.round_rules)

    def before_merge(self, play: CambioSoFar, pair: tuple[str, str]) -> CambioSoFar:
        table = play.table
        if table.partial and {*table.lineup, *table.round_lineup} >= set(pair):
            raise Conflict("merge_mid_round", field="merge", players=pair)
        if any(set(played.lineup) >= set(pair) for played in play.rounds):  # one of them sat out
            raise Conflict("merge_met", field="merge", players=pair)
        first = next((player for player in (*play.tally, *table.lineup) if player in pair), pair[0])
        starts = {p: total for p, total in table.starts.items() if p == first or p not in pair}
        rounds = _with_restarts(play, pair) if self.outlook(play).over else play.rounds
        joinings = {p: each for p, each in table.joinings.items() if p == first or p not in pair}
        return replace(play, table=replace(table, starts=starts, joinings=joinings), rounds=rounds)


GAME = Cambio()


class Calls(NamedTuple):
    right: int
    made: int


def calls_made(counts: Counts) -> dict[int, Calls]:
    """How a player's calls turned out, by the hand that they called on, lowest first."""
    hands = sorted(int(name.removeprefix("calls:")) for name in counts if name.startswith("calls:"))
    return {hand: Calls(counts.get(f"right:{hand}", 0), counts[f"calls:{hand}"]) for hand in hands}


def average_total(play: CambioMatch) -> int:
    """The average total of the seated players. A half is rounded up."""
    totals = [play.scores[player] for player in play.seats if player in play.scores]
    return (2 * sum(totals) + len(totals)) // (2 * len(totals))


def _joinings(play: CambioSoFar, table: CambioTable) -> dict[str, Joining]:
    """Notes this moment for whoever is seated with no round yet, and has no earlier moment."""
    old, tally = play.table, play.tally
    after = play.rounds[-1].serial if play.rounds else 0
    has_begun = play.rounds or table.partial or table.starts or table.adjustments
    now = Joining(after, {p: old.adjusted(p) for p in old.lineup if has_begun})
    founders = () if play.rounds else old.round_lineup
    newcomers = [p for p in table.lineup if p not in tally and p not in founders]
    kept = {p: each for p, each in table.joinings.items() if p in tally or p in table.lineup}
    return dict.fromkeys(newcomers, now) | kept


def _with_restarts(play: CambioSoFar, pair: tuple[str, str]) -> tuple[CambioRound, ...]:
    """Records the total on which either of `pair` took over from the other.

    Merging the two then leaves every total as it was announced.
    """
    rounds, previous = [], None
    for played, tally in running_tally(GAME, play.table, play.rounds):
        player = next((each for each in pair if each in played.lineup), None)
        if player and previous not in (None, player):
            counts = tally[player]
            drop, points = counts.get(f"drop:{played.serial}", 0), played.result.points
            before = counts["total"] + drop - points.get(player, 0)
            restarts = {**played.entry.restarts, player: before}
            played = replace(played, entry=replace(played.entry, restarts=restarts))
        previous = player or previous
        rounds.append(played)
    return tuple(rounds)


def _dealer_and_starter(table: CambioTable, last: CambioRound | None) -> tuple[str, str]:
    seats = table.round_lineup
    dealer = starter = None
    if last:
        # The part of someone who has left passes to their neighbour.
        if table.round_rules.dealer == "loser":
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


def highest_total(play: CambioMatch) -> int:
    return max(play.scores[player] for player in play.seats if player in play.scores)


def _count_feats(tally: Tally, played: CambioRound) -> None:
    score, lowest = played.result, min(tally[player]["total"] for player in played.lineup)
    for player in played.lineup:
        note_best(tally[player], "deficit", tally[player]["total"] - lowest, played.serial)
    if score.caller is not None:
        name = "boldest" if score.call == "correct" else "worst"
        note_best(tally[score.caller], name, score.lines[score.caller].hand, played.serial)
