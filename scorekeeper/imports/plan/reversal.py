"""Taking an import back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.commands import (
    Effect,
    Intent,
    SaveGroup,
    SetDeleted,
    SetSuccessor,
    Stamp,
)
from scorekeeper.core.group.archive import Archive, load_archive
from scorekeeper.core.group.deletion import retired
from scorekeeper.core.match.undo import patched, rewound
from scorekeeper.core.records import (
    Change,
    ImportRecord,
    Kind,
    Logged,
)
from scorekeeper.core.source import Source, Subject
from scorekeeper.engine.match import Match, SomeMatch
from scorekeeper.engine.verdict import Conflict
from scorekeeper.errors import NotFound
from scorekeeper.imports.plan.additions import rewritten


@dataclass(frozen=True)
class TakeBack(Intent[Archive]):
    """Deletes the matches that an import added, and puts back those that it changed."""

    import_id: str

    def load(self, source: Source, subject: Subject, at: int) -> Archive:
        return load_archive(source, subject.group)

    def decide(self, state: Archive, stamp: Stamp, now: int) -> list[Effect]:
        records = state.group.imports if state.group else ()
        record = next((each for each in records if each.id == self.import_id), None)
        if state.group is None or record is None:
            raise NotFound("not_found")
        group = replace(
            state.group,
            imports=tuple(each for each in records if each != record),
            seasons=tuple(each for each in state.group.seasons if each.name not in record.seasons),
        )
        present = [each for each in state.matches if each.deleted_at is None]
        added = {each.id: each for each in present if each.imported_by == record.id}
        remembered = {each.id for each in records}
        for each in added:
            if _has_gone_on(state.load(each)[1], record, remembered):
                raise Conflict("import_changed_since")
        leaving = {player for each in added.values() for player in each.scores}
        staying: set[str] = set()
        effects: list[Effect] = [SetDeleted(each, now) for each in added]
        for own in (each for each in present if each.id not in added):
            stored = state.load(own.id) if own.session in record.changed_sessions else None
            if stored and (play := _as_before(stored, record.id, remembered)):
                effects.append(rewritten(stored, play, group, stamp.id, now))
                leaving.update(own.scores)
                staying.update(play.scores)
            else:
                staying.update(own.scores)
            if own.successor in added:
                effects.append(SetSuccessor(own.id, None))
        return [*effects, SaveGroup(retired(group, leaving - staying, True))]


def _has_gone_on(log: Sequence[Change], record: ImportRecord, remembered: set[str]) -> bool:
    later = (line for line in log if line.at >= record.at and line.id != record.id)
    return any(
        (line.kind in (Kind.ADD, Kind.HAND) and not line.undone) or line.id in remembered
        for line in later
    )


def _as_before(stored: Logged, import_id: str, remembered: set[str]) -> SomeMatch | None:
    match, log = stored
    line = next((each for each in log if each.id == import_id), None)
    if line is None or line.undone:
        return None
    later = [each for each in log[log.index(line) + 1 :] if not (each.undone or each.target)]
    # An import that is no longer remembered has been taken back, as has the line that did so.
    standing = [each for each in later if each.kind is not Kind.IMPORT or each.id in remembered]
    if line.replaces_rounds and not standing:
        return rewound(match.play, [line])
    if standing or not line.before.table:
        raise Conflict("import_changed_since")
    table = patched(match.play.table, line.before)
    table = replace(table, last_serial=match.play.table.last_serial)
    return Match.of(match.play.game, table, line.before.rounds)
