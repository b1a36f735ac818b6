"""Carries out a phone's waiting commands, in order and each once.

A phone does this to its copy, to show them. The server does it again, and has the last word.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from scorekeeper.core.commands import Command, Stamp, derived_id
from scorekeeper.core.group.deletion import DeleteMatch, RestoreMatch
from scorekeeper.core.group.merges import MergePlayers, Unmerge, WholeGroup
from scorekeeper.core.group.new_matches import Rematch, RematchState, StartMatch
from scorekeeper.core.match.choices import must_wait
from scorekeeper.core.match.edits import MatchIntent
from scorekeeper.core.match.rounds import AddRound
from scorekeeper.core.names import name_key, naming
from scorekeeper.core.records import Group, StoredMatch
from scorekeeper.engine.codec import PlayerIds
from scorekeeper.engine.verdict import Problem
from scorekeeper.errors import Malformed, NotFound, TooMany, Unavailable
from scorekeeper.formats.replica import mark
from scorekeeper.imports.plan.additions import Import
from scorekeeper.imports.plan.reversal import TakeBack
from scorekeeper.services import states
from scorekeeper.services.storage import Receipt, Store, Transaction
from scorekeeper.sync.sent_commands import VERSION, Sent, SomeIntent, read_intent
from scorekeeper.sync.shifts import Shift, shifted


class Fate(Enum):
    DONE = auto()
    """Now, or before; or it was refused, and its sender had taken it back anyway."""
    REFUSED = auto()
    """It stays until its sender chooses."""
    HELD = auto()
    """It depends on one that was refused."""
    LATER = auto()
    """It is too early, or its group is not to be found."""


@dataclass(frozen=True)
class Outcome:
    sent: Sent
    """As it should be sent from now on."""
    fate: Fate
    intent: SomeIntent | None = None
    problem: Problem | None = None
    behind: str | None = None
    """The refused command that holds it."""
    was_there: bool = False
    """It is a round that another phone had entered alike."""

    @property
    def is_void(self) -> bool:
        return bool(self.problem or self.behind or self.was_there)


class Replay:
    def __init__(
        self,
        store: Store,
        refused: Mapping[str, Problem],
        clock_error: int = 0,
        on_new_group: Callable[[], None] = lambda: None,
    ) -> None:
        """What was `refused` before is not tried again: that would surprise its sender."""
        self._store, self._refused = store, refused
        self._clock_error, self._on_new_group = clock_error, on_new_group
        self._outcomes: dict[str, Outcome] = {}
        self._stuck: list[Outcome] = []
        self.shifts: list[Shift] = []

    def run(self, queue: Sequence[Sent], most: int | None = None) -> list[Outcome]:
        """Stops once `most` are done."""
        undone_by, done = _standing_undos(queue), 0
        taken_back = set(undone_by.values())
        for sent in queue:
            outcome = self._outcome(sent)
            if outcome.fate in (Fate.REFUSED, Fate.HELD) and sent.id in taken_back:
                outcome = replace(outcome, fate=Fate.DONE)
            self._outcomes[sent.id] = outcome
            if outcome.fate is Fate.REFUSED:
                self._stuck.append(outcome)
            undone = self._outcomes.get(undone_by.get(sent.id, ""))
            if outcome.is_void and undone and isinstance(undone.intent, AddRound):
                self.shifts.append(Shift(sent, undone.intent.deal.serial + 1, -1))
            done += outcome.fate is Fate.DONE
            if most and done >= most and not self._bears_on_the_rest(queue):
                break
        return list(self._outcomes.values())

    def _bears_on_the_rest(self, queue: Sequence[Sent]) -> bool:
        rest = queue[len(self._outcomes) :]
        return bool(self.shifts) or any(sent.reverses in self._outcomes for sent in rest)

    def _outcome(self, sent: Sent) -> Outcome:
        target = self._outcomes.get(sent.reverses or "")
        if sent.version > VERSION or (target and target.fate is Fate.LATER):
            return Outcome(sent, Fate.LATER)
        if target and target.is_void:
            # What never went in needs no undoing, nor its undo any redoing.
            return replace(target, sent=sent, fate=Fate.DONE, intent=None)
        intent = group = None
        try:
            with self._store.writing() as transaction:
                receipt = transaction.receipt(mark("command", sent.id, sent.group))
                group = states.found(transaction.group, sent.group)
                if group and group.id != sent.group:  # absorbed: the phone must address it anew
                    return Outcome(sent, Fate.LATER)
                match = transaction.match(sent.match) if sent.match else None
                if match and transaction.has_seen(match, sent.id, ""):
                    return Outcome(sent, Fate.DONE)
                if receipt and sent.intent.get("do") != "add_round":
                    return Outcome(sent, Fate.DONE)
                sent = shifted(sent, match.play.game, self.shifts) if match else sent
                ids = _player_ids(sent, group)
                intent = read_intent(sent.intent, match.play.game if match else None, ids)
                if receipt:
                    return self._already_there(sent, intent, match)
                if behind := self._holder(sent, intent):
                    return Outcome(sent, Fate.HELD, intent, behind=behind)
                has_changed = self._carry_out(transaction, sent, intent, group, match)
                if sent.id in self._refused:
                    raise self._refused[sent.id]  # after trying, which may give a newer reason
        except Unavailable:
            raise
        except Problem as problem:
            is_early = isinstance(intent, MatchIntent) and must_wait(intent, problem)
            is_lost = group is None and isinstance(problem, NotFound | TooMany)
            return Outcome(
                sent, Fate.LATER if is_early or is_lost else Fate.REFUSED, intent, problem
            )
        if has_changed:
            return Outcome(sent, Fate.DONE, intent)
        return self._already_there(sent, intent, match)

    def _already_there(self, sent: Sent, intent: SomeIntent, match: StoredMatch | None) -> Outcome:
        if not (match and isinstance(intent, AddRound)):
            return Outcome(sent, Fate.DONE, intent)
        if serial := intent.saved_elsewhere(match.play):
            self.shifts.append(Shift(sent, intent.deal.serial, serial - intent.deal.serial))
        return Outcome(sent, Fate.DONE, intent, was_there=True)

    def _holder(self, sent: Sent, intent: SomeIntent) -> str | None:
        for stuck in self._stuck:
            if stuck.sent.match != sent.match or stuck.sent.id in sent.despite:
                continue
            serial = stuck.intent.new_serial() if isinstance(stuck.intent, MatchIntent) else None
            if serial and isinstance(intent, MatchIntent) and intent.builds_on(serial):
                return stuck.sent.id
        return None

    def _carry_out(
        self,
        transaction: Transaction,
        sent: Sent,
        intent: SomeIntent,
        group: Group | None,
        match: StoredMatch | None,
    ) -> bool:
        started = (
            derived_id(intent.seed, "match") if isinstance(intent, StartMatch | Rematch) else ""
        )
        if started and _exists(transaction, started):
            return False  # two phones that are apart give their rematch the same seed
        if group is None:
            seed = intent.seed if isinstance(intent, StartMatch | Import) else None
            if seed is None or sent.group != derived_id(seed, "group"):
                raise NotFound("not_found")
            self._on_new_group()
        if match and match.group.id != sent.group:
            raise Malformed("bad_request")
        actor = _player_ids(sent, group)(sent.actor)
        at = min(max(sent.at - self._clock_error, 1), transaction.now)
        stamp = Stamp(
            sent.id, actor if group and actor in group.names else "phone", at, offset=sent.offset
        )
        with naming(group.names if group else {}):
            state = _state(transaction, intent, group, match, at)
            effects = transaction.carry_out(state, Command(stamp, intent), match or group)
        if not (effects and isinstance(intent, MatchIntent)):  # it has no line in a log
            transaction.add_receipt(mark("command", sent.id, sent.group), Receipt(sent.group))
        return bool(effects)


def _state(
    transaction: Transaction,
    intent: SomeIntent,
    group: Group | None,
    match: StoredMatch | None,
    at: int,
) -> object:
    group_id = group.id if group else None
    if isinstance(intent, MatchIntent) and match:
        return states.match_state(transaction, match)
    if isinstance(intent, Rematch | DeleteMatch | RestoreMatch):
        if match is None:
            raise Malformed("bad_request")
        if not isinstance(intent, Rematch):
            return states.among_others(transaction, match)
        # Rounds may have been played in it, so it starts whatever else has been started since.
        return RematchState(states.evening(transaction, group_id, at), match, match)
    if isinstance(intent, StartMatch):
        return states.evening(transaction, group_id, at)
    if isinstance(intent, Import | TakeBack):
        return states.archive(transaction, group_id)
    if isinstance(intent, MergePlayers | Unmerge) and group:
        return WholeGroup(group, states.every_match(transaction, group))
    return group


def _exists(transaction: Transaction, match_id: str) -> bool:
    return states.found(transaction.match, match_id) is not None


def _player_ids(sent: Sent, group: Group | None) -> PlayerIds:
    """Someone whom the phone added is known by name, or else is the next to be numbered.

    Someone who has been merged since is whoever they became.
    """
    known = {name_key(person.name): person.id for person in (group.people if group else ())}
    last = group.last_player if group else 0
    ids = group.last_merge.successors if group and group.last_merge else {}
    for player, name in sent.people.items():
        if name_key(name) not in known:
            last += 1
            known[name_key(name)] = f"p{last}"
        ids[player] = known[name_key(name)]
    return lambda player: ids.get(player, player)


def _standing_undos(queue: Sequence[Sent]) -> dict[str, str]:
    """What each undo takes back, unless it is redone."""
    undone_by: dict[str, str] = {}
    for sent in queue:
        if sent.reverses and sent.is_undo:
            undone_by[sent.id] = sent.reverses
        elif sent.reverses:
            undone_by.pop(sent.reverses, None)
    return undone_by
