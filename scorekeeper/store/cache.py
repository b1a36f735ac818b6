"""Recently used matches, so that round 200 costs no more to add than round 20."""

import threading
from typing import NamedTuple

from cachetools import LRUCache

from scorekeeper.core.records import StoredMatch

_ROUNDS_KEPT = 30_000
_MATCH_WEIGHT = 10  # a match's tally and names take about as much memory as this many rounds


class Cached(NamedTuple):
    match: StoredMatch
    group_revision: int


class MatchCache:
    """An entry is used only after its version is checked against the database."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._entries: LRUCache[str, Cached] = LRUCache(
            _ROUNDS_KEPT, getsizeof=lambda entry: len(entry.match.play.rounds) + _MATCH_WEIGHT
        )

    def get(
        self, match_id: str, version: int, changed_at: int, group_revision: int
    ) -> StoredMatch | None:
        with self._lock:
            entry = self._entries.get(match_id)
        if entry is None or entry.group_revision != group_revision:
            return None
        # The time tells apart two histories with one version number, as after a restore.
        is_current = (entry.match.version, entry.match.changed_at) == (version, changed_at)
        return entry.match if is_current else None

    def put(self, entry: Cached) -> None:
        with self._lock:
            self._entries[entry.match.id] = entry
