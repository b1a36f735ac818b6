"""Cambio's score sheet: points, with starting totals and a total row."""

from collections.abc import Iterator, Mapping

from scorekeeper.engine.table import Lineup
from scorekeeper.engine.tally import running_tally
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.style import SheetRow, SheetStyle
from scorekeeper.games.cambio.entry import Entry
from scorekeeper.games.cambio.game import GAME
from scorekeeper.games.cambio.rules import PLAYERS_PER_DECK, Rules
from scorekeeper.games.cambio.scoring import Score
from scorekeeper.games.cambio.table import CambioMatch, CambioTable


class CambioSheet(SheetStyle[Rules, CambioTable, Entry, Score]):
    corner = "Round"

    def entry(self, marks: Mapping[str, int], drops: Mapping[str, int]) -> Entry:
        return Entry(points=dict(marks), drops=dict(drops))

    def rules(self, count: int) -> Rules:
        return Rules(limit=None, decks=1 if count <= PLAYERS_PER_DECK else 2)

    def table(self, rules: Rules, lineup: Lineup, starts: Mapping[str, int]) -> CambioTable:
        return CambioTable(rules, lineup, starts=dict(starts))

    def rows(self, play: CambioMatch) -> Iterator[SheetRow]:
        if starts := {player: own["start"] for player, own in play.tally.items() if own["start"]}:
            yield labels.START, starts
        for number, resets in enumerate(_resets(play), start=1):
            yield number, play.rounds[number - 1].result.points
            if changes := {player: change for player, change in resets.items() if change}:
                yield labels.RESET, changes
        if play.rounds:
            if gone := set(play.rounds[-1].lineup) - set(play.table.lineup):
                yield labels.LEFT, dict.fromkeys(gone, "x")
            yield labels.TOTAL, {player: own["total"] for player, own in play.tally.items()}


def _resets(play: CambioMatch) -> list[dict[str, int]]:
    """For each round, how each total moved between it and that player's next."""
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
