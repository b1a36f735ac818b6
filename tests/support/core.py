"""The services, with no Flask app."""

from scorekeeper.core.match.rounds import AddRound
from scorekeeper.formats.export_writer import write_export
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.services import matches, writing
from scorekeeper.services.sender import Sender
from tests.support.api import THREE


def start(store, players=THREE, game="cambio", **more):
    return matches.start(store, matches.NewMatch(game, players, **more), Sender()).match


def change(store, match, intent, key=None):
    return writing.change_match(store, match.id, Sender(key=key), lambda _: intent).match


def play(store, match, *hands):
    """A Cambio round, called by the first seat."""
    deal = match.play.deal
    entry = Entry(dict(zip(deal.lineup, hands, strict=True)), deal.lineup[0])
    return change(store, match, AddRound(deal, entry))


def exported(store, group_id):
    with store.reading() as source:
        sessions, logged = source.sessions(group_id), source.every_match(group_id)
        return write_export(source.group(group_id), sessions, logged)
