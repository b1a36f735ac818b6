"""A backup is one SQLite file, whichever database it came from or goes back to."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, MetaData, delete, exc, func, insert, select, text

from scorekeeper.errors import SetupError
from scorekeeper.store.database import SqlStore, cause_of, open_store, sqlite_url
from scorekeeper.store.migrate import copy_sqlite, migrate, revision_of, upgrade
from scorekeeper.store.models import Base

_BATCH = 2000


def back_up(store: SqlStore, target: Path) -> int:
    """Copies the database as it is, unmigrated. Returns how many groups the copy holds."""
    source = Path(store.engine.url.database or "")
    if target.exists():
        raise SetupError("backup_exists", place=target)
    if store.is_sqlite and not source.is_file():
        raise SetupError("database_missing", place=source)
    # Under another name until whole, so that a failed backup is never taken for a good one.
    with _explained(), tempfile.TemporaryDirectory(dir=target.absolute().parent) as folder:
        draft = Path(folder, "backup.db")
        with store.reading() as live:
            revision = revision_of(live.connection)
            if revision is None:
                raise SetupError("database_missing", place=store.engine.url)
            if store.is_sqlite:
                copy_sqlite(source, draft)
            else:
                draft.touch(mode=0o600)
                with _file_store(draft) as file, file.writing() as copy:
                    upgrade(copy.connection, revision)
                    _copy_rows(live.connection, copy.connection)
        with _file_store(draft) as file, file.reading() as copy:
            count = len(copy.group_ids())
        draft.rename(target)
    return count


def restore(store: SqlStore, source: Path, rescue: Path | None) -> int:
    """Fills the database from a backup. What it held is saved to `rescue`, or else is kept."""
    if not source.is_file():
        raise SetupError("database_missing", place=source)
    with _explained(), tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "restore.db")
        copy_sqlite(source, draft)
        with _file_store(draft) as file:
            with file.reading() as backup:
                if revision_of(backup.connection) is None:
                    raise SetupError("database_missing", place=source)
            migrate(file)
            with file.reading() as backup, store.writing() as live:
                if not store.is_sqlite:
                    live.run(text("LOCK TABLE groups IN EXCLUSIVE MODE"))
                if held := len(live.group_ids()):
                    if rescue is None:
                        raise SetupError("restore_over_data", groups=held)
                    back_up(store, rescue)
                for table in reversed(Base.metadata.sorted_tables):
                    live.run(delete(table))
                _copy_rows(backup.connection, live.connection)
                if not store.is_sqlite:
                    _advance_sequences(live.connection)
                return len(live.group_ids())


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
def _file_store(path: Path) -> Iterator[SqlStore]:
    store = open_store(sqlite_url(path))
    try:
        yield store
    finally:
        store.engine.dispose()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (exc.DBAPIError, sqlite3.Error, OSError) as error:
        raise SetupError("copy_failed", detail=cause_of(error)) from error
