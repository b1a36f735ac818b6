"""Cambio's forms: the hands of a round, a starting total and an adjustment."""

import re
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.table_changes import ChangeTable
from scorekeeper.games.cambio.commands import RemoveAdjustment, adjusting
from scorekeeper.games.cambio.rules.cambio_table import CambioMatch
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.rules.game import average_total
from scorekeeper.games.cambio.rules.hands import SAT_OUT
from scorekeeper.model.table import MAX_POINTS, Lineup
from scorekeeper.model.verdict import Conflict, Impossible, Malformed, Unreadable
from scorekeeper.web.kit.fields import ListField, PlainForm, TextField, whole_number
from scorekeeper.web.kit.view import View
from scorekeeper.web.match.basis import as_seen
from scorekeeper.wording import _
from scorekeeper.wording.sentences import reason_to_store

NO_CARDS = "none"
OWN_TOTAL = "own"
_BETWEEN_TERMS = re.compile(r"(?<=\d)\s*(?:[+\uff0b]|(?=[-−]))")
_NO_CARDS_WORDS = (NO_CARDS, "no cards", "empty", "out")
_SAT_OUT_WORDS = (SAT_OUT, "–", "—", "sat out", "sits out")


def newcomer_fields(start: str = "", other_start: str = "", has_someone_left: bool = False) -> View:
    return View(
        "cambio/newcomer.html",
        start=start,
        other_start=other_start,
        has_someone_left=has_someone_left,
    )


def starting_total(play: CambioMatch, player: str, was_refused: bool) -> View:
    typed = StartForm.sent().start.data if was_refused else str(play.table.starts.get(player, ""))
    placeholder = str(play.tally[player]["start"]) if player in play.tally else _("the highest")
    return View("cambio/starting_total.html", player=player, typed=typed, placeholder=placeholder)


class HandRow(NamedTuple):
    player: str
    cards: str
    total: str

    def hand(self) -> str | int:
        """Raises if the row gives no hand. The engine judges whether the cards are possible."""
        player, field = self.player, f"hands.{self.player}"
        cards, typed = self.cards.strip(), self.total.strip()
        if cards and typed:
            raise Impossible("hand_twice", field=field, player=player)
        if cards:
            return hand_from_words(cards)
        if not typed:
            raise Impossible("hand_blank", field=field, player=player)
        if (total := sum_of(typed)) is None:
            raise Unreadable("total_unreadable", field=field, player=player, text=typed)
        return total


class HandsForm(PlainForm):
    """A whole round, or one hand of a round. The pad sends the same fields."""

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

    def rows(self) -> list[HandRow]:
        rows = zip_longest(self.player.data, self.cards.data, self.total.data, fillvalue="")
        return [HandRow(player, cards, total) for player, cards, total in rows if player]

    def entry(self) -> Entry:
        hands = {row.player: row.hand() for row in self.rows()}
        points = {player: hand for player, hand in hands.items() if isinstance(hand, int)}
        return Entry(points=points) if self.given.data else Entry(hands, self.caller.data or None)

    def only_hand(self) -> tuple[str, str | int]:
        """The player and the hand, from a form that holds only one."""
        if len(rows := self.rows()) != 1:
            raise Malformed("bad_request")
        return rows[0].player, rows[0].hand()


def sum_of(typed: str) -> int | None:
    """A total, which may be typed as a sum: `12+5`, or `12+5-1` with a red king."""
    terms = [whole_number(term) for term in _BETWEEN_TERMS.split(typed)]
    return None if None in terms else sum(filter(None, terms))


def hand_from_words(cards: str) -> str:
    """On a page a blank is a missing hand, so "none" stands for a hand with no cards."""
    if cards.strip().casefold() in _SAT_OUT_WORDS:
        return SAT_OUT
    return "" if cards.strip().casefold() in (*_NO_CARDS_WORDS, _("no cards")) else cards


def _check_one_number(tapped: str, typed: str, field: str) -> None:
    """Without scripts, a chip stays ticked while another number is typed beside it."""
    if tapped and typed.strip() and whole_number(tapped) != whole_number(typed):
        raise Impossible("two_numbers", field=field, tapped=tapped, typed=typed.strip())


class StartForm(PlainForm):
    start = TextField()
    other_start = TextField()

    @property
    def typed(self) -> str:
        return self.other_start.data.strip() or self.start.data.strip()

    @property
    def keeps_own(self) -> bool:
        """Whether someone who comes back goes on from their own total (C12)."""
        return self.typed == OWN_TOTAL or not (self.typed or self.start.raw_data)

    def total(self, play: CambioMatch) -> int | None:
        """Returns None when the player should start on the highest total."""
        if self.start.data != OWN_TOTAL:
            _check_one_number(self.start.data, self.other_start.data, "start")
        if self.typed not in ("", "average", OWN_TOTAL) and whole_number(self.typed) is None:
            raise Impossible("start_out_of_range", field="start", most=MAX_POINTS)
        return average_total(play) if self.typed == "average" else whole_number(self.typed)


class AdjustmentForm(PlainForm):
    player = TextField()
    points = TextField()
    other = TextField()
    reason = TextField()
    remove = TextField()

    def intent(self, state: MatchState) -> MatchIntent:
        _check_one_number(self.points.data, self.other.data, "points")
        if self.remove.data:
            return ChangeTable((RemoveAdjustment(self.remove.data),))
        player, points = self.player.data, whole_number(self.other.data.strip() or self.points.data)
        if points is None:
            raise Unreadable("adjustment_unreadable", field="points")
        play, seen = state.match.play, as_seen(state, "seen")
        known = {each.id for each in seen.table.adjustments}
        for each in play.table.adjustments:
            if each.id not in known and (each.player, each.points) == (player, points):
                raise Conflict("adjustment_just_made", player=player, points=points)
        return adjusting(state.match, player, points, reason_to_store(self.reason.data))
