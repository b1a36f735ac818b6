"""Two names that are one person, and two groups that are one. Each is shown before it is done."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.merges import likely_pairs
from scorekeeper.core.names import name_key
from scorekeeper.engine.verdict import Impossible, Problem
from scorekeeper.errors import NeedsServer, NotFound
from scorekeeper.imports import service
from scorekeeper.services import groups, history, matches
from scorekeeper.web.forms.fields import sender
from scorekeeper.web.plumbing.context import forget, host, known_groups, store
from scorekeeper.web.plumbing.errors import REFUSALS, status_of
from scorekeeper.web.views.navigation import group_nav

blueprint = Blueprint("joining", __name__, url_prefix="/g/<group_id>")
_LINK = re.compile(r"(?:/([gm])/|^)([A-Za-z0-9_-]{22})\b")


@blueprint.get("/merge")
def merge(group_id: str) -> ResponseReturnValue:
    whole, problem, changed = history.whole(store(), group_id), None, None
    kept, gone = request.args.get("player", ""), request.args.get("other", "")
    if kept and gone:
        try:
            changed = groups.preview_merge(store(), group_id, kept, gone)
        except REFUSALS as refusal:
            problem = refusal
    people = [person for person in whole.group.people if person.id in whole.listed]
    pairs = likely_pairs(people, whole.matches)
    context = {"people": people, "pairs": pairs, "kept": kept, "gone": gone, "changed": changed}
    return _page("merge", whole, problem, **context)


@blueprint.route("/absorb", methods=["GET", "POST"])
def absorb(group_id: str) -> ResponseReturnValue:
    """A link is a permission, so it is posted, for the preview too."""
    whole, other = history.whole(store(), group_id), None
    problem: Problem | None = None
    host().need_server(NeedsServer("server_for_joining"))
    if request.method == "POST":
        try:
            other = history.whole(store(), _group_in(request.form.get("link", "")))
            if other.group.id == whole.group.id:
                raise Impossible("absorb_self")
            if "join" in request.form:
                service.absorb(store(), group_id, other.group.id, sender())
                forget(other.group.id)
                return redirect(
                    url_for("group_settings.settings", group_id=group_id, done="absorb"), 303
                )
        except NotFound:
            problem = Impossible("absorb_unknown")
        except REFUSALS as refusal:
            problem, other = refusal, None
    own = {name_key(name) for name in whole.names.values()}
    theirs = list(other.names.values()) if other else []
    known = groups.overviews(store(), known_groups())
    return _page(
        "absorb",
        whole,
        problem,
        other=other,
        same=[name for name in theirs if name_key(name) in own],
        new=[name for name in theirs if name_key(name) not in own],
        known=[each.group for each in known if each.group.id != whole.group.id],
    )


def _group_in(typed: str) -> str:
    found = _LINK.search(typed.strip()[:500])
    if found is None:
        raise NotFound("not_found")
    return matches.get(store(), found[2]).group.id if found[1] == "m" else found[2]


def _page(
    name: str, whole: history.History, problem: Problem | None, **context: object
) -> ResponseReturnValue:
    group = whole.group
    page = render_template(
        f"group/{name}.html", nav=group_nav(group.id), group=group, problem=problem, **context
    )
    return page, status_of(problem)
