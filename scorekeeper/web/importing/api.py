"""A group's data, going out and coming in."""

from flask import Response, request

from scorekeeper.imports import files, service
from scorekeeper.imports.grids.text import ENCODINGS
from scorekeeper.imports.readings.reading import Answers
from scorekeeper.web import downloads
from scorekeeper.web.api.answers import match_answer
from scorekeeper.web.api.operations import GAME_CHOICE, operation, sender
from scorekeeper.web.api.shapes import Export, ImportShape
from scorekeeper.web.kit.context import host, store
from scorekeeper.wording import explain

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_IMPORT_OPTIONS = {
    "group": "The group to add to. Left out, a new group is made.",
    "game": f"For a sheet that does not say. {GAME_CHOICE}",
    "dates": "For a sheet with dates like 01/02/2026: day_first or month_first. Or ignore.",
    "encoding": f"For a sheet that is not Unicode: {', '.join(ENCODINGS)}.",
    "scores": "points, or running for running totals.",
    "blanks": "sat_out or zero.",
    "dashes": "sat_out or zero.",
    "players": "The headings that are players, separated by commas.",
    "players_in": "columns or rows.",
    "sheet": "The name of a workbook's sheet. Repeat it for several. Left out: all.",
    "differences": "For a match much like one of the group's: keep, replace, add or combine.",
}


@operation("GET", "/groups/{group_id}/export.json", answer=Export)
def export_group(group_id: str) -> Response:
    """Download everything that the group has stored. It holds no link or id that grants access."""
    return downloads.export(group_id)


@operation("GET", "/groups/{group_id}/export.xlsx", answer=downloads.XLSX)
def export_group_workbook(group_id: str) -> Response:
    """Download every match's scores as a workbook."""
    return downloads.group_workbook(group_id)


@operation(
    "POST",
    "/imports",
    body=[Export, "text/csv", "text/plain", downloads.XLSX, _ODS],
    answer=ImportShape,
    statuses=(201, 200),
    query=_IMPORT_OPTIONS,
)
def import_file() -> tuple[ImportShape, int]:
    """Import an export, a score sheet, a workbook, a BG Stats export or a hand-over link."""
    options = _options()
    if options.group_id is None:
        host().admit_new_group()
    imported = service.import_file(store(), request.get_data(), options, sender())
    answer = ImportShape(
        id=imported.id,
        group=imported.group.id,
        matches=[match_answer(match) for match in imported.matches],
        notes=[explain(note) for note in imported.notes],
    )
    return answer, 201 if imported.changed else 200


def _options() -> files.Options:
    given = {name: request.args.get(name) or None for name in _IMPORT_OPTIONS}
    answers = Answers(
        scores=given["scores"],
        blanks=given["blanks"],
        dashes=given["dashes"],
        players=given["players"],
        players_in=given["players_in"],
        sheets=tuple(filter(None, request.args.getlist("sheet"))),
    )
    return files.Options(
        given["group"],
        given["game"],
        given["dates"],
        given["encoding"],
        request.is_json or None,
        answers,
        given["differences"],
        request.accept_languages.best,
    )


@operation("DELETE", "/groups/{group_id}/imports/{import_id}", statuses=(204,))
def take_back_import(group_id: str, import_id: str) -> Response:
    """Take an import back. The matches that it added can be restored for 30 days."""
    service.take_back(store(), group_id, import_id, sender())
    return Response(status=204)
