"""Cambio on a score sheet, and in a hand-over link, whose shorthand must never change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from string import ascii_letters

from scorekeeper.core.names import clean_text
from scorekeeper.formats.hand_over import Shorthand
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.style import AdjustmentRow, SheetRow, SheetStyle
from scorekeeper.games.cambio.rules.cambio_table import (
    MAX_ADJUSTMENTS,
    MAX_REASON,
    CambioMatch,
    CambioTable,
)
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.rules.game import GAME
from scorekeeper.games.cambio.rules.hands import SAT_OUT
from scorekeeper.games.cambio.rules.house_rules import (
    CARD_VALUES,
    PLAYERS_PER_DECK,
    STANDARD,
    Rules,
)
from scorekeeper.games.cambio.rules.scoring import Score
from scorekeeper.games.cambio.rules.sheet_lines import sheet_lines
from scorekeeper.model.table import Adjustment, Lineup
from scorekeeper.model.verdict import Impossible

# Four cards are dealt, and each mistake costs another. No rule stops that, so these are generous.
_MOST_CARDS_IN_A_HAND, _MOST_CARDS_EACH = 10, 5
_HIGHEST_CARD, _HIGHEST_PENALTY = max(CARD_VALUES.values()), 10

_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_CARDS = ("RK", "BK", "JK", *(rank + suit for suit in ("", *"SCDH") for rank in _RANKS))
_LETTER_OF = dict(zip(_CARDS, ascii_letters + "!$%&()*+./:;<>?@", strict=True))
_CARD_OF = {letter: card for card, letter in _LETTER_OF.items()}


class CambioSheet(SheetStyle[Rules, CambioTable, Entry, Score]):
    corner = "Round"

    def entry(self, marks: Mapping[str, int], drops: Mapping[str, int]) -> Entry:
        return Entry(points=dict(marks), drops=dict(drops))

    def is_possible(self, marks: Sequence[int]) -> bool:
        """Only the red kings and a right call go below zero, and hands hold only so many cards."""
        decks, below_zero = self.rules(len(marks)).decks, sum(min(mark, 0) for mark in marks)
        lowest = 2 * decks * CARD_VALUES["RK"] + STANDARD.correct_call
        most = _HIGHEST_CARD * _MOST_CARDS_EACH * len(marks) + _HIGHEST_PENALTY
        fits_a_hand = max(marks, default=0) <= _HIGHEST_CARD * _MOST_CARDS_IN_A_HAND
        return below_zero >= lowest and fits_a_hand and sum(marks) <= most

    def rules(self, count: int) -> Rules:
        return Rules(limit=None, decks=1 if count <= PLAYERS_PER_DECK else 2)

    def adjusted(self, table: CambioTable, rows: Sequence[AdjustmentRow]) -> CambioTable:
        if len(rows) > MAX_ADJUSTMENTS:
            raise Impossible("too_many_adjustments", most=MAX_ADJUSTMENTS)
        made = [
            Adjustment(f"a{n}", player, points, clean_text(reason, "reason", MAX_REASON), after)
            for n, (after, player, points, reason) in enumerate(rows, start=1)
        ]
        return replace(table, adjustments=tuple(made))

    def rows(self, play: CambioMatch) -> Iterator[SheetRow]:
        """A score sheet has every start in its first row, and one row for a round's drops."""
        starts: dict[str, int] = {}
        rows: list[tuple[str | int, dict[str, int]]] = []
        for line in sheet_lines(play):
            points = {player: own for player, own in line.points.items() if player in play.tally}
            if line.kind == "start":
                starts |= points
            elif line.kind == "round":
                rows.append((line.number, points))
            elif line.adjustment:
                rows.append((labels.adjustment(line.adjustment.reason), points))
            else:
                others = rows.pop()[1] if rows[-1][0] == labels.RESET else {}
                summed = {player: own + others.get(player, 0) for player, own in points.items()}
                rows.append((labels.RESET, others | summed))
        for label, points in [(labels.START, starts), *rows]:
            sat_out = play.rounds[label - 1].entry.sat_out if isinstance(label, int) else ()
            if points:
                yield label, {**dict.fromkeys(sat_out, "–"), **points}
        yield from self.comings_and_goings(play)
        if play.rounds:
            yield labels.TOTAL, {player: play.scores[player] for player in play.tally}


SHEET = CambioSheet(GAME)


class CambioShorthand(Shorthand[Entry, Score]):
    """The caller's seat, and then each hand: a total, or a letter for each card. `0,dA,17,-`."""

    def write(self, entry: Entry, seats: Lineup) -> str | None:
        if entry.points or entry.drops or entry.restarts:
            return None
        try:
            hands = [_written(entry.hands[player]) for player in seats]
        except KeyError:  # a card such as a red queen
            return None
        return ",".join([str(seats.index(entry.caller)) if entry.caller else "", *hands])

    def read(self, text: str, seats: Lineup) -> Entry:
        caller, *hands = text.split(",")
        by_player = dict(zip(seats, map(_hand, hands), strict=True))
        return Entry(by_player, seats[int(caller)] if caller else None)

    def without_cards(self, entry: Entry, result: Score) -> Entry:
        totals = {p: line.hand for p, line in result.lines.items() if entry.hands[p] != ""}
        return Entry(entry.hands | totals, entry.caller, entry.points, entry.drops, entry.restarts)


def _written(hand: str | int) -> str:
    if isinstance(hand, int) or hand == SAT_OUT:
        return str(hand)
    return "".join(_LETTER_OF[card] for card in hand.split())


def _hand(text: str) -> str | int:
    if text == SAT_OUT:
        return text
    return int(text) if text[-1:].isdigit() else " ".join(_CARD_OF[letter] for letter in text)


SHORTHAND = CambioShorthand()
