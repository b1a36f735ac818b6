"""A group's name, people, data and links."""

import json
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.merges import unmerge
from scorekeeper.core.group.seasons import (
    add_season,
    can_reopen,
    extent,
    measure_named,
    rank_league,
    remove_season,
    reopen_season,
    restore_season,
    running_season,
)
from scorekeeper.core.names import name_key
from scorekeeper.core.people import group_named
from scorekeeper.core.records import Person, Season
from scorekeeper.formats.layouts import SEASONS
from scorekeeper.model.verdict import (
    Conflict,
    Impossible,
    Malformed,
    NeedsServer,
    Problem,
)
from scorekeeper.services import groups, history
from scorekeeper.services.history import History, Period
from scorekeeper.web.importing.taking_back import take_back
from scorekeeper.web.kit.context import forget, host, known_groups, remember, store
from scorekeeper.web.kit.errors import show
from scorekeeper.web.kit.fields import PlainForm, TextField, json_field, sender, typed_day
from scorekeeper.web.kit.labels import from_to, session_day
from scorekeeper.web.kit.navigation import group_nav
from scorekeeper.web.kit.view import Page
from scorekeeper.wording import Label, _, counted
from scorekeeper.wording.phrases import day_text

_CONFIRMATIONS = {
    "name": Label("The group’s name is saved."),
    "rename": Label("Renamed, in every match."),
    "retire": Label("Retired. Their games are kept."),
    "return": Label("Back in the picker."),
    "merge": Label("Merged, with both histories kept."),
    "links": Label("The old links have ended. Everybody else must now scan the new code."),
    "unmerge": Label("The merge is undone."),
    "unseason": Label("The season is removed. Its sessions are kept."),
    "absorb": Label("The two groups are one."),
    "league": Label("The league is ranked that way from now on."),
    "restore_season": Label("The season is back."),
}
blueprint = Blueprint("group_settings", __name__, url_prefix="/g/<group_id>")


class SettingsForm(PlainForm):
    """Every form of the group's settings page. `action` says which button was pressed."""

    action = TextField()
    player = TextField()
    other = TextField()
    name = TextField()
    confirm = TextField()
    league_by = TextField()
    day = TextField()
    merge = TextField()
    """The id of the merge to undo."""
    taken = TextField()
    """The id of the import to take back."""

    def check_confirmed(self) -> None:
        word = self.confirm.data.strip().strip("“”„«»「」\"' ").casefold()
        wanted = _("typed to confirm|delete")
        if word not in ("delete", wanted.casefold()):
            raise Impossible("confirm_delete", field="confirm", typed=wanted)


def settings_page(
    whole: History, form: SettingsForm, problem: Problem | None, done: str, new_season: str
) -> Page:
    """`done` names the action that has just succeeded. A refused form keeps what was typed."""
    group, action, typed_name = whole.group, form.action.data, form.name.data
    today = whole.today(store().clock())
    offered = _day_for_a_season(whole, today)
    return Page(
        "group/settings.html",
        nav=group_nav(group.id),
        problem=problem,
        group=group,
        confirmation=None if problem else _confirmation(whole, done, new_season),
        group_name=typed_name if action == "name" else group.name or "",
        people=listed_people(whole),
        renaming=form.player.data if action == "rename" else None,
        typed_name=typed_name,
        seasons=[_season_row(whole, season, today) for season in reversed(group.seasons)],
        offered_day=day_text(offered, "MMMd"),
        offer_takes=_sessions_from(whole, offered),
        season_name=typed_name if action == "season" else "",
        season_day=form.day.data if action == "season" else str(offered),
        typed_confirm=form.confirm.data,
        removed_season=new_season if done == "unseason" and not problem else "",
    )


def _confirmation(whole: History, done: str, new_season: str) -> str | None:
    for season in whole.group.seasons if done == "season" else ():
        if name_key(season.name) == name_key(new_season):
            return _(
                "The season is added. It takes {sessions}.",
                sessions=_sessions_in(whole.season(season)),
            )
    return _CONFIRMATIONS.get(done)


def _season_row(whole: History, season: Season, today: date) -> tuple[object, ...]:
    days = [day_text(day) for day in (season.first_day, season.last_day) if day]
    is_running = season == running_season(whole.group, today)
    sessions = len(whole.season(season).sittings)
    return (
        season,
        from_to(days),
        sessions,
        is_running,
        can_reopen(whole.group, season),
        whole.in_play(season) if is_running else 0,
    )


def _day_for_a_season(whole: History, today: date) -> date:
    """Tomorrow, if today would take tonight's matches from the season that is running."""
    running = running_season(whole.group, today)
    sittings = whole.season(running).sittings if running else []
    return today + timedelta(days=1) if any(each.day == today for each in sittings) else today


def _sessions_from(whole: History, day: date) -> str:
    season = Season("", day)
    seasons = sorted((*whole.group.seasons, season), key=lambda each: each.first_day)
    return _sessions_in(whole.period(extent(replace(whole.group, seasons=tuple(seasons)), season)))


def _sessions_in(period: Period) -> str:
    if not period.sittings:
        return _("no session played so far")
    ends = (session_day(period.sittings[end].session) for end in (0, -1))
    return f"{counted(len(period.sittings), 'session')}: {from_to(list(ends))}"


def listed_people(whole: History) -> list[Person]:
    return [person for person in whole.group.people if person.id in whole.listed]


@blueprint.route("/settings", methods=["GET", "POST"])
def settings(group_id: str) -> ResponseReturnValue:
    form, problem = SettingsForm(request.form), None
    if request.method == "POST":
        try:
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
    if action == "delete":
        form.check_confirmed()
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
    action, player, name = form.action.data, form.player.data, form.name.data
    change, today = (
        partial(groups.change, store(), group_id, sender()),
        history.today(store(), group_id),
    )
    if action == "name":
        change(lambda group: group_named(group, name))
    elif action == "rename":
        groups.change_person(store(), group_id, sender(), player, name, None)
    elif action in ("retire", "return"):
        groups.change_person(store(), group_id, sender(), player, None, action == "retire")
    elif action == "merge":
        groups.merge(store(), group_id, player, form.other.data, sender())
    elif action == "unmerge":
        groups.write(
            store(), group_id, sender(), partial(unmerge, merge_id=form.merge.data), is_slow=True
        )
    elif action == "season":
        change(lambda group: add_season(group, name, typed_day(form.day.data) or today))
    elif action == "restore_season":
        for season in json_field("removed", SEASONS)[:1]:
            change(partial(restore_season, season=season))
    elif action == "league":
        change(
            partial(rank_league, by=measure_named(form.league_by.data, "league_by"), today=today)
        )
    elif action == "close":
        groups.close_season(store(), group_id, name, today, sender())
    elif action == "reopen":
        change(lambda group: reopen_season(group, name))
    else:
        raise Malformed("bad_request")


def _remove_season(group_id: str, name: str) -> str:
    """The next page's address holds the season, so that Undo can put it back."""
    seasons = history.whole(store(), group_id).group.seasons
    removed = tuple(each for each in seasons if each.name == name)
    groups.change(store(), group_id, sender(), lambda group: remove_season(group, name))
    kept = json.dumps(SEASONS.write(removed)) if removed else None
    return url_for(".settings", group_id=group_id, done="unseason", season=kept)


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
