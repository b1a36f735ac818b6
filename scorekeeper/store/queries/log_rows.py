"""The log of changes, and the receipts that make a write safe to repeat."""

from collections.abc import Iterable, Sequence

from pydantic_core import from_json
from sqlalchemy import bindparam, delete, func, insert, select, union_all, update

from scorekeeper.core.records import Change, Kind, StoredMatch, Target
from scorekeeper.formats.layouts import side_codec
from scorekeeper.services.storage import Receipt, expiry
from scorekeeper.store.models import changes, groups, matches, receipts
from scorekeeper.store.queries import group_rows, match_rows
from scorekeeper.store.work import SqlRow, Work, dump, stored_match

_OWN = changes.c.match_id == bindparam("key")
_CHANGES = select(changes).where(_OWN).order_by(changes.c.version.desc()).offset(bindparam("skip"))
_SOME_CHANGES = _CHANGES.limit(bindparam("most"))
_APPEND = insert(changes).inline()
_SEEN = union_all(
    select(changes.c.command_id).where(_OWN, changes.c.command_id == bindparam("command")),
    select(receipts.c.key).where(receipts.c.key == bindparam("receipt")),
)
_RECEIPT = (
    select(groups.c.token, receipts.c.made)
    .outerjoin_from(receipts, groups)
    .where(receipts.c.key == bindparam("key"))
)
# Skipping locked rows, so that writers to different groups never wait for each other here.
_EXPIRED = select(receipts.c.key).where(receipts.c.expires_at < bindparam("now"))
_PRUNE = delete(receipts).where(receipts.c.key.in_(_EXPIRED.with_for_update(skip_locked=True)))


def append(work: Work, match: StoredMatch, lines: Iterable[Change]) -> None:
    work.run_many(_APPEND, rows(match_rows.key_of(work, match.id), match, lines))


def rows(key: int, match: StoredMatch, lines: Iterable[Change]) -> list[dict[str, object]]:
    sides = side_codec(match.play.game)
    return [
        {
            "match_id": key,
            "command_id": line.id,
            "version": line.version,
            "at": line.at,
            "actor": line.actor,
            "kind": line.kind.value,
            "number": line.number,
            "before": dump(sides.write(line.before)),
            "after": dump(sides.write(line.after)),
            "undone": line.undone,
            "target_version": line.target.version if line.target else None,
            "target_kind": line.target.kind.value if line.target else None,
        }
        for line in lines
    ]


def extend(work: Work, match: StoredMatch, lines: Sequence[Change]) -> None:
    """Adds lines to a log, and marks those that they take back or put back."""
    append(work, match, lines)
    for line in lines:
        if line.target:
            own = update(changes).filter_by(match_id=match_rows.key_of(work, match.id))
            work.run(own.filter_by(version=line.target.version), undone=line.kind is Kind.UNDO)


def read(work: Work, match: StoredMatch, limit: int | None = None, offset: int = 0) -> list[Change]:
    key, query = match_rows.key_of(work, match.id), _CHANGES if limit is None else _SOME_CHANGES
    with stored_match():
        return as_changes(match, work.run(query, key=key, skip=offset, most=limit))


def as_changes(match: StoredMatch, found: Iterable[SqlRow]) -> list[Change]:
    sides = side_codec(match.play.game)
    return [
        Change(
            row.command_id,
            row.version,
            row.at,
            row.actor,
            Kind(row.kind),
            row.number,
            sides.read(from_json(row.before)),
            sides.read(from_json(row.after)),
            row.undone,
            Target(row.target_version, Kind(row.target_kind)) if row.target_kind else None,
        )
        for row in found
    ]


def has_seen(work: Work, match: StoredMatch, command_id: str, receipt_key: str) -> bool:
    key = match_rows.key_of(work, match.id)
    return work.run(_SEEN, key=key, command=command_id, receipt=receipt_key).first() is not None


def receipt(work: Work, key: str) -> Receipt | None:
    if work.locks:  # there may be no group to lock yet
        work.run(select(func.pg_advisory_xact_lock(int(key[:15], 16))))
    row = work.run(_RECEIPT, key=key).first()
    if row is None:
        return None
    query = select(matches.c.token).where(matches.c.id == bindparam("key"))
    made = [work.run(query, key=int(each)).scalar_one() for each in row.made.split()]
    return Receipt(row.token, made)


def add_receipt(work: Work, key: str, receipt: Receipt) -> None:
    work.run(_PRUNE, now=work.now)
    work.run(
        insert(receipts),
        key=key,
        group_id=group_rows.key_of(work, receipt.group_id) if receipt.group_id else None,
        made=" ".join(str(match_rows.key_of(work, each)) for each in receipt.match_ids),
        expires_at=expiry(receipt, work.now),
    )
