"""Takes another copy of some matches into a store."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from scorekeeper.core.commands import Command, Decision, Source, Stamp, derived_id, found, present
from scorekeeper.core.copies import groups, settling
from scorekeeper.core.copies.merging import Meeting, Outcome, meet
from scorekeeper.core.copies.questions import Choices
from scorekeeper.core.copies.second_copies import WaitingRound, absorb_match, copy_with
from scorekeeper.core.deciding import decide
from scorekeeper.core.group.merges import merge_players
from scorekeeper.core.match.edits import MatchState
from scorekeeper.core.names import naming
from scorekeeper.core.records import Group, StoredMatch
from scorekeeper.formats.replica import mark
from scorekeeper.model.verdict import Ambiguous, Conflict
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Receipt, Store, Transaction
from scorekeeper.services.writing import write_to_match


def _carry_out(transaction: Transaction, group_id: str, stamp: Stamp, decision: Decision) -> None:
    command = Command(transaction, stamp, found(transaction.group, group_id))
    transaction.save(decide(command, decision))


def with_later_changes(transaction: Transaction, own: Group, arriving: Group) -> Group:
    """The group with another copy's changes to its own record. Only merges are saved as yet."""
    if not groups.has_later_merge(own, arriving):
        return groups.merged(own, arriving)
    with suppress(Conflict):  # the two players have met meanwhile, so they stay two
        for _ in own.people:
            if step := groups.next_merge(own, arriving):
                _carry_out(transaction, own.id, Sender("phone").stamp(transaction.now, own), step)
                own = transaction.group(own.id)
    # With no step to take, the other copy must still see that its merge has been heard of.
    at = max(each.revised_at.get("merge", 0) for each in (own, arriving))
    return groups.merged(replace(own, revised_at={**own.revised_at, "merge": at}), arriving)


def settle(
    transaction: Transaction,
    group: Group,
    meetings: Sequence[Meeting],
    stamp: Stamp,
    knew_of: Collection[str] = (),
) -> dict[str, str]:
    """Saves the meetings. Returns where each arriving match is now."""
    ids = settling.ids_after(transaction, meetings)
    decision = partial(settling.settle, group=group, meetings=meetings, knew_of=knew_of)
    _carry_out(transaction, group.id, stamp, decision)
    for kept, gone in (pair for meeting in meetings for pair in meeting.same_people):
        with suppress(Conflict):  # they have met in another match, so they are two after all
            merging = replace(stamp, id=derived_id(stamp.id, kept, gone))
            _carry_out(transaction, group.id, merging, partial(merge_players, kept=kept, gone=gone))
    return ids


class Compared(NamedTuple):
    group: Group
    meeting: Meeting

    @property
    def shown(self) -> str:
        """Changes whenever either copy does."""
        return mark(self.meeting.mark)


Compare = Callable[[Source], Compared]


def preview(store: Store, compare: Compare) -> Compared:
    with store.reading() as source:
        return compare(source)


def check_ready(outcome: Outcome, is_as_shown: bool) -> None:
    if not is_as_shown:
        raise Conflict("look_again")
    if outcome.undecided:
        raise Ambiguous("choice_needed")


def save(
    store: Store, compare: Compare, shown: str, sender: Sender, receipts: Sequence[str] = ()
) -> StoredMatch:
    """Saves what a preview showed, and returns the match that goes on.

    The `receipts` answer the waiting requests that this takes the place of.
    """
    with store.writing() as transaction:
        compared = compare(transaction)
        if receipts and all(map(transaction.receipt, receipts)):  # as after a second tap
            return compared.meeting.run[0].match
        group, meeting = compared
        check_ready(meeting.outcome, shown == compared.shown or not meeting.outcome.rows)
        ids = settle(transaction, group, [meeting], sender.stamp(transaction.now, group))
        for key in (each for each in receipts if not transaction.receipt(each)):
            transaction.add_receipt(key, Receipt(group.id))
        return transaction.match(ids[meeting.arriving[-1].match.id])


def with_waiting_rounds(
    match_id: str, waiting: Sequence[WaitingRound], choices: Choices, source: Source
) -> Compared:
    """For the rounds in a page's outbox, where there is no Python on the phone."""
    match = present(source.match(match_id))
    state = MatchState.read(source, match)
    with naming(match.names):
        meant = [each._replace(intent=each.intent.with_substitutes(state)) for each in waiting]
        copy = copy_with(match, meant)
    return Compared(match.group, meet(source, match.group, [copy], choices)[0])


def absorb(
    store: Store, match_id: str, other_id: str, choices: Choices, sender: Sender
) -> StoredMatch:
    decision = partial(absorb_match, other_id=other_id, choices=choices)
    return write_to_match(store, match_id, sender, "absorb", decision).match
