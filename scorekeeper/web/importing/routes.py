"""The import page, which shows what it understood, and exactly what saving would do."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.archive import Incoming
from scorekeeper.core.records import Group
from scorekeeper.formats import hand_over
from scorekeeper.formats.replica import mark
from scorekeeper.imports import files, service
from scorekeeper.imports.files import Opened
from scorekeeper.imports.plan.additions import Plan
from scorekeeper.imports.readings.reading import Answers
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.verdict import Conflict, Malformed, Problem, TooLarge
from scorekeeper.services import groups
from scorekeeper.web.importing import taking_over
from scorekeeper.web.importing.form import ImportForm
from scorekeeper.web.importing.plan_summary import changes_anything, plan_summary
from scorekeeper.web.importing.questions import Asked, asked
from scorekeeper.web.importing.sheet_preview import sheet_preview
from scorekeeper.web.kit.context import host, known_groups, opened_groups, remember, store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import sender
from scorekeeper.web.kit.navigation import history_url
from scorekeeper.web.kit.view import Page

_LONGEST_SHOWN_PASTE = 500_000
blueprint = Blueprint("imports", __name__)
# An installed app has no address bar, so a link is pasted, often with words around it.
_LINK = re.compile(r"\S(/[gmws]/[A-Za-z0-9_-]{22}(?:/big)?(?:\?table=[A-Za-z0-9_-]+)?)")
_LONGEST_LINK = 500


class Progress(NamedTuple):
    """How far the reading of a file got before it ended or was refused."""

    opened: Opened | None = None
    incoming: Incoming | None = None
    plan: Plan | None = None
    promise: str = "none"
    """A hash of the plan, which the form sends back as `shown`."""


def import_page(
    form: ImportForm,
    groups: list[Group],
    progress: Progress,
    problem: Problem | None,
    question: Asked | None,
) -> Page:
    opened, incoming, plan, promise = progress
    target = next((group for group in groups if group.id == form.group.data), None)
    summary = plan_summary(form, plan, incoming, groups, target) if plan and incoming else None
    is_settled = plan is not None and not plan.having(None)
    is_all_known = plan is not None and plan.having("keep") and not changes_anything(plan)
    has_sheets = opened is not None and bool(opened.sheets)
    return Page(
        "importing/page.html",
        problem=problem,
        form=form,
        back_url=history_url(target.id) if target else url_for("home.home"),
        groups=groups,
        target=target,
        pasted=form.pasted.data if len(form.pasted.data) < _LONGEST_SHOWN_PASTE else "",
        is_opened=opened is not None or question is not None,
        carried=_carried(form, opened, question),
        promise=promise,
        question=question,
        summary=summary,
        preview=sheet_preview(form, opened, problem, is_settled) if opened and has_sheets else None,
        can_save=is_settled and not is_all_known,
        needs_answers=not is_settled,
    )


def _carried(
    form: ImportForm, opened: Opened | None, question: Asked | None
) -> list[tuple[str, str]]:
    """A choice under “Change the columns” overrules `players`, so that needs no field."""
    answers = [("players", form.players.data)]
    if not (opened and len(opened.sheet_names) > 1):
        answers += [("sheet", title) for title in form.sheet.data]
    asked = question.field_name if question else None
    return [(name, value) for name, value in answers if value and name != asked]


@blueprint.get("/g/<group_id>/import", endpoint="into_group")
@blueprint.route("/import", methods=["GET", "POST"], endpoint="import_page")
def bring_in(group_id: str | None = None) -> ResponseReturnValue:
    form = ImportForm(request.form, group=group_id or "")
    if hand_over.is_link(form.pasted.data.encode(errors="replace")):
        return taking_over.offer(form.pasted.data)
    if link := _LINK.search(form.pasted.data[:_LONGEST_LINK]):
        return redirect(request.script_root + link[1], 303)
    progress = Progress()
    problem: Problem | None = None
    question = None
    if request.method == "POST":
        try:
            data, options = form.content, form.options()
            opened = files.open_file(data, options)
            progress = Progress(opened)
            form.check_rows()
            incoming = files.understand(opened, service.today(store())).incoming
            if not (options.group_id or "shown" in request.form):  # nobody has chosen a group yet
                options = _for_the_group_that_has_it(form, incoming, options)
            plan = service.plan(store(), incoming, options)
            progress = Progress(opened, incoming, plan, _promise(options, plan))
            if "save" in request.form:
                is_as_shown = form.shown.data in ("", progress.promise)
                return _save(data, incoming, options, is_as_shown)
        except (*REFUSALS, Malformed) as refusal:
            problem = refusal
            if not isinstance(refusal, Malformed | TooLarge) and form.kept.data:
                progress = progress if progress.opened else Progress(_as_guessed(form))
                question = asked(form, progress.opened, refusal, partial(_read_with, form))
    overviews = groups.overviews(store(), {form.group.data: None, **known_groups()})
    return show(import_page(form, [each.group for each in overviews], progress, problem, question))


def _as_guessed(form: ImportForm) -> files.Opened | None:
    """Opens the file without the answers that failed, so that the user can mend them."""
    with suppress(Problem):
        return files.open_file(form.content, replace(form.options(), answers=Answers()))
    return None


def _read_with(form: ImportForm, answers: Mapping[str, str]) -> files.Understood:
    sent = request.form.copy()
    for name, value in answers.items():
        sent[name] = value
    tried = ImportForm(sent)
    tried.file_name.data = form.file_name.data
    return service.understand(form.content, tried.options(), service.today(store()))


def _for_the_group_that_has_it(
    form: ImportForm, incoming: Incoming, options: files.Options
) -> files.Options:
    known = opened_groups()
    owner = None if "save" in request.form else service.group_that_has(store(), incoming, known)
    form.group.data = owner.id if owner else ""
    return replace(options, group_id=form.group.data or None)


def _promise(options: files.Options, plan: Plan) -> str:
    """A hash of what saving would do. It leaves out the names, which are saved as typed."""
    planned = [
        (action, twin and twin.own.tally, session.started_at, _numbers(match.play))
        for session, match, twin, action in plan.matches
    ]
    return mark(options.group_id, plan.known_people, planned)


def _numbers(play: SomeMatch) -> object:
    marks = [list(played.result.marks.values()) for played in play.rounds]
    return play.game.key, sorted(play.scores.values()), marks


def _save(
    data: bytes, incoming: Incoming, options: files.Options, is_as_shown: bool
) -> ResponseReturnValue:
    if not (is_as_shown or service.has_been_saved(store(), data, options, sender())):
        raise Conflict("import_look_again")
    if not options.group_id:
        host().admit_new_group()
    imported = service.import_understood(store(), data, incoming, options, sender())
    remember(imported.group.id)
    history = url_for("history.group_history", group_id=imported.group.id, imported=imported.id)
    return redirect(history, 303)
