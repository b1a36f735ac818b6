"""What a phone's copy of a group lacks."""

from collections.abc import Collection
from typing import NamedTuple

from scorekeeper.core.records import summary_of
from scorekeeper.errors import Corrupt
from scorekeeper.formats import replica
from scorekeeper.formats.replica import GroupRecord, as_text, mark
from scorekeeper.services.storage import Transaction


class Update(NamedTuple):
    records: dict[str, str]
    outdated: set[str]
    """The marks of records to drop."""


def update(transaction: Transaction, group_id: str, have: Collection[str]) -> Update:
    """`have` is the marks of the records that the phone holds for this group."""
    group, marks = transaction.group(group_id), transaction.marks(group_id)
    records = {}
    for match_id, own in list(marks.items()):
        if own not in have:
            try:
                match, place = transaction.match(match_id), f"{group_id}/{match_id}/{own}"
                log = transaction.log(match)[::-1]
            except Corrupt:  # the phone still gets the others
                del marks[match_id]
                continue
            records[f"match/{place}"] = as_text(replica.write_match(match, log))
            records[f"summary/{place}"] = as_text(replica.SUMMARY.write(summary_of(match)))
    head = GroupRecord(group, tuple(transaction.sessions(group_id)), tuple(marks))
    text = as_text(replica.GROUP.write(head))
    if mark(text) not in have:
        records[f"group/{group_id}/{mark(text)}"] = text
    return Update(records, set(have) - {mark(text), *marks.values()})
