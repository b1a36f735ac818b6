"""Combo Buster's side of the referee page."""

from collections.abc import Mapping
from contextlib import suppress

from flask import redirect, request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField

from scorekeeper.core.names import clean_names
from scorekeeper.engine import Card, Problem, Verdict, combo_buster, read_cards
from scorekeeper.engine.cards import write_cards
from scorekeeper.errors import Malformed
from scorekeeper.games.combo_buster import answers, named_bombs, phrases
from scorekeeper.games.combo_buster.deck import RANK_ORDER, WILD
from scorekeeper.games.combo_buster.game import GAME
from scorekeeper.games.combo_buster.plays import BOMBS, Play
from scorekeeper.games.combo_buster.rules import SEATS, Rules
from scorekeeper.web import disputes
from scorekeeper.web.forms import ListField, TextField
from scorekeeper.wording.phrases import SUIT_WORDS

MODES = {"cards": "Cards", "bombs": "Name a bomb", "type": "Type", "trick": "Whole trick"}
KINDS = {f"{kind.shape}-{kind.size}": kind for kind in BOMBS}
_SEAT_NAMES = ("North", "East", "South", "West")
_SEAT_NUMBERS = ("0", "1", "2", "3")


class ComboDispute(disputes.DisputeForm):
    mode = TextField(default="cards")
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
    play_kind = TextField()
    play_rank = TextField()
    play_suit = TextField()
    move = ListField()
    """Each is `seat:cards:flags`, with no cards for a knock."""

    def cards(self, side: str) -> tuple[Card, ...]:
        with suppress(Problem):
            return read_cards(self[side].data)
        return ()

    def seats(self) -> list[str]:
        return [name for name in self.seat.data[:SEATS] if name.strip()] or list(_SEAT_NAMES)

    def moves(self) -> list[combo_buster.Move]:
        seats, moves = dict(zip(_SEAT_NUMBERS, clean_names(self.seats()), strict=False)), []
        for text in self.move.data:
            seat, cards, out, wild_as, *_ = *text.split(":"), "", "", ""
            player = seats.get(seat, _SEAT_NAMES[-1] if seat in _SEAT_NUMBERS else "?")
            moves.append(combo_buster.Move(player, cards or None, bool(out), wild_as or None))
        return moves

    def bomb(self, side: str) -> named_bombs.NamedBomb | None:
        kind, rank = KINDS.get(self[f"{side}_kind"].data), self[f"{side}_rank"].data
        if kind is None or rank not in RANK_ORDER:
            return None
        return named_bombs.NamedBomb(kind, rank, self[f"{side}_suit"].data or None)

    def judge(self, rules: Rules) -> Verdict | None:
        if self.mode.data == "trick":
            seats = clean_names(self.seats())
            return combo_buster.replay_trick(
                seats, self.moves(), rules=rules, opening=self.opening.data
            )
        if self.mode.data == "bombs":
            played, lying = self.bomb("play"), self.bomb("table")
            return named_bombs.judge_named(played, lying) if played and lying else None
        if not self.play.data.strip():
            self.lying(rules)  # the table's side alone may be no play
            return None
        options = {name: self[name].data for name in ("opening", "ladder", "knocked")}
        options |= {name: self[name].data or None for name in ("wild_as", "table_wild_as")}
        return combo_buster.judge(self.play.data, self.table.data, rules=rules, **options)

    def lying(self, rules: Rules) -> Play | None:
        """What is on the table, if anything has been entered."""
        if self.mode.data == "bombs":
            bomb = self.bomb("table")
            return named_bombs.as_laid(bomb) if bomb else None
        if self.mode.data == "trick" or not self.table.data.strip():
            return None
        return answers.table_play(self.table.data, rules, self.table_wild_as.data)

    def act(self, pressed: Mapping[str, str]) -> bool:
        """Does what a button asks, for a page with no script. Says whether one was pressed."""
        if "pick" in pressed:
            self._pick(read_cards(pressed["pick"]))
        elif "switch" in pressed:
            self.mode.data = pressed["switch"]
            self.play.data = "" if self.mode.data == "trick" else self.play.data
        elif pressed.get("lay") == "back":
            self.move.data = self.move.data[:-1]
        elif "lay" in pressed:
            self._lay(pressed["lay"], pressed.get("who", "0"))
        else:
            return False
        return True

    def _pick(self, picked: tuple[Card, ...]) -> None:
        active = "play" if self.mode.data == "trick" or self.side.data == "play" else "table"
        for side in ("table", "play"):
            held = self.cards(side)
            added = [card for card in picked if side == active and card not in held]
            self[side].data = write_cards([*(card for card in held if card not in picked), *added])

    def _lay(self, what: str, seat: str) -> None:
        if seat not in _SEAT_NUMBERS:
            raise Malformed("bad_request")
        cards = "" if what == "knock" else write_cards(self.cards("play"))
        if cards or what == "knock":
            parts = [
                seat,
                cards,
                "out" if what == "out" else "",
                self.wild_as.data if cards else "",
            ]
            self.move.data = [*self.move.data, ":".join(parts).rstrip(":")]
            self.play.data = self.wild_as.data = ""


def page() -> ResponseReturnValue:
    game, form = GAME, ComboDispute(request.args)
    rules = disputes.table_rules(game, form)
    if form.act(request.args):
        return redirect(form.address())
    if form.mode.data not in MODES:
        form.mode.data = "cards"
    hearing = disputes.hear(form.judge, rules)
    context: dict[str, object] = {
        "hearing": hearing,
        "modes": MODES,
        "kinds": KINDS,
        "ranks": RANK_ORDER,
        "wild": WILD,
        "bombs": named_bombs,
        "phrases": phrases,
        "suit_words": SUIT_WORDS,
        "lying": None,
        "answers": [],
        "moves": [],
    }
    with suppress(Problem):  # the hearing has the problem
        context["lying"] = lying = form.lying(rules)
        if lying and hearing == disputes.Hearing():
            context["answers"] = answers.answers_to(lying, rules)
    with suppress(Problem):
        context["moves"] = [(move, read_cards(move.play or "")) for move in form.moves()]
    return disputes.flipped(game, form, rules) or disputes.render(game, form, rules, context)
