"""The first format."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(name: str, kind: Any, *details: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *details, nullable=False, **options)


def _key(name: str = "id") -> sa.Column[Any]:
    return _required(name, sa.Integer, primary_key=True)


def _owner(name: str, table: str, **options: Any) -> sa.Column[Any]:
    return _required(name, sa.Integer, sa.ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def upgrade() -> None:
    op.create_table(
        "settings", _required("key", sa.String, primary_key=True), _required("value", sa.String)
    )
    op.create_table(
        "groups",
        _key(),
        _required("token", sa.String, unique=True),
        sa.Column("name", sa.String),
        _required("created_at", sa.BigInteger),
        _required("last_player_number", sa.Integer),
    )
    op.create_table(
        "players",
        _owner("group_id", "groups", primary_key=True),
        _key("number"),
        _required("name", sa.String),
        _required("name_key", sa.String),
        _required("retired", sa.Boolean),
        sa.UniqueConstraint("group_id", "name_key"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "sessions",
        _key(),
        _owner("group_id", "groups"),
        _required("number", sa.Integer),
        _required("watch_token", sa.String, unique=True),
        _required("started_at", sa.BigInteger),
        _required("origin", sa.String),
        sa.UniqueConstraint("group_id", "number"),
    )
    op.create_table(
        "matches",
        _key(),
        _required("token", sa.String, unique=True),
        _required("watch_token", sa.String, unique=True),
        _owner("group_id", "groups", index=True),
        _owner("session_id", "sessions", index=True),
        _required("game", sa.String),
        _required("state", sa.String),
        _required("summary", sa.String),
        _required("over", sa.Boolean),
        _required("version", sa.Integer),
        _required("started_at", sa.BigInteger),
        _required("played_at", sa.BigInteger),
        _required("changed_at", sa.BigInteger),
        sa.Column("successor_id", sa.Integer),
    )
    op.create_table(
        "rounds",
        _owner("match_id", "matches", primary_key=True),
        _key("number"),
        _required("data", sa.String),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "changes",
        _owner("match_id", "matches", primary_key=True),
        _key("version"),
        _required("at", sa.BigInteger),
        _required("actor", sa.String),
        _required("kind", sa.String),
        sa.Column("number", sa.Integer),
        _required("before", sa.String),
        _required("after", sa.String),
        _required("undone", sa.Boolean),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "receipts",
        _required("key", sa.String, primary_key=True),
        sa.Column("group_id", sa.Integer, sa.ForeignKey("groups.id", ondelete="CASCADE")),
        _required("made", sa.String),
        sqlite_with_rowid=False,
    )
    has_group = sa.text("group_id IS NOT NULL")
    op.create_index(
        None, "receipts", ["group_id"], sqlite_where=has_group, postgresql_where=has_group
    )
