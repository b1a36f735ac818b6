"""Matches, entries and people get identities that hold in every copy, and a league its measure."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from scorekeeper.formats.earlier import version_2

revision = "0004"
down_revision = "0003"

_COLUMNS = (
    ("players", "identities", "[]"),
    ("groups", "revised_at", "{}"),
    ("groups", "league_by", "wins"),
)
_MATCH = sa.text(
    "SELECT state, reference, matches.started_at, origin FROM matches"
    " JOIN sessions ON sessions.id = session_id WHERE matches.id = :key"
)
_ROUNDS = sa.text("SELECT number, data FROM rounds WHERE match_id = :key ORDER BY number")
_LOG = sa.text("SELECT command_id AS id, kind FROM changes WHERE match_id = :key ORDER BY version")
_SET_MATCH = sa.text("UPDATE matches SET state = :state WHERE id = :key")
_SET_ROUND = sa.text("UPDATE rounds SET data = :data WHERE match_id = :key AND number = :number")


def upgrade() -> None:
    for table, name, default in _COLUMNS:
        op.add_column(table, sa.Column(name, sa.String, nullable=False, server_default=default))
    connection = op.get_bind()
    for key in connection.scalars(sa.text("SELECT id FROM matches")).all():
        with suppress(ValueError, LookupError, TypeError):  # a damaged match stays as it is
            _upgrade_match(connection, key)


def _upgrade_match(connection: sa.Connection, key: int) -> None:
    own = {"key": key}
    state, reference, started_at, origin = connection.execute(_MATCH, own).one()
    rounds = connection.execute(_ROUNDS, own).all()
    new = version_2.upgrade_record(
        {
            "table": json.loads(state),
            "rounds": [json.loads(row.data) for row in rounds],
            "log": connection.execute(_LOG, own).mappings().all(),
            "reference": reference,
            "started_at": started_at,
            "session": {"origin": origin},
        }
    )
    connection.execute(_SET_MATCH, {**own, "state": _dump(new["table"])})
    if rounds:
        pairs = zip(rounds, new["rounds"], strict=True)
        rows = [{**own, "number": row.number, "data": _dump(data)} for row, data in pairs]
        connection.execute(_SET_ROUND, rows)


def _dump(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
