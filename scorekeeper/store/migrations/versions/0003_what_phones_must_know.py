"""People keep their former names, groups count their renames, and ended links are remembered."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("players", sa.Column("former", sa.String, nullable=False, server_default="[]"))
    op.add_column(
        "groups", sa.Column("name_changes", sa.Integer, nullable=False, server_default="0")
    )
    op.create_table(
        "ended_links",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("group_id", sa.Integer, sa.ForeignKey("groups.id", ondelete="SET NULL")),
    )
    op.create_index(None, "ended_links", ["group_id"])
