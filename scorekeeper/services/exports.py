"""A group's whole data, going out."""

from scorekeeper.core.records import Origin
from scorekeeper.formats.export_writer import write_export
from scorekeeper.formats.sheets.writer import Dated, group_workbook
from scorekeeper.services import states
from scorekeeper.services.history import day_of
from scorekeeper.services.store import Store


def export_group(store: Store, group_id: str) -> bytes:
    with store.reading() as transaction:
        group = transaction.group(group_id)
        matches = states.every_match(transaction, group)
        return write_export(group, transaction.sessions(group_id), matches)


def export_workbook(store: Store, group_id: str) -> bytes:
    with store.reading() as transaction:
        group = transaction.group(group_id)
        order = {each.number: n for n, each in enumerate(transaction.sessions(group_id))}
        played = [each for each in transaction.summaries(group_id) if each.rounds]
        played.sort(key=lambda each: order[each.session])
        matches = [transaction.match(each.id) for each in played if each.deleted_at is None]
    dated = (
        Dated(None if match.session.origin is Origin.UNDATED else day_of(match.session), match)
        for match in matches
    )
    return group_workbook(group.names, dated)
