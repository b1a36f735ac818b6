"""Combo Buster on a score sheet, and in a hand-over link, whose shorthand must never change."""

from collections.abc import Mapping

from scorekeeper.formats.hand_over import Shorthand
from scorekeeper.formats.sheets.style import SheetStyle
from scorekeeper.games.combo_buster.rules.entry import Entry, Finish
from scorekeeper.games.combo_buster.rules.game import GAME, ComboTable
from scorekeeper.games.combo_buster.rules.house_rules import SEATS, Rules
from scorekeeper.model.table import Lineup
from scorekeeper.model.verdict import Impossible


class ComboBusterSheet(SheetStyle[Rules, ComboTable, Entry, Finish]):
    holds_places = True

    def entry(self, marks: Mapping[str, int], drops: Mapping[str, int]) -> Entry:
        if sorted(marks.values()) != list(range(1, SEATS + 1)):
            raise Impossible("not_four_places", rule="B14", places=list(marks.values()))
        return Entry(tuple(sorted(marks, key=marks.__getitem__)))


SHEET = ComboBusterSheet(GAME)


class ComboBusterShorthand(Shorthand[Entry, Finish]):
    """The seats in the order in which they went out: `2013`."""

    def write(self, entry: Entry, seats: Lineup) -> str | None:
        if entry.leftover or entry.bombs:
            return None
        return "".join(str(seats.index(player)) for player in entry.order)

    def read(self, text: str, seats: Lineup) -> Entry:
        return Entry(tuple(seats[int(seat)] for seat in text))

    def without_cards(self, entry: Entry, result: Finish) -> Entry:
        return Entry(entry.order, None, entry.bombs)


SHORTHAND = ComboBusterShorthand()
