"""Taking an import back. The page says first what will go, and afterwards offers Undo."""

from contextlib import suppress

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.records import Group, ImportRecord
from scorekeeper.imports import service
from scorekeeper.imports.plan.reversal import Removal
from scorekeeper.model.verdict import Conflict, NotFound, Problem
from scorekeeper.services import groups
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import sender
from scorekeeper.web.kit.navigation import group_nav
from scorekeeper.web.kit.view import Page

blueprint = Blueprint("taking_back", __name__, url_prefix="/g/<group_id>/imports/<import_id>")


def take_back_page(
    group: Group, record: ImportRecord | None, removal: Removal | None, problem: Problem | None
) -> Page:
    taken, losses = record.taken_back if record else None, None
    if taken:
        losses = {
            "deleted": taken.deleted,
            "put_back": taken.put_back,
            "seasons": [each.name for each in taken.seasons],
            "changed_since": 0,
        }
    elif removal:
        seasons = [each.name for each in removal.seasons]
        losses = {
            "deleted": len(removal.deleted),
            "put_back": len(removal.put_back),
            "seasons": seasons,
            "changed_since": removal.changed_since,
        }
    return Page(
        "importing/take_back.html",
        nav=group_nav(group.id),
        problem=problem,
        group=group,
        record=record,
        losses=losses,
        is_done=taken is not None,
    )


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
