"""Guesses what each column of a block is for, from its heading and its values."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from scorekeeper.core.names import name_key
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.cells import (
    is_dash,
    looks_like_number,
    looks_like_score,
    place_in,
    read_number,
)
from scorekeeper.formats.sheets.dates import looks_like_date
from scorekeeper.imports.readings.blocks import Span
from scorekeeper.imports.readings.reading import Role
from scorekeeper.model.verdict import Problem

# Nobody scores 1, 2, 3, 4, 5, 6 in their first six rounds.
_SURELY_NUMBERING = 6
_ROWS_SAMPLED = 1000
_MARKED_NUMBER = re.compile(r"[+-]?[0-9]{1,3} ?([^\W\d]|[*!?†✓]+|\(\w+\))|[*][0-9]{1,3}")
_DATE_LIKE = re.compile("[0-9]{4}|[0-9][-./][0-9]+[-./]")


@dataclass
class Strip:
    """One column's cells, and the role guessed for it so far."""

    index: int
    heading: str
    cells: list[str]
    role: Role = Role.PLAYER
    why: str = "text"
    """If the column is left out, the reason."""

    @cached_property
    def values(self) -> list[str]:
        return [cell for cell in self.cells if cell and not is_dash(cell)]

    @cached_property
    def words(self) -> set[str]:
        return set() if self.is_literal else set(labels.words_of(self.heading))

    @cached_property
    def numbers(self) -> list[int]:
        found = []
        for value in self.values:
            with suppress(Problem):
                found.append(read_number(labels.round_number_in(value)))
        return found

    @cached_property
    def has_scores(self) -> bool:
        return any(map(looks_like_score, self.values))

    @property
    def has_marked_scores(self) -> bool:
        """Such as `20c`. A mark that three values share, and that none lacks, is a unit."""
        marks = [found[1] for value in self.values if (found := _MARKED_NUMBER.fullmatch(value))]
        is_unit = len(marks) == len(self.values) > 2 and len(set(marks)) == 1
        return 2 * len(marks) > len(self.values) and not is_unit

    @property
    def is_literal(self) -> bool:
        return self.heading.startswith(labels.LITERAL_MARK)

    @property
    def is_total(self) -> bool:
        return not labels.RUNNING_WORDS.isdisjoint(self.words)

    @property
    def is_nobodys(self) -> bool:
        """Whether the heading only says what the numbers are, as `Score` and `Round 2` do."""
        is_generic = bool(self.words) and self.words <= labels.SCORE_WORDS | labels.RUNNING_WORDS
        return is_generic or labels.is_round_label(self.heading)

    def leave_out(self, why: str, role: Role = Role.NOTES) -> None:
        self.role, self.why = role, why


def guess_roles(span: Span) -> list[Strip]:
    width = max(len(row.cells) for row in [span.header, *span.body])
    sample = span.body if len(span.body) * width < 50 * _ROWS_SAMPLED else span.body[:_ROWS_SAMPLED]
    sample = [row for row in sample if row.cells != span.header.cells]
    strips = [Strip(n, span.header.cell(n), [row.cell(n) for row in sample]) for n in range(width)]
    for strip in strips:
        strip.role = _role(strip, strips)
    _leave_out_side_tables(strips)
    if not _find_names_and_scores(strips):
        _leave_out_totals(strips)
    _settle_numbering(strips)
    return strips


def _having(strips: list[Strip], *roles: Role) -> list[Strip]:
    return [strip for strip in strips if strip.role in roles]


def _role(strip: Strip, strips: list[Strip]) -> Role:
    kind = labels.role_of(strip.heading)
    if not strip.values:
        return Role.PLAYER if strip.heading and not kind else Role.NOTES
    if not (kind or strip.has_scores) and _has_only_joined(strip, strips):
        return Role.PLAYER
    if place_in(strip.heading) and not strip.has_scores:
        return Role.PLACE
    if _holds_dates(strip, kind):
        return Role.DATE
    has_calendar = any(labels.role_of(other.heading) == "period" for other in strips)
    if "day" in strip.words and kind == "date" and has_calendar:
        return Role.SESSION
    is_first = not any(other.heading for other in strips[: strip.index])
    if role := _numbering_role(strip, kind, is_first):
        return role
    if kind == "other" and strip.has_scores:
        strip.why = "heading"
    is_scored = strip.has_scores or (kind is None and strip.has_marked_scores)
    return Role.PLAYER if is_scored and kind != "other" else Role.NOTES


def _has_only_joined(strip: Strip, strips: list[Strip]) -> bool:
    rows = (index for index, cell in enumerate(strip.cells) if cell)
    return labels.JOINED not in strip.values and all(
        any(other.cells[index] == labels.JOINED for other in strips) for index in rows
    )


def _holds_dates(strip: Strip, kind: str | None) -> bool:
    some = strip.values[:20]
    if kind == "date" and "date" in strip.words:
        return True
    if kind == "date" or (kind == "other" and "time" in strip.words):
        return any(_DATE_LIKE.search(value) or looks_like_date(value) for value in some)
    dates = sum(not looks_like_number(value) and looks_like_date(value) for value in some)
    return kind in (None, "session") and 2 * dates > len(some)


def _numbering_role(strip: Strip, kind: str | None, is_first: bool) -> Role | None:
    """The role that the heading names, such as round or session, if the column's values agree."""
    numbers = strip.numbers
    is_certain = bool(strip.words & labels.CERTAIN_WORDS)
    is_in_order = numbers in (sorted(numbers), sorted(numbers, reverse=True))
    repeats = any(a == b for a, b in pairwise(numbers))
    if kind == "period":
        return Role.SESSION
    if kind == "date" and repeats and numbers == sorted(numbers) and len(set(numbers)) > 1:
        return Role.SESSION if numbers[0] == 1 and _counts_on(numbers) else None  # Day 1, 1, 2
    if kind == "session":
        rises = numbers == sorted(numbers) or (is_in_order and repeats)
        return Role.SESSION if is_certain or (rises and min(numbers, default=0) >= 0) else None
    if kind == "match":
        return Role.MATCH if is_certain or is_in_order or _counts_on(numbers) else None
    if kind == "round":
        if not (is_certain or _counts_on(numbers)):
            return None
        if not is_certain and strip.words <= labels.ALSO_NAMES:
            strip.why = "numbering"
            if len(numbers) < _SURELY_NUMBERING and numbers != list(range(1, len(numbers) + 1)):
                return None
        is_merged = strip.cells.count("") > 1 and "" in strip.cells[: len(strip.values)]
        is_match = strip.words & labels.MATCH_WORDS and (
            repeats or is_merged or "id" in strip.words
        )
        return Role.MATCH if is_match else Role.ROUND
    return Role.ROUND if kind is None and _numbers_its_rows(strip, is_first) else None


def _numbers_its_rows(strip: Strip, is_first: bool) -> bool:
    numbers = strip.numbers
    if strip.is_literal or not numbers or 2 * len(numbers) < len(strip.values):
        return False
    if sum(map(labels.is_round_label, strip.values)) == len(numbers):
        return True
    counts = numbers[0] in (0, 1) and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if counts and is_first and strip.heading:
        strip.why = "numbering"
        return len(numbers) >= _SURELY_NUMBERING
    return counts and not strip.heading and (is_first or len(numbers) > 2)


def _counts_on(numbers: list[int]) -> bool:
    """Whether the numbers look like numbering: most repeat, move by one, or begin again at 1."""
    steps = [abs(after - before) <= 1 or after == 1 for before, after in pairwise(numbers)]
    return min(numbers, default=0) >= 0 and sum(steps) >= 0.7 * len(steps)


def _leave_out_side_tables(strips: list[Strip]) -> None:
    """Leaves out a table that stands beyond an empty column and names the same players."""
    runs = groupby(strips, key=lambda strip: bool(strip.heading or strip.values))
    panels = [list(panel) for is_filled, panel in runs if is_filled]

    def size(panel: list[Strip]) -> tuple[bool, int]:
        players = _having(panel, Role.PLAYER)
        named = [strip for strip in players if not strip.is_total and strip.heading]
        return len(named) > 1, sum(len(strip.values) for strip in players)

    main = max(panels, key=size, default=[])
    names = {name_key(strip.heading) for strip in _having(main, Role.PLAYER)} - {""}
    for panel in panels:
        said = {name_key(text) for strip in panel for text in (strip.heading, *strip.values[:20])}
        has_names = any(labels.is_name_heading(strip.heading) for strip in panel)
        has_figures = any(strip.has_scores for strip in _having(panel, Role.PLAYER, Role.NOTES))
        is_summary = has_names and has_figures
        if panel is not main and len(names) > 1 and (said & names or is_summary):
            for strip in panel:
                strip.leave_out("side", Role.OUTSIDE)


def _find_names_and_scores(strips: list[Strip]) -> bool:
    """Marks the columns of names and scores, if the block has a row for each score.

    Returns whether it has.
    """
    inside = _having(strips, Role.PLAYER, Role.NOTES)
    names = [each for each in inside if labels.is_name_heading(each.heading)]
    numeric = [each for each in inside if each.has_scores and each not in names]
    if any(each.values for each in names) or not all(each.is_nobodys for each in numeric):
        names = [each for each in names if each.values]
    rounds = [each for each in numeric if re.search("[0-9]", each.heading) and not each.is_total]
    marked = [each for each in numeric if each.words & labels.SCORE_WORDS and not each.is_total]
    scores = [each for each in marked if not each.words & labels.PLACE_WORDS]
    if len(rounds) == 1 and any(each not in rounds for each in scores):
        rounds = []  # Score, Bonus 2
    whole = [each for each in scores if len(each.numbers) == len(each.values)]
    scores = rounds or whole or scores or [each for each in numeric if each.is_total] or marked
    headed = {name_key(labels.name_in(each.heading)) for each in numeric}
    if not (names and scores) or headed & set(map(name_key, names[0].values[:20])):
        return False
    plainest = min(scores, key=lambda each: len(each.words))
    rivals = [] if rounds else [each for each in scores if not plainest.words <= each.words]
    if len(plainest.words) == 1:
        rivals = []
    elif rivals and all(len(each.words) == 2 for each in scores):
        return False  # Ann_Score, Bo_Score
    for strip in inside:
        strip.leave_out("rival" if strip in rivals else "beside" if strip in numeric else "text")
    min(names, key=lambda strip: strip.has_scores).role = Role.NAME
    for strip in rounds or [plainest]:
        strip.role = Role.SCORE
    return True


def _leave_out_totals(strips: list[Strip]) -> None:
    players = _having(strips, Role.PLAYER)
    if len(players) > 1 and all(each.is_total and len(each.words) > 1 for each in players):
        return  # Ann Total, Bo Total: they are all that there is
    marked = [s for s in players if labels.SCORE_AFFIX.search(s.heading[:200]) and not s.is_literal]
    for position, strip in enumerate(players):
        if strip.is_total or _runs_beside(strip, players[:position]):
            strip.leave_out("running")
        elif len(marked) > 1 and strip not in marked and strip.heading:
            could_be_a_name = len(strip.words) == 1 and not _is_worked_out(strip, marked)
            strip.leave_out("rival" if could_be_a_name else "unmarked")


def _is_worked_out(strip: Strip, scores: list[Strip]) -> bool:
    """Whether a column is the sum of the scores beside it, or the gap between them."""
    rows = zip(strip.numbers, *(each.numbers for each in scores), strict=False)
    return all(own == sum(row) or abs(own) == max(row) - min(row) for own, *row in rows)


def _runs_beside(strip: Strip, earlier: list[Strip]) -> bool:
    """Whether a column is the running total of an earlier column.

    Its heading must be empty or repeat that column's, and it must rise by that column's scores.
    """
    repeated = name_key(re.sub(r"[ ._]?[0-9]$", "", strip.heading))
    alike = (other for other in earlier if repeated in ("", name_key(other.heading)))
    return not strip.is_literal and any(_steps_by(strip, other) for other in list(alike)[-8:])


def _steps_by(running: Strip, scores: Strip) -> bool:
    pairs = []
    for total, score in zip(running.cells[:100], scores.cells, strict=False):
        with suppress(Problem):
            pairs.append((read_number(total), read_number(score)))
    steps = [now[0] - before[0] == now[1] for before, now in pairwise(pairs)]
    return len(steps) > 1 and sum(steps) > 0.6 * len(steps)  # sessions restart it, totals break it


def _settle_numbering(strips: list[Strip]) -> None:
    """Decides which columns number sessions, matches and rounds. `Game` could head any of them."""
    dates = _having(strips, Role.DATE)
    for strip in dates[1:]:
        strip.leave_out("text")
    for strip in _having(strips, Role.SESSION):
        if dates and labels.role_of(strip.heading) == "period":
            strip.leave_out("text")
    rounds = _having(strips, Role.ROUND)
    for strip in rounds:
        if len(_having(strips, Role.ROUND)) > 1:
            if not strip.words:  # a bare row index
                strip.leave_out("text")
            elif strip.words & labels.MATCH_WORDS:
                strip.role = Role.MATCH
    scores = _having(strips, Role.SCORE)
    if len(scores) > 1:  # the rounds run across, so a row is of a match
        for strip in _having(strips, Role.ROUND):
            if len(set(strip.values)) < len(strip.values):
                strip.role = Role.MATCH
            else:
                strip.leave_out("beside")
    matches, names = _having(strips, Role.MATCH), _having(strips, Role.NAME)
    if len(matches) != 1:
        return
    (match,) = matches
    if "match" in match.words and not _having(strips, Role.DATE, Role.SESSION):
        match.role = Role.SESSION
    elif "match" not in match.words and names and not rounds and len(scores) == 1:
        pairs = [each for each in zip(match.cells, names[0].cells, strict=True) if all(each)]
        if len(set(pairs)) == len(pairs) == len(match.numbers):  # one score each: it is a round
            match.role = Role.ROUND
