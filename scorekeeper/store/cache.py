"""Recently used matches, so that round 200 costs no more to add than round 20."""

import threading
from typing import NamedTuple

from cachetools import LRUCache

from scorekeeper.core.records import Change, StoredMatch

_ROUNDS_KEPT = 30_000
_MATCH_WEIGHT = 10  # a match's tally and names take about as much memory as this many rounds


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
