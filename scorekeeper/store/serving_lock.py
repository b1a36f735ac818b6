"""Tells whether another server is using a SQLite file."""

import sqlite3
from pathlib import Path


class ServingLock:
    """SQLite's own lock on a file beside it, which works anywhere, and ends with its process."""

    def __init__(self, database: Path) -> None:
        self._path = database.with_name(f"{database.name}.lock")
        self._connection: sqlite3.Connection | None = None

    def take(self) -> bool:
        """False if another process holds it."""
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
