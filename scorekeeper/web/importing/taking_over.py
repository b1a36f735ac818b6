"""Taking over a match from a hand-over link, which was scanned, opened or pasted."""

from functools import partial

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.people import likely_group
from scorekeeper.imports import taking_over as service
from scorekeeper.imports.matches.link_reader import read_link
from scorekeeper.model.verdict import note
from scorekeeper.services import copies
from scorekeeper.services.sender import new_seed
from scorekeeper.web.copies.comparison import FROM_A_LINK, ComparisonForm, comparison_page
from scorekeeper.web.kit.context import host, opened_groups, remember_scoring, store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import sender
from scorekeeper.web.kit.game_pages import pages_named
from scorekeeper.web.kit.navigation import Nav, scoreboard_url
from scorekeeper.web.kit.view import Page
from scorekeeper.wording.phrases import capital

blueprint = Blueprint("taking_over", __name__)


@blueprint.route("/take-over", methods=["GET", "POST"])
def take_over() -> ResponseReturnValue:
    if request.method == "GET":
        return redirect(url_for("home.home"))
    return offer(request.form.get("link", ""))


def offer(link: str) -> ResponseReturnValue:
    """Shows the link's match, or how this phone's copy differs. `save` takes the match over."""
    form, problem = ComparisonForm(request.form), None
    handed, known = read_link(link.encode(errors="replace")), opened_groups()
    owner = service.group_that_has(store(), handed, known)
    target = owner or likely_group(known, list(handed.people.names.values()))
    if owner is None and "group" in request.form:
        target = next((each for each in known if each.id == request.form["group"]), None)
    compare = partial(
        service.compared, handed, target.id if target else None, new_seed(), form.choices
    )
    if form.save.data:
        try:
            if target is None:
                host().admit_new_group()
            match = copies.save(store(), compare, form.shown.data, sender())
            remember_scoring(match.group.id, match.id)
            return redirect(scoreboard_url(match.id), 303)
        except REFUSALS as refusal:
            problem = refusal
    compared = copies.preview(store(), compare)
    group, outcome = compared.group, compared.meeting.outcome
    behind = service.matches_behind(store(), handed, group.id)
    remarks = [note("link_left_behind", count=behind)] if behind else []
    if outcome.rows:
        hidden = [("link", link), ("shown", compared.shown), ("group", group.id)]
        page = comparison_page(outcome, group.names, FROM_A_LINK, hidden, Nav(), problem)
        return show(page.but(address=url_for("taking_over.take_over"), remarks=remarks))
    *earlier, last = outcome.matches
    if last.is_deleted:
        remarks.append(note("link_match_deleted"))
    if any(each.pair.own is None or each.play != each.pair.own.play for each in earlier):
        remarks.append(note("link_brings_earlier"))
    return show(
        Page(
            "importing/take_over.html",
            problem=problem,
            link=link,
            play=last.play,
            names=group.names,
            rules=capital(pages_named(last.play.game.key).summary(last.play.table.rules)),
            groups=known,
            target=target,
            is_known=owner is not None,
            remarks=remarks,
        )
    )
