"""A group's name, people, data and links."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.group.seasons import AddSeason, RemoveSeason
from scorekeeper.engine.verdict import Conflict, Impossible, note
from scorekeeper.errors import Malformed, NeedsServer
from scorekeeper.imports import service
from scorekeeper.services import groups, history
from scorekeeper.web.forms.fields import PlainForm, TextField, sender
from scorekeeper.web.forms.periods import typed_day
from scorekeeper.web.plumbing.context import forget, host, known_groups, remember, store
from scorekeeper.web.plumbing.errors import status_of
from scorekeeper.web.views.navigation import group_nav

blueprint = Blueprint("group_settings", __name__, url_prefix="/g/<group_id>")

_CONFIRMATIONS = {
    "name": note("done_name"),
    "rename": note("done_rename"),
    "retire": note("done_retire"),
    "return": note("done_return"),
    "merge": note("done_merge"),
    "links": note("done_links"),
    "unmerge": note("done_unmerge"),
    "season": note("done_season"),
    "unseason": note("done_unseason"),
    "take_back": note("done_take_back"),
    "absorb": note("done_absorb"),
}


class SettingsForm(PlainForm):
    action = TextField()
    player = TextField()
    other = TextField()
    name = TextField()
    confirm = TextField()
    day = TextField()
    merge = TextField()
    taken = TextField()


@blueprint.route("/settings", methods=["GET", "POST"])
def settings(group_id: str) -> ResponseReturnValue:
    form, problem = SettingsForm(request.form), None
    if request.method == "POST":
        try:
            return redirect(_apply(group_id, form), 303)
        except (Impossible, Conflict) as refusal:
            problem = refusal
    whole = history.whole(store(), group_id)
    page = render_template(
        "group/settings.html",
        nav=group_nav(group_id),
        group=whole.group,
        listed=whole.listed,
        today=whole.today(store().clock()),
        form=form,
        problem=problem,
        done=_CONFIRMATIONS.get(request.args.get("done", "")),
    )
    return page, status_of(problem)


def _apply(group_id: str, form: SettingsForm) -> str:
    """Makes the change, and says where to go next."""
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
    elif action == "take_back":
        service.take_back(store(), group_id, form.taken.data, sender())
    elif action == "season":
        day = typed_day(form.day.data) or history.whole(store(), group_id).today(store().clock())
        groups.change(store(), group_id, AddSeason(form.name.data, day), sender())
    elif action == "unseason":
        groups.change(store(), group_id, RemoveSeason(form.name.data), sender())
    elif action == "links":
        host().need_server(NeedsServer("server_for_links"))
        old_id, group_id = group_id, groups.replace_links(store(), group_id, sender()).id
        remember(group_id, owner=known_groups().get(old_id))
        forget(old_id)
        if match := groups.overview(store(), group_id).now_playing:
            return url_for("sharing.share", match_id=match.id, renewed="yes")
    elif action in ("delete", "forget"):
        if action == "delete":
            if form.confirm.data.strip().strip("“”\"'").casefold() != "delete":
                raise Impossible("confirm_delete", field="confirm")
            if host().has_server:
                host().need_server(NeedsServer("server_for_deleting"))
            groups.delete(store(), group_id, sender())
        else:
            host().forget(group_id)
        forget(group_id)
        return url_for("home.home")
    else:
        raise Malformed("bad_request")
    return url_for(".settings", group_id=group_id, done=action)
