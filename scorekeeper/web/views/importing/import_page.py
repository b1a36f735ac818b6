"""The import page as a whole."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from scorekeeper.core.group.archive import Incoming
from scorekeeper.core.records import Group
from scorekeeper.engine.verdict import Problem
from scorekeeper.imports.files import Opened
from scorekeeper.imports.plan.additions import Plan
from scorekeeper.web.forms.import_form import ImportForm
from scorekeeper.web.views.importing.plan_summary import PlanSummary, plan_summary
from scorekeeper.web.views.importing.questions import Asked
from scorekeeper.web.views.importing.sheet_preview import SheetPreview, sheet_preview
from scorekeeper.web.views.navigation import history_url
from scorekeeper.web.views.view import Page

_LONGEST_SHOWN_PASTE = 500_000


class Progress(NamedTuple):
    """How far the reading of a file got before it ended or was refused."""

    opened: Opened | None = None
    incoming: Incoming | None = None
    plan: Plan | None = None
    promise: str = "none"
    """A hash of the plan, which the form sends back as `shown`."""


@dataclass(frozen=True, kw_only=True)
class ImportPage(Page):
    template = "import/page.html"
    form: ImportForm
    back_url: str
    groups: list[Group]
    target: Group | None
    pasted: str
    is_opened: bool
    promise: str
    carried: list[tuple[str, str]]
    """Answers that have no field of their own on the page, to be sent again."""
    question: Asked | None
    """Set when the problem is one that a tap can answer."""
    summary: PlanSummary | None
    preview: SheetPreview | None
    can_save: bool
    needs_answers: bool


def import_page(
    form: ImportForm,
    groups: list[Group],
    progress: Progress,
    problem: Problem | None,
    question: Asked | None,
) -> ImportPage:
    opened, incoming, plan, promise = progress
    target = next((group for group in groups if group.id == form.group.data), None)
    summary = plan_summary(form, plan, incoming, groups, target) if plan and incoming else None
    is_settled = summary is not None and not summary.has_question
    is_all_known = summary is not None and summary.kept > 0 and not summary.changes_anything
    has_sheets = opened is not None and bool(opened.sheets)
    return ImportPage(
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
