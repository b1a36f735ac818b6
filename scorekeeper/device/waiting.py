"""The pages on which a phone's owner settles whatever could not simply be synced."""

from flask import Blueprint, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.records import Group, StoredMatch
from scorekeeper.device.phone_store import PhoneStore
from scorekeeper.formats.reasons import read_reason
from scorekeeper.model.verdict import Problem, note
from scorekeeper.services.copies import Compared, check_ready
from scorekeeper.sync.own_records import HEAD
from scorekeeper.web.copies.comparison import FROM_THIS_PHONE, ComparisonForm, comparison_page
from scorekeeper.web.kit.errors import REFUSALS, show
from scorekeeper.web.kit.fields import sender
from scorekeeper.web.kit.navigation import Link, Nav, scoreboard_url
from scorekeeper.web.kit.view import Page
from scorekeeper.wording import _, explain

blueprint = Blueprint("waiting", __name__, url_prefix="/waiting")
_LONGEST_WORD = 200


def waiting_page(store: PhoneStore, problem: Problem | None = None) -> Page:
    standing = store.standing
    return Page(
        "waiting/page.html",
        problem=problem,
        comparisons=[
            Link(label=_about(each), url=_comparison_url(each)) for each in standing.to_compare
        ],
        losses=_losses(store),
        stranded=[(each, _changes(store, each)) for each in standing.gone],
        refusals=standing.refusals,
        unread=[
            read_reason(store.records.get(key)["reason"]) for key in store.records.under("unread")
        ],
        waiting=sum(_changes(store, each) for each in standing.own.group_ids()),
        uninvited=read_reason(store.records.get("uninvited", "")),
    )


def board_notices(store: PhoneStore, match: StoredMatch) -> list[tuple[str, Link | None]]:
    """One quiet line for each thing that needs a choice. Play goes on meanwhile."""
    standing, lines = store.standing, list[tuple[str, Link | None]]()
    more = Link(label=_("See what to do"), url=url_for("waiting.waiting"))
    once = store.records.get("counted-once", {})
    if once == {"match": match.id, "number": len(match.play.rounds)}:
        word = match.play.game.round_word
        lines.append((explain(note("counted_once", word=word, number=once["number"])), None))
    for compared in standing.to_compare:
        is_here = any(copy.match.id == match.id for copy in compared.meeting.arriving)
        text = _("Two phones kept this match.") if is_here else _("Two phones kept another match.")
        link = Link(label=_("Compare"), url=_comparison_url(compared))
        lines.append((text, link))
    lines += [(what, more) for _group, what in _losses(store)]
    if match.group.id in standing.gone:
        text = _(
            "This group’s link has ended, with {count:count=change} still on this phone.",
            count=_changes(store, match.group.id),
        )
        lines.append((text, more))
    if "uninvited" in store.records:
        give = Link(label=_("Give it"), url=more.url)
        lines.append((_("A new group waits on this phone for the server’s invitation word."), give))
    if standing.refusals or store.records.under("unread"):
        lines.append((_("A change on this phone has not gone in."), more))
    return lines


def _comparison_url(compared: Compared) -> str:
    return url_for("waiting.compare", name=compared.meeting.arriving[0].match.id)


def _about(compared: Compared) -> str:
    return _(
        "Compare two copies of a {game} match", game=compared.meeting.arriving[0].play.game.title
    )


def _losses(store: PhoneStore) -> list[tuple[Group, str]]:
    standing, losses = store.standing, []
    for group_id in dict.fromkeys((*standing.unknown, *standing.lost)):
        shown, confirmed = (
            {
                name: kept.summary.rounds
                for name, kept in each.matches.items()
                if kept.group_id == group_id
            }
            for each in (store.contents, standing.confirmed)
        )
        if group_id in standing.unknown:
            what = _(
                "The server is missing a group with {count:count=round} that this phone has.",
                count=sum(shown.values()),
            )
        else:
            lost = shown.keys() & standing.own.of(group_id, "lost").keys()
            rounds = sum(max(shown[name] - confirmed.get(name, 0), 0) for name in lost)
            what = _("The server is missing some changes that this phone has.")
            if rounds:
                what = _(
                    "The server is missing {count:count=round} that this phone has.", count=rounds
                )
        losses.append((store.contents.groups[group_id], what))
    return losses


def _changes(store: PhoneStore, group_id: str) -> int:
    own = store.standing.own.of(group_id).values()
    return max(sum(each.get("changes", 0) for each in own), 1)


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
