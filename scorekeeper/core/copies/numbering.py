"""Gives an id to every new entry, and a revision to every part that has changed."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count, takewhile
from typing import TypeVar

from scorekeeper.core.commands import derived_id
from scorekeeper.core.copies import parts
from scorekeeper.core.copies.parts import WHOLE
from scorekeeper.core.records import StoredMatch
from scorekeeper.model.game import SomeGame
from scorekeeper.model.lineage import Dot, Lineage, Revisions, seen_together
from scorekeeper.model.table import Adjustment, SomeRound

EntryT = TypeVar("EntryT", bound=SomeRound | Adjustment)
_IDENTITY_LENGTH = 8


def first_identity(seed: str) -> str:
    return derived_id(seed, "identity")[:_IDENTITY_LENGTH]


def with_lineage(match: StoredMatch, lineage: Lineage) -> StoredMatch:
    table = replace(match.play.table, lineage=lineage)
    return replace(match, play=replace(match.play, table=table))


def numbered(old: StoredMatch | None, new: StoredMatch, writer: str) -> StoredMatch:
    """`new`, as one more write by `writer`. What came from another copy keeps its own dots."""
    play, game = new.play, new.play.game
    known = old.lineage if old else Lineage()
    write = _Write(game, known, seen_together(known.seen, new.lineage.seen), writer)
    rounds = write.entries(old.play.rounds if old else (), play.rounds)
    adjustments = write.entries(old.play.table.adjustments if old else (), play.table.adjustments)
    revisions = write.table_revisions(old, new) if old else new.lineage.revisions
    lineage = replace(new.lineage or known, seen=write.seen, revisions=revisions)
    table = replace(play.table, adjustments=adjustments, lineage=lineage)
    return replace(new, play=replace(play, table=table, rounds=rounds))


class _Write:
    def __init__(self, game: SomeGame, known: Lineage, seen: dict[str, int], writer: str) -> None:
        self._game, self._known, self.seen = game, known, seen
        self._dot = Dot(writer, seen.get(writer, 0) + 1)
        self._new_ids = (Dot(writer, number) for number in count(self._dot.number))
        seen[writer] = self._dot.number

    def entries(self, old: tuple[EntryT, ...], new: tuple[EntryT, ...]) -> tuple[EntryT, ...]:
        same = shared_start(old, new)
        earlier: dict[Dot | str, EntryT] = {}
        for entry in old[same:]:
            earlier |= dict.fromkeys((*entry.ids, entry.id), entry)
        numbered = list(new[:same])
        for entry in new[same:]:
            # One with no ids is new, unless an earlier release's log has it under the same name.
            keys = [key for key in entry.ids or (entry.id,) if key in earlier]
            numbered.append(self._entry(earlier[keys[0]] if keys else None, entry))
        return tuple(numbered)

    def _entry(self, old: EntryT | None, new: EntryT) -> EntryT:
        if old is new:
            return new
        if old:
            changed = parts.differing(*(parts.entry_parts(self._game, each) for each in (old, new)))
            changed += [name for name, dot in new.revisions.items() if dot == parts.MOVED]
            revisions = self._revised(old.revisions, new.revisions, changed)
            return replace(new, ids=tuple(sorted({*old.ids, *new.ids})), revisions=revisions)
        if not new.ids:
            dot = next(self._new_ids)
            self.seen[dot.writer] = dot.number
            return replace(new, ids=(dot,), revisions={})
        is_put_back = all(map(self._known.has_seen, parts.dots_of(new)))
        if is_put_back or new.revisions.get(WHOLE) == parts.MOVED:
            return replace(new, revisions={**new.revisions, WHOLE: self._dot})
        return new

    def table_revisions(self, old: StoredMatch, new: StoredMatch) -> Revisions:
        changed = parts.differing(parts.setting_parts(old), parts.setting_parts(new))
        rules = old.play.table.rules, new.play.table.rules
        if rules[0] is not rules[1]:
            changed += parts.differing(*map(parts.rule_parts, rules))
        was, now = (
            parts.hand_parts(each.play) | parts.role_parts(each.play.table) for each in (old, new)
        )
        changed += parts.differing(was, now)
        revisions = self._revised(old.lineage.revisions, new.lineage.revisions, changed)
        # Having seen a hand and lacking it says enough, so a saved round leaves no trace of them.
        spent = (was.keys() - now.keys()) & old.lineage.revisions.keys()
        return {name: dot for name, dot in revisions.items() if name not in spent}

    def _revised(self, old: Revisions, given: Revisions, changed: Iterable[str]) -> Revisions:
        unseen = ((name, dot) for name, dot in given.items() if not self._known.has_seen(dot))
        arrived = {name: dot for name, dot in unseen if dot != parts.MOVED}
        return {**old, **dict.fromkeys(changed, self._dot), **arrived}


def shared_start(first: Sequence[object], second: Sequence[object]) -> int:
    """How many of the first items are the very same objects."""
    return sum(takewhile(bool, map(operator.is_, first, second)))
