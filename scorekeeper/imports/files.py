"""Any file that can be imported: an export, a score sheet, a workbook, BG Stats, or a link."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from scorekeeper.core.group.archive import Incoming, IncomingSession
from scorekeeper.formats import hand_over
from scorekeeper.imports.grids import bg_stats
from scorekeeper.imports.grids.grid import Grid
from scorekeeper.imports.grids.text import decode, split_rows
from scorekeeper.imports.grids.workbooks import is_workbook, read_workbook
from scorekeeper.imports.matches.export_reader import looks_like_export, parsed, read_document
from scorekeeper.imports.matches.link_reader import HandedOver, read_link
from scorekeeper.imports.matches.sheet_reader import Sheet, guess_sheets, read_sheets
from scorekeeper.imports.readings.reading import Answers
from scorekeeper.model.codec import Json
from scorekeeper.model.verdict import Note


@dataclass(frozen=True)
class Options:
    """How to import a file. Stored receipts are keyed by this `repr`, so it must not change."""

    group_id: str | None = None
    """The group to add to. Its players are matched by name."""
    game: str | None = None
    """The game of a sheet that does not name one."""
    dates: str | None = None
    """`day_first` or `month_first`, for a sheet whose dates could be either; or `ignore`."""
    encoding: str | None = None
    """The encoding of a sheet that is not Unicode."""
    is_export: bool | None = None
    """If None, the content decides."""
    answers: Answers = field(default_factory=Answers, repr=False)
    differences: str | None = field(default=None, repr=False)
    """What becomes of a match that is much like one of the group's."""
    language: str | None = field(default=None, repr=False)
    """The reader's, such as `cs` or `pt-BR`. It says which code page to expect."""

    def identity(self) -> tuple[object, ...]:
        later = (self.answers, self.differences)
        return (self,) if later == (Answers(), None) else (self, *later)


@dataclass(frozen=True)
class Opened:
    """A file, with a reading for each of its sheets. The readings have not been applied yet."""

    answers: Answers
    sheets: list[Sheet] = field(default_factory=list)
    sheet_names: list[str] = field(default_factory=list)
    """The names of all of a workbook's sheets, chosen or not."""
    export: Json = None
    link: HandedOver | None = None
    notes: list[Note] = field(default_factory=list)


class Understood(NamedTuple):
    incoming: Incoming
    sessions: list[IncomingSession]
    """The file's sessions, with the ids that a new group would give the players."""


def open_file(data: bytes, options: Options) -> Opened:
    answers = replace(options.answers, game=options.game, dates=options.dates)
    is_export = options.is_export
    if is_workbook(data):
        return _with_readings(read_workbook(data), answers, [])
    if not is_export and hand_over.is_link(data):
        return Opened(answers, link=read_link(data))
    text = decode(data, options.encoding, options.language)
    if not (looks_like_export(text) if is_export is None else is_export):
        return _with_readings([split_rows(text)], answers, [])
    document = parsed(text)
    if not bg_stats.is_bg_stats(document):
        return Opened(answers, export=document)
    grids, left_out = bg_stats.read_plays(document, answers.game, answers.sheets)
    return _with_readings(grids, answers, left_out)


def _with_readings(grids: list[Grid], answers: Answers, notes: list[Note]) -> Opened:
    names = [grid.name for grid in grids if grid.name and grid.rows]
    return Opened(answers, guess_sheets(grids, answers), names, notes=notes)


def understand(opened: Opened, today: date) -> Understood:
    """Reads and checks a file, and stores nothing."""
    if opened.sheets:
        found = read_sheets(opened.sheets, opened.answers, today)
    elif opened.link is not None:
        found = opened.link.as_file()
    else:
        found = read_document(opened.export)
    own_ids = {person.id: f"p{number}" for number, person in enumerate(found.people, start=1)}
    checked = found.sessions(own_ids)
    built = {tuple(own_ids.values()): checked}

    def sessions(ids: Mapping[str, str]) -> list[IncomingSession]:
        """Builds the sessions once for each set of ids, which saves time under the lock."""
        given = tuple(ids[own] for own in own_ids.values())
        if given not in built:
            built[given] = found.sessions(dict(zip(own_ids, given, strict=True)))
        return built[given]

    people = [person._replace(id=own_ids[person.id]) for person in found.people]
    notes = [*opened.notes, *found.notes]
    return Understood(replace(found, people=people, sessions=sessions, notes=notes), checked)
