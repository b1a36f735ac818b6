"""Where one match ends and the next begins, when the two sheets do not agree on that."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from scorekeeper.core.comparison.lines import Copy, Line
from scorekeeper.core.comparison.pairing import Finding, Paired
from scorekeeper.core.comparison.proposals import Kept, choose_lines
from scorekeeper.core.comparison.rows import Option, Questions
from scorekeeper.engine.match import Match
from scorekeeper.engine.table import SomeRound


def starts_left_out(
    pairs: Sequence[Paired], deleted: Collection[str], questions: Questions
) -> set[Line]:
    """A typo can end a match, and so lead to a rematch. When the typo goes, that start goes too.

    `deleted` is the matches that one side has already taken back.
    """
    new_starts = [
        each for each in pairs if each.line.is_start and each.finding is not Finding.KNOWN
    ]
    if not new_starts:
        return set()
    places, left_out = choose_lines(pairs, Questions(questions.choices)), set()
    my_lines, their_lines = [each.mine for each in places], [each.theirs for each in places]
    for start in new_starts:
        own, other = start.mine, start.theirs
        mine = own if own and _is_mistaken(own, my_lines, places, deleted) else None
        theirs = other if other and _is_mistaken(other, their_lines, places, deleted) else None
        if (mine or theirs) and not _is_new_match(mine, theirs, False, questions):
            left_out |= {line for line in (mine, theirs) if line}
    return left_out


def _is_mistaken(
    start: Line, own: Sequence[Line | None], places: Sequence[Kept], deleted: Collection[str]
) -> bool:
    """Whether the match before this start seemed over to its side, and no longer is."""
    end = own.index(start)
    before = next((line.copy for line in reversed(own[:end]) if line), None)
    if before is None:
        return False
    was_taken_back = start.copy.id in deleted and not before.play.table.ended
    if not (was_taken_back or _reaches_its_limit(before, before.play.rounds)):
        return False
    begin = next(index for index, line in enumerate(own) if line and line.copy is before)
    chosen = [place.line.round for place in places[begin:end] if place.line and place.line.round]
    return not _reaches_its_limit(before, chosen)


def _reaches_its_limit(copy: Copy, rounds: Sequence[SomeRound]) -> bool:
    return Match.of(copy.play.game, replace(copy.play.table, ended=False), rounds).over


def _is_new_match(
    mine: Line | None, theirs: Line | None, is_proposed: bool, questions: Questions
) -> bool:
    line, side = (mine, Option.MINE) if mine else (theirs, Option.THEIRS)
    assert line
    key = f"{side}-{line.key}"
    if questions.taken(key):  # asked already, and kept
        return True
    proposed = side if is_proposed else Option.NEITHER
    return questions.ask(key, mine, theirs, (side, Option.NEITHER), proposed) is side


def matches_kept_apart(pairs: Sequence[Paired], questions: Questions) -> list[Copy]:
    """Of the matches that both sides began, my copy of each that is really a match of its own."""
    with_alike_rounds = {each.line.copy for each in pairs if each.agreed and each.line.round}
    apart = []
    for finding, mine, theirs, *_ in pairs:
        if not (finding is Finding.ALIKE and mine and theirs and mine.is_start):
            continue
        own, other = mine.copy, theirs.copy
        is_doubtful = own.play.rounds and other.play.rounds and own not in with_alike_rounds
        is_plainly_one = own.id == other.id and (
            own.started_at == other.started_at or not is_doubtful
        )
        options = Option.THEIRS, Option.BOTH
        if is_plainly_one:
            continue
        if questions.ask(f"both-{mine.key}", mine, theirs, options, Option.THEIRS) is Option.BOTH:
            apart.append(own)
    return apart


def cut_into_matches(places: Sequence[Kept], questions: Questions) -> list[list[Kept]]:
    """A start that only one side has is a question if the other side played on past it."""
    matches: list[list[Kept]] = []
    for index, place in enumerate(places):
        is_start = place.line is not None and place.line.is_start
        is_one_sided = is_start and matches and not (place.mine and place.theirs)
        if is_one_sided and _other_played_on(place, places[index + 1 :]):
            is_start = _is_new_match(place.mine, place.theirs, True, questions)
        if is_start:
            matches.append([])
        if matches:
            matches[-1].append(place)
    return matches


def _other_played_on(start: Kept, later: Sequence[Kept]) -> bool:
    for place in later:
        line = place.theirs if start.mine else place.mine
        if line and not line.adjustment:
            return not line.is_start
    return False


def with_newcomers(
    places: Sequence[Kept], sheet: Sequence[Line], left_out: Collection[Line], is_mine: bool
) -> list[Kept]:
    """Keeps the players who joined or left in an empty match, though that match is left out.

    The empty match's start stays as a place with no line, so the match before gets its table.
    """
    starts_after = {
        before: _undealt(start)
        for before, start in pairwise(sheet)
        if start in left_out
        and not start.copy.play.rounds
        and set(start.copy.play.table.lineup) != set(before.copy.play.table.lineup)
    }
    extended = []
    for place in places:
        extended.append(place)
        before = place.mine if is_mine else place.theirs
        if before and (start := starts_after.get(before)):
            extended.append(Kept(None, mine=start) if is_mine else Kept(None, theirs=start))
    return extended


def _undealt(start: Line) -> Line:
    """Who opens a rematch says nothing of who is next in the match before it."""
    play = start.copy.play
    undealt = play.with_table(replace(play.table, dealer=None, starter=None))
    return replace(start, copy=replace(start.copy, play=undealt))
