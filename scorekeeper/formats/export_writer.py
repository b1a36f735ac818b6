"""A group's whole data, going out as JSON."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorekeeper.core.match.undo import FINAL
from scorekeeper.core.records import Change, Group, Session, Side, StoredMatch
from scorekeeper.engine.codec import Json, Maybe
from scorekeeper.engine.house_rules import HouseRules, values_of
from scorekeeper.engine.stored import codecs
from scorekeeper.formats.export_format import PERSON, TIME, VERSION, change_codec
from scorekeeper.formats.group_codecs import SEASONS


def write_export(
    group: Group,
    sessions: Sequence[Session],
    matches: Iterable[tuple[StoredMatch, Sequence[Change]]],
) -> bytes:
    """Each match comes with its log, oldest line first."""
    # Each becomes text at once: as objects, a large group would take ten times the memory.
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
        "players": [PERSON.write(person) for person in group.people],
        "seasons": SEASONS.write(group.seasons),
    }
    return _with_list(head, "sessions", parts).encode()


_text = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _with_list(fields: Json, name: str, items: Iterable[str]) -> str:
    return f'{_text(fields)[:-1]},"{name}":[{",".join(items)}]}}'


def _match(match: StoredMatch, log: Sequence[Change]) -> Json:
    play, stored = match.play, codecs(match.play.game)
    # `era` and `past_rules` say the rounds' rules once more, for programs that read version 1.
    eras: list[HouseRules] = []
    rounds = []
    for played in play.rounds:
        if not eras or eras[-1] != played.rules:
            eras.append(played.rules)
        rounds.append({"id": played.id, **stored.round.write(played), "era": len(eras) - 1})
    past_rules = eras[:-1] if eras and eras[-1] == play.table.rules else eras
    return {
        "game": play.game.key,
        "version": match.version,
        "started_at": TIME.write(match.started_at),
        "played_at": TIME.write(match.played_at),
        "deleted_at": Maybe(TIME).write(match.deleted_at),
        "table": {
            "starts": {},
            "partial": None,
            **stored.table.write(play.table),
            "past_rules": [values_of(rules) for rules in past_rules],
        },
        "rounds": rounds,
        "log": [change_codec(play.game).write(_exported(change)) for change in log],
    }


def _exported(change: Change) -> Change:
    """What undoes a merge or an import is for this group alone."""
    return replace(change, before=Side()) if change.kind in FINAL else change
