"""Which paired lines need a look, what is proposed for each, and the sheet that results."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from scorekeeper.core.comparison.lines import Line
from scorekeeper.core.comparison.lining_up import by_time
from scorekeeper.core.comparison.pairing import Finding, Paired
from scorekeeper.core.comparison.rows import EITHER, Option, Questions, Row

_ANY_OF_TWO = (*EITHER, Option.BOTH)


@dataclass
class Kept:
    """A place on the resulting sheet, and the line that each side has there."""

    line: Line | None
    """None where neither side's line is kept."""
    mine: Line | None = None
    theirs: Line | None = None
    rejected: list[Line] = field(default_factory=list)
    """Lines that somebody chose against."""


def row_key(paired: Paired) -> str:
    return f"{'m' if paired.mine else 't'}-{paired.line.key}"


def choose_lines(pairs: Sequence[Paired], questions: Questions) -> list[Kept]:
    """Adds a row for every round and adjustment. Starts are passed on, to be judged in context."""
    needs_a_look = _needing_a_look(pairs)
    sheet: list[Kept] = []
    unordered: list[Kept] = []
    for paired in pairs:
        option = _option(paired, paired in needs_a_look, questions)
        mine, theirs = paired.mine, paired.theirs
        if option is Option.BOTH:
            unordered += [Kept(mine, mine=mine), Kept(theirs, theirs=theirs)]
            continue
        line = paired.agreed or {Option.MINE: mine, Option.THEIRS: theirs}.get(option)
        kept = Kept(line, mine, theirs)
        if not paired.agreed and paired.finding is not Finding.REMOVED:
            kept.rejected = [each for each in (mine, theirs) if each and each is not line]
        if mine and theirs:
            sheet += [*_in_order(unordered), kept]
            unordered = []
        else:
            unordered.append(kept)
    return sheet + _in_order(unordered)


def _option(paired: Paired, needs_a_look: bool, questions: Questions) -> Option:
    key, finding, mine, theirs = row_key(paired), paired.finding, paired.mine, paired.theirs
    own_side = Option.MINE if mine else Option.THEIRS
    if finding is Finding.REMOVED:
        return Option.NEITHER
    if paired.line.is_start:
        return own_side
    if finding is Finding.DIFFERENT:
        return questions.ask(key, mine, theirs, _ANY_OF_TWO, None)
    if paired.twin:
        taken = _which_twin(mine or paired.twin, theirs or paired.twin, questions)
        return own_side if taken in (own_side, Option.BOTH) else Option.NEITHER
    if finding is Finding.DOUBTED or needs_a_look:
        return questions.ask(key, mine, theirs, (own_side, Option.NEITHER), own_side)
    questions.rows.append(Row(key, mine, theirs, proposed=own_side))
    return own_side


def _which_twin(mine: Line, theirs: Line, questions: Questions) -> Option:
    """A moved round stands in two places on the sheet, and one row decides for both."""
    key = f"m-{mine.key}"
    return questions.taken(key) or questions.ask(key, mine, theirs, _ANY_OF_TWO, None)


def _needing_a_look(pairs: Sequence[Paired]) -> set[Paired]:
    """The rounds that only one side added, unless that side has simply played further."""
    found: set[Paired] = set()
    for is_known, run in groupby(pairs, lambda paired: paired.finding is Finding.KNOWN):
        rounds = [each for each in run if each.line.round and each.finding is not Finding.REMOVED]
        added = [each for each in rounds if each.finding is Finding.ADDED]
        is_one_side = len({each.mine is None for each in added}) == 1
        is_at_the_end = rounds[len(rounds) - len(added) :] == added
        if not is_known and not (is_one_side and is_at_the_end):
            found.update(each for each in added if not _was_settled(each.line))
    return found


def _was_settled(line: Line) -> bool:
    return line.round is not None and line.round.serial <= line.copy.settled_up_to


def _in_order(places: Sequence[Kept]) -> list[Kept]:
    """Places that each belong to one side, in the order in which they were entered."""
    mine = {each.mine: each for each in places if each.mine}
    theirs = {each.theirs: each for each in places if each.theirs}
    by_line = mine | theirs
    return [by_line[line] for line in by_time(list(mine), list(theirs))]
