"""The pages on which a phone's owner settles whatever could not simply be synced."""

from flask import Blueprint, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.comparison.compare import Comparison
from scorekeeper.device.phone_store import PhoneStore
from scorekeeper.device.syncing.forks import Fork
from scorekeeper.device.waiting.views import waiting_page
from scorekeeper.engine.verdict import Problem
from scorekeeper.web.forms.comparison_form import ComparisonForm
from scorekeeper.web.plumbing.context import known_groups
from scorekeeper.web.plumbing.errors import show
from scorekeeper.web.views.navigation import Nav, scoreboard_url
from scorekeeper.web.views.refusals.comparison_page import comparison_page
from scorekeeper.wording import explain

blueprint = Blueprint("waiting", __name__, url_prefix="/waiting")
_LONGEST_WORD = 200


def _store() -> PhoneStore:
    store: PhoneStore = current_app.extensions["store"]
    return store


def _fork(name: str) -> Fork | None:
    return next((fork for fork in _store().standing.forks if fork.name == name), None)


def _done(address: str | None = None) -> ResponseReturnValue:
    _store().reload(_store().records)
    return redirect(address or url_for("home.scores"), 303)


@blueprint.get("")
def waiting() -> ResponseReturnValue:
    return show(waiting_page(_store()))


@blueprint.route("/copies/<name>", methods=["GET", "POST"])
def compare(name: str) -> ResponseReturnValue:
    fork, form, problem = _fork(name), ComparisonForm(request.form), None
    if fork is None:  # settled already, as by a second tap
        return redirect(url_for("home.scores"), 303)
    comparison = fork.compared(form.choices)
    if form.save.data:
        try:
            form.check_ready(comparison, fork.mark)
            return _settle(fork, comparison)
        except Problem as refusal:
            problem = refusal
    page = comparison_page(
        comparison,
        fork.group.names,
        hidden=[("shown", fork.mark)],
        nav=Nav(),
        problem=problem,
        title="This phone and the server differ" if fork.is_loss else "Two phones kept this match",
        unplaced=[explain(why, fork.group.names) for _, why in fork.failed],
    )
    return show(page)


def _settle(fork: Fork, comparison: Comparison) -> ResponseReturnValue:
    owner = known_groups().get(fork.group_id)
    actor = owner if owner and owner in fork.group.names else "phone"
    moved = _store().standing.settle(fork, comparison, actor)
    kept = [each.theirs or each.mine for each in comparison.results if not each.is_deleted]
    last = kept[-1] if kept else None
    return _done(scoreboard_url(moved.get(last.id, last.id)) if last else None)


@blueprint.post("/lost/<group_id>")
def put_back(group_id: str) -> ResponseReturnValue:
    standing, fork = _store().standing, _fork(group_id)
    if group_id in standing.unknown:
        standing.put_back(group_id)
    elif fork:
        comparison = fork.compared({})
        if comparison.questions or fork.failed:
            return redirect(url_for(".compare", name=fork.name), 303)
        return _settle(fork, comparison)
    return _done()


@blueprint.post("/groups/<group_id>")
def give_up(group_id: str) -> ResponseReturnValue:
    """Forgets what the server has lost, or what waits for a link that has ended."""
    standing = _store().standing
    if group_id in (*standing.gone, *standing.unknown):
        standing.forget(group_id)
    elif fork := _fork(group_id):
        standing.discard(fork)
    return _done(url_for("home.home"))


@blueprint.post("/invitation")
def give_word() -> ResponseReturnValue:
    """The next sync takes the word along. If it is wrong, the server asks again."""
    records = _store().records
    records.put("invite", {"word": request.form.get("invite", "")[:_LONGEST_WORD]})
    records.drop("uninvited")
    return _done()


@blueprint.post("/<strand>")
def choose(strand: str) -> ResponseReturnValue:
    standing = _store().standing
    if strand in standing.stuck:
        if "discard" in request.args:
            standing.queue.remove(standing.queue.strand(strand))
        else:
            standing.insist(strand)
    return _done(url_for(".waiting"))
