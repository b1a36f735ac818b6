"""What the queries of one transaction share."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic_core import to_json
from sqlalchemy import Connection, CursorResult, Executable, Row

from scorekeeper.core.source import Writers
from scorekeeper.errors import NotFound
from scorekeeper.model.codec import Json
from scorekeeper.store.cache import Cached, MatchCache

GONE = 0
"""The version announced for a match whose link has ended."""

_TOKEN = re.compile(r"[A-Za-z0-9_-]{16,64}")
SqlRow = Row[*tuple[Json, ...]]


class News(NamedTuple):
    watch_id: str
    version: int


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
