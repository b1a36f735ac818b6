"""Recently used matches, so that round 200 costs no more to add than round 20."""

import threading

from cachetools import LRUCache

from scorekeeper.store.records import StoredMatch

_ROUNDS_KEPT = 30_000
_MATCH_WEIGHT = 10  # a match's tally and names take about as much memory as this many rounds


class MatchCache:
    """An entry is used only after its version is checked against the database."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._matches: LRUCache[str, StoredMatch] = LRUCache(
            _ROUNDS_KEPT, getsizeof=lambda match: len(match.play.rounds) + _MATCH_WEIGHT
        )

    def get(self, match_id: str, version: int, changed_at: int) -> StoredMatch | None:
        with self._lock:
            match = self._matches.get(match_id)
        # The time tells apart two histories with one version number, as after a restore.
        return (
            match if match and (match.version, match.changed_at) == (version, changed_at) else None
        )

    def put(self, match: StoredMatch) -> None:
        with self._lock:
            self._matches[match.id] = match
