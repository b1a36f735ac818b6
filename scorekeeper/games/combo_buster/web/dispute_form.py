"""The facts of a Combo Buster dispute, as the referee page asks for them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from wtforms import BooleanField

from scorekeeper.core.names import clean_names
from scorekeeper.games.combo_buster.referee import counter_plays, named_plays
from scorekeeper.games.combo_buster.referee.beats import PlayVerdict, judge
from scorekeeper.games.combo_buster.referee.named_plays import NamedPlay
from scorekeeper.games.combo_buster.referee.trick import Move, TrickVerdict, replay_trick
from scorekeeper.games.combo_buster.rules import plays
from scorekeeper.games.combo_buster.rules.house_rules import Rules
from scorekeeper.games.combo_buster.rules.plays import RANK_ORDER, Play
from scorekeeper.games.combo_buster.rules.spoken_plays import read_play_text, write_play_text
from scorekeeper.model.cards import Card
from scorekeeper.model.notation import read_cards
from scorekeeper.model.verdict import Malformed, Problem
from scorekeeper.web.kit.fields import ListField, TextField
from scorekeeper.web.referee import hearings
from scorekeeper.wording import Label

KINDS = {f"{kind.shape}-{kind.size}": kind for kind in plays.KINDS}
FAMILIES = {
    "run": [key for key, kind in KINDS.items() if kind.shape == "run"],
    "bomb": [key for key, kind in KINDS.items() if kind.tier],
}
"""The shapes whose size is asked only once it matters."""
_SEAT_NAMES = (Label("North"), Label("East"), Label("South"), Label("West"))
_SEAT_NUMBERS = ("0", "1", "2", "3")


class ComboDispute(hearings.DisputeForm):
    mode = TextField()
    table = TextField()
    play = TextField()
    side = TextField(default="table")
    wild_as = TextField()
    table_wild_as = TextField()
    opening = BooleanField()
    ladder = BooleanField()
    knocked = BooleanField()
    table_kind = TextField()
    table_rank = TextField()
    table_suit = TextField()
    table_size = TextField()
    table_wild = BooleanField()
    play_kind = TextField()
    play_rank = TextField()
    play_suit = TextField()
    play_size = TextField()
    play_wild = BooleanField()
    laying = TextField()
    """The cards picked for a trick's next move."""
    move = ListField()
    """Each move is `seat:cards:out:wild_as:lead`, with no cards for a knock."""

    def cards(self, side: str) -> tuple[Card, ...]:
        with suppress(Problem):
            return read_play_text(self[side].data)
        return ()

    def seats(self) -> dict[str, str]:
        """Names by seat number. A seat that has moved keeps its moves, with or without a name."""
        typed = dict(zip(_SEAT_NUMBERS, self.seat.data, strict=False))
        has_moved = {text.partition(":")[0] for text in self.move.data}
        is_unnamed = not any(name.strip() for name in typed.values())
        return {
            seat: typed.get(seat, "").strip() or str(compass)
            for seat, compass in zip(_SEAT_NUMBERS, _SEAT_NAMES, strict=True)
            if is_unnamed or typed.get(seat, "").strip() or seat in has_moved
        }

    def moves(self) -> list[Move]:
        seats, moves = self.seats(), []
        for text in self.move.data:
            seat, cards, out, wild_as, lead, *_ = *text.split(":"), "", "", "", ""
            player = seats.get(seat, "?")
            moves.append(Move(player, cards or None, bool(out), wild_as or None, bool(lead)))
        return moves

    def sizes(self, side: str) -> list[str]:
        """The kinds that a side's shape can be, with its top rank."""
        shape, rank = self[f"{side}_kind"].data, self[f"{side}_rank"].data
        keys = FAMILIES.get(shape, [shape] if shape in KINDS else []) if rank in RANK_ORDER else []
        return [key for key in keys if rank in named_plays.top_ranks(KINDS[key])] or keys[:1]

    def could_be(self, side: str) -> list[NamedPlay]:
        """Every play that the side could be, by what has been said of it."""
        rank, suit, size, wild = (
            self[f"{side}_{part}"].data for part in ("rank", "suit", "size", "wild")
        )
        keys = [size] if size in self.sizes(side) else self.sizes(side)
        return [NamedPlay(KINDS[key], rank, suit or None, wild) for key in keys]

    def judge(self, rules: Rules) -> PlayVerdict | TrickVerdict | None:
        """Returns None while facts are missing."""
        if self.mode.data == "trick":
            seats = list(self.seats().values())
            clean_names(seats)
            return replay_trick(seats, self.moves(), rules=rules, opening=self.opening.data)
        if self.mode.data == "pick":
            played, lying = self.could_be("play"), self.could_be("table")
            return named_plays.judge_any(played, lying, rules) if played and lying else None
        if not self.play.data.strip():
            self.lying(rules)  # raises if the cards on the table are no play
            return None
        options = {name: self[name].data for name in ("opening", "ladder", "knocked")}
        options |= {name: self[name].data or None for name in ("wild_as", "table_wild_as")}
        return judge(self.play.data, self.table.data, rules=rules, **options)

    def lying(self, rules: Rules) -> Play | None:
        """What is on the table, if anything has been entered."""
        if self.mode.data == "pick":
            named = self.could_be("table")
            return named_plays.as_laid(named[0]) if len(named) == 1 else None
        if self.mode.data == "trick" or not self.table.data.strip():
            return None
        return counter_plays.table_play(self.table.data, rules, self.table_wild_as.data)

    def act(self, pressed: Mapping[str, str]) -> bool:
        """Does what a button asks, on a page with no script. Returns whether one was pressed."""
        if "pick" in pressed:
            self._pick(read_cards(pressed["pick"]))
        elif "switch" in pressed:
            self.mode.data = pressed["switch"]
            self.side.data = "play" if self.cards("table") else "table"
        elif "erase" in pressed:
            self._set(self._active_side(), self.cards(self._active_side())[:-1])
        elif pressed.get("lay") == "back":
            self.move.data = self.move.data[:-1]
        elif "lay" in pressed:
            self._lay(pressed["lay"], pressed.get("who", "0"))
        else:
            return False
        return True

    def _active_side(self) -> str:
        if self.mode.data == "trick":
            return "laying"
        return "play" if self.side.data == "play" else "table"

    def _set(self, side: str, cards: Sequence[Card]) -> None:
        """Changing a side's cards also clears what that side's wild was declared to be."""
        if tuple(cards) != self.cards(side):
            self[side].data = write_play_text(cards)
            self["table_wild_as" if side == "table" else "wild_as"].data = ""

    def _pick(self, picked: tuple[Card, ...]) -> None:
        active = self._active_side()
        for side in ("laying",) if active == "laying" else ("table", "play"):
            held = self.cards(side)
            added = [card for card in picked if side == active and card not in held]
            self._set(side, [*(card for card in held if card not in picked), *added])

    def _lay(self, what: str, seat: str) -> None:
        if seat not in _SEAT_NUMBERS:
            raise Malformed("bad_request")
        cards = "" if what == "knock" else write_play_text(self.cards("laying"))
        if cards or what == "knock":
            out, lead = ("x" if word in what else "" for word in ("out", "lead"))
            parts = [seat, cards, out, self.wild_as.data if cards else "", lead]
            self.move.data = [*self.move.data, ":".join(parts).rstrip(":")]
            self.laying.data = self.wild_as.data = ""
