"""Saving, correcting and deleting rounds. Each conflicts only with a change to the same thing."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from scorekeeper.core.commands import Effect, Stamp
from scorekeeper.core.match.edits import Edit, MatchIntent, MatchState
from scorekeeper.core.records import Kind, StoredMatch
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.table import MAX_ROUNDS, SomeDeal, SomeRound
from scorekeeper.model.verdict import Conflict, Impossible, Problem

SAME_MOMENT_MILLISECONDS = 30_000
"""Two connected phones that save like rounds within this time have saved one round."""


@dataclass(frozen=True)
class ForDeal(MatchIntent):
    """An entry for a deal that its sender believed to be in play."""

    may_wait: ClassVar[bool] = False
    """Whether the entry may arrive before the others have finished the previous round."""

    deal: SomeDeal
    seen: object | None = field(default=None, kw_only=True)
    """As much of the round as others had entered, so far as the sender knew."""

    def rival(self, play: SomeMatch) -> object | None:
        if self.deal.serial == play.deal.serial:
            return play.partial
        return saved_entry(play, self.deal.serial)

    def placed(self, serial: int, after: int) -> Self:
        """The same deal, at another place among the rounds."""
        return replace(self, deal=replace(self.deal, serial=serial, after=after), seen=None)


@dataclass(frozen=True)
class ForRound(MatchIntent):
    """A change to a round that is saved."""

    serial: int


@dataclass(frozen=True)
class AddRound(ForDeal):
    """Saves a round. One that meets a like entry for its deal is a question, as any rival is."""

    entry: object
    may_repeat: bool = field(default=False, kw_only=True)
    """Whether a like entry for the deal is known to be this round, as for a program that
    retries.
    """
    is_connected: bool = field(default=False, kw_only=True)
    """Whether the sender has been in reach ever since the round was entered."""

    def decide(self, state: MatchState, stamp: Stamp) -> list[Effect]:
        play = state.match.play
        if (meant := self.with_substitutes(state)) is not self:
            return meant.decide(state, stamp)
        if self.is_connected and (number := play.number_of(self.deal.serial)):
            times = (stamp.at, play.rounds[number - 1].entered_at or 0)
            if all(stamp.now - at < SAME_MOMENT_MILLISECONDS for at in times):
                return replace(self, is_connected=False, may_repeat=True).decide(state, stamp)
        return super().decide(state, stamp)

    def with_substitutes(self, state: MatchState) -> "AddRound":
        """The round for those who really played, where somebody has said so since it was begun."""
        play, ids = state.match.play, dict[str | None, str | None]()
        gone = set(self.deal.lineup) - play.scores.keys()
        for line in state.log if gone else ():
            if line.kind is Kind.SUBSTITUTE and not line.undone:
                ids.setdefault(line.before.player, ids.get(line.after.player, line.after.player))

        def meant(player: str) -> str:
            other = ids.get(player) if player in gone else None
            return other if other in play.scores and other not in self.deal.lineup else player

        if (lineup := tuple(map(meant, self.deal.lineup))) == self.deal.lineup:
            return self
        entry = play.game.entry_codec.with_ids(self.entry, meant)
        return replace(self, deal=replace(self.deal, lineup=lineup), entry=entry)

    def offered(self) -> object:
        return self.entry

    def insisted(self, play: SomeMatch) -> MatchIntent:
        if saved := saved_entry(play, self.deal.serial):
            return CorrectRound(self.deal.serial, self.entry, was=saved)
        return replace(self, seen=play.partial)

    def yielded(self, play: SomeMatch) -> MatchIntent | None:
        if play.number_of(self.deal.serial):
            return LeaveOut(self.deal, self.entry)
        if self.deal.serial != play.deal.serial or play.partial is None:
            return None
        entry = play.game.with_part(self.entry, play.partial, self.seen)
        return replace(self, entry=entry, seen=play.partial)

    def edit(self, state: MatchState) -> Edit | None:
        play = state.match.play
        number = play.number_of(self.deal.serial)
        if number is None:
            check_in_play(state.match, self.deal)
            return Edit(
                Kind.ADD, play.with_round(self.deal, self.entry, self.seen), play.next_number
            )
        word, is_alike = play.game.round_word, _is_saved(play, number, self.entry)
        if not (is_alike and self.may_repeat):
            code = "round_alike" if is_alike else "round_taken"
            raise Conflict(code, field="round", word=word, number=number)
        check_same_place(play, number, self.deal)
        return None


@dataclass(frozen=True)
class LeaveOut(MatchIntent):
    """The sender of a round has chosen against it. It goes in the log, and not on the sheet."""

    deal: SomeDeal
    entry: object

    def edit(self, state: MatchState) -> Edit:
        play = state.match.play
        if not state.match.names.keys() >= set(self.deal.lineup):
            raise Impossible("player_gone", field="player")
        return Edit(
            Kind.SETTLE, play, play.next_number, left_out=(play.scored(self.deal, self.entry),)
        )


def check_in_play(match: StoredMatch, deal: SomeDeal) -> None:
    """Raises a `Problem` unless a deal that is not saved is the one that comes next."""
    play = match.play
    due, word = play.deal, play.game.round_word
    if deal.serial < due.serial:
        raise Conflict("round_removed", field="round", word=word)
    if play.over:
        raise Conflict("match_over", field="round")
    if deal.serial > due.serial:
        number = play.next_number + deal.serial - due.serial
        raise Conflict(
            "round_skipped", field="round", word=word, number=number, due=play.next_number
        )
    is_known_place = not deal.after or play.number_of(deal.after)
    if deal.after < due.after or (deal.after != due.after and is_known_place):
        # A round has been put back, and the sender may have entered that same deal again.
        raise Conflict("rounds_moved", field="round", word=word, number=len(play.rounds))
    if play.next_number > MAX_ROUNDS:
        raise Impossible("too_many_rounds", field="round", most=MAX_ROUNDS)
    is_known = match.names.keys() >= set(deal.lineup)
    if not is_known or len(set(deal.lineup)) < len(deal.lineup):
        raise Impossible("player_gone", field="player")


def check_same_place(play: SomeMatch, number: int, deal: SomeDeal) -> None:
    """Two entries that are alike are one deal only if they follow the same round."""
    if play.deal_at(number).after != deal.after:
        raise Conflict("rounds_moved", field="round", word=play.game.round_word, number=number)


def _is_saved(play: SomeMatch, number: int, entry: object) -> bool:
    try:
        return play.rescored(number, entry) is play.rounds[number - 1]
    except Problem:
        return False


@dataclass(frozen=True)
class CorrectRound(ForRound):
    """Changes only the parts in which `entry` differs from `was`."""

    entry: object
    was: object | None = None
    """The entry that the sender began from. None: whatever is saved."""
    overrules: object | None = None
    """Someone else's correction, which the sender has seen and chosen against."""

    def edit(self, state: MatchState) -> Edit | None:
        play = state.match.play
        number = saved_number(play, self.serial)
        return correction(play, number, self.rescored(play, number))

    def offered(self) -> object:
        return self.entry

    def rival(self, play: SomeMatch) -> object | None:
        return saved_entry(play, self.serial)

    def insisted(self, play: SomeMatch) -> MatchIntent:
        return replace(self, overrules=self.rival(play))

    def yielded(self, play: SomeMatch) -> MatchIntent | None:
        saved = self.rival(play)
        if saved is None or self.was is None:
            return None
        return CorrectRound(self.serial, play.game.combine(self.was, saved, self.entry), saved)

    def rescored(self, play: SomeMatch, number: int) -> SomeRound:
        alone = play.rescored(number, self.entry)
        if self.was is None:
            return alone
        game, mine, saved = play.game, alone.entry, play.rounds[number - 1].entry
        mine_last = game.combine(self.was, mine, saved)
        # Unless a part was changed on both sides, the order of the two does not matter.
        if self.overrules is None:
            theirs_last = game.combine(self.was, saved, mine)
        else:
            chosen = game.combine(self.was, mine, self.overrules)
            theirs_last = game.combine(self.overrules, saved, chosen)
        if not game.same_entry(mine_last, theirs_last):
            raise Conflict("round_changed", field="round", word=game.round_word, number=number)
        return play.rescored(number, mine_last)


def correction(play: SomeMatch, number: int, played: SomeRound) -> Edit | None:
    if played is play.rounds[number - 1]:
        return None
    return Edit(Kind.CORRECT, play.with_correction(number, played), number)


@dataclass(frozen=True)
class DeleteRound(ForRound):
    was: object | None = None
    """The entry that the sender saw. None: whatever is saved."""

    def edit(self, state: MatchState) -> Edit | None:
        play = state.match.play
        number = play.number_of(self.serial)
        if number is None:
            return None
        saved = play.rounds[number - 1].entry
        if self.was is not None and not play.game.same_entry(self.was, saved):
            word = play.game.round_word
            raise Conflict("round_corrected", field="round", word=word, number=number)
        return Edit(Kind.DELETE, play.with_correction(number, None), number)

    def rival(self, play: SomeMatch) -> object | None:
        return saved_entry(play, self.serial)

    def insisted(self, play: SomeMatch) -> MatchIntent:
        return replace(self, was=self.rival(play))


def saved_entry(play: SomeMatch, serial: int) -> object | None:
    number = play.number_of(serial)
    return play.rounds[number - 1].entry if number else None


def saved_number(play: SomeMatch, serial: int) -> int:
    number = play.number_of(serial)
    if number is None:
        raise Conflict("round_removed", field="round", word=play.game.round_word)
    return number
