"""`merge` by itself, on copies that have gone apart at random."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from scorekeeper.core.copies.copy import Copy, Pair, dots_in
from scorekeeper.core.copies.merging import merge
from scorekeeper.core.copies.numbering import with_lineage
from scorekeeper.core.copies.questions import Questions
from scorekeeper.core.match.rounds import AddRound, CorrectRound, DeleteRound
from scorekeeper.core.match.table_changes import ChangeTable, Join, Leave, SetNotes
from scorekeeper.core.match.undo import Undo
from scorekeeper.device.storage.memory import MemoryStore
from scorekeeper.games.cambio.commands import SendHand, adjusting
from scorekeeper.games.cambio.rules.entry import Entry as Hands
from scorekeeper.games.combo_buster.rules.entry import Entry as Order
from scorekeeper.model.lineage import Lineage
from scorekeeper.model.match import Match
from scorekeeper.model.table import rounds_before
from scorekeeper.model.verdict import Problem
from scorekeeper.services import matches, writing
from scorekeeper.services.sender import Sender
from tests.support.api import SIX


class Phone(MemoryStore):
    def __init__(self, rng, clock, contents=None):
        super().__init__(contents)
        self.rng, self.clock = rng, clock

    @property
    def match(self):
        (kept,) = self.contents.matches.values()
        return matches.get(self, kept.match.id)

    def entry(self, seats):
        if self.match.play.game.key == "combo_buster":
            return Order(tuple(self.rng.sample(seats, 4) if self.rng.random() < 0.5 else seats))
        return Hands({p: self.rng.choice([4, 7, 7, 12]) for p in seats}, seats[0])

    def do_something(self):
        play, rng = self.match.play, self.rng
        old = rng.choice(play.rounds) if play.rounds else None
        player = rng.choice(sorted(self.match.names))
        intents = [AddRound(play.deal, self.entry(play.seats), seen=play.partial)] * 4
        intents += [Undo(), ChangeTable((rng.choice([Join, Leave])(player),))]
        intents += [ChangeTable((SetNotes(rng.choice("abc")),))]
        if old:
            seats = play.game.seats(old.lineup)
            intents += [CorrectRound(old.serial, self.entry(seats)), DeleteRound(old.serial)]
        if play.game.key == "cambio":
            intents += [adjusting(self.match, player, 5, ""), SendHand(play.deal, player, 7)]
        with suppress(Problem):
            writing.change_match(self, self.match.id, Sender(), lambda _: rng.choice(intents))


def gone_apart(seed):
    rng, times = random.Random(seed), [1_800_000_000.0]

    def clock():
        times.append(times[-1] + rng.choice([1, 10, 100]))
        return times[-1]

    first, game = Phone(rng, clock), rng.choice(["cambio", "combo_buster"])
    rules = {"limit": None} if game == "cambio" else {}
    matches.start(first, matches.NewMatch(game, SIX[: rng.randint(4, 6)], rules=rules), Sender())
    for _ in range(rng.randint(0, 5)):
        first.do_something()
    phones = first, Phone(rng, clock, first.contents.copy())
    for _ in range(rng.randint(1, 10)):
        rng.choice(phones).do_something()
    return [Copy(phone.match) for phone in phones]


def merged(own, arriving):
    """Where nothing is proposed, the same copy is chosen whichever way round they meet."""
    side = (
        "own"
        if sorted(own.match.lineage.seen.items()) < sorted(arriving.match.lineage.seen.items())
        else "arriving"
    )
    rows = merge([Pair(own, arriving)], Questions()).undecided
    outcome = merge([Pair(own, arriving)], Questions({row.key: side for row in rows}))
    return Copy(replace(own.match, play=outcome.matches[0].play)), outcome.rows


def content_of(copy):
    """Serials and adjustments' names belong to one copy, so they are left out."""
    play, table = copy.play, copy.play.table
    return (
        [(played.ids, played.lineup, played.entry, played.result) for played in play.rounds],
        [(each.ids, rounds_before(play.rounds, each.after)) for each in copy.adjustments],
        (play.scores, table.lineup, table.notes, play.partial, table.lineage.seen),
    )


@pytest.mark.parametrize("seed", range(150))
def test_either_order_and_twice_over_give_the_same(seed):
    first, second = gone_apart(seed)
    (one, rows), (other, other_rows) = merged(first, second), merged(second, first)
    assert content_of(one) == content_of(other)
    assert sorted(row.key for row in rows) == sorted(row.key for row in other_rows)
    if all(played.ids for played in one.play.rounds):  # saving gives a completed round its id
        for copy in (first, second, Copy(one.match)):
            again, asked = merged(one, copy)
            assert (content_of(again), asked) == (content_of(one), [])


@pytest.mark.parametrize("seed", range(50))
def test_no_entry_goes_that_neither_copy_deleted(seed):
    copies = gone_apart(seed)
    kept = dots_in(merged(*copies)[0].play)
    for copy, other in (copies, copies[::-1]):
        assert {each.ids[0] for each in copy.entries if not other.has_seen(each.ids[0])} <= kept


def test_a_round_that_one_side_has_in_two_matches_counts_once():
    copy = next(each for seed in range(50) for each in gone_apart(seed) if each.play.rounds)
    again = Copy(replace(copy.match, id="again", started_at=copy.match.started_at + 1))
    outcome = merge([Pair(None, copy), Pair(None, again)], Questions())
    ids = [played.ids for each in outcome.matches for played in each.play.rounds]
    assert ids == [played.ids for played in copy.play.rounds]


def test_rounds_whose_times_are_out_of_order_stay_in_their_match():
    copy = next(each for seed in range(50) for each in gone_apart(seed) if each.play.rounds[1:])
    first, *later = copy.play.rounds
    begun_at = later[-1].entered_at + 1000
    play = replace(copy.play, rounds=(replace(first, entered_at=begun_at + 1000), *later))
    empty = Match.of(play.game, play.game.table_type(play.table.rules, play.table.lineup))
    rematch = with_lineage(replace(copy.match, play=empty), Lineage(("next",)))
    run = [
        Pair(None, Copy(replace(copy.match, play=play, successor="next"))),
        Pair(None, Copy(replace(rematch, id="next", started_at=begun_at))),
    ]
    outcome = merge(run, Questions())
    assert [len(each.play.rounds) for each in outcome.matches] == [len(play.rounds), 0]
    assert outcome.rows == []
