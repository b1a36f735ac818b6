"""Several phones send, delay, repeat and reorder commands."""

import json
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from scorekeeper.core.match import table_changes
from scorekeeper.core.match.choices import choices
from scorekeeper.core.match.rounds import AddRound, CorrectRound, DeleteRound
from scorekeeper.core.match.undo import Redo, Undo, rewound
from scorekeeper.core.records import Kind
from scorekeeper.device.storage.memory import MemoryStore
from scorekeeper.formats.intents import intent_codec
from scorekeeper.games.cambio.commands import SendHand
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.imports import files, service
from scorekeeper.model.match import Match
from scorekeeper.model.verdict import Problem
from scorekeeper.services import matches, writing
from scorekeeper.services.sender import Sender
from scorekeeper.wording import explain
from tests.support.core import change, exported, start

OUTCOMES = Counter()
PHONES = st.integers(0, 2)
PICKS = st.integers(0, 30)


def pick(items, index):
    return items[index % len(items)]


@dataclass
class Message:
    key: str
    text: str
    is_answered: bool = False


@dataclass
class Phone:
    match: object
    undoable: object = None
    redoable: object = None
    sent: list = field(default_factory=list)


class Table(RuleBasedStateMachine):
    """Every hand entered is another total, so it can be traced wherever it ends up."""

    def __init__(self):
        super().__init__()
        self.store = MemoryStore()
        self.match = start(self.store, rules={"limit": None, "decks": 2, "values": {"Q": 50}})
        self.phones = [Phone(self.match) for _ in range(3)]
        self.codec = intent_codec(self.match.play.game)
        self.totals, self.keys = count(1), map(str, count())
        self.removable = set()
        """The hands that some phone had seen when it asked to replace or remove them."""
        self.acknowledged = set()

    def send(self, phone, intent):
        text = json.dumps(self.codec.write(intent))
        self.phones[phone].sent.append(Message(next(self.keys), text))

    @rule(phone=PHONES)
    def look(self, phone):
        own = self.phones[phone]
        own.match = self.match
        _, own.undoable, own.redoable = writing.latest(self.store, self.match)

    @rule(phone=PHONES, now=st.booleans())
    def enter_a_round(self, phone, now):
        play = self.phones[phone].match.play
        seen = play.partial.hands if play.partial else {}
        hands = {player: seen.get(player) or next(self.totals) for player in play.deal.lineup}
        self.send(phone, AddRound(play.deal, Entry(hands, play.deal.lineup[0]), seen=play.partial))
        if now:
            self.deliver(phone, -1, 0)
            self.look(phone)

    @rule(phone=PHONES, seat=PICKS)
    def enter_a_hand(self, phone, seat):
        play = self.phones[phone].match.play
        player = pick(play.deal.lineup, seat)
        self.removable.add(play.partial and play.partial.hands.get(player))
        called = player == play.deal.lineup[0] or None
        self.send(phone, SendHand(play.deal, player, next(self.totals), called, seen=play.partial))

    @rule(phone=PHONES, number=PICKS, seat=PICKS, deletes=st.sampled_from([False, False, True]))
    def correct_or_delete(self, phone, number, seat, deletes):
        if not (rounds := self.phones[phone].match.play.rounds):
            return
        played = pick(rounds, number)
        player, was = pick(played.lineup, seat), played.entry
        if deletes:
            self.removable.update(was.hands.values())
            self.send(phone, DeleteRound(played.serial, was))
        else:
            self.removable.add(was.hands[player])
            entry = Entry(was.hands | {player: next(self.totals)}, was.caller)
            self.send(phone, CorrectRound(played.serial, entry, was))

    @rule(
        phone=PHONES,
        step=st.sampled_from(
            [
                table_changes.Join("p4"),
                table_changes.Leave("p3"),
                table_changes.ChangeRules({"correct_call": -5}),
            ]
        ),
    )
    def change_the_table(self, phone, step):
        self.send(phone, table_changes.ChangeTable((step,), ("Di",)))

    @rule(phone=PHONES)
    def undo_or_redo(self, phone):
        own = self.phones[phone]
        if line := own.redoable or own.undoable:
            self.removable |= hands_in(line.after) - hands_in(line.before)
            self.send(phone, Redo(line.id) if own.redoable else Undo(line.id))

    @rule(phone=PHONES, index=PICKS, choice=PICKS)
    def deliver(self, phone, index, choice):
        """Any message that a phone ever sent, whether or not it has arrived before."""
        if not self.phones[phone].sent:
            return
        message, before = pick(self.phones[phone].sent, index), self.match
        intent = self.codec.read(json.loads(message.text))
        try:
            self.match = change(self.store, self.match, intent, message.key)
        except Problem as problem:
            assert matches.get(self.store, before.id) == before
            self.refused(phone, message, intent, problem, choice)
            return
        OUTCOMES["repeated" if message.is_answered else "saved"] += 1
        if message.is_answered:
            assert self.match == before
        elif offered := intent.offered():
            known = getattr(intent, "was", None) or getattr(intent, "seen", None) or Entry()
            self.acknowledged |= set(offered.hands.values()) - set(known.hands.values())
        message.is_answered = True

    def refused(self, phone, message, intent, problem, choice):
        assert not message.is_answered
        assert explain(problem)
        OUTCOMES[problem.code] += 1
        self.phones[phone].sent.remove(message)
        chosen = pick(choices(intent, problem, self.match, self.match), choice)
        if chosen.label.code in ("choice_use_mine", "choice_delete"):
            rival = intent.rival(self.match.play)  # it is shown beside the choices
            self.removable.update(rival.hands.values() if rival else ())
        is_same_deal = chosen.label.code not in ("choice_add_as", "choice_save_as")
        if chosen.intent and (is_same_deal or not intent.seen):
            self.send(phone, chosen.intent)

    @invariant()
    def every_acknowledged_hand_is_there_once_unless_someone_removed_it_knowingly(self):
        play = self.match.play
        entries = [played.entry for played in play.rounds] + [play.partial or Entry()]
        present = Counter(hand for entry in entries for hand in entry.hands.values())
        assert self.acknowledged - self.removable <= set(present)
        assert [hand for hand in self.acknowledged - self.removable if present[hand] > 1] == []
        assert play == Match.of(play.game, play.table, play.rounds)

    @invariant()
    def undo_then_redo_restores_the_state(self):
        if writing.latest(self.store, self.match).undoable:
            copy = MemoryStore(self.store.contents)
            assert change(copy, change(copy, self.match, Undo()), Redo()).play == self.match.play

    def teardown(self):
        for number, phone in enumerate(self.phones):
            while waiting := [each for each in phone.sent if not each.is_answered]:
                self.deliver(number, phone.sent.index(waiting[0]), 0 if len(waiting) % 2 else -1)
        self.every_acknowledged_hand_is_there_once_unless_someone_removed_it_knowingly()
        log = writing.read_log(self.store, self.match, 1000)
        # A phone that last looked at any version ends alike, by reading the log from there.
        for phone in self.phones:
            since = [line for line in log if line.version > phone.match.version]
            assert rewound(self.match.play, since).rounds == phone.match.play.rounds
        assert log[-1].kind is Kind.START
        export = exported(self.store, self.match.group.id)
        (copy,) = service.import_file(MemoryStore(), export, files.Options(), Sender()).matches
        assert copy.play == self.match.play


def hands_in(side):
    entry = side.round.entry if side.round else side.table.get("partial")
    return set(entry.hands.values()) if entry else set()


def test_no_acknowledged_entry_is_lost_or_doubled():
    run_state_machine_as_test(Table, settings=settings(max_examples=150, stateful_step_count=50))
    wanted = {"saved", "repeated", "round_taken", "round_changed", "round_removed", "hand_taken"}
    assert wanted <= set(OUTCOMES), OUTCOMES
