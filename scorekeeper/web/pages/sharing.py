"""The group's link, sharing it, and saying whose phone this is."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.people import enrol
from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.table_changes import ChangeTable, Join
from scorekeeper.core.names import clean_name, find_player
from scorekeeper.core.records import MatchSummary, StoredMatch
from scorekeeper.errors import NeedsServer
from scorekeeper.services import changes, groups, matches
from scorekeeper.web.forms.fields import PlainForm, TextField, sender
from scorekeeper.web.plumbing.context import host, known_groups, remember, store
from scorekeeper.web.plumbing.errors import REFUSALS, status_of
from scorekeeper.web.views.navigation import history_url, match_nav, scoreboard_url

blueprint = Blueprint("sharing", __name__)

_TABLE_MARK_LENGTH = 4


class JoinForm(PlainForm):
    player = TextField()
    name = TextField()


@blueprint.get("/g/<group_id>")
def group_link(group_id: str) -> ResponseReturnValue:
    """Leads to what is being played now, by way of a newcomer's name."""
    return _lead_on(group_id, asks_name=True)


@blueprint.get("/g/<group_id>/now")
def now_playing(group_id: str) -> ResponseReturnValue:
    return _lead_on(group_id, asks_name=False)


def _lead_on(group_id: str, asks_name: bool) -> ResponseReturnValue:
    overview = groups.overview(store(), group_id)
    match = _shared_table(overview) or overview.now_playing
    group_id = overview.group.id  # the link may be that of a group which it absorbed
    if match is None:
        return redirect(history_url(group_id))
    if asks_name and known_groups().get(group_id) not in ("", *overview.group.names):
        return redirect(url_for(".join", match_id=match.id))
    return redirect(scoreboard_url(match.id))


def _shared_table(overview: groups.Overview) -> MatchSummary | None:
    """With two tables going, a code leads to the one that showed it."""
    for match in overview.matches:
        if match.is_going and match.watch_id[:_TABLE_MARK_LENGTH] == request.args.get("table"):
            return match
    return None


@blueprint.get("/m/<match_id>/share")
def share(match_id: str) -> str:
    match = matches.get(store(), match_id)
    host().need_server(NeedsServer("server_for_sharing"))
    origins, chosen = host().shareable_origins(), request.args.get("at")
    reachable = chosen if chosen in origins else host().shareable_origin()
    origin = reachable or host().origin()
    going = [each for each in groups.overview(store(), match.group.id).matches if each.is_going]
    table = match.watch_id[:_TABLE_MARK_LENGTH] if len(going) > 1 else None
    return render_template(
        "match/share.html",
        nav=match_nav(match),
        match=match,
        reachable=reachable,
        others=[each for each in origins if each != reachable],
        group_link=origin + url_for(".group_link", group_id=match.group.id, table=table),
        watch_link=origin + url_for("scoreboard.watch", watch_id=match.watch_id),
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
            return redirect(scoreboard_url(match_id), 303)
        except REFUSALS as refusal:
            problem = refusal
    page = render_template(
        "match/join.html", nav=match_nav(match), match=match, form=form, problem=problem
    )
    return page, status_of(problem)


def _sit_down(match: StoredMatch, typed: str) -> str:
    name = clean_name(typed)

    def read(state: MatchState) -> MatchIntent:
        _, (player,) = enrol(state.match.group, [name])
        return ChangeTable((Join(player),), (name,))

    joined = changes.change_match(store(), match.id, sender(), read).match
    return find_player(joined.names, name, "name")
