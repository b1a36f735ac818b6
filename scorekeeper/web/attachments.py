"""The files that the pages and the API both offer."""

from flask import Response

from scorekeeper.formats.sheets.writer import write_sheet
from scorekeeper.services import exports, matches
from scorekeeper.services.history import day_of
from scorekeeper.web.context import store


def group_export(group_id: str) -> Response:
    content = exports.export_group(store(), group_id)
    return _attachment("scorekeeper.json", content, "application/json")


def score_sheet(match_id: str) -> Response:
    match = matches.get(store(), match_id)
    name = f"{match.play.game.key}-{day_of(match.session)}.csv"
    return _attachment(name, write_sheet(match), "text/csv")


def _attachment(name: str, content: bytes, mimetype: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, mimetype=mimetype)
