"""Taking over a match from a hand-over link, which was scanned, opened or pasted."""

from dataclasses import replace

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.archive import Incoming
from scorekeeper.core.group.people import likely_group
from scorekeeper.engine.verdict import Problem
from scorekeeper.formats.replica import mark
from scorekeeper.imports import service
from scorekeeper.imports.plan.additions import Plan
from scorekeeper.web.forms.comparison_form import ComparisonForm
from scorekeeper.web.forms.fields import TextField, sender
from scorekeeper.web.games import pages_named
from scorekeeper.web.plumbing.context import (
    host,
    opened_groups,
    remember_scoring,
    store,
)
from scorekeeper.web.plumbing.errors import REFUSALS, show
from scorekeeper.web.views.importing.taking_over import TakeOverPage
from scorekeeper.web.views.navigation import Nav, scoreboard_url
from scorekeeper.web.views.refusals.comparison_page import comparison_page
from scorekeeper.wording.phrases import capital

blueprint = Blueprint("taking_over", __name__)


class TakeOverForm(ComparisonForm):
    link = TextField()
    group = TextField()


@blueprint.route("/take-over", methods=["GET", "POST"])
def take_over() -> ResponseReturnValue:
    if request.method == "GET":
        return redirect(url_for("home.home"))
    return offer(request.form.get("link", ""))


def offer(link: str) -> ResponseReturnValue:
    """Shows the link's match, or how this phone's copy differs. `save` takes the match over."""
    form, data, problem = TakeOverForm(request.form), link.encode(errors="replace"), None
    incoming = service.understand(data, service.Options()).incoming
    known = opened_groups()
    owner = service.group_that_has(store(), incoming, known)
    target = owner or likely_group(known, [person.name for person in incoming.people])
    group_id = target.id if target else None
    if form.save.data and owner is None:
        group_id = form.group.data or None
    options = service.Options(group_id, differences="combine", choices=form.choices)
    plan = service.plan(store(), incoming, options)
    comparison = next(iter(plan.combinations.values()), None)
    shown = mark([each.twin.own.tally for each in plan.matches if each.twin])
    if form.save.data:
        try:
            if comparison:
                form.check_ready(comparison, shown)
            return _carry_on(data, incoming, options, plan)
        except REFUSALS as refusal:
            problem = refusal
    if comparison and comparison.questions:
        hidden = [("link", link), ("shown", shown)]
        page = comparison_page(
            comparison, plan.group.names, hidden, Nav(), problem, is_mine_here=False
        )
        return show(replace(page, address=url_for("taking_over.take_over")))
    play = comparison.results[0].play if comparison else plan.matches[0].match.play
    return show(
        TakeOverPage(
            problem=problem,
            link=link,
            play=play,
            names=plan.group.names,
            rules=capital(pages_named(play.game.key).summary(play.table.rules)),
            groups=known,
            target=target,
            is_known=owner is not None,
        )
    )


def _carry_on(
    data: bytes, incoming: Incoming, options: service.Options, plan: Plan
) -> ResponseReturnValue:
    twin, group_id = plan.matches[0].twin, plan.group.id
    match_id = twin.own.id if twin else ""
    if twin is None and options.group_id is None:
        host().admit_new_group()
    try:
        imported = service.import_understood(store(), data, incoming, options, sender())
        group_id = imported.group.id
        match_id = match_id or service.first_match_of(store(), imported)
    except Problem as problem:
        if problem.code != "import_all_known":
            raise
    remember_scoring(group_id, match_id)
    return redirect(scoreboard_url(match_id), 303)
