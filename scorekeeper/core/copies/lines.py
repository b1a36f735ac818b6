"""The entries of two copies as lines of one sheet: which both have, and which only one has."""

import heapq
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from scorekeeper.core.copies import likeness
from scorekeeper.core.copies.copy import Copy, Pair, ahead_of, later_change, linked
from scorekeeper.core.copies.parts import WHOLE, Entry, differing, dots_of, entry_parts
from scorekeeper.core.copies.questions import EITHER, Entered, Option, Questions, Row, Topic
from scorekeeper.model.table import Adjustment
from scorekeeper.model.verdict import Problem


class Held(NamedTuple):
    """An entry as one copy has it."""

    pair: Pair
    copy: Copy
    entry: Entry

    @property
    def is_own(self) -> bool:
        return self.copy is self.pair.own

    @property
    def key(self) -> str:
        return self.entry.ids[0].text

    @property
    def at(self) -> int:
        return self.entry.entered_at or 0


@dataclass(frozen=True, eq=False)
class Line:
    """An entry as it will stand, and what it is made of."""

    entry: Entry
    held: tuple[Held, ...]
    is_shared: bool = False
    """Whether both copies had it before they met."""
    doubles: tuple[Held, ...] = ()
    """Where a side has it once more: in another match, or as two that the other has made one."""

    @property
    def at(self) -> int:
        return self.entry.entered_at or 0

    @property
    def placed(self) -> list[Held]:
        """The copies that say which match it is in. One that was moved has left its old place.

        If it seems to have left both, a copy that is behind has no say.
        """
        staying = [held for held in self.held if not self._has_left(held)]
        return staying or [held for held in self.held if not _is_behind(held)] or list(self.held)

    def _has_left(self, held: Held) -> bool:
        other, moved = held.pair.other(held.copy), held.entry.revisions.get(WHOLE)
        if other is None or self.held_by(other):
            return False
        return other.has_seen(moved) if moved else any(map(other.has_seen, held.entry.ids))

    def held_by(self, copy: Copy) -> Entry | None:
        return next((h.entry for h in (*self.held, *self.doubles) if h.copy is copy), None)


def entry_row(
    held: Sequence[Held], options: tuple[Option, ...], fallback: Option, is_proposed: bool = True
) -> Row:
    """Of two entries, the store's stands on the store's side, or else the first does."""
    shown: list[Entered | None] = [Entered(each.copy.match, each.entry) for each in own_first(held)]
    if len(held) == 1:
        shown.insert(held[0].is_own, None)
    key = "-".join(sorted({each.key for each in held}))
    return Row(Topic.ENTRY, key, shown[0], shown[1], options, fallback, is_proposed)


def own_first(held: Iterable[Held]) -> list[Held]:
    return sorted(held, key=lambda each: not each.is_own)


def lines_of(
    run: Sequence[Pair], entries_of: Callable[[Copy], Sequence[Entry]], questions: Questions
) -> tuple[list[Line], list[Line]]:
    """Each side's lines in order, the store's first. What the other has deleted is left out."""

    def side(is_own: bool) -> list[Held]:
        copies = ((pair, pair.own if is_own else pair.arriving) for pair in run)
        # A part that was deleted has handed its entries on.
        kept = ((pair, c) for pair, c in copies if c and not (pair.part_of and c.is_deleted))
        sheets = ([Held(pair, c, each) for each in entries_of(c)] for pair, c in kept)
        return list(heapq.merge(*sheets, key=lambda held: held.at))

    sides = side(True), side(False)
    line_of: dict[int, Line] = {}
    for same in linked(chain(*sides), lambda held: held.entry.ids):
        if len(same) == 1 and _is_deleted_in_a_part(same[0], run):
            continue
        if line := _line(same, questions):
            line_of |= {id(held): line for held in line.held}
    own, arriving = ([line_of[id(held)] for held in each if id(held) in line_of] for each in sides)
    return own, arriving


def _line(same: Sequence[Held], questions: Questions) -> Line | None:
    """None if the entry has been deleted."""
    best_first = sorted(same, key=lambda held: (_is_deleted(held), -len(held.entry.ids)))
    sides = [[held for held in best_first if held.is_own == is_own] for is_own in (True, False)]
    held = tuple(side[0] for side in sides if side)
    doubles = tuple(each for side in sides for each in side[1:])
    if len(held) == 1 and _is_deleted(held[0]):
        return None
    entry = held[0].entry if len(held) == 1 else _agreed(held[0], held[1], questions)
    return Line(as_one(entry, held + doubles), held, len(held) == 2, doubles)


def _is_deleted(held: Held) -> bool:
    other = held.pair.other(held.copy)
    return other is not None and all(map(other.has_seen, dots_of(held.entry)))


def _is_deleted_in_a_part(held: Held, run: Sequence[Pair]) -> bool:
    """The other side has deleted it from a match that this side has taken in."""
    parts = (p.arriving if held.is_own else p.own for p in run if p.part_of is held.pair)
    return any(c and not c.is_deleted and all(map(c.has_seen, dots_of(held.entry))) for c in parts)


def _is_behind(held: Held) -> bool:
    other = held.pair.other(held.copy)
    return other is not None and other.has_seen_all(held.copy)


def is_doubted(line: Line) -> bool:
    """Whether one copy deleted the entry, while the other changed it."""
    held = line.held[0]
    other = held.pair.other(held.copy)
    if other is None or held.copy.has_seen_all(other):
        return False
    return any(map(other.has_seen, held.entry.ids))


def _agreed(own: Held, arriving: Held, questions: Questions) -> Entry:
    """Each part's later revision stands. A part that both changed is a question."""
    game, both = own.copy.play.game, (own, arriving)
    first, second = (entry_parts(game, each.entry) for each in both)
    later = {name: _later(name, own, arriving) for name in differing(first, second)}
    if not later:
        return own.entry

    def with_open_parts_of(winner: Held) -> Entry | None:
        sources = {name: held or winner for name, held in later.items()}
        return _from_parts(sources, own, arriving)

    options = [with_open_parts_of(each) for each in both]
    if options[0] and None not in later.values():
        return options[0]
    entries = [each or held.entry for each, held in zip(options, both, strict=True)]
    return _chosen(entries, both, questions)


def _later(name: str, own: Held, arriving: Held) -> Held | None:
    """Making an entry one with another is a change too, since somebody chose between them."""
    both = (own, arriving)
    dots = [each.entry.revisions.get(name) for each in both]
    if dots[0] == dots[1] and likeness.are_alike(own.entry, arriving.entry):
        return fuller_of(own, arriving)  # the other may have come without its cards
    changed = {
        held.copy
        for held, other in (both, both[::-1])
        if set(held.entry.ids) - set(other.entry.ids)
    }
    if None in dots:
        changed |= {held.copy for held, dot in zip(both, dots, strict=True) if dot}
    elif dots[0] != dots[1]:
        revised = later_change(own.copy, dots[0], arriving.copy, dots[1])
        changed |= {revised} if revised else {own.copy, arriving.copy}
    copy = changed.pop() if len(changed) == 1 else ahead_of(own.copy, arriving.copy)
    return next((held for held in both if held.copy is copy), None)


def _from_parts(sources: Mapping[str, Held], own: Held, arriving: Held) -> Entry | None:
    """None if the parts cannot stand together, as when two corrections use one card."""
    base = sources.get(WHOLE) or next(iter(sources.values()))
    if all(held is base for held in sources.values()):
        return base.entry
    game, played = base.copy.play.game, base.entry
    assert not isinstance(played, Adjustment)  # which has one part
    other = arriving if base is own else own
    taken = {name for name, held in sources.items() if held is other}
    parts = {name: part for name, part in entry_parts(game, played).items() if name not in taken}
    parts |= {name: part for name, part in entry_parts(game, other.entry).items() if name in taken}
    revisions = {name: dot for name, dot in other.entry.revisions.items() if name in taken}
    with suppress(Problem):
        entry, result = game.score(played.rules, game.seats(played.lineup), game.from_parts(parts))
        played = replace(played, entry=entry, result=result)
        if game.is_sound(played):
            return replace(played, revisions={**played.revisions, **revisions})
    return None


def _chosen(entries: Sequence[Entry], both: tuple[Held, Held], questions: Questions) -> Entry:
    if likeness.are_alike(*entries) and _says_more(both, entries):
        return entries[fuller_of(*both) is both[1]]
    shown = [held._replace(entry=entry) for held, entry in zip(both, entries, strict=True)]
    option = questions.ask(entry_row(shown, EITHER, Option.OWN, is_proposed=False))
    return entries[option is Option.ARRIVING]


def _says_more(both: tuple[Held, Held], entries: Sequence[Entry]) -> bool:
    game = both[0].copy.play.game
    return likeness.fullness(game, entries[0]) != likeness.fullness(game, entries[1])


def fuller_of(first: Held, second: Held) -> Held:
    """With nothing to choose, the one that was entered first."""

    def merit(held: Held) -> tuple[object, ...]:
        entry = held.entry
        return likeness.fullness(held.copy.play.game, entry), len(entry.ids), -held.at, entry.ids

    return max(first, second, key=merit)


def as_one(entry: Entry, both: Sequence[Held]) -> Entry:
    """`entry`, under the ids of both, and entered when the first of them was."""
    ids = tuple(sorted({dot for held in both for dot in held.entry.ids}))
    entered_at = min(filter(None, (held.at for held in both)), default=None)
    if ids == both[0].entry.ids:  # a link gives times only roughly
        entered_at = both[0].entry.entered_at
    revisions = {name: dot for held in both for name, dot in held.entry.revisions.items()}
    revisions |= entry.revisions
    if (ids, entered_at, revisions) == (entry.ids, entry.entered_at, entry.revisions):
        return entry
    return replace(entry, ids=ids, entered_at=entered_at, revisions=revisions)
