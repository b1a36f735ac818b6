"""Runs migrations inside the transaction that `store.migrate` holds."""

from alembic import context

from scorekeeper.store.models import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    transactional_ddl=True,
)
context.run_migrations()
