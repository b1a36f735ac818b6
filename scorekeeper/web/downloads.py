"""A group's data and a match's score sheet, as files. The API offers the same."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response

from scorekeeper.core.commands import Source
from scorekeeper.core.records import Logged, day_of
from scorekeeper.formats.export_writer import write_export
from scorekeeper.formats.sheets import writer
from scorekeeper.model.verdict import Unavailable
from scorekeeper.services import matches
from scorekeeper.web.kit.context import store

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
blueprint = Blueprint("downloads", __name__)


class _Readable:
    """A damaged match must not keep the others from being saved."""

    def __init__(self, source: Source, group_id: str) -> None:
        self._matches, self._damaged = source.every_match(group_id), 0

    def __iter__(self) -> Iterator[Logged]:
        for logged in self._matches:
            if logged:
                yield logged
            else:
                self._damaged += 1
                store().is_damaged = True

    def file_name(self) -> str:
        return f"scorekeeper-without-{self._damaged}-damaged" if self._damaged else "scorekeeper"


@blueprint.get("/g/<group_id>/export.json")
def export(group_id: str) -> Response:
    with store().reading() as source:
        group, readable = source.group(group_id), _Readable(source, group_id)
        content = write_export(group, source.sessions(group_id), readable)
    return _attachment(f"{readable.file_name()}.json", content, "application/json")


@blueprint.get("/g/<group_id>/export.xlsx")
def group_workbook(group_id: str) -> Response:
    with store().reading() as source:
        group, readable = source.group(group_id), _Readable(source, group_id)
        order = {each.number: n for n, each in enumerate(source.sessions(group_id))}
        played = [match for match, _ in readable if match.play.rounds and match.deleted_at is None]
    played.sort(key=lambda match: order[match.session.number])
    with _needing_room():
        content = writer.group_workbook(group.names, played)
    return _attachment(f"{readable.file_name()}.xlsx", content, XLSX)


@blueprint.get("/m/<match_id>/export.csv")
def sheet(match_id: str) -> Response:
    match = matches.get(store(), match_id)
    name = f"{match.play.game.key}-{day_of(match.session)}.csv"
    return _attachment(name, writer.write_sheet(match), "text/csv")


@blueprint.get("/m/<match_id>/export.xlsx")
def workbook(match_id: str) -> Response:
    match = matches.get(store(), match_id)
    name = f"{match.play.game.key}-{day_of(match.session)}.xlsx"
    with _needing_room():
        return _attachment(name, writer.match_workbook(match), XLSX)


@contextmanager
def _needing_room() -> Iterator[None]:
    """openpyxl writes each sheet to a temporary file."""
    try:
        yield
    except OSError as error:
        raise Unavailable("workbook_has_no_room") from error


def _attachment(name: str, content: bytes, mimetype: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, mimetype=mimetype)
