"""The form for a round of Cambio, or for one hand of it. The pad sends the same fields."""

from itertools import zip_longest

from scorekeeper.engine.table import MAX_POINTS, Lineup
from scorekeeper.engine.verdict import Impossible, Unreadable
from scorekeeper.errors import Malformed
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.rules.hands import SAT_OUT
from scorekeeper.web.forms.fields import ListField, PlainForm, TextField, whole_number

NO_CARDS = "none"
_NO_CARDS_WORDS = (NO_CARDS, "no cards", "empty", "out")
_SAT_OUT_WORDS = (SAT_OUT, "–", "—", "sat out", "sits out")


class HandsForm(PlainForm):
    player = ListField()
    cards = ListField()
    total = ListField()
    caller = TextField()
    given = TextField()
    """Set for a round from a score sheet, whose totals are points and not hands."""

    @classmethod
    def filled(cls, seats: Lineup, entry: Entry | None) -> "HandsForm":
        entry = entry or Entry()
        hands = [(entry.points or entry.hands).get(player) for player in seats]
        return cls(
            player=seats,
            cards=[hand or NO_CARDS if isinstance(hand, str) else "" for hand in hands],
            total=[str(hand) if isinstance(hand, int) else "" for hand in hands],
            caller=entry.caller or "",
            given="yes" if entry.points else "",
        )

    def rows(self) -> list[tuple[str, str, str]]:
        rows = zip_longest(self.player.data, self.cards.data, self.total.data, fillvalue="")
        return [row for row in rows if row[0]]

    def entry(self) -> Entry:
        hands = {player: _hand(player, cards, total) for player, cards, total in self.rows()}
        points = {player: hand for player, hand in hands.items() if isinstance(hand, int)}
        return Entry(points=points) if self.given.data else Entry(hands, self.caller.data or None)

    def only_hand(self) -> tuple[str, str | int]:
        """The player, and their hand."""
        if len(rows := self.rows()) != 1:
            raise Malformed("bad_request")
        return rows[0][0], _hand(*rows[0])


def hand_from_words(cards: str) -> str:
    """On a page a blank is a missing hand, so having no cards takes a word."""
    if cards.strip().casefold() in _SAT_OUT_WORDS:
        return SAT_OUT
    return "" if cards.strip().casefold() in _NO_CARDS_WORDS else cards


def _hand(player: str, cards: str, total: str) -> str | int:
    field, cards, total = f"hands.{player}", cards.strip(), total.strip()
    if cards and total:
        raise Impossible("hand_twice", field=field, player=player)
    if not (cards or total):
        raise Impossible("hand_blank", field=field, player=player)
    if cards:
        return hand_from_words(cards)
    number = whole_number(total)
    if number is None:
        raise Unreadable("total_unreadable", field=field, player=player, text=total)
    return number


def starting_total(typed: str) -> int | None:
    total = whole_number(typed)
    if total is None and typed.strip():
        raise Impossible("start_out_of_range", field="start", most=MAX_POINTS)
    return total
