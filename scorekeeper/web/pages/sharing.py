"""The group's link, sharing it, and saying whose phone this is."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.verdict import Impossible
from scorekeeper.services import MatchSummary, StoredMatch, groups, matches, tables
from scorekeeper.services.names import clean_name, find_player
from scorekeeper.web.context import known_groups, origin, remember, shareable_origin, store
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms import PlainForm, TextField, sender
from scorekeeper.web.navigation import match_nav

blueprint = Blueprint("sharing", __name__)


class JoinForm(PlainForm):
    player = TextField()
    name = TextField()


@blueprint.get("/g/<group_id>")
@blueprint.get("/g/<group_id>/now", defaults={"ask": False})
def group_link(group_id: str, ask: bool = True) -> ResponseReturnValue:
    """Leads to what is being played now, by way of a newcomer's name."""
    overview = groups.overview(store(), group_id)
    match = _shared_table(overview) or overview.now_playing
    if match is None:
        return redirect(f"/g/{group_id}/history")
    is_new = ask and known_groups().get(group_id) not in ("", *overview.names)
    return redirect(f"/m/{match.id}/join" if is_new else f"/m/{match.id}")


def _shared_table(overview: groups.Overview) -> MatchSummary | None:
    """With two tables going, a code leads to the one that showed it."""
    table = request.args.get("table")
    return next((m for m in overview.matches if m.watch_id[:4] == table and not m.over), None)


@blueprint.get("/m/<match_id>/share")
def share(match_id: str) -> str:
    match = matches.get(store(), match_id)
    reachable = shareable_origin()
    base = reachable or origin()
    going = [m for m in groups.overview(store(), match.group.id).matches if not m.over]
    table = f"?table={match.watch_id[:4]}" if len(going) > 1 else ""
    return render_template(
        "match/share.html",
        nav=match_nav(match),
        match=match,
        reachable=reachable,
        group_link=f"{base}/g/{match.group.id}{table}",
        watch_link=f"{base}/w/{match.watch_id}",
        owner=match.names.get(known_groups().get(match.group.id) or ""),
    )


@blueprint.route("/m/<match_id>/join", methods=["GET", "POST"])
def join(match_id: str) -> ResponseReturnValue:
    match, form, problem = matches.get(store(), match_id), JoinForm(request.form), None
    if request.method == "POST":
        try:
            chosen = form.player.data if form.player.data in match.names else ""
            owner = _sit_down(match, form.name.data) if "name" in request.form else chosen
            remember(match.group.id, owner=owner)
            return redirect(f"/m/{match_id}", 303)
        except Impossible as refusal:
            problem = refusal
    page = render_template(
        "match/join.html", nav=match_nav(match), match=match, form=form, problem=problem
    )
    return page, status_of(problem)


def _sit_down(match: StoredMatch, typed: str) -> str:
    name = clean_name(typed)

    def plan(now: StoredMatch) -> tables.TableChange:
        return tables.joining(now, name) or tables.TableChange()

    return find_player(
        tables.change_table(store(), match.id, plan, sender()).match.names, name, "name"
    )
