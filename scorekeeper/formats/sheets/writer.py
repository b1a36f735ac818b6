"""A match as a CSV file that Excel opens rightly, and that the reader takes back."""

import csv
import io
import unicodedata

from scorekeeper.core.records import StoredMatch
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.style import style_of

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_sheet(match: StoredMatch) -> bytes:
    play, game = match.play, match.play.game
    style = style_of(game)
    corner = style.corner or f"{game.title} {game.round_word}"
    players = play.players
    text = io.StringIO()
    # Where Excel splits at semicolons, an unquoted name could start a cell of its own.
    header = [corner, *(_heading(match.names[player]) for player in players)]
    risky = any(";" in cell for cell in header)
    csv.writer(text, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL).writerow(header)
    csv.writer(text).writerows(
        [label, *(cells.get(player, "") for player in players)] for label, cells in style.rows(play)
    )
    return text.getvalue().encode("utf-8-sig")


def _heading(name: str) -> str:
    is_formula = unicodedata.normalize("NFKC", name).startswith(_FORMULA_STARTS)
    return labels.LITERAL_MARK + name if is_formula or not labels.reads_as_name(name) else name
