"""A group's whole data, going out as JSON."""

from typing import Any

from pydantic_core import to_json

from scorekeeper.formats.export_format import VERSION, as_time
from scorekeeper.services.history import read_history
from scorekeeper.store import groups, log, matches
from scorekeeper.store.database import Store, Transaction


def export_group(store: Store, group_id: str) -> bytes:
    with store.reading() as transaction:
        history = read_history(transaction, groups.load(transaction, group_id))
        sessions = [
            {
                "started_at": as_time(sitting.session.started_at),
                "origin": sitting.session.origin,
                "matches": [_match(transaction, summary.id) for summary in sitting.matches],
            }
            for sitting in history.sittings
        ]
    return to_json(
        {
            "format": "scorekeeper",
            "version": VERSION,
            "name": history.group.name,
            "players": [person._asdict() for person in history.people],
            "sessions": sessions,
        }
    )


def _match(transaction: Transaction, match_id: str) -> dict[str, Any]:
    match = matches.load(transaction, match_id)
    lines = reversed(log.read(transaction, match.key))
    return {
        "game": match.play.game.key,
        "version": match.version,
        "started_at": as_time(match.started_at),
        "played_at": as_time(match.played_at),
        "table": match.play.table,
        "rounds": match.play.rounds,
        "log": [{**line._asdict(), "at": as_time(line.at)} for line in lines],
    }
