"""What the queries of one transaction share."""

import re
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import LRUCache
from pydantic_core import to_json
from sqlalchemy import Connection, CursorResult, Executable, Row, exc

from scorekeeper.core.commands import Writers
from scorekeeper.core.records import Change, StoredMatch
from scorekeeper.model.codec import Json
from scorekeeper.model.verdict import Corrupt, Impossible, NotFound

GONE = 0
"""The version announced for a match whose link has ended."""

_TOKEN = re.compile(r"[A-Za-z0-9_-]{16,64}")
SqlRow = Row[*tuple[Json, ...]]

_ROUNDS_KEPT = 30_000
_MATCH_WEIGHT = 10  # a match's tally and names take about as much memory as this many rounds

_SIGNS = ("malformed", "not a database", "Could not decode")
_POSTGRESQL_CORRUPTION = ("XX001", "XX002")


class News(NamedTuple):
    watch_id: str
    version: int


class Cached(NamedTuple):
    match: StoredMatch
    group_revision: int
    last_change: Change | None = None
    """The newest line of the match's log, if this process wrote that line."""


class MatchCache:
    """An entry is used only after its version is checked against the database."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._entries: LRUCache[str, Cached] = LRUCache(
            _ROUNDS_KEPT, getsizeof=lambda entry: len(entry.match.play.rounds) + _MATCH_WEIGHT
        )

    def get(self, match_id: str, version: int, changed_at: int) -> Cached | None:
        with self._lock:
            entry = self._entries.get(match_id)
        # The time tells apart two histories with one version number, as after a restore.
        if entry and (entry.match.version, entry.match.changed_at) == (version, changed_at):
            return entry
        return None

    def put(self, entry: Cached) -> None:
        with self._lock:
            self._entries[entry.match.id] = entry


@dataclass
class Work:
    connection: Connection
    cache: MatchCache
    writers: Writers
    now: int
    locks: bool
    """Whether reading a group must make other writers wait. SQLite has only one at a time."""
    most_group_bytes: int | None = None
    news: list[News] = field(default_factory=list)
    keys: dict[tuple[str, int] | str, int] = field(default_factory=dict)
    """The row of each group and match by its id, and of each session by its group and number."""
    loaded: dict[str, Cached] = field(default_factory=dict)
    """Matches for the cache, once the transaction has ended well."""

    def run(
        self, statement: Executable, /, **parameters: object
    ) -> CursorResult[*tuple[Json, ...]]:
        return self.connection.execute(statement, parameters)

    def run_many(self, statement: Executable, rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            self.connection.execute(statement, rows)

    def find(self, statement: Executable, token: str) -> SqlRow:
        """The row for an id from outside, which may hold what no database can, such as a NUL."""
        row = self.run(statement, token=token).first() if _TOKEN.fullmatch(token) else None
        if row is None:
            raise NotFound("not_found")
        return row


def dump(data: Json) -> str:
    return to_json(data).decode()


def is_corruption(error: Exception) -> bool:
    cause = getattr(error, "orig", None) or error
    is_sqlites = isinstance(cause, sqlite3.Error) and any(sign in str(cause) for sign in _SIGNS)
    return is_sqlites or getattr(cause, "sqlstate", None) in _POSTGRESQL_CORRUPTION


@contextmanager
def stored_match() -> Iterator[None]:
    """Whatever goes wrong in making sense of a match's rows is damage."""
    try:
        yield
    except (ValueError, LookupError, TypeError, Impossible, exc.NoResultFound) as error:
        raise Corrupt("match_damaged") from error
    except exc.DBAPIError as error:
        if is_corruption(error):
            raise Corrupt("match_damaged") from error
        raise
