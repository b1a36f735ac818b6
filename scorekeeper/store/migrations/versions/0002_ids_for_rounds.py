"""Rounds get ids and their own rules, changes get ids, receipts expire, and groups get seasons."""

import hashlib
import json
import time
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from scorekeeper.formats.earlier import version_1

revision = "0002"
down_revision = "0001"

_RECEIPT_MILLISECONDS = 90 * 24 * 60 * 60 * 1000


def upgrade() -> None:
    # SQLite adds a required column only with a default.
    op.add_column("groups", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.add_column("matches", sa.Column("reference", sa.String, nullable=False, server_default=""))
    op.add_column("changes", sa.Column("command_id", sa.String, nullable=False, server_default=""))
    op.add_column("changes", sa.Column("target_version", sa.Integer))
    op.add_column("changes", sa.Column("target_kind", sa.String))
    op.add_column(
        "receipts", sa.Column("expires_at", sa.BigInteger, nullable=False, server_default="0")
    )
    _add_seasons_and_deletions()
    connection = op.get_bind()
    expires_at = int(time.time() * 1000) + _RECEIPT_MILLISECONDS
    connection.execute(sa.text("UPDATE receipts SET expires_at = :at"), {"at": expires_at})
    for key in connection.scalars(sa.text("SELECT id FROM matches")).all():
        with suppress(ValueError, LookupError, TypeError):  # a damaged match stays as it is
            _upgrade_match(connection, key)
    op.create_index(None, "changes", ["match_id", "command_id"])
    op.create_index(None, "receipts", ["expires_at"])


def _add_seasons_and_deletions() -> None:
    op.add_column("groups", sa.Column("seasons", sa.String, nullable=False, server_default="[]"))
    op.add_column("groups", sa.Column("last_merge", sa.String))
    op.add_column("groups", sa.Column("imports", sa.String, nullable=False, server_default="[]"))
    op.add_column("matches", sa.Column("imported_by", sa.String))
    op.add_column("sessions", sa.Column("utc_offset", sa.Integer))
    op.add_column("matches", sa.Column("deleted_at", sa.BigInteger))
    deleted = sa.text("deleted_at IS NOT NULL")
    op.create_index(None, "matches", ["deleted_at"], sqlite_where=deleted, postgresql_where=deleted)
    op.drop_index("ix_matches_group_id", "matches")
    op.create_index(None, "matches", ["group_id", "token", "version", "changed_at"])
    owner = sa.ForeignKey("groups.id", ondelete="CASCADE")
    op.create_table(
        "aliases",
        sa.Column("token", sa.String, primary_key=True),
        sa.Column("group_id", sa.Integer, owner, nullable=False),
    )


_MATCH = sa.text("SELECT game, state, started_at FROM matches WHERE id = :key")
_ROUNDS = sa.text("SELECT data FROM rounds WHERE match_id = :key ORDER BY number")
_LOG = sa.text(
    'SELECT version, kind, number, "before", "after" FROM changes'
    " WHERE match_id = :key ORDER BY version"
)
_SET_MATCH = sa.text("UPDATE matches SET state = :state, reference = :reference WHERE id = :key")
_SET_ROUND = sa.text("UPDATE rounds SET data = :data WHERE match_id = :key AND number = :number")
_SET_LINE = sa.text(
    'UPDATE changes SET command_id = :id, "before" = :before, "after" = :after,'
    " target_version = :target_version, target_kind = :target_kind"
    " WHERE match_id = :key AND version = :version"
)


def _upgrade_match(connection: sa.Connection, key: int) -> None:
    own = {"key": key}
    game, state, started_at = connection.execute(_MATCH, own).one()
    rounds = [json.loads(data) for data in connection.scalars(_ROUNDS, own)]
    log = [
        {**line, "before": json.loads(line["before"]), "after": json.loads(line["after"])}
        for line in connection.execute(_LOG, own).mappings()
    ]
    new = version_1.upgrade(game, json.loads(state), rounds, log)
    # Phones hold waiting entries and drafts under this name.
    reference = hashlib.sha256(f"{key} {started_at}".encode()).hexdigest()[:16]
    connection.execute(_SET_MATCH, {**own, "state": _dump(new.table), "reference": reference})
    if new.rounds:
        numbered = enumerate(new.rounds, start=1)
        connection.execute(
            _SET_ROUND, [{**own, "number": n, "data": _dump(r)} for n, r in numbered]
        )
    lines = [
        {
            **own,
            "version": line["version"],
            "id": line["id"],
            "before": _dump(line["before"]),
            "after": _dump(line["after"]),
            "target_version": line["target"]["version"] if line["target"] else None,
            "target_kind": line["target"]["kind"] if line["target"] else None,
        }
        for line in new.log
    ]
    if lines:
        connection.execute(_SET_LINE, lines)


def _dump(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
