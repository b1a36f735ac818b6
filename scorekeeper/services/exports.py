"""A group's whole data, going out."""

from scorekeeper.formats.export_writer import write_export
from scorekeeper.services import states
from scorekeeper.services.store import Store


def export_group(store: Store, group_id: str) -> bytes:
    with store.reading() as transaction:
        group = transaction.group(group_id)
        matches = states.every_match(transaction, group)
        return write_export(group, transaction.sessions(group_id), matches)
