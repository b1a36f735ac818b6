"""The group's link, sharing it, and saying whose phone this is."""

from collections.abc import Iterable
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.names import clean_name, find_player, name_key
from scorekeeper.core.records import MatchSummary, StoredMatch
from scorekeeper.formats.hand_over import write_link
from scorekeeper.model.verdict import Impossible, NeedsServer
from scorekeeper.services import groups, matches, tables, writing
from scorekeeper.web.kit import named_phones
from scorekeeper.web.kit.context import NEEDS, host, own_table, owner_in, remember, store
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import sender
from scorekeeper.web.kit.game_pages import pages_of
from scorekeeper.web.kit.navigation import Link, history_url, scoreboard_url
from scorekeeper.web.kit.rule_fields import rules_query
from scorekeeper.web.kit.view import View, match_page
from scorekeeper.web.match.forms import JoinForm

blueprint = Blueprint("sharing", __name__)

_TABLE_MARK_LENGTH = 4


def hand_over_code(match: StoredMatch, origin: str) -> View:
    hand_over = write_link(origin + url_for("home.home"), matches.leading_to(store(), match))
    return View("sharing/hand_over.html", hand_over=hand_over, group_id=match.group.id)


def app_link(match: StoredMatch, origin: str) -> View:
    query = rules_query(match.play.game, match.play.table.rules)
    address = url_for("new_match.new_match", game=query.pop("game"))
    return View("sharing/app_link.html", link=f"{origin}{address}?{urlencode(query)}")


@blueprint.get("/g/<group_id>")
def group_link(group_id: str) -> ResponseReturnValue:
    """Leads to the match being played. A phone that is new to the group is asked whose it is."""
    return _lead_on(group_id, asks_name=True)


@blueprint.get("/g/<group_id>/now")
def now_playing(group_id: str) -> ResponseReturnValue:
    return _lead_on(group_id, asks_name=False)


def _lead_on(group_id: str, asks_name: bool) -> ResponseReturnValue:
    overview = groups.overview(store(), group_id)
    match = _shared_table(overview) or own_table(overview)
    group_id = overview.group.id  # the link may belong to a group that was joined to this one
    if match is None:
        return redirect(history_url(group_id))
    if asks_name and owner_in(overview.group) not in ("", *overview.group.names):
        return redirect(url_for(".join", match_id=match.id))
    return redirect(scoreboard_url(match.id))


def _shared_table(overview: groups.Overview) -> MatchSummary | None:
    """With two tables going, a QR code leads to the table that showed the code."""
    for match in overview.matches:
        if match.is_going and match.watch_id[:_TABLE_MARK_LENGTH] == request.args.get("table"):
            return match
    return None


@blueprint.get("/m/<match_id>/share")
def share(match_id: str) -> Response:
    match = matches.get(store(), match_id)
    try:
        host().need_server(NeedsServer("server_for_links"))
    except NeedsServer:
        code, link = hand_over_code(match, host().origin()), app_link(match, host().origin())
        response = show(match_page("sharing/share_offline.html", match, code=code, app_link=link))
        if host().has_server:
            response.headers[NEEDS] = "server"
        return response
    origins, chosen = host().shareable_origins(), request.args.get("at")
    reachable = chosen if chosen in origins else host().shareable_origin()
    origin = reachable or host().origin()
    going = [each for each in groups.overview(store(), match.group.id).matches if each.is_going]
    table = match.watch_id[:_TABLE_MARK_LENGTH] if len(going) > 1 else None
    others = [each for each in origins if each != reachable]
    page = match_page(
        "sharing/share.html",
        match,
        hand_over=hand_over_code(match, origin),
        app_link=app_link(match, origin),
        is_renewed="renewed" in request.args,
        is_reachable=reachable is not None,
        other_addresses=[Link(at, url_for(".share", match_id=match.id, at=at)) for at in others],
        group_link=origin + url_for(".group_link", group_id=match.group.id, table=table),
        watch_link=origin + url_for("scoreboard.watch", watch_id=match.watch_id),
        owner=match.names.get(owner_in(match.group) or ""),
    )
    return show(page)


@blueprint.route("/m/<match_id>/join", methods=["GET", "POST"])
def join(match_id: str) -> ResponseReturnValue:
    """The page may have been open while the table moved on to another match."""
    match = matches.newest(store(), matches.get(store(), match_id))
    form, problem = JoinForm(request.form), None
    group_id = match.group.id
    own = owner_in(match.group) or ""
    elsewhere = tables.seated_elsewhere(store(), match)
    if request.method == "POST":
        try:
            owner = _owner(match, form, elsewhere)
            remember(group_id, owner=owner)
            named_phones.give_up(group_id, own)
            return redirect(scoreboard_url(elsewhere.get(owner, match.id)), 303)
        except REFUSALS as refusal:
            problem = refusal
    page = match_page(
        "sharing/join.html",
        match,
        problem,
        form=form,
        own=own,
        taken={player for player in match.names if named_phones.is_taken(group_id, player)},
        elsewhere=list(elsewhere),
        asks_if_dealt_in=pages_of(match).late_step(match.play) is not None,
    )
    return show(page)


def _owner(match: StoredMatch, form: JoinForm, elsewhere: Iterable[str]) -> str:
    """The id of the phone's owner, who is seated first if new. "" stands for the whole table."""
    if not form.is_newcomer:
        return form.player.data if form.player.data in match.names else ""
    name = clean_name(form.name.data)
    for player in elsewhere:
        if name_key(match.names[player]) == name_key(name):
            raise Impossible("name_is_seated", field="name", player=match.names[player])
    joined = writing.change_match(store(), match.id, sender(), form.intent).match
    return find_player(joined.names, name, "name")
