"""One true evening, kept imperfectly on several phones.

Either game is played by two to eight people, with the repeated results and penalties of a real
table. The phones keep score together or take turns. They miss things, mistype, undo, go offline,
lose replies, hand the match over, and meet a server that has gone back to a backup. For each thing
that happens, one phone gets it right. What an entry was meant for shows in its time alone.
"""

import random
import secrets
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from unittest.mock import patch

from scorekeeper.app import store_of
from scorekeeper.core.copies.questions import Option, Topic
from scorekeeper.core.match.rounds import AddRound, CorrectRound
from scorekeeper.core.match.table_changes import ChangeTable, End, Join, RenameInMatch, SetLineup
from scorekeeper.core.match.undo import Undo
from scorekeeper.core.people import enrol
from scorekeeper.core.records import Kind
from scorekeeper.formats import hand_over
from scorekeeper.games.cambio.commands import adjusting
from scorekeeper.games.cambio.rules.entry import Entry as Hands
from scorekeeper.games.combo_buster.rules.entry import Entry as Order
from scorekeeper.imports import taking_over
from scorekeeper.imports.matches.link_reader import read_link
from scorekeeper.model.table import Adjustment
from scorekeeper.services import copies, groups, matches, writing
from scorekeeper.services.sender import Sender, new_seed
from tests.support.api import TWELVE
from tests.support.core import exported
from tests.support.device import Handset

START = 1_800_000_000
SLOT = 300
"""The seconds from one thing that happens to the next."""
LIMIT, WINS = 60, 3
NEWCOMERS = (["Zed", "Zack"], ["Yo", "Yolanda"])
"""Two phones may call a newcomer by different names."""


class Clock:
    def __init__(self):
        self.now = START - SLOT / 2

    def __call__(self):
        self.now += 0.002  # no two things happen in one millisecond
        return self.now


def slot_at(milliseconds):
    return round((milliseconds / 1000 - START) / SLOT)


def slot_of(entry):
    return slot_at(entry.entered_at)


@dataclass
class TrueMatch:
    """A plain model of a match. People are called by their first names."""

    lineup: list
    totals: dict
    begun: int = -1
    rounds: list = field(default_factory=list)
    penalties: list = field(default_factory=list)


class Scorer:
    def __init__(self, evening):
        self.evening, self.match_id, self.is_online = evening, None, True
        self.spelling = evening.rng.choice([0, 0, 0, 1]) * (len(evening.now_playing.lineup) < 5)
        skew = evening.rng.uniform(-5, 5)
        self.phone = Handset(evening.app, clock=lambda: evening.clock() + skew)

    def act(self, action, *arguments):
        """Like one request to the phone's Python, which has been restarted since the last."""
        self.store = self.phone.restart()
        result = action(*arguments)
        self.phone.keep(self.store.records.take_changes())
        return result

    @property
    def group(self):
        (group,) = self.store.contents.groups.values()
        return group

    @property
    def match(self):
        """The match that Home leads to."""
        playing = groups.overview(self.store, self.group.id).now_playing
        return matches.newest(self.store, matches.get(self.store, playing.id))

    def send(self, intent):
        writing.change_match(self.store, self.match.id, Sender("phone"), lambda _: intent)

    def id_of(self, first_name):
        people = self.evening.first_names(self.group).items()
        same = [player for player, name in people if name == first_name]
        return max(same, key=self.match.play.scores.__contains__, default=None)

    def seat(self, first_name):
        if self.id_of(first_name) not in self.match.play.table.lineup:
            spellings = next((each for each in NEWCOMERS if first_name in each), [first_name] * 2)
            name = self.group.names.get(self.id_of(first_name), spellings[self.spelling])
            _, (player,) = enrol(self.group, [name])
            self.send(ChangeTable((Join(player),), (name,)))

    def entry(self, marks):
        by_id = {self.id_of(name): mark for name, mark in marks.items()}
        if self.evening.game == "combo_buster":
            return Order(tuple(sorted(by_id, key=by_id.get)))
        caller = min(by_id, key=by_id.get)
        return Hands(by_id | {caller: by_id[caller] + 3}, caller)

    def shown(self, slot):
        """This phone's entry for what happened then, and its match."""
        for kept in self.store.contents.matches.values():
            play = kept.match.play
            for entry in (*play.rounds, *play.table.adjustments):
                if slot_of(entry) == slot and kept.match.deleted_at is None:
                    return kept.match, entry
        return None, None

    def get_ready(self, lineup):
        """Whoever keeps score sees who is at the table."""
        if self.match.play.over:
            matches.rematch(self.store, self.match.id, Sender("phone"))
        for name in lineup:
            self.seat(name)
        self.send(ChangeTable((SetLineup(tuple(map(self.id_of, lineup))),)))

    def record(self, slot, lineup, marks, is_careful):
        match, played = self.shown(slot)
        if played is None:
            self.get_ready(lineup)
            self.send(AddRound(self.match.play.deal, self.entry(marks)))
        elif is_careful:
            intent = CorrectRound(played.serial, self.entry(marks), played.entry)
            writing.change_match(self.store, match.id, Sender("phone"), lambda _: intent)

    def take_back(self, slot):
        line = writing.latest(self.store, self.match).undoable
        if line and line.kind is Kind.ADD and slot_of(line.after.round) == slot:
            self.send(Undo(line.id))

    def penalise(self, slot, lineup, name, points):
        if self.shown(slot)[0] is None:
            self.get_ready(lineup)
            self.send(adjusting(self.match, self.id_of(name), points, "peeked"))

    def welcome(self, lineup):
        self.get_ready(lineup)

    def rename(self, first_name):
        if player := self.id_of(first_name):
            self.send(RenameInMatch(player, first_name + "y"))

    def begin_again(self, slot, is_from_the_form):
        match = self.match
        if match.started_at / 1000 > START + (slot - 0.5) * SLOT:  # another phone was first
            return
        if not match.play.over:
            self.send(ChangeTable((End(True),)))
        if is_from_the_form:
            names = [match.names[player] for player in match.play.table.lineup]
            new = matches.NewMatch(
                self.evening.game, names, None, self.evening.rules, match.group.id
            )
            matches.start(self.store, new, Sender("phone"))
        else:
            matches.rematch(self.store, match.id, Sender("phone"))

    def links(self, every=False):
        summaries = (kept.summary for kept in self.store.contents.matches.values())
        ids = [each.id for each in sorted(summaries, key=lambda each: each.started_at)]
        handed = [matches.get_deleted(self.store, each) for each in ids] if every else [self.match]
        runs = (matches.leading_to(self.store, each) for each in handed if not each.deleted_at)
        return [hand_over.write_link("", run).link for run in runs]

    def take_over(self, link):
        handed = read_link(link.encode())
        group_id = next(iter(self.store.contents.groups), None)
        compare = partial(taking_over.compared, handed, group_id, new_seed())
        choices = self.evening.answers(
            lambda each: copies.preview(self.store, partial(compare, each))
        )
        compared = copies.preview(self.store, partial(compare, choices))
        saved = copies.save(self.store, partial(compare, choices), compared.shown, Sender("phone"))
        kept = compared.meeting.outcome.matches
        assert saved.play.scores in [each.play.scores for each in kept], "not as previewed"

    def choose(self):
        standing = self.store.standing
        assert standing.refusals == standing.gone == []
        for group_id in (*standing.lost, *standing.unknown):
            standing.put_back(group_id)
            return self.store.reload(self.store.records)
        for asked in standing.to_compare[:1]:
            compare = partial(standing.comparison, asked.meeting.arriving[0].match.id)
            stamp = Sender("phone").stamp(int(self.store.clock() * 1000), asked.group)
            standing.settle(compare(self.evening.answers(compare)), stamp)
            self.store.keep_writers()
            self.store.reload(self.store.records)
        return None


class Evening:
    def __init__(self, app, seed, is_truthful):
        self.rng, self.clock, self.is_truthful = random.Random(seed), Clock(), is_truthful
        rng = self.rng
        self.app = app if rng.random() < 0.8 else None
        self.game = rng.choice(["cambio", "combo_buster"])
        self.rules = {"limit": LIMIT} if self.game == "cambio" else {"wins_limit": WINS}
        self.takes_turns = rng.random() < 0.5
        lineup = list(TWELVE[: rng.randint(2 if self.game == "cambio" else 4, 8)])
        self.matches, self.happened = [TrueMatch(lineup, dict.fromkeys(lineup, 0))], {}
        self.newcomers = [each[0] for each in NEWCOMERS][: 8 - len(lineup)]
        self.renamed, self.backup, self.questions = set(), None, 0
        store_of(app).clock = self.clock
        self.scorers = first, *others = [Scorer(self) for _ in range(rng.randint(2, 4))]
        new = matches.NewMatch(self.game, lineup, rules=self.rules)
        self.group_id = first.act(lambda: matches.start(first.store, new, Sender()).match.group.id)
        is_synced = self.app and first.phone.sync()
        for scorer in others:
            if is_synced:
                scorer.phone.sync(self.group_id)
            else:
                self.hand_over(first, scorer)

    def first_names(self, group):
        def first_name(name):
            known = (each[0] for each in NEWCOMERS if name.removesuffix("y") in each)
            return next(known, name if name in TWELVE else name.removesuffix("y"))

        return {player: first_name(name) for player, name in group.names.items()}

    def marks_of(self, played, group):
        names = self.first_names(group)
        return {names[player]: mark for player, mark in played.result.marks.items()}

    # What the table answers

    def answers(self, compare):
        """Each answer may change the rows after it, so they are answered one at a time."""
        choices = {}
        while True:
            group, meeting = compare(choices)
            rows = [row for row in meeting.outcome.rows if row.key not in choices]
            if not rows:
                self.questions += bool(choices)
                return choices
            row = rows[0]
            truth = self.true_option(row, meeting, group) if self.is_truthful else None
            if truth or not row.is_proposed:
                choices[row.key] = truth or row.fallback
            else:
                choices[row.key] = "as proposed"

    def true_option(self, row, meeting, group):
        if row.topic is Topic.TURNS:
            sides = [
                {
                    slot_of(played)
                    for pair in meeting.run
                    if (c := side(pair))
                    for played in c.play.rounds
                }
                for side in (lambda pair: pair.own, lambda pair: pair.arriving)
            ]
            return Option.ONE if sides[0] & sides[1] else Option.BOTH
        if row.topic is Topic.PEOPLE:
            names = self.first_names(group)
            people = {names[side.values["players"][0]] for side in (row.own, row.arriving)}
            return Option.ONE if len(people) == 1 else Option.BOTH
        if row.topic is Topic.START:
            begun = (row.own or row.arriving).match
            at = min([begun.started_at, *(played.entered_at for played in begun.play.rounds)])
            return self._began_a_match(at, [pair.started_at for pair in meeting.run])
        if row.topic is Topic.OVERFLOW:
            return self._began_a_match((row.own or row.arriving).entry.entered_at, [])
        if row.topic is not Topic.ENTRY:
            return None
        entries = [side.entry for side in (row.own, row.arriving) if side]
        if len(entries) == 1:
            return (
                Option.DROP if self._stands_elsewhere(entries[0], meeting, group) else Option.KEEP
            )
        if slot_of(entries[0]) != slot_of(entries[1]):
            return Option.BOTH
        if Option.ONE in row.options:
            return Option.ONE
        return Option.OWN if self._is_right(entries[0], group) else Option.ARRIVING

    def _began_a_match(self, at, other_starts):
        """Whether a new match had begun by then, since the last deal and the last start."""
        slot = slot_at(at)
        since = max([-1, *(each for each in self.happened if each < slot)])
        begun = [each.begun for each in self.matches if since < each.begun <= slot]
        is_first = begun and not any(begun[-1] <= slot_at(each) < slot for each in other_starts)
        return Option.KEEP if is_first else Option.DROP

    def _is_right(self, entry, group):
        return (
            isinstance(entry, Adjustment)
            or self.marks_of(entry, group) == self.happened[slot_of(entry)]
        )

    def _stands_elsewhere(self, entry, meeting, group):
        plays = [each.play for each in meeting.outcome.matches]
        entries = [e for play in plays for e in (*play.rounds, *play.table.adjustments)]
        same = [each for each in entries if slot_of(each) == slot_of(entry)]
        others = [each for each in same if each.entered_at != entry.entered_at]
        is_right = partial(self._is_right, group=group)
        return any(map(is_right, others)) or bool(others and not is_right(entry))

    # What happens

    @property
    def now_playing(self):
        return self.matches[-1]

    def play(self):
        happenings = [self.deal] * 8 + [self.join, self.rename, self.rematch]
        happenings += [self.penalty] * 2 * (self.game == "cambio")
        for slot in range(self.rng.randint(8, 18)):
            self.clock.now = START + slot * SLOT - 30
            if not self.takes_turns or self.rng.random() < 0.3:
                self.rng.shuffle(self.scorers)
            (self.rematch if self._is_over() else self.rng.choice(happenings))(slot)
            self.meet()
        self.clock.now += SLOT
        self.go_home()

    def _is_over(self):
        return max(self.now_playing.totals.values()) >= (LIMIT if self.game == "cambio" else WINS)

    def those_who_notice(self):
        """The first is the one who gets it right."""
        share = 0.05 if self.takes_turns else 0.8
        return [self.scorers[0], *(each for each in self.scorers[1:] if self.rng.random() < share)]

    def _dealt(self):
        """Few hands, or few orders, so that results repeat as they do at a table."""
        lineup, rng = self.now_playing.lineup, self.rng
        if self.game == "combo_buster":
            order = sorted(lineup[:4], key=lambda name: TWELVE.index(name) if name in TWELVE else 9)
            if rng.random() < 0.6:
                rng.shuffle(order)
            return {name: place for place, name in enumerate(order, start=1)}
        marks = {name: rng.choice([7, 7, 12, 21]) for name in lineup}
        return marks | {rng.choice(lineup[:2]): rng.choice([1, 1, -1])}

    def _mistyped(self, marks, may_end_it):
        first, second = self.rng.sample(sorted(marks), 2)
        if self.game == "combo_buster":
            is_harmless = may_end_it or 1 not in (marks[first], marks[second])
            return marks | {first: marks[second], second: marks[first]} if is_harmless else marks
        loser = max(marks, key=marks.get)
        return marks | {
            loser: LIMIT if may_end_it and self.rng.random() < 0.3 else marks[loser] - 1
        }

    def deal(self, slot):
        true, rng = self.now_playing, self.rng
        marks = self.happened[slot] = self._dealt()
        careful, *others = self.those_who_notice()
        syncs_between = rng.random() < 0.3
        for scorer in rng.sample([careful, *others], 1 + len(others)):
            self.clock.now += rng.uniform(1, 15)
            luck = 1 if scorer is careful else rng.random()
            typed = self._mistyped(marks, not syncs_between) if luck < 0.25 else marks
            scorer.act(scorer.record, slot, true.lineup, typed, scorer is careful)
            if luck < 0.1:
                scorer.act(scorer.take_back, slot)
                scorer.act(scorer.record, slot, true.lineup, marks, False)
            for each in self.scorers if syncs_between else ():
                self.maybe_sync(each)
        true.rounds.append(marks)
        for name, mark in marks.items():
            true.totals[name] += mark if self.game == "cambio" else mark == 1
        if self.game == "combo_buster" and len(true.lineup) > 4:
            loser = max(marks, key=marks.get)
            seats = [true.lineup[4] if name == loser else name for name in true.lineup[:4]]
            true.lineup = [*seats, *true.lineup[5:], loser]

    def join(self, _):
        if self.newcomers:
            true, name = self.now_playing, self.newcomers.pop()
            true.lineup = [*true.lineup, name]
            is_late = self.game == "cambio" and true.rounds
            true.totals[name] = max(true.totals.values()) if is_late else 0
            for scorer in self.those_who_notice():
                scorer.act(scorer.welcome, true.lineup)

    def rename(self, _):
        name = self.rng.choice(self.matches[0].lineup[:2])
        if name in TWELVE:
            self.renamed.add(name)
            for scorer in self.those_who_notice():
                scorer.act(scorer.rename, name)

    def penalty(self, slot):
        true = self.now_playing
        if true.rounds:
            name = self.rng.choice(true.lineup[:2])
            true.penalties.append((name, 5))
            true.totals[name] += 5
            for scorer in self.those_who_notice():
                scorer.act(scorer.penalise, slot, true.lineup, name, 5)

    def rematch(self, slot):
        if self.now_playing.rounds:
            lineup = self.now_playing.lineup
            self.matches.append(TrueMatch(lineup, dict.fromkeys(lineup, 0), slot))
            for scorer in self.those_who_notice():
                scorer.act(scorer.begin_again, slot, self.rng.random() < 0.3)

    # How the copies meet

    def meet(self):
        luck = self.rng.random()
        if luck < (0.15 if self.app else 0.5):
            self.hand_over(*self.rng.sample(self.scorers, 2))
        elif self.app and luck > 0.85:
            self.restore() if self.backup else self.back_up()
        for scorer in self.scorers:
            scorer.is_online ^= self.rng.random() < 0.3
            self.maybe_sync(scorer)

    def hand_over(self, giver, taker, every=False):
        for link in giver.act(giver.links, every):
            taker.act(taker.take_over, link)

    def _database(self):
        return closing(sqlite3.connect(store_of(self.app).engine.url.database))

    def back_up(self):
        self.backup = sqlite3.connect(":memory:")
        with self._database() as live:
            live.backup(self.backup)

    def restore(self):
        with self._database() as live, closing(self.backup) as backup:
            backup.backup(live)
        self.backup = None

    def maybe_sync(self, scorer):
        if self.app and scorer.is_online:
            scorer.phone.sync(loses_answer=self.rng.random() < 0.15)
        if scorer.phone.keys("to-choose") and self.rng.random() < 0.5:
            scorer.act(scorer.choose)

    def go_home(self):
        first, *others = self.scorers
        for scorer in self.scorers * 3 if self.app else ():
            scorer.phone.sync()
            for _ in range(10):
                if scorer.phone.keys("to-choose"):
                    scorer.act(scorer.choose)
                    scorer.phone.sync()
        for scorer in () if self.app else others:
            self.hand_over(scorer, first, every=True)

    # What must hold

    def kept(self):
        """The matches that were played, as the server has them, or else the first phone."""
        store = store_of(self.app) if self.app else self.scorers[0].phone.restart()
        with store.reading() as source:
            group_id = self.group_id if self.app else source.group_ids()[0]
            kept = [match for match, _ in source.every_match(group_id) if not match.deleted_at]
        played = (match for match in kept if match.play.rounds or match.play.table.adjustments)
        return sorted(
            played,
            key=lambda match: min(
                [match.started_at * 2, *(r.entered_at for r in match.play.rounds)]
            ),
        )

    def check_nothing_waits(self):
        for scorer in self.scorers if self.app else ():
            assert scorer.phone.keys("own", "lost", "fate", "to-choose", "earlier") == []
            shown, stored = (
                exported(store, self.group_id)
                for store in (scorer.phone.restart(), store_of(self.app))
            )
            assert shown == stored

    def check_it_is_true(self):
        found = []
        for match in self.kept():
            play, names = match.play, self.first_names(match.group)
            rounds = [self.marks_of(played, match.group) for played in play.rounds]
            penalties = [(names[a.player], a.points) for a in play.table.adjustments]
            totals = {names[player]: play.scores[player] for player in play.ranks or play.tally}
            found.append(
                (rounds, penalties, {name: totals.get(name) for r in rounds for name in r})
            )
        true = [
            (
                each.rounds,
                each.penalties,
                {name: each.totals[name] for r in each.rounds for name in r},
            )
            for each in self.matches
            if each.rounds
        ]
        assert found == true, f"kept\n{found}, but it was\n{true}"

    def check_nothing_is_lost(self):
        plays = [match.play for match in self.kept()]
        slots = {slot_of(played) for play in plays for played in play.rounds}
        assert slots >= self.happened.keys(), f"lost {self.happened.keys() - slots}"
        penalties = {slot_of(a) for play in plays for a in play.table.adjustments}
        assert len(penalties) == sum(len(each.penalties) for each in self.matches)


def play_and_check(app, seed, is_truthful=True):
    """`app` must keep its scores in SQLite. Returns how often somebody was asked."""
    ids = random.Random(f"{seed} {is_truthful}")  # they break ties, so they follow the seed too
    with patch.object(secrets, "token_bytes", ids.randbytes):
        return _play_and_check(Evening(app, seed, is_truthful), app)


def _play_and_check(evening, app):
    try:
        evening.play()
        evening.check_nothing_waits()
        evening.check_nothing_is_lost()
        if evening.is_truthful:
            evening.check_it_is_true()
    finally:
        if evening.backup:
            evening.backup.close()
        if evening.app:
            groups.delete(store_of(app), evening.group_id, Sender())
    return evening.questions
