"""The services, with no Flask app."""

from scorekeeper.core.match.rounds import AddRound
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.services import changes, matches
from scorekeeper.services.sender import Sender
from tests.support.api import THREE


def start(store, players=THREE, game="cambio", **more):
    return matches.start(store, matches.NewMatch(game, players, **more), Sender()).match


def change(store, match, intent, key=None):
    return changes.change_match(store, match.id, Sender(key=key), lambda _: intent).match


def play(store, match, *hands):
    """A Cambio round, called by the first seat."""
    deal = match.play.deal
    entry = Entry(dict(zip(deal.lineup, hands, strict=True)), deal.lineup[0])
    return change(store, match, AddRound(deal, entry))
