"""Merging two names, and joining two groups. Each page first shows what would change."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.verdict import Impossible, Problem
from scorekeeper.errors import NeedsServer, NotFound
from scorekeeper.imports import service
from scorekeeper.services import groups, history, matches
from scorekeeper.web.forms.fields import sender
from scorekeeper.web.forms.group_forms import OtherGroupForm
from scorekeeper.web.plumbing.context import (
    forget,
    host,
    opened_groups,
    store,
)
from scorekeeper.web.plumbing.errors import REFUSALS, show
from scorekeeper.web.views.group.settings_pages import join_groups_page, merge_page

blueprint = Blueprint("joining", __name__, url_prefix="/g/<group_id>")


@blueprint.get("/merge")
def merge(group_id: str) -> ResponseReturnValue:
    whole, problem, changed = history.whole(store(), group_id), None, None
    kept, gone = request.args.get("player", ""), request.args.get("other", "")
    if kept and gone:
        try:
            changed = groups.preview_merge(store(), group_id, kept, gone)
        except REFUSALS as refusal:
            problem = refusal
    return show(merge_page(whole, kept, gone, changed, problem))


@blueprint.route("/absorb", methods=["GET", "POST"])
def absorb(group_id: str) -> ResponseReturnValue:
    """The other group's link is a secret, so even the preview is posted."""
    whole, form, other = history.whole(store(), group_id), OtherGroupForm(request.form), None
    problem: Problem | None = None
    host().need_server(NeedsServer("server_for_joining"))
    if request.method == "POST":
        try:
            other = history.whole(store(), _other_group_id(form))
            if other.group.id == whole.group.id:
                raise Impossible("absorb_self")
            if form.join.data:
                service.absorb(store(), group_id, other.group.id, sender())
                forget(other.group.id)
                return redirect(
                    url_for("group_settings.settings", group_id=group_id, done="absorb"), 303
                )
        except NotFound:
            problem = Impossible("absorb_unknown")
        except REFUSALS as refusal:
            problem, other = refusal, None
    return show(join_groups_page(whole.group, other, opened_groups(), form.link.data, problem))


def _other_group_id(form: OtherGroupForm) -> str:
    named, is_match = form.target()
    return matches.get(store(), named).group.id if is_match else named
