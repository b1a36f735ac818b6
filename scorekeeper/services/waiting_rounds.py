"""Settles the rounds that wait in a page's outbox, where there is no Python on the phone."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.core.comparison.compare import Comparison
from scorekeeper.core.comparison.entries import WaitingRound, compare_entries
from scorekeeper.core.comparison.results import Result
from scorekeeper.core.comparison.rows import Choices
from scorekeeper.core.comparison.settling import Settle
from scorekeeper.core.group.deletion import DeleteMatch
from scorekeeper.core.names import naming
from scorekeeper.core.source import present
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Store
from scorekeeper.services.writing import SomeIntent, Write, execute


class Meeting(NamedTuple):
    match_id: str
    waiting: Sequence[WaitingRound]
    comparison: Comparison
    last_lines: dict[str, str]
    """The newest line of each log, when the copies were compared."""


def meet(store: Store, match_id: str, waiting: Sequence[WaitingRound], choices: Choices) -> Meeting:
    with store.reading() as transaction:
        chain = [present(transaction.match(match_id))]
        while chain[-1].successor:
            chain.append(transaction.match(chain[-1].successor))
        logged = chain[0], transaction.log(chain[0])[::-1]
        last_lines = {each.id: transaction.log(each, 1)[0].id for each in chain}
    with naming(chain[0].names):
        comparison = compare_entries(logged, chain[1:], waiting, choices)
    return Meeting(match_id, waiting, comparison, last_lines)


def settle(store: Store, meeting: Meeting, sender: Sender) -> None:
    """The waiting rounds get their receipts last, so that they stay until all the rest is saved."""
    keys = [Sender(key=each.key).receipt_key("match", meeting.match_id) for each in meeting.waiting]
    # Rounds are put in their new place before the match that had them is deleted.
    results = sorted(meeting.comparison.results, key=lambda result: result.is_deleted)
    for result in results:
        answered = [key for key in keys if key] if result is results[-1] else []
        _save(store, result, meeting, sender, answered)


def _save(
    store: Store, result: Result, meeting: Meeting, sender: Sender, answered: Sequence[str]
) -> None:
    assert result.theirs  # a page's entries begin no match
    match_id = result.theirs.id
    intent: SomeIntent = DeleteMatch()
    if not result.is_deleted:
        intent = Settle.of(result, result.theirs.play, meeting.last_lines[match_id])
    write = Write(
        sender=sender, read=lambda *_: intent, key=None, match_id=match_id, also_answers=answered
    )
    execute(store, write)
