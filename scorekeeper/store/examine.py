"""Reads every row of a database. SQLite's own check passes a file whose end has been cut off."""

import logging
import time
from collections.abc import Iterator

from sqlalchemy import select, text

from scorekeeper.core.commands import found
from scorekeeper.model.verdict import Corrupt, Note, note
from scorekeeper.store.database import SqlStore
from scorekeeper.store.models import groups as group_table
from scorekeeper.store.models import matches
from scorekeeper.store.queries import bulk
from scorekeeper.wording import explain

_AT_ONCE = 20
_log = logging.getLogger(__name__)


def examine(store: SqlStore) -> Iterator[Note | None]:
    """Yields each piece of damage, newest first. Yields None wherever the caller may pause."""
    try:
        yield from _matches(store)
        with store.reading() as transaction:
            tokens = transaction.run(select(group_table.c.token)).scalars().all()
        for token in tokens:
            with store.reading() as transaction:
                found(transaction.group, token)  # it may have been deleted meanwhile
            yield None
        if store.is_sqlite:
            with store.reading() as transaction:
                verdict = transaction.run(text("PRAGMA integrity_check(1)")).scalar_one()
                orphan = transaction.run(text("PRAGMA foreign_key_check")).first()
            if verdict != "ok" or orphan:
                yield note("damage_in_file")
    except Corrupt:
        yield note("damage_in_file")


def _matches(store: SqlStore) -> Iterator[Note | None]:
    with store.reading() as transaction:
        keys = transaction.run(select(matches.c.id).order_by(matches.c.id.desc())).scalars().all()
    for first in range(0, len(keys), _AT_ONCE):
        with store.reading() as transaction:
            read = bulk.readable(transaction, keys[first : first + _AT_ONCE])
            damaged = [key for key, logged in read if logged is None]
        yield from (note("damage_in_match", row=str(key)) for key in damaged)
        yield None


def first_damage(store: SqlStore) -> Note | None:
    return next(filter(None, examine(store)), None)


class Examination:
    """A server's examination of its database, which goes on in spare moments."""

    def __init__(self, store: SqlStore) -> None:
        self._store, self._steps = store, examine(store)

    def go_on(self, seconds: float) -> bool:
        """Says whether there is more to do."""
        until = time.monotonic() + seconds
        for damage in self._steps:
            if damage:
                self._store.is_damaged = True
                _log.warning("%s", explain(note("database_damaged_at", where=damage)))
            if time.monotonic() > until:
                return True
        return False
