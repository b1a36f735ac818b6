"""What a phone's copy of a group lacks."""

from collections.abc import Collection
from typing import NamedTuple

from scorekeeper.core.records import summary_of
from scorekeeper.formats import replica
from scorekeeper.formats.replica import GroupRecord, as_text, mark
from scorekeeper.model.verdict import Corrupt
from scorekeeper.services.storage import Transaction


class Update(NamedTuple):
    records: dict[str, str]
    is_whole: bool
    """False when older matches are left for the next call."""


def update(
    transaction: Transaction,
    group_id: str,
    have: Collection[str],
    room: float = float("inf"),
    urgent: Collection[str] = (),
    writer: replica.MatchWriter | None = None,
) -> Update:
    """The records whose marks are not in `have`, newest match first, in about `room` characters.

    The group's own record and the `urgent` matches come however little room there is.
    """
    marks = transaction.marks(group_id)
    lacking = [match_id for match_id in reversed(marks) if marks[match_id] not in have]
    records, is_whole = {}, True
    for match_id in sorted(lacking, key=lambda each: each not in urgent):
        if room <= 0 and match_id not in urgent:
            is_whole = False
            break
        try:
            match = transaction.match(match_id)
            text = (writer or replica.MatchWriter()).text(match, transaction.log(match)[::-1])
        except Corrupt:  # the phone still gets the others, and keeps its own copy of this one
            del marks[match_id]
            continue
        place = f"{group_id}/{match_id}/{marks[match_id]}"
        records[f"match/{place}"] = text
        records[f"summary/{place}"] = as_text(replica.SUMMARY.write(summary_of(match)))
        room -= len(text)
    sessions, purged = transaction.sessions(group_id), transaction.purged(group_id)
    head = GroupRecord(transaction.group(group_id), tuple(sessions), tuple(marks), tuple(purged))
    text = as_text(replica.GROUP.write(head))
    if mark(text) not in have:
        records[f"group/{group_id}/{mark(text)}"] = text
    return Update(records, is_whole)
