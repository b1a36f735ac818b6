"""A match as a CSV file that Excel opens rightly, and that the reader takes back."""

import csv
import io
import unicodedata
from collections.abc import Iterator, Mapping

from scorekeeper.engine.match import Match
from scorekeeper.engine.tally import running_tally
from scorekeeper.formats.sheets import labels
from scorekeeper.store.records import StoredMatch

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_sheet(match: StoredMatch) -> bytes:
    play, game = match.play, match.play.game
    # Places are not points, so their sheet must say which game it is.
    corner = game.round_word.capitalize() if game.has_totals else f"{game.title} {game.round_word}"
    players = play.players
    text = io.StringIO()
    # Where Excel splits at semicolons, an unquoted name could start a cell of its own.
    header = [corner, *(_heading(match.names[player]) for player in players)]
    risky = any(";" in cell for cell in header)
    csv.writer(text, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL).writerow(header)
    csv.writer(text).writerows(
        [label, *(cells.get(player, "") for player in players)] for label, cells in _rows(play)
    )
    return text.getvalue().encode("utf-8-sig")


def _heading(name: str) -> str:
    is_formula = unicodedata.normalize("NFKC", name).startswith(_FORMULA_STARTS)
    return labels.LITERAL_MARK + name if is_formula or not labels.reads_as_name(name) else name


def _rows(play: Match) -> Iterator[tuple[object, Mapping[str, object]]]:
    def counters(tally: Mapping[str, Mapping[str, int]], name: str) -> dict[str, int]:
        return {player: counts[name] for player, counts in tally.items() if counts.get(name)}

    if starts := counters(play.tally, "start"):
        yield labels.START, starts
    steps = running_tally(play.game, play.table, play.rounds)
    for number, (played, tally) in enumerate(steps, start=1):
        marks = played.result.marks
        yield number, marks
        drops = {p: -drop for p, drop in counters(tally, "last_drop").items() if p in marks}
        if drops:
            yield labels.RESET, drops
    if play.game.has_totals and play.rounds:
        if gone := set(play.rounds[-1].lineup) - set(play.table.lineup):
            yield labels.LEFT, dict.fromkeys(gone, "x")
        yield labels.TOTAL, {player: counts["total"] for player, counts in play.tally.items()}
