"""Merging two names, and joining two groups. Each page first shows what would change."""

import re
from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.identity import identify
from scorekeeper.core.group.merges import likely_pairs
from scorekeeper.core.records import Group
from scorekeeper.imports import service
from scorekeeper.model.verdict import Impossible, NeedsServer, NotFound, Problem
from scorekeeper.services import groups, history, matches
from scorekeeper.services.history import History
from scorekeeper.web.group.settings import listed_people
from scorekeeper.web.kit.context import forget, host, opened_groups, store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import sender
from scorekeeper.web.kit.navigation import Link, group_nav
from scorekeeper.web.kit.view import Page
from scorekeeper.wording.phrases import listed

_MOST_PAIRS = 8
_LINK = re.compile(r"(?:/(?P<kind>[gm])/|^)(?P<id>[A-Za-z0-9_-]{22})\b")
_LONGEST_LINK = 500
blueprint = Blueprint("joining", __name__, url_prefix="/g/<group_id>")


def _merge_url(kept: str, gone: str) -> str:
    return "?" + urlencode({"player": kept, "other": gone})


def join_groups_page(
    group: Group, other: History | None, known: list[Group], link: str, problem: Problem | None
) -> Page:
    theirs = other.group.people if other else ()
    same = identify(group, theirs, by_name_first=True)
    return Page(
        "group/absorb.html",
        nav=group_nav(group.id),
        problem=problem,
        group=group,
        other=other,
        same_names=[group.names[same[each.id]] for each in theirs if each.id in same],
        new_names=[each.name for each in theirs if each.id not in same],
        known=[each for each in known if each.id != group.id],
        typed_link=link,
    )


@blueprint.get("/merge")
def merge(group_id: str) -> ResponseReturnValue:
    whole, problem, changed = history.whole(store(), group_id), None, None
    kept, gone = request.args.get("player", ""), request.args.get("other", "")
    if kept and gone:
        try:
            changed = groups.preview_merge(store(), group_id, kept, gone)
        except REFUSALS as refusal:
            problem = refusal
    people = listed_people(whole)
    page = Page(
        "group/merge.html",
        nav=group_nav(whole.group.id),
        problem=problem,
        group=whole.group,
        people={person.name: person.name for person in whole.group.people},
        kept=kept,
        gone=gone,
        matches_changed=changed,
        other_way_url=_merge_url(gone, kept),
        suggestions=[
            Link(listed([first.name, second.name]), _merge_url(first.name, second.name))
            for first, second in likely_pairs(people, whole.matches)[:_MOST_PAIRS]
        ],
    )
    return show(page)


@blueprint.route("/absorb", methods=["GET", "POST"])
def absorb(group_id: str) -> ResponseReturnValue:
    """The other group's link is a secret, so even the preview is posted."""
    whole, link, other = history.whole(store(), group_id), request.form.get("link", ""), None
    problem: Problem | None = None
    host().need_server(NeedsServer("server_for_joining"))
    if request.method == "POST":
        try:
            other = history.whole(store(), _other_group_id(link))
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
    return show(join_groups_page(whole.group, other, opened_groups(), link, problem))


def _other_group_id(link: str) -> str:
    """A group is named by its link, a link to one of its matches, or its id."""
    found = _LINK.search(link.strip()[:_LONGEST_LINK])
    if found is None:
        raise Impossible("absorb_unknown")
    return matches.get(store(), found["id"]).group.id if found["kind"] == "m" else found["id"]
