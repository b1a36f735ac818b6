"""Saving, correcting and deleting rounds. Each conflicts only with a change to the same thing."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from scorekeeper.core.match.edits import Edit, MatchIntent, MatchState
from scorekeeper.core.records import Kind, StoredMatch
from scorekeeper.engine.match import SomeMatch
from scorekeeper.engine.table import MAX_ROUNDS, SomeDeal, SomeRound
from scorekeeper.engine.verdict import Conflict, Impossible, Problem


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
    """Saves a round. The same entry for the same deal again changes nothing."""

    entry: object
    as_first_entered: bool = field(default=True, kw_only=True)
    """A repeat of the round's first entry is no conflict, even after someone corrected it."""

    def offered(self) -> object:
        return self.entry

    def insisted(self, play: SomeMatch) -> MatchIntent:
        if saved := saved_entry(play, self.deal.serial):
            return CorrectRound(self.deal.serial, self.entry, was=saved)
        return replace(self, seen=play.partial)

    def yielded(self, play: SomeMatch) -> MatchIntent | None:
        if self.deal.serial != play.deal.serial or play.partial is None:
            return None
        entry = play.game.with_part(self.entry, play.partial, self.seen)
        return replace(self, entry=entry, seen=play.partial)

    def edit(self, state: MatchState) -> Edit | None:
        play = state.match.play
        number = play.number_of(self.deal.serial)
        if number is None:
            if self.saved_elsewhere(play):
                return None
            check_in_play(state.match, self.deal)
            return Edit(
                Kind.ADD, play.with_round(self.deal, self.entry, self.seen), play.next_number
            )
        if not _is_saved(play, number, self.entry) and not self._was_corrected_since(state, number):
            raise Conflict("round_taken", field="round", word=play.game.round_word, number=number)
        check_same_place(play, number, self.deal)
        return None

    def _was_corrected_since(self, state: MatchState, number: int) -> bool:
        play = state.match.play
        try:
            mine = play.rescored(number, self.entry).entry
        except Problem:
            return False
        earlier = (line.before.round for line in state.log if line.kind is Kind.CORRECT)
        return self.as_first_entered and any(
            old and old.serial == self.deal.serial and play.game.same_entry(old.entry, mine)
            for old in earlier
        )

    def saved_elsewhere(self, play: SomeMatch) -> int | None:
        """Finds this round under another serial.

        One of two phones may have undone the round, and entered it again.
        """
        before = play.number_of(self.deal.after) if self.deal.after else 0
        if play.number_of(self.deal.serial) or before is None or before == len(play.rounds):
            return None
        return play.rounds[before].serial if _is_saved(play, before + 1, self.entry) else None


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
    if deal.after < due.after:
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
