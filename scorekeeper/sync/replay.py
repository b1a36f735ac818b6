"""Carries out a phone's waiting commands, in order and each once: the quick path.

A phone does this to its copy, to show them. The server does it again, and has the last word.
A strand of commands goes in whole. If one of them is refused, none does, and the phone compares.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from scorekeeper.core.commands import Effect, SaveGroup, SaveMatch, decide
from scorekeeper.core.group.people import person_in
from scorekeeper.core.names import name_key
from scorekeeper.core.records import Change, Group
from scorekeeper.core.source import Subject, found
from scorekeeper.engine.verdict import Conflict, Problem
from scorekeeper.errors import Malformed, TooMany, Unavailable, Uninvited
from scorekeeper.formats.replica import mark
from scorekeeper.services.storage import Receipt, Store, Transaction
from scorekeeper.sync import quick_path
from scorekeeper.sync.arrival import People, arrived, later_names
from scorekeeper.sync.sent_commands import VERSION, Base, Sent

_START_A_GROUP = ("start", "import", "add_group")


@dataclass
class Outcome:
    done: list[Sent] = field(default_factory=list)
    """The commands that went in, now or in an earlier sync."""
    refused: dict[str, Problem] = field(default_factory=dict)
    """Why a strand did not go in, by its name. A strand in neither place must simply wait."""
    uninvited: Problem | None = None
    """Why a new group waits."""


class _NotYet(Exception):
    """The command's group is not to be found here, or may not be started just now."""


class Replay:
    def __init__(
        self,
        queue: Sequence[Sent],
        bases: Mapping[str, Base],
        done_before: Collection[str] = (),
        clock_error: int = 0,
        on_new_group: Callable[[], None] = lambda: None,
    ) -> None:
        """`bases` is by match. `done_before` is the phone's own commands since those bases."""
        self._queue, self._bases = queue, bases
        self._own_ids = {*done_before, *(sent.id for sent in queue)}
        self._own_matches = {*bases, *(each for sent in queue for each in sent.matches)}
        self._later_names = later_names(queue)
        self._clock_error, self._on_new_group = clock_error, on_new_group
        self._unseen: dict[str, list[Change]] = {}

    def run(self, store: Store, refused: Mapping[str, Problem] | None = None) -> Outcome:
        """Strands that are `refused` already are not tried."""
        outcome = Outcome(refused=dict(refused or {}))
        waiting = {sent.strand for sent in self._queue if sent.version > VERSION}
        for batch in _batches(self._queue):
            while commands := _without(batch, {*waiting, *outcome.refused}):
                self._unseen, sent = {}, commands[0]
                try:
                    with store.writing() as transaction:
                        for sent in commands:
                            self._carry_out(transaction, sent)
                except Unavailable:
                    raise
                except (_NotYet, TooMany):
                    waiting.add(sent.strand)
                except Uninvited as problem:
                    waiting.add(sent.strand)
                    outcome.uninvited = problem
                except Problem as problem:
                    outcome.refused[sent.strand] = problem
                else:
                    outcome.done += commands
                    break
        return outcome

    def _carry_out(self, transaction: Transaction, sent: Sent) -> None:
        receipt_key = mark("command", sent.id, sent.group)
        has_receipt = transaction.receipt(receipt_key) is not None
        subject = _subject(transaction, sent)
        if has_receipt or _has_its_line(transaction, sent, subject):
            return
        if sent.rename and subject.group and self._was_renamed_further(sent, subject.group):
            return
        at = min(max(sent.at - self._clock_error, 1), transaction.now)
        unseen = self._unseen_changes(transaction, subject, at)
        subject, command = arrived(transaction, sent, subject, self._later_names, at)
        try:
            effects = decide(transaction, subject, command)
        except Conflict as problem:
            if problem.code != "import_all_known":
                raise
            effects = []
        if subject.group is None:
            self._check_new_group(sent, effects)
        if sent.kind == "start":  # like a rematch, it rests on how the matches before it ended
            unseen = [line for lines in self._unseen.values() for line in lines]
        quick_path.check_untouched(sent, effects, unseen)
        if subject.group and sent.begins:
            base = self._bases.get(sent.begins)
            quick_path.check_no_rival(transaction, sent, effects, base, self._own_matches)
        elif subject.match and subject.match.successor not in self._own_matches:
            base = self._bases.get(subject.match.id)
            quick_path.check_not_left_behind(transaction, subject.match, effects, base, at)
        transaction.save(effects)
        if not any(
            isinstance(effect, SaveMatch) and effect.change.id == sent.id for effect in effects
        ):
            transaction.add_receipt(receipt_key, Receipt(sent.group))

    def _unseen_changes(self, transaction: Transaction, subject: Subject, at: int) -> list[Change]:
        match = subject.match
        if match and match.id not in self._unseen:
            base = self._bases.get(match.id)
            lines = quick_path.unseen_changes(transaction, match, base, self._own_ids, at)
            self._unseen[match.id] = lines
        return self._unseen[match.id] if match else []

    def _check_new_group(self, sent: Sent, effects: Sequence[Effect]) -> None:
        """Only a phone that puts a lost group back may say what its link is."""
        made = next((each.group.id for each in effects if isinstance(each, SaveGroup)), None)
        if made != sent.group:
            raise _NotYet
        self._on_new_group()

    def _was_renamed_further(self, sent: Sent, group: Group) -> bool:
        """Raises a `Conflict` if someone else has given the person a different name meanwhile."""
        assert sent.rename
        player, name = sent.rename
        if player not in sent.people:
            return False
        people = People(sent, group, self._later_names)
        same = people.id_of(player)
        person = person_in(people.group, same)
        if name_key(person.name) in map(name_key, (*sent.people[player], name)):
            return False
        if name_key(name) in map(name_key, person.former):
            return True
        raise Conflict("name_changed", was=sent.people[player][-1], theirs=person.name, mine=name)


def _subject(transaction: Transaction, sent: Sent) -> Subject:
    group = found(transaction.group, sent.group)
    if group is None and (sent.kind not in _START_A_GROUP or transaction.is_taken(sent.group)):
        raise _NotYet
    if group and group.id != sent.group:  # absorbed, so the phone must address it anew
        raise _NotYet
    match = transaction.match(sent.match) if sent.match else None
    if match and match.group.id != sent.group:
        raise Malformed("bad_request")
    return Subject(group, match)


def _has_its_line(transaction: Transaction, sent: Sent, subject: Subject) -> bool:
    begun = found(transaction.match, sent.begins) if sent.begins else None
    for match in (subject.match, begun):
        if match and transaction.has_seen(match, sent.id, ""):
            return True
    if begun or (sent.begins and transaction.has_ended(sent.begins)):
        raise Conflict("match_begun_elsewhere")  # two phones that are apart begin the same rematch
    return False


def _batches(queue: Sequence[Sent]) -> Iterator[list[Sent]]:
    """The shortest runs of each group's commands that cut no strand in two."""
    for group_id in dict.fromkeys(sent.group for sent in queue):
        commands = [sent for sent in queue if sent.group == group_id]
        last_of = {sent.strand: index for index, sent in enumerate(commands)}
        first = end = 0
        for index, sent in enumerate(commands):
            end = max(end, last_of[sent.strand])
            if index == end:
                yield commands[first : index + 1]
                first = index + 1


def _without(commands: Sequence[Sent], strands: Collection[str]) -> list[Sent]:
    return [sent for sent in commands if sent.strand not in strands]
