"""The import page, which shows what it understood, and exactly what saving would do."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.verdict import Conflict, Problem
from scorekeeper.errors import Malformed
from scorekeeper.formats.replica import mark
from scorekeeper.imports import files, service
from scorekeeper.imports.grids.text import ENCODINGS
from scorekeeper.imports.plan.additions import Plan
from scorekeeper.services import groups
from scorekeeper.web.forms.fields import sender
from scorekeeper.web.forms.import_form import ImportForm
from scorekeeper.web.plumbing.context import host, known_groups, remember, store
from scorekeeper.web.plumbing.errors import REFUSALS, status_of
from scorekeeper.web.views import import_preview

blueprint = Blueprint("imports", __name__)
# An installed app has no address bar, so a link is pasted, often with words around it.
_LINK = re.compile(r"\S(/[gmws]/[A-Za-z0-9_-]{22}(?:/big)?(?:\?table=[A-Za-z0-9_-]+)?)")
_LONGEST_LINK = 500
_LONGEST_SHOWN_PASTE = 500_000


@blueprint.get("/g/<group_id>/import", endpoint="into_group")
@blueprint.route("/import", methods=["GET", "POST"])
def import_page(group_id: str | None = None) -> ResponseReturnValue:
    form = ImportForm(request.form, group=group_id or "")
    opened = incoming = plan = None
    problem: Problem | None = None
    if link := _LINK.search(form.pasted.data[:_LONGEST_LINK]):
        return redirect(request.script_root + link[1], 303)
    if request.method == "POST":
        try:
            data, options = form.content(), form.options()
            opened = service.open_file(data, options)
            incoming = files.understand(opened, service.today(store())).incoming
            plan = service.plan(store(), incoming, options)
            if "save" in request.form:
                is_as_shown = form.shown.data in ("", _promise(options, plan))
                if not (is_as_shown or service.has_been_saved(store(), data, options, sender())):
                    raise Conflict("import_look_again")
                if not options.group_id:
                    host().count_new_group()
                return _saved(service.import_understood(store(), data, incoming, options, sender()))
        except (*REFUSALS, Malformed) as refusal:
            problem = refusal
    overviews = groups.overviews(store(), {form.group.data: None, **known_groups()})
    page = render_template(
        "import/page.html",
        form=form,
        pasted=form.pasted.data if len(form.pasted.data) < _LONGEST_SHOWN_PASTE else "",
        encodings=ENCODINGS,
        overviews=overviews,
        target=next((each for each in overviews if each.group.id == form.group.data), None),
        opened=opened,
        blocks=import_preview.shown_blocks(opened) if opened else [],
        columns=import_preview.every_column(opened) if opened else [],
        role_labels=import_preview.ROLE_LABELS,
        incoming=incoming,
        plan=plan,
        promise=_promise(form.options(), plan) if plan else "none",
        problem=problem,
    )
    return page, status_of(problem)


def _promise(options: service.Options, plan: Plan) -> str:
    steps = [
        (action, twin and twin.own.tally, session.started_at, match.play.tally)
        for session, match, twin, action in plan.steps
    ]
    return mark(options.group_id, plan.group.people, steps)


def _saved(imported: service.Imported) -> ResponseReturnValue:
    remember(imported.group.id)
    history = url_for("history.group_history", group_id=imported.group.id, imported=imported.id)
    return redirect(history, 303)
