"""A match as paper shows it. A player's lines add up to their total (C12)."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from scorekeeper.games.cambio.rules.cambio_table import CambioMatch
from scorekeeper.model.table import Adjustment, rounds_before

LineKind = Literal["start", "round", "adjustment", "drop"]


class SheetLine(NamedTuple):
    kind: LineKind
    number: int
    """The round's own number, or that of the round before. 0 is before the first."""
    points: dict[str, int]
    adjustment: Adjustment | None = None


def sheet_lines(play: CambioMatch) -> list[SheetLine]:
    rounds = [
        SheetLine("round", number, played.result.points)
        for number, played in enumerate(play.rounds, start=1)
    ]
    return sorted([*rounds, *lines_between_rounds(play)], key=lambda line: line.number)


def lines_between_rounds(play: CambioMatch) -> list[SheetLine]:
    """In order. They are read from the tally, so a long match need not be added up again."""
    adjustments = [
        SheetLine("adjustment", rounds_before(play.rounds, a.after), {a.player: a.points}, a)
        for a in play.table.adjustments
        if a.player in play.scores
    ]

    def entered_at(line: SheetLine) -> int:
        joining = play.table.joinings.get(next(iter(line.points)))
        entered = line.adjustment or (joining if line.kind == "start" else None)
        return (entered.entered_at if entered else None) or 0

    lines = [*_drops(play), *_starts(play), *adjustments]
    return sorted(lines, key=lambda line: (line.number, entered_at(line)))


def _starts(play: CambioMatch) -> Iterator[SheetLine]:
    """Those who began the match share a line, and each latecomer has their own."""
    table, founders = play.table, {}
    for player in play.columns:
        if start := table.start(player, play.tally, table.lineup):
            if joining := table.late_joining(player):
                yield SheetLine("start", rounds_before(play.rounds, joining.after), {player: start})
            elif missed := _rounds_missed(play, player):
                yield SheetLine("start", missed, {player: start})
            else:
                founders[player] = start
    if founders:
        yield SheetLine("start", 0, founders)


def _rounds_missed(play: CambioMatch, player: str) -> int:
    dealt_in = (index for index, played in enumerate(play.rounds) if player in played.lineup)
    return next(dealt_in, len(play.rounds))


def _drops(play: CambioMatch) -> Iterator[SheetLine]:
    """With the leap of someone who came back under another name, after their last round before."""
    for player, counts in play.tally.items():
        for name in (name for name in counts if name.startswith(("drop:", "restart:"))):
            kind, _, serial = name.partition(":")
            number = rounds_before(play.rounds, int(serial))
            if kind == "restart":
                earlier = enumerate(play.rounds[: number - 1], start=1)
                number = max(each for each, played in earlier if player in played.lineup)
            yield SheetLine(
                "drop", number, {player: -counts[name] if kind == "drop" else counts[name]}
            )


def running_totals(play: CambioMatch) -> dict[str, dict[int, int]]:
    """Each player's total just before their first round, and after each round that they were in."""
    totals: dict[str, int] = {}
    series: dict[str, dict[int, int]] = {player: {} for player in play.tally}
    for line in sheet_lines(play):
        for player in play.rounds[line.number - 1].lineup if line.kind == "round" else ():
            own = series[player] = series[player] or {line.number - 1: totals.get(player, 0)}
            own[line.number] = totals.get(player, 0)
        for player, points in line.points.items():
            totals[player] = totals.get(player, 0) + points
            if line.number in series.get(player, ()):
                series[player][line.number] = totals[player]
    return series
