"""Brings in an export or a score sheet: all of it, or nothing."""

import hashlib
from dataclasses import dataclass, replace
from typing import NamedTuple

from scorekeeper.engine.game import Tally
from scorekeeper.engine.verdict import Conflict, Note, note
from scorekeeper.formats.export_reader import looks_like_export, read_export
from scorekeeper.formats.incoming import Incoming, IncomingMatch, IncomingSession
from scorekeeper.formats.sheets.reader import read_sheet
from scorekeeper.formats.sheets.text import decode
from scorekeeper.services import roster
from scorekeeper.services.changes import Sender
from scorekeeper.services.history import read_history
from scorekeeper.services.matches import load_by_key
from scorekeeper.store import groups, log, matches
from scorekeeper.store.database import Store, Transaction
from scorekeeper.store.records import Change, Group, StoredMatch


@dataclass(frozen=True)
class Options:
    group_id: str | None = None
    """The group to add to. Its players are matched by name."""
    game: str | None = None
    """For a sheet that does not say."""
    dates: str | None = None
    """`day_first` or `month_first`, for a sheet whose dates could be either."""
    encoding: str | None = None
    """For a sheet that is not Unicode."""
    is_export: bool | None = None
    """None: tell from the content."""


class Understood(NamedTuple):
    incoming: Incoming
    sessions: list[IncomingSession]


class Imported(NamedTuple):
    group: Group
    matches: list[StoredMatch]
    notes: list[Note]
    changed: bool = True


def understand(data: bytes, options: Options) -> Understood:
    """Reads and checks a file, and stores nothing."""
    text, notes = decode(data, options.encoding)
    is_export = looks_like_export(text) if options.is_export is None else options.is_export
    incoming = read_export(text) if is_export else read_sheet(text, options.game, options.dates)
    own_ids = {person.id: f"p{number}" for number, person in enumerate(incoming.people, start=1)}
    sessions = incoming.sessions(own_ids)
    people = [person._replace(id=own_ids[person.id]) for person in incoming.people]
    originals = dict(zip(own_ids.values(), own_ids, strict=True))
    renumbered = replace(
        incoming,
        people=people,
        notes=[*notes, *incoming.notes],
        sessions=lambda ids: incoming.sessions({originals[own]: new for own, new in ids.items()}),
    )
    return Understood(renumbered, sessions)


def import_file(store: Store, data: bytes, options: Options, sender: Sender) -> Imported:
    # Read before the write begins, so that other tables do not wait for it.
    incoming, sessions = understand(data, options)
    key = sender.creation_key("import", hashlib.sha256(data).hexdigest(), options)
    with store.writing() as transaction:
        if receipt := log.await_receipt(transaction, key):
            made = [load_by_key(transaction, match_key) for match_key in receipt.match_keys]
            return Imported(
                groups.by_key(transaction, receipt.group_key), made, incoming.notes, False
            )
        if options.group_id is None:
            group = groups.add(transaction, incoming.name)
        else:
            group = groups.load(transaction, options.group_id, lock=True)
        known = groups.names(transaction, group)
        lineup, names = roster.enrol(transaction, group, [p.name for p in incoming.people])
        ids = dict(zip(incoming.names, lineup, strict=True))
        if any(own != given for own, given in ids.items()):
            sessions = incoming.sessions(ids)
        for person in incoming.people:
            if person.retired and ids[person.id] not in known:
                groups.update_person(transaction, group, ids[person.id], retired=True)
        sessions, notes = _without_known(transaction, group, sessions)
        made = _store(transaction, group, names, sessions)
        log.add_receipt(transaction, key, group.key, [match.key for match in made])
    return Imported(group, made, [*incoming.notes, *notes])


def _without_known(
    transaction: Transaction, group: Group, sessions: list[IncomingSession]
) -> tuple[list[IncomingSession], list[Note]]:
    """Leaves out matches that the group already has, since an import cannot be undone."""
    known: dict[tuple[int | None, int], list[Tally]] = {}
    for sitting in read_history(transaction, group).sittings:
        for match in sitting.matches:
            started = None if sitting.session.origin == "undated" else match.started_at
            known.setdefault((started, match.rounds), []).append(match.tally)

    def is_new(session: IncomingSession, match: IncomingMatch) -> bool:
        started = None if session.origin == "undated" else match.started_at or session.started_at
        return match.play.tally not in known.get((started, len(match.play.rounds)), ())

    new = [replace(s, matches=[m for m in s.matches if is_new(s, m)]) for s in sessions]
    count = sum(
        len(old.matches) - len(kept.matches) for old, kept in zip(sessions, new, strict=True)
    )
    if not count:
        return sessions, []
    if not any(session.matches for session in new):
        raise Conflict("import_all_known")
    return [session for session in new if session.matches], [note("import_known", count=count)]


def _store(
    transaction: Transaction, group: Group, names: dict[str, str], incoming: list[IncomingSession]
) -> list[StoredMatch]:
    starts = [(session.started_at or transaction.now, session.origin) for session in incoming]
    made = []
    for session, source in zip(
        groups.add_sessions(transaction, group, starts), incoming, strict=True
    ):
        for match in source.matches:
            stored = matches.add(
                transaction,
                group,
                session,
                names,
                match.play,
                version=match.version,
                started_at=match.started_at or session.started_at,
                played_at=match.played_at or session.started_at,
            )
            opening = Change(1, transaction.now, "import", "import", None, {}, {})
            log.append(transaction, stored.key, match.log or [opening])
            made.append(stored)
    return made
