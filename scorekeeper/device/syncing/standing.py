"""How the phone stands with its server: what waits, what is held, and what the pages show.

This is worked out afresh from the records whenever a sync has changed them. The worker only adds
records, so tidying them is done here too.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from scorekeeper.core.commands import Stamp
from scorekeeper.core.comparison.compare import Comparison
from scorekeeper.core.comparison.settling import AddGroup, AddWhole
from scorekeeper.core.source import Subject
from scorekeeper.device.storage.copies import Copies
from scorekeeper.device.storage.memory import MemoryStore, MemoryTransaction
from scorekeeper.device.storage.queue import Queue, as_sent
from scorekeeper.device.syncing.bases import Bases, Place
from scorekeeper.device.syncing.fork_commands import Addressed, ForkCommands, as_group_rename
from scorekeeper.device.syncing.forks import Fork
from scorekeeper.device.syncing.own_copies import own_copies
from scorekeeper.device.syncing.relinking import leave_ended_links
from scorekeeper.engine.verdict import Conflict, Problem
from scorekeeper.services.sender import new_seed
from scorekeeper.sync.replay import Outcome, Replay
from scorekeeper.sync.sent_commands import Base, Sent

_FROM_A_COMPARISON = ("settle", "add_whole")
_MOVES_KEPT = 20


class Standing:
    def __init__(self, copies: Copies, clock: Callable[[], float]) -> None:
        self._copies, self._records, self._clock = copies, copies.records, clock
        self._now = int(clock() * 1000)
        leave_ended_links(copies, first_look := Queue(self._records))
        self.queue, self.confirmed = Queue(self._records), copies.contents()
        self.queue.drop_stray_marks()
        self._bases = Bases(copies, self.confirmed)
        upgraded = {sent.id for sent in first_look.upgraded}
        for place in _places([sent for sent in self.queue.commands if sent.id in upgraded]):
            self._bases.begin_earlier(place)
        self._bases.notice_losses()
        self._lost = [place for place in self._bases.places if self._bases.is_lost(place)]

        agreed = self._store()
        self.refused = self._replayed(agreed).refused
        """Why each strand that is held does not go in."""
        self.forks: list[Fork] = []
        self.shown = agreed.contents
        self._tidy()
        if self.refused or self._lost:
            self._show_own_copies(agreed)

    @property
    def gone(self) -> list[str]:
        """Groups whose link has ended, with commands still waiting."""
        return [key.removeprefix("gone/") for key in self._records.under("gone")]

    @property
    def unknown(self) -> list[str]:
        """Groups that the server has lost altogether."""
        return [key.removeprefix("unknown/") for key in self._records.under("unknown")]

    @property
    def stuck(self) -> dict[str, Problem]:
        """Strands that are refused, and are no matter of two copies."""
        forked = {sent.strand for fork in self.forks for sent in fork.commands}
        return {strand: why for strand, why in self.refused.items() if strand not in forked}

    @property
    def to_choose(self) -> list[str]:
        """Names whatever waits for somebody to choose."""
        return [*self.gone, *self.unknown, *self.stuck, *(fork.mark for fork in self.forks)]

    def has_more_than_server(self, group_id: str) -> bool:
        has_commands = any(sent.group == group_id for sent in self.queue.commands)
        return has_commands or group_id in (*self.unknown, *(group for group, _ in self._lost))

    def enqueue(self, sent: Sent) -> None:
        self.queue.append(sent)
        for place in _places([sent]):
            self._bases.begin(place)

    def _store(self) -> MemoryStore:
        store = MemoryStore(self.confirmed.copy())
        store.clock = self._clock
        return store

    def _replayed(self, store: MemoryStore) -> Outcome:
        queue, waiting = self.queue, self.queue.waiting
        done = [sent.id for sent in queue.commands if queue.is_done(sent)]
        replay = Replay(waiting, self._bases.by_match, done)
        outcome, said = replay.run(store), queue.refusals()
        for strand in said.keys() & outcome.refused.keys():
            queue.try_again(strand)  # the phone sees the reason itself, and will see it pass
        only_said = {
            strand: Conflict("server_said", reason=reason)
            for strand, reason in said.items()
            if strand not in outcome.refused
        }
        if only_said:
            store.contents = self.confirmed.copy()
            outcome = replay.run(store, only_said)
        return outcome

    def _tidy(self) -> None:
        """Commands that still fit are now based on the server's latest copy."""
        queue, away = self.queue, {*self.gone, *self.unknown}
        queue.remove(
            [s for s in queue.commands if queue.is_done(s) and s.strand not in self.refused]
        )
        held = set(_places([sent for sent in queue.commands if sent.strand in self.refused]))
        in_use = set(_places(queue.commands))
        for place in {*self._bases.places, *in_use} - held - set(self._lost):
            if place in in_use:
                self._bases.renew(place)
            else:
                self._bases.end(place)
        self._bases.drop_unused()
        queue.hold({*self.refused, *(sent.strand for sent in queue.commands if sent.group in away)})

    def _show_own_copies(self, agreed: MemoryStore) -> None:
        held = {strand: self.queue.strand(strand) for strand in self.refused}
        apart = dict.fromkeys((*self._lost, *_places([s for each in held.values() for s in each])))
        commands = [s for s in self.queue.commands if s.matches or s.strand not in self.refused]
        own = own_copies(self.confirmed, self._bases, apart, commands, self._now)
        self.shown = own.contents

        def add_fork(
            name: str, places: Sequence[Place], sent: Sequence[Sent], is_loss: bool
        ) -> None:
            group_id = places[0][0]
            fork = Fork(
                name,
                group_id,
                [match_id for _, match_id in places],
                sent,
                is_loss,
                self._bases.by_match,
                own,
                MemoryTransaction(own.contents, self._now),
                MemoryTransaction(agreed.contents, self._now),
                self.confirmed.groups[group_id].last_player,
            )
            self.forks.append(fork)

        for group_id in dict.fromkeys(group for group, _ in self._lost):
            lost = [place for place in self._lost if place[0] == group_id]
            strands = [name for name, each in held.items() if set(_places(each)) & set(lost)]
            since = [sent for name in strands for sent in held.pop(name)]
            add_fork(group_id, list(dict.fromkeys((*lost, *_places(since)))), since, is_loss=True)
        for strand, sent in held.items():
            if self._is_comparable(strand, sent):
                add_fork(strand, _places(sent), sent, is_loss=False)

    def _is_comparable(self, strand: str, commands: Sequence[Sent]) -> bool:
        """Comparing again would not change the server's mind about a comparison that fits here."""
        is_final = self.refused[strand].code == "server_said" and any(
            sent.kind in _FROM_A_COMPARISON for sent in commands
        )
        places = _places(commands)
        is_shown = any(match_id in self.shown.matches for _, match_id in places)
        return is_shown and places[0][0] in self.confirmed.groups and not is_final

    def settle_what_needs_no_choice(self) -> bool:
        """Settles one fork whose copies merge without a question. Says whether there was one."""
        for fork in self.forks:
            comparison = fork.compared({})
            if comparison.questions or fork.failed:
                continue
            if fork.is_loss and ForkCommands(fork, comparison, "phone").intents:
                continue  # whoever restored the server may have meant to lose it
            with suppress(Problem):
                self.settle(fork, comparison, "phone")
                return True
        return False

    def settle(self, fork: Fork, comparison: Comparison, actor: str) -> dict[str, str]:
        """Replaces a fork's commands. Gives the new id of each match that gets one.

        Raises a `Problem`, and changes nothing, if the new commands would not go in.
        """
        made = ForkCommands(fork, comparison, actor)
        strand = "" if fork.is_loss else new_seed()
        commands = [
            replace(sent, strand=strand or sent.id)
            for sent in self._as_commands(made.intents, fork.mine, actor)
        ]
        bases: dict[str, Base] = {
            place[1]: self._bases.as_now(place) for place in _places(commands)
        }
        trial = MemoryStore(fork.theirs.contents.copy())
        trial.clock = self._clock
        for problem in Replay(commands, bases).run(trial).refused.values():
            raise problem
        renames = [as_group_rename(sent) for sent in fork.commands if sent.rename]
        self.discard(fork)
        for sent in (*renames, *commands):
            self.enqueue(sent)
        moves = [*self._records.get("moved", {}).items(), *made.moved.items()]
        if made.moved:
            self._records.put("moved", dict(moves[-_MOVES_KEPT:]))
        return made.moved

    def insist(self, strand: str) -> None:
        """Sends a refused strand again, from someone who has now seen the other phone's name."""
        for sent in self.queue.strand(strand):
            if self.refused[strand].code == "name_changed" and sent.rename:
                player, theirs = sent.rename[0], str(self.refused[strand].note.values["theirs"])
                self.queue.put(
                    replace(sent, people=sent.people | {player: (*sent.people[player], theirs)})
                )
        self.queue.try_again(strand)

    def discard(self, fork: Fork) -> None:
        self.queue.remove(fork.commands)
        for match_id in fork.match_ids:
            self._bases.end((fork.group_id, match_id))

    def put_back(self, group_id: str) -> None:
        """Sends a whole group again, as the phone shows it, to a server that does not know it."""
        source = MemoryTransaction(self.shown, self._now)
        group, summaries = source.group(group_id), source.summaries(group_id)
        intents: list[Addressed] = [(Subject(group), AddGroup(group))]
        led_from: dict[str | None, list[str]] = {}
        for each in summaries:
            led_from.setdefault(each.successor, []).append(each.id)
        for each in summaries:
            whole = source.match(each.id), self.shown.matches[each.id].log
            intents.append((Subject(group), AddWhole(whole, tuple(led_from.get(each.id, ())))))
        commands = self._as_commands(intents, source, "phone")
        self.forget(group_id)
        for sent in commands:
            self.enqueue(replace(sent, strand=sent.id, confirmed=group.last_player))

    def forget(self, group_id: str) -> None:
        self.queue.remove([sent for sent in self.queue.commands if sent.group == group_id])
        self._copies.drop(group_id)
        self._bases = Bases(self._copies, self._copies.contents())

    def _as_commands(
        self, intents: Sequence[Addressed], source: MemoryTransaction, actor: str
    ) -> list[Sent]:
        return [
            as_sent(
                source,
                Stamp(new_seed(), actor, self._now),
                intent,
                subject,
                (),
                self.confirmed.groups,
            )
            for subject, intent in intents
        ]


def _places(commands: Sequence[Sent]) -> list[Place]:
    return list(dict.fromkeys((sent.group, each) for sent in commands for each in sent.matches))
