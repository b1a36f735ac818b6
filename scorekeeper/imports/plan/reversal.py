"""Taking an import back, and undoing that."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.core.commands import Command, Effect, SaveGroup, SetDeleted, SetSuccessor, Source
from scorekeeper.core.group.archive import Archive
from scorekeeper.core.group.deletion import is_here_again, is_past_restoring
from scorekeeper.core.group.seasons import with_seasons
from scorekeeper.core.match.undo import patched, rewound
from scorekeeper.core.people import retired
from scorekeeper.core.records import (
    DAY_MILLISECONDS,
    Change,
    Group,
    ImportRecord,
    Kind,
    Logged,
    Season,
    TakenBack,
    living,
)
from scorekeeper.imports.plan.additions import rewritten
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.verdict import Conflict, NotFound


class Removal(NamedTuple):
    """What taking an import back would do."""

    record: ImportRecord
    deleted: list[Logged]
    put_back: list[tuple[Logged, SomeMatch]]
    """Each changed match, beside what it was before the import."""
    seasons: tuple[Season, ...]

    @property
    def changed_since(self) -> int:
        """Any later import has been taken back, or there would be no removal."""
        later = (_standing_after(log, self.record) for _, log in self.deleted)
        return sum(any(line.kind is not Kind.IMPORT for line in lines) for lines in later)


def _find(group: Group, import_id: str) -> ImportRecord:
    for record in group.imports:
        if record.id == import_id:
            return record
    raise NotFound("import_forgotten")


def removal(source: Source, group: Group, import_id: str) -> Removal:
    state, record = Archive(source, group), _find(group, import_id)
    if record.taken_back:
        raise NotFound("import_taken_already")
    remembered = {each.id for each in group.imports if not each.taken_back}
    deleted = [state.load(m.id) for m in living(state.matches) if m.imported_by == record.id]
    if any(_has_gone_on(log, record, remembered) for _, log in deleted):
        raise Conflict("import_changed_since")
    put_back = [
        (stored, play)
        for stored in _perhaps_changed(state, record)
        if (play := _as_before(stored, record.id, remembered))
    ]
    seasons = tuple(each for each in group.seasons if each.name in record.seasons)
    return Removal(record, deleted, put_back, seasons)


def take_back(command: Command, import_id: str) -> list[Effect]:
    """Deletes the matches that an import added, and puts back those that it changed."""
    source, stamp = command.source, command.stamp
    record, deleted, put_back, seasons = removal(source, command.group, import_id)
    taken = TakenBack(stamp.id, stamp.now, len(deleted), len(put_back), seasons)
    group = _with_record(command.group, record._replace(taken_back=taken))
    group = replace(group, seasons=tuple(each for each in group.seasons if each not in seasons))
    gone, present = {match.id for match, _ in deleted}, living(source.summaries(group.id))
    rewrites = [rewritten(stored, play, group, stamp) for stored, play in put_back]
    scores = {each.id: each.scores for each in present if each.id not in gone}
    scores |= {each.match.id: each.match.play.scores for each in rewrites}
    leaving = {player for each in present for player in each.scores}.difference(*scores.values())
    return [
        *(SetDeleted(match.id, stamp.now) for match, _ in deleted),
        *rewrites,
        *(SetSuccessor(each.id, None) for each in present if each.successor in gone),
        SaveGroup(retired(group, leaving, True)),
    ]


def bring_back(command: Command, import_id: str) -> list[Effect]:
    """Undoes `take_back`. A match that had been deleted by itself stays deleted."""
    state, record = Archive(command.source, command.group), _find(command.group, import_id)
    if (taken := record.taken_back) is None:
        return []
    if is_past_restoring(taken.at, command.stamp.now):
        raise NotFound("import_forgotten")
    group = _with_record(command.group, record._replace(taken_back=None))
    group = with_seasons(group, taken.seasons)
    own = (each for each in state.matches if each.imported_by == record.id)
    restored = [each for each in own if each.deleted_at == taken.at]
    if any(is_here_again(each, state.matches, state.sessions) for each in restored):
        raise Conflict("import_here_again")
    rewrites = [
        rewritten(stored, play, group, command.stamp)
        for stored in _perhaps_changed(state, record)
        if (play := _as_before(stored, taken.id, {each.id for each in group.imports}))
    ]
    if len(rewrites) < taken.put_back:
        raise Conflict("import_earlier_first")
    returning = {player for each in restored for player in each.scores}
    returning.update(*(each.match.play.scores for each in rewrites))
    return [
        SaveGroup(retired(group, returning, False)),
        *(SetDeleted(each.id, None) for each in restored),
        *rewrites,
    ]


def _with_record(group: Group, record: ImportRecord) -> Group:
    imports = tuple(record if each.id == record.id else each for each in group.imports)
    return replace(group, imports=imports)


def _perhaps_changed(state: Archive, record: ImportRecord) -> Iterator[Logged]:
    """The matches of the sessions that the import changed, and any that were given another day."""
    began = {each.number: each.started_at for each in state.sessions}
    for own in state.matches if record.changed_sessions else ():
        is_moved = abs(own.started_at - began[own.session]) > DAY_MILLISECONDS // 4
        is_others = own.deleted_at is None and own.imported_by != record.id
        if is_others and (own.session in record.changed_sessions or is_moved):
            yield state.load(own.id)


def _standing_after(log: Sequence[Change], record: ImportRecord) -> Iterator[Change]:
    later = (line for line in log if line.at >= record.at and line.id != record.id)
    return (line for line in later if not (line.undone or line.target))


def _has_gone_on(log: Sequence[Change], record: ImportRecord, remembered: set[str]) -> bool:
    later = _standing_after(log, record)
    return any(
        line.kind in (Kind.ADD, Kind.HAND, Kind.SETTLE) or line.id in remembered for line in later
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
