"""The one way from a command to its effects. Whatever they change gets its id or revision here."""

from dataclasses import replace

from scorekeeper.core.commands import (
    AddMatch,
    CatchUp,
    Effect,
    Intent,
    RewriteMatch,
    SaveGroup,
    SaveMatch,
    SetDeleted,
    SetSuccessor,
    Stamp,
    StateT,
)
from scorekeeper.core.copies import groups, numbering
from scorekeeper.core.names import naming
from scorekeeper.core.records import StoredMatch
from scorekeeper.core.source import Source, Subject
from scorekeeper.model.lineage import Dot
from scorekeeper.model.table import SomeTable


def decide(source: Source, subject: Subject, stamp: Stamp, intent: Intent[StateT]) -> list[Effect]:
    state = intent.load(source, subject, stamp.at)
    with naming(subject.group.names if subject.group else {}):
        effects = intent.decide(state, stamp, source.now)
    return list(map(_Numbering(source, subject, stamp).of, effects))


class _Numbering:
    def __init__(self, source: Source, subject: Subject, stamp: Stamp) -> None:
        self._source, self._group, self._stamp = source, subject.group, stamp
        self._latest = {subject.match.id: subject.match} if subject.match else {}
        """Each match as the effects so far have left it."""

    def of(self, effect: Effect) -> Effect:
        match effect:
            case SaveGroup(group):
                self._group = groups.revised(self._group, group, self._source.now)
                return replace(effect, group=self._group)
            case AddMatch(match) if not match.lineage:
                identity = numbering.first_identity(f"{match.reference} {self._stamp.id}")
                match = numbering.with_lineage(
                    match, replace(match.lineage, identities=(identity,))
                )
                return replace(effect, match=self._numbered(None, match))
            case SaveMatch(match) | RewriteMatch(match, changes_entries=True):
                return replace(effect, match=self._numbered(self._before(match.id), match))
            case AddMatch(match) | CatchUp(match):
                self._latest[match.id] = match
            case SetSuccessor(match_id, successor):
                new = replace(self._before(match_id), successor=successor)
                return replace(effect, table=self._table_of(new))
            case SetDeleted(match_id, at):
                new = replace(self._before(match_id), deleted_at=at)
                return replace(effect, table=self._table_of(new))
        return effect

    def _table_of(self, new: StoredMatch) -> SomeTable:
        """An earlier effect may have brought this change from another copy, with its revision."""
        old = self._before(new.id)
        is_same = (old.successor, old.deleted_at) == (new.successor, new.deleted_at)
        return (old if is_same else self._numbered(old, new)).play.table

    def _before(self, match_id: str) -> StoredMatch:
        return self._latest.get(match_id) or self._source.match(match_id)

    def _numbered(self, old: StoredMatch | None, new: StoredMatch) -> StoredMatch:
        writer = self._source.writers.name_for(old or new)
        self._latest[new.id] = new = numbering.numbered(old, new, writer)
        self._source.writers.note(new.id, Dot(writer, new.lineage.seen[writer]))
        return new
