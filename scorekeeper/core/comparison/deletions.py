"""Matches that either side has deleted. One that the other side has played on is a question."""

from typing import NamedTuple

from scorekeeper.core.comparison.lines import Copy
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
        if present is None or not _survives(base, present, present is mine, questions):
            own.pop(match_id, None)
            other.pop(match_id, None)
            results.append(Result(copies[0].play, mine, theirs, is_deleted=True))
    left = ([copy for copy in side.values() if not copy.is_deleted] for side in (own, other))
    return Sides(bases, *left), results


def _survives(base: Copy | None, present: Copy, is_mine: bool, questions: Questions) -> bool:
    """Whether a match that the other side has deleted is kept."""
    if base is None or base.is_deleted:  # its deleter never saw this copy, or it has been restored
        return True
    play = present.play
    if _entered(play) == _entered(base.play):
        return False
    side = Option.MINE if is_mine else Option.THEIRS
    played = note("shown_played_on", count=len(play.rounds), word=play.game.round_word)
    deleted = note("shown_deleted")
    shown = (played, deleted) if is_mine else (deleted, played)
    subject = note("row_match", game=play.game.title)
    options = side, Option.NEITHER
    return questions.ask(f"{present.key}-deleted", *shown, options, side, subject) is side


def _entered(play: SomeMatch) -> object:
    return play.rounds, play.partial, play.game.adjustments(play.table)
