"""Tells whether another server is using a SQLite file."""

import sqlite3
from pathlib import Path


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
