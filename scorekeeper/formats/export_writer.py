"""Writes a group's JSON export."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorekeeper.core.match.undo import FINAL
from scorekeeper.core.records import Change, Group, Person, Session, Side, StoredMatch
from scorekeeper.formats.layouts import (
    PERSON,
    SEASONS,
    TIME,
    VERSION,
    log_codec,
    play_codec,
    stamps_codec,
)
from scorekeeper.model.codec import Json


def write_export(
    group: Group,
    sessions: Sequence[Session],
    matches: Iterable[tuple[StoredMatch, Sequence[Change]]],
) -> bytes:
    """Each match comes with its log, oldest line first."""
    # Each match becomes text at once. As objects, a large group would take ten times the memory.
    written: dict[int, list[str]] = {each.number: [] for each in sessions}
    for match, log in matches:
        written[match.session.number].append(_text(_match(match, log)))
    parts = (
        _with_list(
            {
                "started_at": TIME.write(each.started_at),
                "origin": each.origin,
                "utc_offset": each.offset,
            },
            "matches",
            written.pop(each.number),
        )
        for each in sessions
    )
    head = {
        "format": "scorekeeper",
        "version": VERSION,
        "name": group.name,
        "players": [PERSON.write(_known_without_former_names(each)) for each in group.people],
        "league_by": group.league_by,
        "seasons": SEASONS.write(group.seasons),
    }
    return _with_list(head, "sessions", parts).encode()


_text = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _known_without_former_names(person: Person) -> Person:
    return person._replace(identities=person.known_by) if person.former else person


def _with_list(fields: Json, name: str, items: Iterable[str]) -> str:
    return f'{_text(fields)[:-1]},"{name}":[{",".join(items)}]}}'


def _match(match: StoredMatch, log: Sequence[Change]) -> Json:
    game = match.play.game
    data = {
        **stamps_codec(TIME).write_attributes(match),
        **play_codec(game).write_attributes(match.play),
        "log": log_codec(game).write(tuple(map(_exported, log))),
    }
    for played, written in zip(match.play.rounds, data["rounds"], strict=True):
        written["id"] = played.id
    data["table"] = {"starts": {}, "partial": None, **data["table"]}
    return data


def _exported(change: Change) -> Change:
    """Leaves out the data for undoing a merge or an import, which no other group could use."""
    return replace(change, before=Side()) if change.kind in FINAL else change
