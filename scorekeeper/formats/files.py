"""Any file that can be imported: an export, or a score sheet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.core.importing import Incoming, IncomingSession
from scorekeeper.formats.export_reader import looks_like_export, read_export
from scorekeeper.formats.sheets.reader import read_sheet
from scorekeeper.formats.sheets.text import decode


class Understood(NamedTuple):
    incoming: Incoming
    sessions: list[IncomingSession]
    """With the players numbered as a new group would."""


def understand(
    data: bytes,
    game: str | None = None,
    dates: str | None = None,
    encoding: str | None = None,
    is_export: bool | None = None,
) -> Understood:
    """Reads and checks a file, and stores nothing."""
    text, notes = decode(data, encoding)
    if is_export is None:
        is_export = looks_like_export(text)
    found = read_export(text) if is_export else read_sheet(text, game, dates)
    own_ids = {person.id: f"p{number}" for number, person in enumerate(found.people, start=1)}
    checked = found.sessions(own_ids)

    def sessions(ids: Mapping[str, str]) -> list[IncomingSession]:
        if all(own == given for own, given in ids.items()):
            return checked
        return found.sessions({original: ids[own] for original, own in own_ids.items()})

    people = [person._replace(id=own_ids[person.id]) for person in found.people]
    incoming = replace(found, people=people, sessions=sessions, notes=[*notes, *found.notes])
    return Understood(incoming, checked)
