"""Opens the database, and runs transactions on it."""

import logging
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import URL, Connection, Engine, event, exc, insert, make_url, select, text

from scorekeeper.config import data_folder
from scorekeeper.errors import SetupError, Unavailable
from scorekeeper.store.cache import MatchCache
from scorekeeper.store.models import settings

CHANNEL = "scorekeeper_changes"
POOL_SIZE = 12
GONE = 0
"""The version announced for a match whose link has ended."""

_NOTIFY = text(f"SELECT pg_notify('{CHANNEL}', news) FROM unnest(CAST(:news AS text[])) AS news")
_OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError, sqlite3.OperationalError)
_log = logging.getLogger(__name__)


class News(NamedTuple):
    watch_id: str
    version: int


def new_token() -> str:
    return secrets.token_urlsafe(16)


def database_url(typed: str | None) -> URL:
    if not typed:
        data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        return sqlite_url(data_folder() / "scorekeeper.db")
    try:
        url = make_url(typed)
    except (exc.ArgumentError, ValueError) as error:
        raise SetupError("database_url") from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise SetupError("database_url")
    # Flask-SQLAlchemy would read a relative path from the instance folder.
    return sqlite_url(Path(url.database or "").expanduser())


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=os.path.abspath(path))


def engine_options(url: URL) -> dict[str, Any]:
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


@dataclass
class Transaction:
    connection: Connection
    store: "Store"
    now: int
    news: list[News] = field(default_factory=list)

    def run(self, statement: Any, /, **parameters: Any) -> Any:
        return self.connection.execute(statement, parameters)

    def run_many(self, statement: Any, rows: list[dict[str, Any]]) -> None:
        if rows:
            self.connection.execute(statement, rows)


class Store:
    """One database, with what this process remembers of it."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.is_sqlite = engine.dialect.name == "sqlite"
        self.cache = MatchCache()
        self.clock: Callable[[], float] = time.time
        self.on_news: Callable[[list[News]], object] | None = None
        """Called after a SQLite commit. PostgreSQL tells every process itself, by NOTIFY."""
        self._file_id: int | None = None
        self._write_lock: AbstractContextManager[Any] = nullcontext()
        if self.is_sqlite:
            # Writers queue here, in order, rather than poll SQLite's own lock.
            self._write_lock = threading.Lock()
            event.listen(engine, "connect", _configure_sqlite)

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """A transaction that sees one moment of the database."""
        with self._connection() as connection:
            if self.is_sqlite:
                _begin_sqlite(connection, "BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield Transaction(connection, self, int(self.clock() * 1000))

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """A transaction that commits unless the block raises."""
        with self._write_lock, self._connection() as connection:
            if self.is_sqlite:
                _begin_sqlite(connection, "BEGIN IMMEDIATE")
            transaction = Transaction(connection, self, int(self.clock() * 1000))
            yield transaction
            if transaction.news and not self.is_sqlite:
                news = [f"{item.watch_id} {item.version}" for item in transaction.news]
                transaction.run(_NOTIFY, news=news)
            connection.commit()
            if transaction.news and self.is_sqlite and self.on_news:
                self.on_news(transaction.news)

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            if self._file_id is not None and self._file_id != self._current_file_id():
                # SQLite would go on writing to the file that is gone, and say that all is well.
                raise sqlite3.OperationalError("its file has been moved, deleted or replaced")
            with self.engine.connect() as connection:
                if self.is_sqlite and self._file_id is None:
                    self._file_id = self._current_file_id()
                yield connection
        except _OUTAGES as error:
            cause = cause_of(error)
            _log.warning("The database failed: %s", cause)
            is_full = "disk is full" in cause or "No space left" in cause
            code = "storage_full" if is_full else "storage_unavailable"
            raise Unavailable(code, cause=cause) from error

    def _current_file_id(self) -> int | None:
        try:
            return os.stat(self.engine.url.database or "").st_ino
        except OSError:
            return None

    def is_up(self) -> bool:
        try:
            return bool(self.secret_key())
        except Unavailable:
            return False

    def secret_key(self) -> str:
        """Signs cookies. It lives in the database, so restarts and other servers share it."""
        with self.reading() as transaction:
            query = select(settings.c.value).where(settings.c.key == "secret_key")
            return str(transaction.run(query).scalar_one())


def add_secret_key(connection: Connection) -> None:
    if not connection.scalar(select(settings.c.key).where(settings.c.key == "secret_key")):
        connection.execute(insert(settings).values(key="secret_key", value=secrets.token_hex(32)))


def cause_of(error: Exception) -> str:
    """The driver's first line. Later ones may quote values."""
    return (str(getattr(error, "orig", None) or error).splitlines() or [""])[0]


def _begin_sqlite(connection: Connection, statement: str) -> None:
    connection.begin()
    driver: Any = connection.connection.driver_connection
    driver.execute(statement)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")
