"""Replays a whole trick, move by move (B10 to B13)."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.games.combo_buster.referee.beats import (
    Situation,
    allowed_readings,
    check_the_wild_is_placed,
    judge_cards,
    reversing,
)
from scorekeeper.games.combo_buster.rules.house_rules import HAND_SIZE, SEATS, STANDARD, Rules
from scorekeeper.games.combo_buster.rules.plays import Play, check_one_deck
from scorekeeper.games.combo_buster.rules.spoken_plays import read_play_text
from scorekeeper.model.cards import Card
from scorekeeper.model.notation import read_rank
from scorekeeper.model.table import clockwise_from, first_clockwise, left_of
from scorekeeper.model.verdict import Impossible, Problem, Verdict, note

MAX_MOVES = 100
_DECIDING_RULES = ("triples", "bomb_after_knock", "bomb_out_of_turn", "wild_in_bombs")


@dataclass(frozen=True)
class Move:
    player: str
    play: str | None = None
    """The cards laid, or None for a knock."""
    out: bool = False
    """Whether these were the player's last cards."""
    wild_as: str | None = None
    lead: bool = False
    """Whether this move begins the next trick."""


@dataclass(frozen=True)
class TrickVerdict(Verdict):
    at: int | None = None
    """The index of the first illegal move."""
    turn: str | None = None
    winner: str | None = None
    leader: str | None = None


def replay_trick(
    seats: Sequence[str], moves: Sequence[Move], *, rules: Rules = STANDARD, opening: bool = False
) -> TrickVerdict:
    """Finds the first illegal move, or else whose turn it is, or who won and who leads."""
    laid = _read_moves(seats, moves)
    verdict = _Trick(tuple(seats), rules, opening).replay(moves, laid)

    def reverses(other: Rules) -> bool:
        return _Trick(tuple(seats), other, opening).replay(moves, laid).legal != verdict.legal

    return replace(verdict, depends_on=reversing(_DECIDING_RULES, reverses, rules))


def _read_moves(seats: Sequence[str], moves: Sequence[Move]) -> list[tuple[Card, ...]]:
    if not 2 <= len(seats) <= SEATS or len(set(seats)) != len(seats):
        raise Impossible("trick_seats", rule="B14", field="seats")
    if len(moves) > MAX_MOVES:
        raise Impossible("too_many_moves", field="moves", most=MAX_MOVES)
    laid = []
    for index, move in enumerate(moves):
        where = f"moves.{index}"
        if move.player not in seats:
            raise Impossible("not_seated", field=f"{where}.player", player=move.player)
        laid.append(read_play_text(move.play or "", f"{where}.play"))
        if move.play is not None and not laid[-1]:
            raise Impossible("no_cards_played", field=f"{where}.play")
        if move.play is None and move.out:
            raise Impossible("out_by_knocking", field=f"{where}.out", player=move.player)
    check_one_deck([card for cards in laid for card in cards], "moves")
    return laid


@dataclass
class _Trick:
    seats: tuple[str, ...]
    rules: Rules
    opening: bool
    top: Play | None = None
    top_text: str = ""
    owner: str | None = None
    mover: str | None = None
    knocked: set[str] = field(default_factory=set)
    out: set[str] = field(default_factory=set)
    cards_laid: dict[str, int] = field(default_factory=dict)

    @property
    def holders(self) -> list[str]:
        return [player for player in self.seats if player not in self.out]

    @property
    def turn(self) -> str | None:
        """The player who must answer. None before the lead, and once the trick is won."""
        able = [p for p in self.holders if p != self.owner and p not in self.knocked]
        if self.top is None or len(self.holders) == 1:
            return None
        return first_clockwise(self.seats, left_of(self.seats, self.mover), able)

    def replay(self, moves: Sequence[Move], laid: Sequence[tuple[Card, ...]]) -> TrickVerdict:
        seen = [card for cards in laid for card in cards if card.is_exact]
        for index, (move, cards) in enumerate(zip(moves, laid, strict=True)):
            try:
                fault = (
                    self._begin_next_trick(move)
                    or self._out_of_order(move.player, cards)
                    or self._make(move, cards, seen)
                )
            except Problem as problem:
                is_on_table = problem.code == "which_is_wild" and problem.field == "table"
                earlier = [at for at in range(index) if laid[at]]
                problem.field = f"moves.{earlier[-1] if is_on_table else index}.play"
                raise
            if fault:
                reason = note(
                    "move_illegal", number=index + 1, player=move.player, cause=fault.note
                )
                return TrickVerdict(False, fault.rule, reason, fault.ruling, at=index)
        return self._standing()

    def _begin_next_trick(self, move: Move) -> Verdict | None:
        """Starts the next trick, if `move` is its lead.

        A winner who is out of cards has no ladder, so any play after that is a lead.
        """
        if self.top is None or len(self.holders) == 1:
            return None
        if self.turn:
            return (
                Verdict(False, "B12", note("trick_not_won", player=self.turn))
                if move.lead
                else None
            )
        leader = first_clockwise(self.seats, self.owner, self.holders)
        if not move.lead and (leader == self.owner or move.player != leader):
            return None
        if move.player != leader:
            return Verdict(False, "B12", note("not_the_leader", player=leader))
        self.top = self.owner = None
        self.knocked.clear()
        return None

    def _is_passed(self, player: str, turn: str) -> bool:
        """Whether `player` sits between the last mover and `turn`, or is `turn`."""
        order = clockwise_from(self.seats, left_of(self.seats, self.mover))
        return order.index(player) <= order.index(turn)

    def _out_of_order(self, player: str, cards: tuple[Card, ...]) -> Verdict | None:
        is_bomb = any(play.tier for play in allowed_readings(cards, self.rules))
        turn = self.turn
        if len(self.holders) == 1:
            return Verdict(False, "B14", note("game_already_over", player=self.holders[0]))
        if player in self.out:
            return Verdict(False, "B11", note("already_out", player=player))
        if self.cards_laid.get(player, 0) + len(cards) > HAND_SIZE:
            count = self.cards_laid.get(player, 0) + len(cards)
            return Verdict(False, "B14", note("more_than_a_hand", count=count, most=HAND_SIZE))
        if self.top is None:
            return None if cards else Verdict(False, "B11", note("leader_must_play"))
        if player in self.knocked and not (is_bomb and self.rules.bomb_after_knock):
            return Verdict(False, "B11", note("bomb_after_knock" if is_bomb else "already_knocked"))
        if turn is None and player != self.owner:
            return Verdict(False, "B11", note("bomb_too_late"), True)
        if turn is None:
            return None if cards else Verdict(False, "B13", note("winner_cannot_knock"), True)
        is_due = player == turn or (player in self.knocked and self._is_passed(player, turn))
        if not is_due and not (is_bomb and self.rules.bomb_out_of_turn):
            reason = note("bomb_out_of_turn" if is_bomb else "out_of_turn", player=turn)
            return Verdict(False, "B11", reason, is_bomb)
        return None

    def _make(self, move: Move, cards: tuple[Card, ...], seen: Sequence[Card]) -> Verdict | None:
        if cards:
            leads = self.top is None
            situation = Situation(self.opening and leads, not leads and not self.turn, seen=seen)
            declared = read_rank(move.wild_as) if move.wild_as else None
            verdict = judge_cards(cards, declared, self.top, situation, self.rules)
            check_the_wild_is_placed(verdict, move.play or "", self.top_text)
            if not verdict.legal:
                return verdict
            self.knocked.discard(move.player)
            self.opening = False
            self.top, self.top_text, self.owner = verdict.play, move.play or "", move.player
            self.cards_laid[move.player] = self.cards_laid.get(move.player, 0) + len(cards)
            if move.out or self.cards_laid[move.player] == HAND_SIZE:
                self.out.add(move.player)
        else:
            self.knocked.add(move.player)
        self.mover = move.player
        return None

    def _standing(self) -> TrickVerdict:
        winner, turn = self.owner, self.turn
        if self.top is None:
            return TrickVerdict(True, "B11", note("nobody_has_led"))
        if turn is not None:
            reason = note("trick_goes_on", player=turn, owner=winner, play=self.top)
            return TrickVerdict(True, "B11", reason, turn=turn)
        if len(self.holders) == 1:
            reason = note("game_over", winner=winner, loser=self.holders[0])
            return TrickVerdict(True, "B14", reason, winner=winner)
        leader = first_clockwise(self.seats, winner, self.holders)
        passes = leader != winner
        reason = note("lead_passes" if passes else "trick_won", winner=winner, leader=leader)
        return TrickVerdict(True, "B12", reason, passes, winner=winner, leader=leader)
