"""Where the database is, and whether another server is using its file."""

import os
import sqlite3
from pathlib import Path

import platformdirs
from sqlalchemy import URL, exc, make_url

from scorekeeper.config import IN_CHECKOUT, RESOURCES
from scorekeeper.model.verdict import SetupError


def data_folder() -> Path:
    """Flask's own instance folder would land inside the virtualenv of an installed copy."""
    if IN_CHECKOUT:
        return RESOURCES / "instance"
    return platformdirs.user_data_path("scorekeeper", appauthor=False)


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


class ServingLock:
    """Shows that a server is using a database.

    It is SQLite's lock on a file beside the database, so it works anywhere and ends with its
    process.
    """

    def __init__(self, database: Path) -> None:
        self._path = database.with_name(f"{database.name}.lock")
        self._connection: sqlite3.Connection | None = None

    def take(self) -> bool:
        """Returns False if another process holds the lock."""
        try:
            self._connection = sqlite3.connect(self._path, timeout=0, isolation_level=None)
            self._connection.execute("PRAGMA journal_mode=OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            return error.sqlite_errorcode != sqlite3.SQLITE_BUSY
        return True

    def release(self) -> None:
        if self._connection:
            self._connection.close()
