"""A match's rounds as a table, newest first."""

import threading
from collections.abc import Hashable

from cachetools import LRUCache, cached
from flask import url_for
from markupsafe import Markup

from scorekeeper.core.records import StoredMatch
from scorekeeper.model.table import Lineup
from scorekeeper.web.kit.context import SameObject
from scorekeeper.web.kit.game_pages import pages_of
from scorekeeper.web.kit.view import View, drawn_once
from scorekeeper.wording.language import spoken


def score_sheet(match: StoredMatch, numbers: range, editable: bool) -> View:
    play, pages, columns = match.play, pages_of(match), match.play.columns
    if play.rounds and pages.sheet_line(play.rounds[0], match.names):
        columns = ()
    rounds_url = url_for("entries.next_round", match_id=match.id)

    def row(number: int) -> Markup:
        return _row(match, number, columns, f"{rounds_url}/{number}" if editable else None)

    between = pages.rows_between_rounds(match, numbers, editable)
    reaches_start = not numbers or numbers[-1] == 1
    return View(
        "match/sheet.html",
        word=play.game.round_word,
        names=match.names,
        totals={player: play.scores[player] for player in columns},
        rows=[(between.get(number, []), row(number)) for number in numbers],
        opening_rows=between.get(0, []) if reaches_start else [],
    )


def _row_key(match: StoredMatch, number: int, columns: Lineup, url: str | None) -> Hashable:
    played, names = SameObject(match.play.rounds[number - 1]), SameObject(match.names)
    return played, names, number, columns, url, spoken()


@cached(LRUCache(1000), key=_row_key, lock=threading.Lock())
def _row(match: StoredMatch, number: int, columns: Lineup, url: str | None) -> Markup:
    """A change leaves most rounds as they were, so each round's row is remembered.

    `url` is where the round is corrected, or None for watchers.
    """
    played, pages = match.play.rounds[number - 1], pages_of(match)
    if line := pages.sheet_line(played, match.names):
        return drawn_once(View("match/sheet_line.html", number=number, content=line, url=url))
    cells = []
    for player in columns:
        content = pages.sheet_cell(played, player)
        has_won = player in played.result.winners
        cells.append((player, drawn_once(content) if content else None, has_won))
    return drawn_once(View("match/sheet_row.html", number=number, cells=tuple(cells), url=url))
