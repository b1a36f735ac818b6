"""Matches that either side has deleted, or has left empty to begin another."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.core.comparison.lines import MINUTE, Copy, sheet_of
from scorekeeper.core.comparison.results import Result
from scorekeeper.core.comparison.rows import Option, Questions
from scorekeeper.engine.match import SomeMatch
from scorekeeper.engine.verdict import note


class Sides(NamedTuple):
    bases: dict[str, Copy]
    mine: list[Copy]
    theirs: list[Copy]


def without_deleted(sides: Sides, questions: Questions) -> tuple[Sides, list[Result]]:
    """The matches that go on the sheets, and the results for those that end up deleted.

    A match that only one side keeps loses its base, so that all of it counts as that side's own.
    """
    own, other = ({copy.id: copy for copy in side} for side in (sides.mine, sides.theirs))
    bases, results = dict(sides.bases), []
    for match_id in {**own, **other}:
        mine, theirs, base = own.get(match_id), other.get(match_id), bases.get(match_id)
        copies = [copy for copy in (theirs, mine) if copy]
        present = next((copy for copy in copies if not copy.is_deleted), None)
        if not any(copy.is_deleted for copy in copies):
            continue
        bases.pop(match_id, None)
        if present is None or not _survives(base, copies, present is mine, questions):
            own.pop(match_id, None)
            other.pop(match_id, None)
            results.append(Result(copies[0].play, mine, theirs, is_deleted=True))
    left = ([copy for copy in side.values() if not copy.is_deleted] for side in (own, other))
    return Sides(bases, *left), results


def _survives(
    base: Copy | None, copies: Sequence[Copy], is_mine: bool, questions: Questions
) -> bool:
    """Whether a match that one side has deleted is kept. With unseen play, that is a question."""
    if base is None or base.is_deleted:  # its deleter never saw this copy, or it has been restored
        return True
    (present,) = (copy for copy in copies if not copy.is_deleted)
    play, seen = present.play, [base, *(copy for copy in copies if copy.is_deleted)]
    if any(_entered(play) == _entered(copy.play) for copy in seen):
        return False
    side = Option.MINE if is_mine else Option.THEIRS
    played = note("shown_played_on", count=len(play.rounds), word=play.game.round_word)
    deleted = note("shown_deleted")
    shown = (played, deleted) if is_mine else (deleted, played)
    subject = note("row_match", game=play.game.title)
    options = side, Option.NEITHER
    return questions.ask(f"{present.key}-deleted", *shown, options, side, subject) is side


def _entered(play: SomeMatch) -> tuple[object, ...]:
    return play.rounds, play.partial, play.game.adjustments(play.table)


def without_abandoned(sides: Sides) -> Sides:
    """Takes off a side's sheet each match in which it entered nothing before it began another.

    Such a start marks no moment of the evening. A match that both sides have so is left alone.
    """
    own, other = _abandoned(sides.mine, sides.theirs), _abandoned(sides.theirs, sides.mine)
    once_played = {copy.id for copy in sides.bases.values() if any(_entered(copy.play))}
    dropped = (own ^ other) - once_played
    return Sides(
        {match_id: copy for match_id, copy in sides.bases.items() if match_id not in dropped},
        [copy for copy in sides.mine if copy.id not in own & dropped],
        [copy for copy in sides.theirs if copy.id not in other & dropped],
    )


def _abandoned(copies: Sequence[Copy], others: Sequence[Copy]) -> set[str]:
    """The other side must show that nothing was played meanwhile, which this side only missed."""
    times, found = [line.at for line in sheet_of(others)], set()
    for copy, following in pairwise(sorted(copies, key=lambda copy: copy.started_at)):
        next_entry = min((at for at in times if at > copy.started_at + MINUTE), default=0)
        is_empty = copy.play.over and not any(_entered(copy.play))
        if is_empty and next_entry > following.started_at - MINUTE:
            found.add(copy.id)
    return found
