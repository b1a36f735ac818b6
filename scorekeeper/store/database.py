"""Opens the database, and runs transactions on it."""

import logging
import os
import secrets
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    create_engine,
    delete,
    event,
    exc,
    insert,
    select,
    text,
    update,
)

from scorekeeper.core.records import Change, StoredMatch
from scorekeeper.model.verdict import Corrupt, Problem, SetupError, Unavailable
from scorekeeper.services.storage import RecentWriters, Store
from scorekeeper.store.models import settings
from scorekeeper.store.transaction import SqlTransaction
from scorekeeper.store.work import MatchCache, News, Work, is_corruption

CHANNEL = "scorekeeper_changes"
POOL_SIZE = 12
WAIT_SECONDS = 20
"""How long to wait for one statement on PostgreSQL, or for a turn to write to SQLite."""
_MAINTENANCE_SECONDS = 3600
_LEAST_ROOM = 10**6
_AILMENTS = {"storage_read_only": "read-only", "storage_full": "disk full"}

_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', news) FROM unnest(CAST(:news AS text[])) AS news")
_OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError, sqlite3.OperationalError)
_log = logging.getLogger(__name__)


def engine_options(url: URL) -> dict[str, object]:
    options = {
        "hide_parameters": True,
        "pool_size": POOL_SIZE,
        "max_overflow": 1,
        "pool_timeout": 10,
    }
    if url.get_backend_name() == "sqlite":
        # With no isolation level the driver leaves BEGIN to us.
        return {**options, "connect_args": {"timeout": 10, "isolation_level": None}}
    return {**options, "pool_pre_ping": True, "connect_args": {"connect_timeout": 3}}


class SqlStore(Store):
    """One database, with what this process remembers of it."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.is_sqlite = engine.dialect.name == "sqlite"
        self._cache = MatchCache()
        self._writers = RecentWriters(most=5000)
        self.clock = time.time
        self.on_news: Callable[[list[News]], object] | None = None
        """Called after a SQLite commit. PostgreSQL tells every process itself, by NOTIFY."""
        self._file_id: int | None = None
        self._write_lock = threading.Lock()
        self.patience: float = WAIT_SECONDS
        self.most_group_bytes: int | None = None
        self.has_failed_backup = False
        self._has_refused_a_write = False
        if self.is_sqlite:
            event.listen(engine, "connect", _configure_sqlite)
        else:
            event.listen(engine, "do_connect", _connect_to_postgresql)

    @contextmanager
    def patiently(self) -> Iterator[None]:
        """Waits much longer than usual, for migrations and copies, which run before anybody is
        served.
        """
        before, self.patience = self.patience, _MAINTENANCE_SECONDS
        try:
            yield
        finally:
            self.patience = before

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """Writers to SQLite queue here, rather than poll SQLite's own lock."""
        if not self.is_sqlite:
            yield
            return
        if not self._write_lock.acquire(timeout=self.patience):
            raise Unavailable("storage_unavailable", cause="it is busy")
        try:
            yield
        finally:
            self._write_lock.release()

    @contextmanager
    def reading(self) -> Iterator[SqlTransaction]:
        with self._connection() as connection:
            if self.is_sqlite:
                _begin_sqlite(connection, "BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            work = self._transaction(connection, locks=False)
            yield work
            self._remember(work)

    @contextmanager
    def writing(self) -> Iterator[SqlTransaction]:
        with self._turn_to_write(), self._connection() as connection:
            if self.is_sqlite:
                _begin_sqlite(connection, "BEGIN IMMEDIATE")
            work = self._transaction(connection, locks=not self.is_sqlite)
            yield work
            if work.news and not self.is_sqlite:
                work.run(_NOTIFY, news=[f"{item.watch_id} {item.version}" for item in work.news])
            connection.commit()
            self._remember(work)
            if work.news and self.is_sqlite and self.on_news:
                self.on_news(work.news)

    def _transaction(self, connection: Connection, locks: bool) -> SqlTransaction:
        now, most = int(self.clock() * 1000), self.most_group_bytes
        return SqlTransaction(connection, self._cache, self._writers, now, locks, most)

    def _remember(self, work: Work) -> None:
        for entry in work.loaded.values():
            self._cache.put(entry)

    def remembered_change(self, match: StoredMatch) -> Change | None:
        entry = self._cache.get(match.id, match.version, match.changed_at)
        return entry.last_change if entry and entry.match is match else None

    def versions(self, watch_ids: Sequence[str]) -> dict[str, int]:
        """The version of each match whose watch link still works."""
        with self.reading() as transaction:
            return transaction.versions(watch_ids)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            if self._file_id is not None and self._file_id != self._current_file_id():
                # SQLite would go on writing to the file that is gone, and say that all is well.
                raise sqlite3.OperationalError("its file has been moved, deleted or replaced")
            with self.engine.connect() as connection:
                if self.is_sqlite and self._file_id is None:
                    self._file_id = self._current_file_id()
                with self._waiting(connection):
                    yield connection
        except (exc.DBAPIError, exc.TimeoutError, sqlite3.DatabaseError) as error:
            if problem := self._problem_of(error):
                _log.warning("The database failed: %s", cause_of(error))
                raise problem from error
            raise

    @contextmanager
    def _waiting(self, connection: Connection) -> Iterator[None]:
        if self.is_sqlite:
            yield
            return
        driver: Any = connection.connection.driver_connection
        before, driver.patience = driver.patience, self.patience
        try:
            yield
        finally:
            driver.patience = before

    def _problem_of(self, error: Exception) -> Problem | None:
        cause = cause_of(error)
        if is_corruption(error):
            self.is_damaged = True
            return Corrupt("database_damaged")
        if "readonly" in cause or "read-only" in cause:
            self._has_refused_a_write = True
            return Unavailable("storage_read_only", cause=cause)
        if "disk is full" in cause or "No space left" in cause:
            self._has_refused_a_write = True
            return Unavailable("storage_full", cause=cause)
        self._has_refused_a_write |= "disk I/O error" in cause  # as past a quota
        return (
            Unavailable("storage_unavailable", cause=cause) if isinstance(error, _OUTAGES) else None
        )

    def _current_file_id(self) -> int | None:
        try:
            return os.stat(self.engine.url.database or "").st_ino
        except OSError:
            return None

    def ailment(self) -> str | None:
        try:
            self.secret_key()
            if self._has_refused_a_write:
                self.try_writing(_LEAST_ROOM)  # a small write might still fit
        except Corrupt:
            return "damaged"
        except Unavailable as problem:
            is_past_quota = "disk I/O error" in cause_of(problem)
            return "disk full" if is_past_quota else _AILMENTS.get(problem.code, "no database")
        if self.is_damaged:
            return "damaged"
        if self._is_short_of_room():
            _log.warning("The disk is full.")
            return "disk full"
        return "backup failed" if self.has_failed_backup else None

    def _is_short_of_room(self) -> bool:
        """Workbooks and uploads go through the folder for temporary files."""
        own = [os.path.dirname(self.engine.url.database or "")] if self.is_sqlite else []
        try:
            folders = (*own, tempfile.gettempdir())
            return any(shutil.disk_usage(folder).free < _LEAST_ROOM for folder in folders)
        except OSError:  # there is no folder in which a temporary file can be written
            return True

    def try_writing(self, size: int = 2) -> None:
        """Raises `Unavailable` if the database takes no write of that many bytes."""
        for value in (secrets.token_hex(size // 2), None):
            self.keep_setting("trial", value)
        self._has_refused_a_write = False

    def keep_setting(self, key: str, value: str | None) -> None:
        with self.writing() as transaction:
            # Locks a row that is always there, so that two servers take turns.
            transaction.run(update(settings).filter_by(key="secret_key").values(key="secret_key"))
            transaction.run(delete(settings).filter_by(key=key))
            if value is not None:
                transaction.run(insert(settings).values(key=key, value=value))

    def setting(self, key: str) -> str | None:
        with self.reading() as transaction:
            value: str | None = transaction.run(
                select(settings.c.value).filter_by(key=key)
            ).scalar()
        return value

    def secret_key(self) -> str:
        """Signs cookies. It lives in the database, so restarts and other servers share it."""
        with self.reading() as transaction:
            query = select(settings.c.value).where(settings.c.key == "secret_key")
            return str(transaction.run(query).scalar_one())


def open_store(url: URL) -> SqlStore:
    """The database as it is, not yet migrated."""
    try:
        return SqlStore(create_engine(url, **engine_options(url)))
    except ImportError as error:
        raise SetupError("database_driver") from error


def add_secret_key(connection: Connection) -> None:
    if not connection.scalar(select(settings.c.key).where(settings.c.key == "secret_key")):
        connection.execute(insert(settings).values(key="secret_key", value=secrets.token_hex(32)))


def cause_of(error: Exception) -> str:
    """The driver's first line. Later ones may quote values."""
    if isinstance(error, Unavailable):
        return str(error.note.values["cause"])
    return (str(getattr(error, "orig", None) or error).splitlines() or [""])[0]


def _connect_to_postgresql(
    _dialect: object, _record: object, arguments: Any, options: Any
) -> object:
    from scorekeeper.store.postgresql import Connection  # it needs an optional dependency

    return Connection.connect(*arguments, **options)


def _begin_sqlite(connection: Connection, statement: str) -> None:
    connection.begin()
    cast(sqlite3.Connection, connection.connection.driver_connection).execute(statement)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")
