"""A group's data and a match's score sheet, as files. The API offers the same."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Blueprint, Response

from scorekeeper.core.days import day_of
from scorekeeper.errors import Unavailable
from scorekeeper.formats.sheets.writer import match_workbook, write_sheet
from scorekeeper.services import exports, matches
from scorekeeper.web.kit.context import store

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
blueprint = Blueprint("downloads", __name__)


@blueprint.get("/g/<group_id>/export.json")
def export(group_id: str) -> Response:
    return _of_group(exports.export_group(store(), group_id), "json", "application/json")


@blueprint.get("/g/<group_id>/export.xlsx")
def group_workbook(group_id: str) -> Response:
    with _needing_room():
        return _of_group(exports.export_workbook(store(), group_id), "xlsx", XLSX)


@blueprint.get("/m/<match_id>/export.csv")
def sheet(match_id: str) -> Response:
    match = matches.get(store(), match_id)
    name = f"{match.play.game.key}-{day_of(match.session)}.csv"
    return _attachment(name, write_sheet(match), "text/csv")


@blueprint.get("/m/<match_id>/export.xlsx")
def workbook(match_id: str) -> Response:
    match = matches.get(store(), match_id)
    name = f"{match.play.game.key}-{day_of(match.session)}.xlsx"
    with _needing_room():
        return _attachment(name, match_workbook(match), XLSX)


@contextmanager
def _needing_room() -> Iterator[None]:
    """openpyxl writes each sheet to a temporary file."""
    try:
        yield
    except OSError as error:
        raise Unavailable("workbook_has_no_room") from error


def _of_group(exported: exports.Exported, ending: str, mimetype: str) -> Response:
    lack = f"-without-{exported.damaged}-damaged" if exported.damaged else ""
    store().is_damaged |= bool(exported.damaged)
    return _attachment(f"scorekeeper{lack}.{ending}", exported.content, mimetype)


def _attachment(name: str, content: bytes, mimetype: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, mimetype=mimetype)
