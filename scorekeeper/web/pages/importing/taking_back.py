"""Taking an import back. The page says first what will go, and afterwards offers Undo."""

from contextlib import suppress

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.verdict import Conflict, Problem
from scorekeeper.errors import NotFound
from scorekeeper.imports import service
from scorekeeper.services import groups
from scorekeeper.web.forms.fields import sender
from scorekeeper.web.plumbing.context import store
from scorekeeper.web.plumbing.errors import REFUSALS, show
from scorekeeper.web.views.importing.taking_back import take_back_page

blueprint = Blueprint("taking_back", __name__, url_prefix="/g/<group_id>/imports/<import_id>")


@blueprint.route("", methods=["GET", "POST"])
def one_import(group_id: str, import_id: str) -> ResponseReturnValue:
    group, removal = groups.overview(store(), group_id).group, None
    record = next((each for each in group.imports if each.id == import_id), None)
    problem: Problem | None = None
    try:
        if record is None:
            raise Conflict("import_forgotten")
        if request.method == "POST" and "undo" in request.form:
            service.bring_back(store(), group_id, import_id, sender())
            history = url_for("history.group_history", group_id=group_id, imported=import_id)
            return redirect(history, 303)
        if request.method == "POST":
            return redirect(take_back(group_id, import_id), 303)
        if not record.taken_back:
            removal = service.removal(store(), group_id, import_id)
    except NotFound:
        problem = Conflict("import_forgotten")
    except REFUSALS as refusal:
        problem = refusal
    return show(take_back_page(group, record, removal, problem))


def take_back(group_id: str, import_id: str) -> str:
    """Returns the address of the page that says what went, even if another phone was first."""
    with suppress(NotFound):
        service.take_back(store(), group_id, import_id, sender())
    return url_for("taking_back.one_import", group_id=group_id, import_id=import_id)
