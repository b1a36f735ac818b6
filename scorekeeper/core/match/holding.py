"""Whether an entry from a page's outbox must wait behind an earlier one that has not gone in."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.match.edits import MatchIntent
from scorekeeper.core.match.rounds import AddRound, ForDeal
from scorekeeper.engine.match import SomeMatch
from scorekeeper.engine.verdict import Conflict, Problem


class Ahead(NamedTuple):
    """An earlier entry for the same match, which is still in the outbox."""

    kind: str
    round: int
    is_conflict: bool


def holder_of(intent: MatchIntent, number: int, ahead: Sequence[Ahead]) -> Ahead | None:
    """Finds the refused entry that this intent must wait behind.

    A later round would otherwise take the refused round's place.
    """
    earlier = (each for each in ahead if each.kind in ("round", "hand") and each.round < number)
    return next(earlier, None) if isinstance(intent, ForDeal) else None


def needs_comparing(
    intent: MatchIntent, problem: Problem, play: SomeMatch, holder: Ahead | None
) -> bool:
    """One round against one is a plain choice. With more on a side, the sheets are compared."""
    if not (isinstance(intent, AddRound) and isinstance(problem, Conflict)):
        return False
    if holder:
        return holder.kind == "round" and holder.is_conflict
    return sum(played.serial >= intent.deal.serial for played in play.rounds) > 1
