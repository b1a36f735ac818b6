"""One true evening, kept imperfectly on several phones that sync through the real `/sync`.

Phones miss things, mistype, undo, go offline and lose replies. One phone, chosen afresh for each
thing that happens, gets it right. Whoever is asked accepts each proposal, and picks the true entry.
"""

import random
from dataclasses import dataclass, field

from scorekeeper.app import store_of
from scorekeeper.core.comparison.lines import Line
from scorekeeper.core.group.people import enrol
from scorekeeper.core.match.rounds import AddRound, CorrectRound, DeleteRound
from scorekeeper.core.match.table_changes import ChangeTable, End, Join, RenameInMatch
from scorekeeper.core.match.undo import Undo
from scorekeeper.games.cambio.commands import SetStart, adjusting
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.services import changes, exports, groups, matches
from scorekeeper.services.sender import Sender
from tests.support.api import THREE
from tests.support.device import Handset

LIMIT = 250
FOUNDERS = ("p1", "p2", "p3")
START = 1_800_000_000


class Clock:
    def __init__(self):
        self.now = START

    def __call__(self):
        self.now += 0.002  # no two things happen in one millisecond
        return self.now


@dataclass
class Person:
    names: list
    start: int = 0

    def id_in(self, group):
        return next((each.id for each in group.people if each.name in self.names), None)


@dataclass
class Truth:
    people: list = field(default_factory=lambda: [Person([name]) for name in THREE])
    matches: list = field(default_factory=lambda: [[]])
    """For each match, its rounds as hands by first name, and its penalties as pairs."""
    entries: dict = field(default_factory=dict)
    """By the founders' points in anything that was entered: which deal, and whether it is right."""


def points_key(hands):
    """The founders' points. The lowest of them has called, and gets 3 off."""
    return tuple(hand - 3 * (hand == min(hands[:3])) for hand in hands[:3])


class Scorer:
    def __init__(self, evening):
        self.evening, self.match_id, self.asked = evening, evening.first.id, set()
        self.skew = evening.rng.uniform(-5, 5)
        self.phone = Handset(evening.app, clock=lambda: evening.clock() + self.skew)
        self.phone.sync(self.match_id)
        self.is_online = True

    def act(self, action, *arguments):
        """Like one request to the phone's Python, which has been restarted since the last."""
        self.store = self.phone.restart()
        action(*arguments)
        self.phone.keep(self.store.records.take_changes())

    @property
    def match(self):
        """Where the scoreboard has led this phone by now."""
        self.match_id = self.store.records.get("moved", {}).get(self.match_id, self.match_id)
        kept = self.store.contents.matches.get(self.match_id)
        if kept is None or kept.summary.deleted_at:
            self.match_id = groups.overview(self.store, self.evening.group_id).now_playing.id
        match = matches.newest(self.store, matches.get(self.store, self.match_id))
        self.match_id = match.id
        return match

    def send(self, intent):
        changes.change_match(self.store, self.match.id, Sender("phone"), lambda _: intent)

    def add(self, person):
        if person.id_in(self.match.group) in self.match.play.table.lineup:
            return
        name = self.match.names.get(person.id_in(self.match.group), person.names[0])
        _, (player,) = enrol(self.match.group, [name])
        self.send(ChangeTable((Join(player), SetStart(player, person.start)), (name,)))
        self.rename(person)

    def rename(self, person):
        if player := person.id_in(self.match.group):
            self.send(RenameInMatch(player, person.names[-1]))

    def entry(self, hands):
        match, people = self.match, self.evening.truth.people
        by_id = {each.id_in(match.group): hand for each, hand in zip(people, hands, strict=True)}
        return Entry({p: by_id[p] for p in match.play.table.lineup}, min(FOUNDERS, key=by_id.get))

    def enter(self, hands):
        self.send(AddRound(self.match.play.deal, self.entry(hands)))
        self.play_on()

    def play_on(self):
        if self.match.play.over:  # by a typo, which nobody at this phone notices
            matches.rematch(self.store, self.match.id, Sender("phone"))

    def shown_round(self, deal):
        rounds = self.match.play.rounds
        return rounds[-1] if rounds and self.evening.deal_of(rounds[-1])[0] == deal else None

    def record(self, deal, hands, is_careful):
        for person in self.evening.truth.people if is_careful else ():
            self.add(person)
        shown = self.shown_round(deal)
        if shown is None:
            self.enter(hands)
        elif is_careful and set(shown.lineup) == set(self.match.play.table.lineup):
            self.send(CorrectRound(shown.serial, self.entry(hands), shown.entry))
        elif is_careful:
            self.send(DeleteRound(shown.serial, shown.entry))
            self.enter(hands)

    def take_back(self, deal):
        shown, line = self.shown_round(deal), changes.latest(self.store, self.match).undoable
        if shown and line and line.after.round == shown and not line.before.round:
            self.send(Undo(line.id))

    def penalise(self, person, points):
        table = self.match.play.table
        if all(each.points != points for each in table.adjustments):
            self.send(adjusting(self.match, person.id_in(self.match.group), points, "peeked"))
            self.play_on()

    def begin_again(self, is_from_the_form):
        match = self.match
        self.send(ChangeTable((End(True),)))
        if is_from_the_form:
            names = [match.names[player] for player in match.play.table.lineup]
            new = matches.NewMatch("cambio", names, rules={"limit": LIMIT}, group_id=match.group.id)
            self.match_id = matches.start(self.store, new, Sender("phone")).match.id
        else:
            matches.rematch(self.store, match.id, Sender("phone"))

    def settle(self):
        for fork in self.store.standing.forks[:1]:
            assert not fork.failed, fork.failed
            choices = {}
            while undecided := fork.compared(choices).undecided:
                choices |= {row.key: self.evening.true_choice(row) for row in undecided}
            comparison = fork.compared(choices)
            differences = {self.evening.difference(row) for row in comparison.questions} - {None}
            assert not differences & self.asked, f"asked twice about {differences & self.asked}"
            self.asked |= differences
            self.store.standing.settle(fork, comparison, "phone")
            self.store.reload(self.store.records)


class Evening:
    def __init__(self, app, seed):
        self.app, self.rng, self.clock, self.truth = app, random.Random(seed), Clock(), Truth()
        self.server = store_of(app)
        self.server.clock = self.clock
        new = matches.NewMatch("cambio", THREE, rules={"limit": LIMIT})
        self.first = matches.start(self.server, new, Sender()).match
        self.group_id = self.first.group.id
        self.scorers = [Scorer(self) for _ in range(self.rng.randint(2, 4))]
        self.newcomers, self.penalties = ["Dee", "Ed"], [2, 4, 5, 7]

    def deal_of(self, played):
        return self.truth.entries[tuple(played.result.marks[each] for each in FOUNDERS)]

    def difference(self, row):
        rounds = [side.round if isinstance(side, Line) else None for side in (row.mine, row.theirs)]
        marks = tuple(each and tuple(each.result.marks[p] for p in FOUNDERS) for each in rounds)
        return marks if any(marks) else None

    def true_choice(self, row):
        if not (row.mine and row.theirs):
            return "neither"  # the other sheet has it elsewhere, and nothing happens twice
        if (
            not row.mine.round
            or self.deal_of(row.mine.round)[0] != self.deal_of(row.theirs.round)[0]
        ):
            return "both"
        mine, theirs = (
            (self.deal_of(each.round)[1], len(each.round.lineup)) for each in (row.mine, row.theirs)
        )
        return "mine" if mine > theirs else "theirs"

    def play(self):
        happenings = [self.deal] * 7 + [self.join, self.rename, self.penalty, self.rematch]
        for number in range(self.rng.randint(6, 14)):
            self.clock.now += 120
            self.rng.shuffle(self.scorers)
            self.rng.choice(happenings)(number)
            for scorer in self.scorers:
                scorer.is_online ^= self.rng.random() < 0.3
                self.maybe_sync(scorer)
        self.go_home()

    def maybe_sync(self, scorer):
        if scorer.is_online:
            scorer.phone.sync(loses_answer=self.rng.random() < 0.15)
        if scorer.phone.keys("to-choose") and self.rng.random() < 0.5:
            scorer.act(scorer.settle)

    def those_who_notice(self):
        """The first is the one who gets it right."""
        return [self.scorers[0], *(each for each in self.scorers[1:] if self.rng.random() < 0.75)]

    def version_of(self, deal, hands, seat=None, wrong=None):
        """Hands whose points are unlike anything entered so far, with one mistyped if `seat`."""
        typed = list(hands)
        if seat is not None:
            typed[seat] = wrong
        meaning = (deal, seat is None)
        return (
            typed if self.truth.entries.setdefault(points_key(typed), meaning) == meaning else None
        )

    def deal(self, number):
        rng, hands = self.rng, None
        while hands is None:
            dealt = [rng.randint(6, 15) for _ in self.truth.people]
            dealt[rng.randrange(3)] = rng.randint(1, 5)
            hands = self.version_of(number, dealt)
        self.truth.matches[-1].append(
            {each.names[0]: hand for each, hand in zip(self.truth.people, hands, strict=True)}
        )
        seats = [seat for seat in range(3) if hands[seat] > 5]
        careful, *others = self.those_who_notice()
        sync_between = rng.random() < 0.4
        order = [careful, *others]
        rng.shuffle(order)
        for scorer in order:
            luck = 1 if scorer is careful else rng.random()
            wrong = LIMIT if luck < 0.04 and not sync_between else rng.randint(16, 19)
            typo = self.version_of(number, hands, rng.choice(seats), wrong) if luck < 0.3 else None
            scorer.act(scorer.record, number, typo or hands, scorer is careful)
            if typo and luck > 0.18:
                scorer.act(scorer.take_back, number)
                scorer.act(scorer.record, number, hands, False)
            if sync_between:
                for each in self.scorers:
                    self.maybe_sync(each)

    def join(self, _):
        if self.newcomers:
            person = Person([self.newcomers.pop()], self.rng.randint(0, 9))
            self.truth.people.append(person)
            for scorer in self.those_who_notice():
                scorer.act(scorer.add, person)

    def rename(self, _):
        person = self.rng.choice(self.truth.people)
        if len(person.names) == 1:
            person.names.append(person.names[0] + "y")
            careful, *others = self.those_who_notice()
            careful.act(careful.add, person)
            for scorer in (careful, *others):
                scorer.act(scorer.rename, person)

    def penalty(self, _):
        if self.penalties:
            person, points = self.rng.choice(self.truth.people[:3]), self.penalties.pop()
            self.truth.matches[-1].append((person.names[0], points))
            for scorer in self.those_who_notice():
                scorer.act(scorer.penalise, person, points)

    def rematch(self, _):
        if any(isinstance(each, dict) for each in self.truth.matches[-1]):
            self.truth.matches.append([])
            for scorer in self.those_who_notice():
                scorer.act(scorer.begin_again, self.rng.random() < 0.3)

    def go_home(self):
        for _ in range(3):
            for scorer in self.scorers:
                self.clock.now += 1
                scorer.phone.sync()
                while scorer.phone.keys("to-choose"):
                    scorer.act(lambda: None)
                    assert scorer.store.standing.forks, scorer.store.standing.stuck
                    scorer.act(scorer.settle)
                    scorer.phone.sync()

    def stored(self):
        """What the server has, in the form of `Truth.matches`."""
        with self.server.reading() as transaction:
            logged = list(transaction.every_match(self.group_id))
        found = []
        for match, _ in sorted(logged, key=lambda each: each[0].started_at):
            first_name = {each.id_in(match.group): each.names[0] for each in self.truth.people}
            rounds = [
                {first_name[player]: hand for player, hand in played.entry.hands.items()}
                for played in match.play.rounds
            ]
            penalties = [(first_name[a.player], a.points) for a in match.play.table.adjustments]
            if match.deleted_at is None:
                found.append((rounds, penalties))
        return found

    def check(self):
        true = [
            ([e for e in match if isinstance(e, dict)], [e for e in match if isinstance(e, tuple)])
            for match in self.truth.matches
        ]
        assert self.stored() == true, f"stored {self.stored()}, but it was {true}"
        names = groups.overview(self.server, self.group_id).group.names.values()
        assert sorted(names) == sorted(each.names[-1] for each in self.truth.people)
        export = exports.export_group(self.server, self.group_id).content
        for scorer in self.scorers:
            assert scorer.phone.keys("command", "to-choose", "base", "earlier") == []
            assert exports.export_group(scorer.phone.restart(), self.group_id).content == export


def play_and_check(app, seed):
    evening = Evening(app, seed)
    evening.play()
    evening.check()
    return sum(len(scorer.asked) for scorer in evening.scorers)
