"""The form for a game of Combo Buster. Tapping the seats sends the same fields."""

from scorekeeper.engine.table import Lineup
from scorekeeper.games.combo_buster.rules.entry import Entry
from scorekeeper.web.forms.fields import ListField, PlainForm, TextField


class OrderForm(PlainForm):
    order = ListField()
    leftover = TextField()

    @classmethod
    def filled(cls, seats: Lineup, entry: Entry | None) -> "OrderForm":
        return cls(order=entry.order, leftover=entry.leftover or "") if entry else cls()

    def entry(self) -> Entry:
        return Entry(tuple(filter(None, self.order.data)), self.leftover.data.strip() or None)
