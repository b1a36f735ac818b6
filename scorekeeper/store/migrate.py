"""Brings a database up to this release's format."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc, func, inspect, select

from scorekeeper.model.verdict import SetupError, Unavailable
from scorekeeper.store.database import SqlStore, add_secret_key, cause_of
from scorekeeper.store.models import Base
from scorekeeper.store.queries import match_rows

MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x5C03E  # any number, so long as every release uses the same
_WAL_TRIES = 100


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def revision_of(connection: Connection) -> str | None:
    """The database's format, or None if it is empty. Refuses one that this release cannot read."""
    revision = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()}
    if revision is None and set(inspect(connection).get_table_names()) & set(Base.metadata.tables):
        raise SetupError("database_foreign")
    if revision is not None and revision not in known:
        raise SetupError("database_newer", revision=revision)
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def migrate(store: SqlStore) -> None:
    """Processes that start together queue on a lock, and the first one does the work."""
    try:
        with store.patiently():
            _migrate(store)
    except (Unavailable, exc.DBAPIError, sqlite3.Error, OSError) as error:
        raise SetupError("database_unopened", detail=cause_of(error)) from error


def _migrate(store: SqlStore) -> None:
    head = ScriptDirectory.from_config(_config()).get_current_head()
    with store.reading() as transaction:
        is_current = revision_of(transaction.connection) == head
    path = Path(store.engine.url.database or "")
    if store.is_sqlite:
        _use_write_ahead_log(path)
    if is_current:
        return
    with store.writing() as transaction:
        if not store.is_sqlite:
            transaction.run(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        revision = revision_of(transaction.connection)
        if store.is_sqlite and revision not in (None, head):
            copy_sqlite(path, path.with_name(f"{path.name}.format-{revision}.backup"))
        upgrade(transaction.connection)
        if revision not in (None, head):
            match_rows.refresh_summaries(transaction)
        add_secret_key(transaction.connection)


def _use_write_ahead_log(path: Path) -> None:
    # SQLite does not wait for the lock that this switch needs.
    for tries_left in range(_WAL_TRIES, 0, -1):
        try:
            with closing(sqlite3.connect(path)) as connection:
                connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if "readonly" in str(error):  # it can still be read, and the server says so
                return
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or tries_left == 1:
                raise
            time.sleep(0.05)


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy in one file, even while others write."""
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
