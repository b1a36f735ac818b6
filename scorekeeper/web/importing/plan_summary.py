"""What saving an import would do to the group."""

from scorekeeper.core.group.archive import Incoming
from scorekeeper.core.records import Group, MatchSummary
from scorekeeper.imports.plan.additions import Plan, PlannedMatch
from scorekeeper.model.match import SomeMatch
from scorekeeper.web.copies.comparison import FROM_A_FILE, shown_rows
from scorekeeper.web.importing.form import ImportForm
from scorekeeper.web.kit.labels import session_day
from scorekeeper.web.kit.view import View

_MOST_DIFFERING = 5
_MOST_SAMPLES = 4
_MOST_ROWS = 6


def plan_summary(
    form: ImportForm, plan: Plan, incoming: Incoming, groups: list[Group], target: Group | None
) -> View:
    added, replaced = _added(plan), plan.having("replace")
    saved = [*replaced, *added]
    samples = [(step.match.play, session_day(step.session)) for step in saved[:_MOST_SAMPLES]]
    differences = [
        _difference(step.twin.own, step.match.play, plan)
        for step in plan.differing[:_MOST_DIFFERING]
        if step.twin
    ]
    known_people = len(target.people) if target else 0
    return View(
        "importing/plan.html",
        form=form,
        groups=groups,
        target=target,
        names=plan.group.names,
        has_question=bool(plan.having(None)),
        changes_anything=changes_anything(plan),
        added=_amount([step.match.play for step in added]),
        replaced=_amount([step.match.play for step in replaced]),
        rounds_before=sum(step.twin.own.rounds for step in replaced if step.twin),
        deleted=len(plan.having("add")) - len(added),
        kept=len(plan.having("keep")),
        newcomers=[person.name for person in plan.group.people[known_people:]],
        notes=incoming.notes,
        combined=len(plan.having("combine")),
        differing=len(plan.differing),
        differences=differences,
        samples=samples,
        not_sampled=len(saved) - len(samples),
    )


def changes_anything(plan: Plan) -> bool:
    return bool(_added(plan) or plan.having("replace") or plan.having("combine"))


def _added(plan: Plan) -> list[PlannedMatch]:
    """Without the matches that come in as deleted."""
    return [step for step in plan.having("add") if step.match.deleted_at is None]


def _amount(plays: list[SomeMatch]) -> dict[str, int]:
    return {"matches": len(plays), "rounds": sum(len(play.rounds) for play in plays)}


def _difference(own: MatchSummary, in_file: SomeMatch, plan: Plan) -> tuple[object, ...]:
    comparison = plan.combinations.get(own.id)
    if comparison is None:
        return (own, in_file, None, [])
    rows = shown_rows(comparison, plan.group.names, FROM_A_FILE)
    differing = [row for row in rows if not row.is_folded]
    return (own, in_file, comparison.matches[0].play, differing[:_MOST_ROWS])
