"""Cambio's score sheet: points, with starting totals and a total row."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from scorekeeper.core.names import clean_text
from scorekeeper.engine.table import Adjustment, Lineup
from scorekeeper.engine.tally import running_tally
from scorekeeper.engine.verdict import Impossible
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.style import AdjustmentRow, SheetRow, SheetStyle
from scorekeeper.games.cambio.rules.cambio_table import (
    MAX_ADJUSTMENTS,
    MAX_REASON,
    CambioMatch,
    CambioTable,
    adjustments_after,
)
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.rules.game import GAME
from scorekeeper.games.cambio.rules.house_rules import PLAYERS_PER_DECK, Rules
from scorekeeper.games.cambio.rules.scoring import Score


class CambioSheet(SheetStyle[Rules, CambioTable, Entry, Score]):
    corner = "Round"

    def entry(self, marks: Mapping[str, int], drops: Mapping[str, int]) -> Entry:
        return Entry(points=dict(marks), drops=dict(drops))

    def rules(self, count: int) -> Rules:
        return Rules(limit=None, decks=1 if count <= PLAYERS_PER_DECK else 2)

    def table(self, rules: Rules, lineup: Lineup, starts: Mapping[str, int]) -> CambioTable:
        return CambioTable(rules, lineup, starts=dict(starts))

    def adjusted(self, table: CambioTable, rows: Sequence[AdjustmentRow]) -> CambioTable:
        if len(rows) > MAX_ADJUSTMENTS:
            raise Impossible("too_many_adjustments", most=MAX_ADJUSTMENTS)
        made = [
            Adjustment(f"a{n}", player, points, clean_text(reason, "reason", MAX_REASON), after)
            for n, (after, player, points, reason) in enumerate(rows, start=1)
        ]
        return replace(table, adjustments=tuple(made))

    def rows(self, play: CambioMatch) -> Iterator[SheetRow]:
        if starts := {player: own["start"] for player, own in play.tally.items() if own["start"]}:
            yield labels.START, starts
        yield from _adjustment_rows(play, 0)
        for number, resets in enumerate(_resets(play), start=1):
            played = play.rounds[number - 1]
            yield number, {**dict.fromkeys(played.entry.sat_out, "–"), **played.result.points}
            if changes := {player: change for player, change in resets.items() if change}:
                yield labels.RESET, changes
            yield from _adjustment_rows(play, number)
        yield from self.comings_and_goings(play)
        if play.rounds:
            yield labels.TOTAL, {player: play.scores[player] for player in play.tally}


def _adjustment_rows(play: CambioMatch, number: int) -> Iterator[SheetRow]:
    for each in adjustments_after(play, number):
        if each.player in play.tally:
            yield labels.adjustment(each.reason), {each.player: each.points}


def _resets(play: CambioMatch) -> list[dict[str, int]]:
    """For each round, how far each player's total was reset before that player's next round."""
    resets: list[dict[str, int]] = []
    latest: dict[str, tuple[dict[str, int], int]] = {}
    for played, tally in running_tally(play.game, play.table, play.rounds):
        for player, restart in played.entry.restarts.items():
            if player in latest:
                earlier, total = latest[player]
                earlier[player] += restart - total
        resets.append({player: -tally[player]["last_drop"] for player in played.lineup})
        latest |= {player: (resets[-1], tally[player]["total"]) for player in played.lineup}
    return resets


SHEET = CambioSheet(GAME)
