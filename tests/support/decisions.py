"""The core by itself: commands are decided, and their effects are kept in memory."""

from contextlib import contextmanager

import pytest

from scorekeeper.core.commands import Command, SaveGroup, Stamp
from scorekeeper.core.deciding import decide
from scorekeeper.core.group.new_matches import rematch, rematch_seed, start_match
from scorekeeper.core.match.rounds import AddRound
from scorekeeper.core.match.table_changes import ChangeTable
from scorekeeper.device.storage.memory import MemoryStore
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.model.house_rules import amend
from scorekeeper.model.verdict import Problem
from scorekeeper.registry import GAMES

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR


@contextmanager
def refused(code):
    with pytest.raises(Problem) as refusal:
        yield
    assert refusal.value.code == code


class Club:
    """One group. Each command arrives a minute after the last."""

    def __init__(self):
        self.now, self._sent, self._store = 1_800_000_000_000, 0, MemoryStore()
        self._store.clock = lambda: self.now / 1000

    @property
    def source(self):
        return self._store.at_this_moment(self._store.contents)

    @property
    def group(self):
        return next(iter(self._store.contents.groups.values()), None)

    @property
    def matches(self):
        return {each: self.source.match(each) for each in self._store.contents.matches}

    def id_of(self, name):
        return next(person.id for person in self.group.people if person.name == name)

    def run(self, decision, *values, match=None, **stamp):
        """Returns the effects: none, if nothing had to change."""
        self.now, self._sent = self.now + MINUTE, self._sent + 1
        usual = {"id": f"c{self._sent}", "actor": "phone", "at": self.now, "now": self.now}
        with self._store.writing() as transaction:
            command = Command(transaction, Stamp(**usual | stamp), self.group, match)
            effects = decide(command, lambda command: decision(command, *values))
            transaction.save(effects)
        return effects

    def change(self, changed, *values):
        return self.run(lambda command: [SaveGroup(changed(command.group, *values))])

    def start(self, *names, game="cambio", new_session=False, **rules):
        chosen, seed = GAMES[game], f"seed {self._sent}"
        self.run(start_match, seed, chosen, names, amend(chosen.standard, rules), new_session)
        return Sheet(self, list(self.matches)[-1])


class Sheet:
    """One match of a club, as it is now."""

    def __init__(self, club, match_id):
        self.club, self.id = club, match_id

    @property
    def match(self):
        return self.club.matches[self.id]

    @property
    def play(self):
        return self.match.play

    @property
    def log(self):
        return self.club.source.log(self.match)[::-1]

    @property
    def totals(self):
        return {self.match.names[player]: score for player, score in self.play.scores.items()}

    @property
    def lineup(self):
        return [self.match.names[player] for player in self.play.table.lineup]

    def send(self, decision, *values, **stamp):
        return self.club.run(decision, *values, match=self.match, **stamp)

    def entry(self, *hands):
        """Cambio hands in seat order. Whoever holds the lowest has called."""
        by_player = dict(zip(self.play.table.lineup, hands, strict=True))
        return Entry(by_player, min(by_player, key=by_player.get))

    def add(self, *hands):
        intent = AddRound(self.play.deal, self.entry(*hands))
        self.send(intent)
        return intent

    def change_table(self, *steps, newcomers=()):
        return self.send(ChangeTable(steps, newcomers))

    def rematch(self, carries_on=False):
        if seed := rematch_seed(self.club.source, self.match):
            self.send(rematch, seed, carries_on)
        return Sheet(self.club, self.match.successor)
