"""The pages on which a phone's owner settles whatever could not simply be synced."""

from flask import Blueprint, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.device.phone_store import PhoneStore
from scorekeeper.device.waiting.views import waiting_page
from scorekeeper.services.copies import check_ready
from scorekeeper.sync.own_records import HEAD
from scorekeeper.web.forms.comparison_form import ComparisonForm
from scorekeeper.web.forms.fields import sender
from scorekeeper.web.plumbing.errors import REFUSALS, show
from scorekeeper.web.views.navigation import Nav, scoreboard_url
from scorekeeper.web.views.refusals.comparison_page import FROM_THIS_PHONE, comparison_page

blueprint = Blueprint("waiting", __name__, url_prefix="/waiting")
_LONGEST_WORD = 200


def _store() -> PhoneStore:
    store: PhoneStore = current_app.extensions["store"]
    return store


def _done(address: str | None = None) -> ResponseReturnValue:
    _store().reload(_store().records)
    return redirect(address or url_for("home.scores"), 303)


@blueprint.get("")
def waiting() -> ResponseReturnValue:
    return show(waiting_page(_store()))


@blueprint.route("/copies/<name>", methods=["GET", "POST"])
def compare(name: str) -> ResponseReturnValue:
    form, problem, store = ComparisonForm(request.form), None, _store()
    compared = store.standing.comparison(name, form.choices)
    if compared is None:  # settled already, as by a second tap
        return redirect(url_for("home.scores"), 303)
    group, meeting = compared
    if form.save.data:
        try:
            check_ready(meeting.outcome, form.shown.data == compared.shown)
            stamp = sender().stamp(int(store.clock() * 1000), group)
            last = store.standing.settle(compared, stamp)
            store.keep_writers()
            return _done(scoreboard_url(last))
        except REFUSALS as refusal:
            problem = refusal
    hidden = [("shown", compared.shown)]
    return show(
        comparison_page(meeting.outcome, group.names, FROM_THIS_PHONE, hidden, Nav(), problem)
    )


@blueprint.post("/lost/<group_id>")
def put_back(group_id: str) -> ResponseReturnValue:
    standing = _store().standing
    if group_id in (*standing.lost, *standing.unknown):
        standing.put_back(group_id)
    return _done()


@blueprint.post("/groups/<group_id>")
def give_up(group_id: str) -> ResponseReturnValue:
    """Forgets what the server has lost, or what waits for a link that has ended."""
    _store().standing.forget(group_id)
    return _done(url_for("home.home"))


@blueprint.post("/invitation")
def give_word() -> ResponseReturnValue:
    """The next sync takes the word along. If it is wrong, the server asks again."""
    records = _store().records
    records.put("invite", {"word": request.form.get("invite", "")[:_LONGEST_WORD]})
    records.drop("uninvited")
    return _done()


@blueprint.post("/refused/<group_id>/<name>")
def discard(group_id: str, name: str) -> ResponseReturnValue:
    standing = _store().standing
    if any(refusal[:2] == (group_id, name) for refusal in standing.refusals):
        is_only_copy = name == HEAD and group_id not in standing.confirmed.groups
        standing.own.drop(group_id, standing.own.of(group_id) if is_only_copy else [name])
    return _done(url_for(".waiting"))


@blueprint.post("/unread")
def discard_unread() -> ResponseReturnValue:
    _store().records.drop(*_store().records.under("unread"))
    return _done(url_for(".waiting"))
