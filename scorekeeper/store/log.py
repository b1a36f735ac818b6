"""The log of changes, and the receipts that make a write safe to repeat."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import bindparam, func, insert, select, update

from scorekeeper.store.codec import dump
from scorekeeper.store.database import Transaction
from scorekeeper.store.models import changes, receipts
from scorekeeper.store.records import Change

_CHANGES = (
    select(*changes.c[Change._fields])
    .where(changes.c.match_id == bindparam("key"))
    .order_by(changes.c.version.desc())
)
_LATEST_STANDING = _CHANGES.where(~changes.c.undone, changes.c.kind != "undo").limit(1)
_APPEND = insert(changes)
_RECEIPT = select(receipts.c.group_id, receipts.c.made).where(receipts.c.key == bindparam("key"))
_ADD_RECEIPT = insert(receipts)


def append(transaction: Transaction, match_key: int, lines: Iterable[Change]) -> None:
    rows = [
        {
            **line._asdict(),
            "match_id": match_key,
            "before": dump(line.before),
            "after": dump(line.after),
        }
        for line in lines
    ]
    transaction.run_many(_APPEND, rows)


def read(
    transaction: Transaction, match_key: int, limit: int | None = None, offset: int = 0
) -> list[Change]:
    """Newest first."""
    rows = transaction.run(_CHANGES.limit(limit).offset(offset), key=match_key)
    return [_change(row) for row in rows]


def since(
    transaction: Transaction, match_key: int, version: int, kinds: Sequence[str]
) -> list[Change]:
    query = _CHANGES.where(changes.c.version > version, changes.c.kind.in_(kinds))
    return [_change(row) for row in transaction.run(query, key=match_key)]


def latest_standing(transaction: Transaction, match_key: int) -> Change | None:
    """The newest change that has not been taken back."""
    row = transaction.run(_LATEST_STANDING, key=match_key).first()
    return _change(row) if row else None


def mark_undone(transaction: Transaction, match_key: int, version: int) -> None:
    transaction.run(update(changes).filter_by(match_id=match_key, version=version), undone=True)


def replace_player(transaction: Transaction, match_key: int, old: str, new: str) -> bool:
    """Rewrites a player's id all through a match's log. Says whether a change mentioned it."""
    own = update(changes).filter_by(match_id=match_key)
    transaction.run(own.where(changes.c.actor == old).values(actor=new))
    texts = (changes.c.before, changes.c.after)
    mentions = texts[0].contains(f'"{old}"') | texts[1].contains(f'"{old}"')
    rewritten = {text: func.replace(text, f'"{old}"', f'"{new}"') for text in texts}
    return bool(transaction.run(own.where(mentions).values(rewritten)).rowcount)


def _change(row: Any) -> Change:
    *head, before, after, undone = row
    return Change._make([*head, from_json(before), from_json(after), undone])


class Receipt(NamedTuple):
    group_key: int
    match_keys: list[int]


def receipt_key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode("ascii", "backslashreplace")).hexdigest()[:32]


def find_receipt(transaction: Transaction, key: str | None) -> Receipt | None:
    row = transaction.run(_RECEIPT, key=key).first() if key else None
    return Receipt(row.group_id, [int(made) for made in row.made.split()]) if row else None


def await_receipt(transaction: Transaction, key: str | None) -> Receipt | None:
    """For a write with no group to lock yet: waits for a twin request to finish first."""
    if key and not transaction.store.is_sqlite:
        transaction.run(select(func.pg_advisory_xact_lock(int(key[:15], 16))))
    return find_receipt(transaction, key)


def add_receipt(
    transaction: Transaction,
    key: str | None,
    group_key: int | None = None,
    made: Sequence[int] = (),
) -> None:
    if key:
        transaction.run(_ADD_RECEIPT, key=key, group_id=group_key, made=" ".join(map(str, made)))
