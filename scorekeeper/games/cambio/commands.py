"""What only Cambio can be asked: one player's hand, and a starting total."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import cast

from scorekeeper.core.commands import derived_id
from scorekeeper.core.match.edits import Edit, MatchIntent, MatchState
from scorekeeper.core.match.rounds import (
    CorrectRound,
    ForDeal,
    ForRound,
    check_in_play,
    check_same_place,
    correction,
    saved_number,
)
from scorekeeper.core.match.table_changes import ChangeTable, Join, Step
from scorekeeper.core.names import clean_text
from scorekeeper.core.records import Kind, StoredMatch
from scorekeeper.formats.intents import GameCommands
from scorekeeper.games.cambio.rules import own_hands
from scorekeeper.games.cambio.rules.cambio_table import (
    MAX_ADJUSTMENTS,
    MAX_REASON,
    CambioMatch,
    CambioTable,
)
from scorekeeper.games.cambio.rules.entry import Entry, holds
from scorekeeper.games.cambio.rules.game import GAME, highest_total
from scorekeeper.games.cambio.rules.house_rules import Rules
from scorekeeper.games.cambio.rules.stored import ENTRY, HAND
from scorekeeper.games.cambio.sentences import hand_text
from scorekeeper.model.codec import (
    FLAG,
    PLAYER,
    TEXT,
    ByPlayer,
    Field,
    Json,
    Maybe,
    Record,
    whole_number,
)
from scorekeeper.model.game import SomeGame
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.stored import POINTS, SERIAL, SHORT_NAME, codecs
from scorekeeper.model.table import MAX_POINTS, Adjustment, Deal, SomeTable
from scorekeeper.model.verdict import Conflict, Impossible
from scorekeeper.wording.sentences import CAME_BACK


def as_cambio(play: SomeMatch) -> CambioMatch:
    if not isinstance(play.table, CambioTable):
        game = play.game
        raise Impossible(
            "no_hands_in_this_game", field="hand", game=game.title, word=game.round_word
        )
    return cast(CambioMatch, play)


@dataclass(frozen=True)
class SendHand(ForDeal):
    """One player's hand for the round in play. The last one in completes the round."""

    may_wait = True

    player: str
    hand: str | int
    called: bool | None = None
    """False withdraws only this player's own claim."""
    seen: Entry | None = field(default=None, kw_only=True)
    """The hands that the sender knew of. Any other for this player is not replaced."""

    def offered(self) -> Entry:
        return Entry({self.player: self.hand}, self.player if self.called else None)

    def insisted(self, play: SomeMatch) -> MatchIntent:
        number = play.number_of(self.deal.serial)
        if number is None:
            return replace(self, seen=as_cambio(play).partial)
        saved = as_cambio(play).rounds[number - 1].entry
        caller = self.player if self.called else saved.caller
        mine = Entry({**saved.hands, self.player: self.hand}, caller)
        return CorrectRound(self.deal.serial, mine, was=saved)

    def edit(self, state: MatchState) -> Edit | None:
        play, player = as_cambio(state.match.play), self.player
        number = play.number_of(self.deal.serial)
        if number is not None:
            played = play.rounds[number - 1]
            if not holds(played.rules, played.entry, player, self.hand, self.called):
                raise Conflict("hand_too_late", field="hand", player=player)
            check_same_place(state.match.play, number, self.deal)
            return None
        check_in_play(state.match, self.deal)
        deal = cast(Deal[Rules], self.deal)
        table = own_hands.gather(play.table, deal, player, self._hand(play.table), self.called)
        changed = cast(SomeMatch, play.with_table(table))
        if changed.next_number > play.next_number:
            return Edit(Kind.ADD, changed, play.next_number)
        if changed.table == play.table:
            return None
        return Edit(Kind.HAND, changed, play.next_number, player=player)

    def _hand(self, table: CambioTable) -> str | int:
        """The sender's hand.

        If a hand that means the same came first, that hand stays as it was.
        """
        so_far = table.partial
        if so_far is None or not own_hands.unseen(so_far, self.seen, self.player):
            return self.hand
        withdraws = False if self.called is False else None
        if not holds(table.round_rules, so_far, self.player, self.hand, withdraws):
            raise Conflict("hand_taken", field="hand", player=self.player)
        return so_far.hands[self.player]


@dataclass(frozen=True)
class CorrectHands(ForRound):
    """Corrects only the hands that it names.

    In a round from a score sheet, the hands are points.
    """

    hands: Mapping[str, str | int]
    was: Mapping[str, str | int] = field(default_factory=dict)
    """Hands that must still be as the sender saw them."""
    changes_caller: bool = False
    caller: str | None = None

    def edit(self, state: MatchState) -> Edit | None:
        play = state.match.play
        number = saved_number(play, self.serial)
        played = as_cambio(play).rounds[number - 1]
        entry = played.entry
        saved = replace(entry, hands={**entry.points, **entry.hands})
        for player, hand in self.was.items():
            if player not in saved.hands:
                raise Impossible("not_seated", field=f"was.{player}", player=player)
            if not holds(played.rules, saved, player, hand, None):
                now = hand_text(saved.hands[player])
                raise Conflict("hand_changed", field=f"was.{player}", player=player, hand=now)
        caller = self.caller if self.changes_caller else entry.caller
        corrected = Entry({**entry.hands, **self.hands}, caller)
        points = {player: hand for player, hand in self.hands.items() if isinstance(hand, int)}
        if entry.points and points == self.hands and caller is None:
            corrected = Entry(points=entry.points | points)
        return correction(play, number, play.rescored(number, corrected))


@dataclass(frozen=True)
class SetStart(Step):
    player: str
    total: int | None
    """None stands for the highest total at the table."""

    def meant_for(self, play: SomeMatch) -> Step:
        """Someone who comes back on another total keeps their start, and gets the difference."""
        is_returning = self.player in play.tally and self.player not in play.table.lineup
        if not (is_returning and isinstance(play.table, CambioTable)):
            return self
        total = highest_total(as_cambio(play)) if self.total is None else self.total
        points = total - play.scores[self.player]
        if not points:
            return Join(self.player)
        what = ascii((list(play.tally).index(self.player), total, len(play.rounds)))
        reason = CAME_BACK.format(total)
        return Adjust(_free_id(play.table, what), self.player, points, reason, play.deal.after)

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        if not isinstance(table, CambioTable):
            raise Impossible("start_unwanted", field="starts")
        if self.player not in table.lineup:
            raise Impossible("not_seated", field="starts", player=self.player)
        starts = {player: total for player, total in table.starts.items() if player != self.player}
        if self.total is not None:
            if abs(self.total) > MAX_POINTS:
                raise Impossible("start_out_of_range", field="starts", most=MAX_POINTS)
            starts[self.player] = self.total
        return replace(table, starts=starts)


@dataclass(frozen=True)
class Adjust(Step):
    id: str
    player: str
    points: int
    reason: str
    after: int
    """The serial of the last round that its sender had seen."""

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        if not isinstance(table, CambioTable):
            raise Impossible("no_adjustments_in_this_game")
        if any(each.id == self.id for each in table.adjustments):
            return table
        if not 0 < abs(self.points) <= MAX_POINTS:
            raise Impossible("adjustment_out_of_range", rule="C23", field="points", most=MAX_POINTS)
        if len(table.adjustments) >= MAX_ADJUSTMENTS:
            raise Impossible("too_many_adjustments", most=MAX_ADJUSTMENTS)
        reason = " ".join(clean_text(self.reason, "reason", MAX_REASON).split())
        after = min(self.after, table.last_serial)
        new = Adjustment(self.id, self.player, self.points, reason, after)
        return replace(table, adjustments=(*table.adjustments, new))

    def check(self, play: SomeMatch) -> None:
        if self.player not in play.scores:
            raise Impossible("adjustment_for_whom", rule="C23", field="player")


def adjusting(match: StoredMatch, player: str, points: int, reason: str) -> ChangeTable:
    play = match.play
    new_id = _free_id(play.table, f"{match.version} {match.changed_at}")
    return ChangeTable((Adjust(new_id, player, points, reason, play.deal.after),))


def _free_id(table: SomeTable, what: str) -> str:
    taken = {each.id for each in table.adjustments}
    ids = ("a" + derived_id(what, repeat)[:10] for repeat in count())
    return next(each for each in ids if each not in taken)


@dataclass(frozen=True)
class RemoveAdjustment(Step):
    id: str

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        if not isinstance(table, CambioTable):
            return table
        return replace(table, adjustments=tuple(a for a in table.adjustments if a.id != self.id))


@dataclass(frozen=True)
class UseNewRules(Step):
    """Moves the round in play to the table's present rules, with the hands that have come in."""

    serial: int

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        if isinstance(table, CambioTable) and self.serial == table.last_serial + 1:
            return own_hands.under_new_rules(table)
        return table


@dataclass(frozen=True)
class KeepDeal(Step):
    """The round in play belongs to those who are seated now, though no hand has come in."""

    serial: int

    def apply(self, game: SomeGame, table: SomeTable) -> SomeTable:
        is_in_play = self.serial == table.last_serial + 1
        if not (isinstance(table, CambioTable) and is_in_play) or table.partial:
            return table
        return replace(table, partial=Entry(), dealt_in=table.lineup, dealt_rules=table.rules)


_INTENTS: dict[str, Record[Json]] = {
    "send_hand": Record(
        SendHand,
        Field("deal", codecs(GAME).deal),
        Field("player", PLAYER),
        Field("hand", HAND),
        Field("called", Maybe(FLAG)),
        Field("seen", Maybe(ENTRY)),
        Field("knows_successor", FLAG),
    ),
    "correct_hands": Record(
        CorrectHands,
        Field("serial", SERIAL),
        Field("hands", ByPlayer(HAND)),
        Field("was", ByPlayer(HAND)),
        Field("changes_caller", FLAG),
        Field("caller", Maybe(PLAYER)),
    ),
}
_ID = Field("id", SHORT_NAME)
_STEPS: dict[str, Record[Json]] = {
    "adjust": Record(
        Adjust,
        _ID,
        Field("player", PLAYER),
        Field("points", POINTS),
        Field("reason", TEXT),
        Field("after", whole_number(0, 10**9)),
    ),
    "remove_adjustment": Record(RemoveAdjustment, _ID),
    "use_new_rules": Record(UseNewRules, Field("serial", SERIAL)),
    "set_start": Record(SetStart, Field("player", PLAYER), Field("total", Maybe(POINTS))),
}
COMMANDS = GameCommands(_INTENTS, _STEPS)
