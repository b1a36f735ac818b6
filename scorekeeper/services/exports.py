"""A group's whole data, going out."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.core.records import Logged
from scorekeeper.formats.export_writer import write_export
from scorekeeper.formats.sheets.writer import group_workbook
from scorekeeper.services.storage import Store, Transaction


class Exported(NamedTuple):
    content: bytes
    damaged: int
    """How many matches had to be left out."""


def export_group(store: Store, group_id: str) -> Exported:
    with store.reading() as transaction:
        group, matches = transaction.group(group_id), _Readable(transaction, group_id)
        content = write_export(group, transaction.sessions(group_id), matches)
    return Exported(content, matches.damaged)


def export_workbook(store: Store, group_id: str) -> Exported:
    with store.reading() as transaction:
        group, readable = transaction.group(group_id), _Readable(transaction, group_id)
        order = {each.number: n for n, each in enumerate(transaction.sessions(group_id))}
        matches = [match for match, _ in readable if match.play.rounds and match.deleted_at is None]
    matches.sort(key=lambda match: order[match.session.number])
    return Exported(group_workbook(group.names, matches), readable.damaged)


class _Readable:
    """A damaged match must not keep the others from being saved."""

    def __init__(self, transaction: Transaction, group_id: str) -> None:
        self._matches, self.damaged = transaction.every_match(group_id), 0

    def __iter__(self) -> Iterator[Logged]:
        for logged in self._matches:
            if logged:
                yield logged
            else:
                self.damaged += 1
