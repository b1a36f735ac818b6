"""The one way from a command to its effects. Whatever they change gets its id or revision here."""

from dataclasses import replace

from scorekeeper.core.commands import (
    AddMatch,
    CatchUp,
    Command,
    Decision,
    Effect,
    RewriteMatch,
    SaveGroup,
    SaveMatch,
    SetDeleted,
    SetSuccessor,
    found,
)
from scorekeeper.core.copies import groups, numbering
from scorekeeper.core.names import naming
from scorekeeper.core.records import Group, StoredMatch
from scorekeeper.model.lineage import Dot
from scorekeeper.model.table import SomeTable


def decide(command: Command, decision: Decision) -> list[Effect]:
    with naming(command.group_if_any.names if command.group_if_any else {}):
        effects = decision(command)
    return list(filter(None, map(_Numbering(command).of, effects)))


class _Numbering:
    def __init__(self, command: Command) -> None:
        self._source, self._stamp = command.source, command.stamp
        self._addressed, match = command.group_if_any, command.match_if_any
        self._group: Group | None = None
        self._latest = {match.id: match} if match else {}
        """The group, and each match, as the effects so far have left them."""

    def of(self, effect: Effect) -> Effect | None:
        match effect:
            case SaveGroup(group):
                return self._group_saved(group)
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

    def _group_saved(self, new: Group) -> SaveGroup | None:
        """None for a group that is as the decision read it, whatever another effect has changed."""
        is_addressed = self._addressed and self._addressed.id == new.id
        read = self._addressed if is_addressed else found(self._source.group, new.id)
        if read and (read, read.revised_at) == (new, new.revised_at):
            return None
        old = self._group or read
        self._group = groups.revised(old, new, self._stamp.now)
        keeps_names = old is None or (
            old.name == new.name and old.names.items() <= new.names.items()
        )
        return SaveGroup(self._group, changes_names=not keeps_names)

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
