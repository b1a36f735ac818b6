"""A group's name, people, data and links."""

import json
from datetime import date

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.seasons import (
    AddSeason,
    CloseSeason,
    RankLeague,
    RemoveSeason,
    ReopenSeason,
    RestoreSeason,
    measure_named,
)
from scorekeeper.engine.verdict import Conflict, Impossible
from scorekeeper.errors import NeedsServer
from scorekeeper.formats.group_codecs import SEASONS
from scorekeeper.services import groups, history
from scorekeeper.web.forms.fields import json_field, sender
from scorekeeper.web.forms.group_forms import SettingsForm
from scorekeeper.web.forms.periods import typed_day
from scorekeeper.web.pages.importing.taking_back import take_back
from scorekeeper.web.plumbing.context import forget, host, known_groups, remember, store
from scorekeeper.web.plumbing.errors import show
from scorekeeper.web.views.group.settings_pages import settings_page

blueprint = Blueprint("group_settings", __name__, url_prefix="/g/<group_id>")


@blueprint.route("/settings", methods=["GET", "POST"])
def settings(group_id: str) -> ResponseReturnValue:
    form, problem = SettingsForm(request.form), None
    if request.method == "POST":
        try:
            form.check()
            return redirect(_apply(group_id, form), 303)
        except (Impossible, Conflict) as refusal:
            problem = refusal
    whole = history.whole(store(), group_id)
    return show(
        settings_page(
            whole, form, problem, request.args.get("done", ""), request.args.get("season", "")
        )
    )


def _apply(group_id: str, form: SettingsForm) -> str:
    """Makes the change that the form asks for, and returns the address to go to next."""
    action = form.action.data
    if action == "links":
        return _replace_links(group_id)
    if action == "take_back":
        return take_back(group_id, form.taken.data)
    if action in ("delete", "forget"):
        return _leave(group_id, deletes=action == "delete")
    if action == "unseason":
        return _remove_season(group_id, form.name.data)
    _change(group_id, form)
    if action in ("close", "reopen"):
        return url_for("history.group_history", group_id=group_id, season=form.name.data)
    if action == "season":
        return url_for(".settings", group_id=group_id, done=action, season=form.name.data)
    return url_for(".settings", group_id=group_id, done=action)


def _change(group_id: str, form: SettingsForm) -> None:
    action, player = form.action.data, form.player.data
    if action == "name":
        groups.rename(store(), group_id, form.name.data, sender())
    elif action == "rename":
        groups.change_person(store(), group_id, player, sender(), name=form.name.data)
    elif action in ("retire", "return"):
        groups.change_person(store(), group_id, player, sender(), retired=action == "retire")
    elif action == "merge":
        groups.merge(store(), group_id, player, form.other.data, sender())
    elif action == "unmerge":
        groups.unmerge(store(), group_id, form.merge.data, sender())
    elif action == "season":
        day = typed_day(form.day.data) or _today(group_id)
        groups.change(store(), group_id, AddSeason(form.name.data, day), sender())
    elif action == "restore_season":
        for season in json_field("removed", SEASONS)[:1]:
            groups.change(store(), group_id, RestoreSeason(season), sender())
    elif action == "league":
        by = measure_named(form.league_by.data, "league_by")
        groups.change(store(), group_id, RankLeague(by, _today(group_id)), sender())
    elif action == "close":
        groups.change(store(), group_id, CloseSeason(form.name.data, _today(group_id)), sender())
    elif action == "reopen":
        groups.change(store(), group_id, ReopenSeason(form.name.data), sender())


def _remove_season(group_id: str, name: str) -> str:
    """The next page's address holds the season, so that Undo can put it back."""
    seasons = history.whole(store(), group_id).group.seasons
    removed = tuple(each for each in seasons if each.name == name)
    groups.change(store(), group_id, RemoveSeason(name), sender())
    kept = json.dumps(SEASONS.write(removed)) if removed else None
    return url_for(".settings", group_id=group_id, done="unseason", season=kept)


def _today(group_id: str) -> date:
    return history.whole(store(), group_id).today(store().clock())


def _replace_links(old_id: str) -> str:
    host().need_server(NeedsServer("server_for_links"))
    new_id = groups.replace_links(store(), old_id, sender()).id
    remember(new_id, owner=known_groups().get(old_id))
    forget(old_id)
    if match := groups.overview(store(), new_id).now_playing:
        return url_for("sharing.share", match_id=match.id, renewed="yes")
    return url_for(".settings", group_id=new_id, done="links")


def _leave(group_id: str, deletes: bool) -> str:
    """Deletes the group for everybody, or only forgets it on this phone."""
    if deletes:
        if host().has_server:
            host().need_server(NeedsServer("server_for_deleting"))
        groups.delete(store(), group_id, sender())
    else:
        host().forget(group_id)
    forget(group_id)
    return url_for("home.home")
