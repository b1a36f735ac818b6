"""A backup is one SQLite file, whichever database it came from or goes back to."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, Connection, MetaData, delete, exc, func, insert, select, text

from scorekeeper.model.verdict import Corrupt, Note, SetupError, Unavailable, note
from scorekeeper.store.database import SqlStore, cause_of, open_store
from scorekeeper.store.examine import first_damage
from scorekeeper.store.location import ServingLock, sqlite_url
from scorekeeper.store.migrate import copy_sqlite, migrate, revision_of, upgrade
from scorekeeper.store.models import Base
from scorekeeper.store.work import is_corruption

DRAFT = ".scorekeeper-draft-"
_BATCH = 2000
_SIDE_FILES = ("", "-wal", "-shm")


class Restored(NamedTuple):
    groups: int
    before: Path | None
    """Where whatever the database held has been put."""


def back_up(url: URL, target: Path) -> int:
    """Copies the database as it is, unmigrated. Returns how many groups the copy holds."""
    with _drafting(target) as draft:
        _copy(url, draft)
        count, damage = _inspected(draft, draft.with_name("check.db"))
        if damage:
            # It may be all that there is, so it is kept, though not as a backup.
            kept = draft.replace(target.with_name(f"{target.name}.damaged"))
            raise SetupError("backup_of_damage", where=damage, place=kept)
        draft.rename(target)
    return count


@contextmanager
def _drafting(target: Path) -> Iterator[Path]:
    """Under another name until whole, so that a failed backup is never taken for a good one."""
    if target.exists():
        raise SetupError("backup_exists", place=target)
    beside = target.absolute().parent
    with _explained(target), tempfile.TemporaryDirectory(prefix=DRAFT, dir=beside) as folder:
        yield Path(folder, "backup.db")


def _copy(url: URL, draft: Path) -> None:
    if url.get_backend_name() == "sqlite":
        _check_is_ours(Path(url.database or ""))
        copy_sqlite(Path(url.database or ""), draft)
        return
    draft.touch(mode=0o600)
    with _opened(url) as store, store.reading() as live:
        revision = revision_of(live.connection)
        if revision is None:
            raise SetupError("database_missing", place=url)
        with _opened(sqlite_url(draft)) as file, file.writing() as copy:
            upgrade(copy.connection, revision)
            _copy_rows(live.connection, copy.connection)


def _check_is_ours(path: Path) -> None:
    if not path.is_file():
        raise SetupError("database_missing", place=path)
    with _opened(sqlite_url(path)) as file, file.reading() as transaction:
        if revision_of(transaction.connection) is None:
            raise SetupError("database_missing", place=path)


def _inspected(source: Path, draft: Path) -> tuple[int, Note | None]:
    """Makes `draft` a migrated copy, and reads all of it.

    Returns the count of groups, and any damage.
    """
    try:
        with closing(sqlite3.connect(source)) as file:
            (page_size,) = file.execute("PRAGMA page_size").fetchone()
        if source.stat().st_size % page_size:
            return 0, note("damage_cut_short")
        copy_sqlite(source, draft)
        with _opened(sqlite_url(draft)) as store:
            migrate(store)
            damage = first_damage(store)
            with store.reading() as transaction:
                return len(transaction.group_ids()), damage
    except Corrupt:
        return 0, note("damage_in_file")
    except sqlite3.DatabaseError as error:
        if not is_corruption(error):
            raise
        return 0, note("damage_in_file")


def restore(url: URL, source: Path, rescue: Path | None) -> Restored:
    """Fills the database from a backup. What it held is saved to `rescue`, or else is kept."""
    with _explained(source), tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "restore.db")
        try:
            _check_is_ours(source)
        except Corrupt as problem:
            raise SetupError("backup_unreadable", place=source) from problem
        if damage := _inspected(source, draft)[1]:
            raise SetupError("backup_damaged", where=damage, place=source)
        before = _set_aside_if_damaged(url, Path(folder, "live.db"), rescue)
        with _opened(sqlite_url(draft)) as file, _opened(url) as store:
            migrate(store)
            with file.reading() as backup, store.writing() as live:
                if not store.is_sqlite:
                    live.run(text("LOCK TABLE groups IN EXCLUSIVE MODE"))
                if held := len(live.group_ids()):
                    if rescue is None:
                        raise SetupError("restore_over_data", groups=held)
                    before = _rescued(url, rescue)
                for table in reversed(Base.metadata.sorted_tables):
                    live.run(delete(table))
                _copy_rows(backup.connection, live.connection)
                if not store.is_sqlite:
                    _advance_sequences(live.connection)
                return Restored(len(live.group_ids()), before)


def _rescued(url: URL, rescue: Path) -> Path:
    with _drafting(rescue) as draft:
        _copy(url, draft)
        return draft.rename(rescue)


def _set_aside_if_damaged(url: URL, draft: Path, rescue: Path | None) -> Path | None:
    live = Path(url.database or "")
    if url.get_backend_name() != "sqlite" or not live.is_file() or not _inspected(live, draft)[1]:
        return None
    if rescue is None:
        raise SetupError("restore_over_damage")
    aside = live.with_name(f"{live.name}.damaged-{rescue.stem.removeprefix('before-restore-')}")
    lock = ServingLock(live)
    try:
        if not lock.take():
            raise SetupError("restore_while_serving")
        for ending in _SIDE_FILES:
            if (part := live.with_name(live.name + ending)).exists():
                part.rename(aside.with_name(aside.name + ending))
    finally:
        lock.release()
    return aside


def _copy_rows(source: Connection, target: Connection) -> None:
    tables = MetaData()
    tables.reflect(target, only=lambda name, _: name in Base.metadata.tables)
    for table in tables.sorted_tables:
        rows = source.execute(select(table), execution_options={"yield_per": _BATCH})
        for batch in rows.mappings().partitions(_BATCH):
            target.execute(insert(table), [dict(row) for row in batch])


def _advance_sequences(connection: Connection) -> None:
    for table in Base.metadata.sorted_tables:
        if "id" in table.c:
            sequence = func.pg_get_serial_sequence(table.name, "id")
            connection.execute(
                select(func.setval(sequence, func.coalesce(func.max(table.c.id), 1)))
            )


@contextmanager
def _opened(url: URL) -> Iterator[SqlStore]:
    store = open_store(url)
    try:
        with store.patiently():
            yield store
    finally:
        store.engine.dispose()


@contextmanager
def _explained(place: Path) -> Iterator[None]:
    try:
        yield
    except (Unavailable, exc.DBAPIError, sqlite3.Error, OSError) as error:
        detail = cause_of(error)
        if "disk is full" in detail or "No space left" in detail:
            raise SetupError("copy_has_no_room", place=place) from error
        raise SetupError("copy_failed", detail=detail) from error
