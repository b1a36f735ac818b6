"""Commands that could not go in. Each stays, beside its rival, until someone chooses."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.core.commands import Stamp
from scorekeeper.core.match.choices import Choice, choices
from scorekeeper.core.match.edits import MatchIntent
from scorekeeper.core.match.rounds import AddRound, CorrectRound, ForDeal
from scorekeeper.core.records import StoredMatch
from scorekeeper.device.phone_store import PhoneStore
from scorekeeper.device.queue import as_sent
from scorekeeper.engine.verdict import Conflict, Problem, note
from scorekeeper.errors import NotFound
from scorekeeper.formats.replica import mark
from scorekeeper.services import matches
from scorekeeper.sync.replay import Fate, Outcome
from scorekeeper.web.games import pages_of
from scorekeeper.web.views.navigation import scoreboard_url
from scorekeeper.wording import explain

blueprint = Blueprint("conflicts", __name__, url_prefix="/waiting")


class Case(NamedTuple):
    outcome: Outcome
    match: StoredMatch | None
    reason: str
    theirs: list[str]
    mine: list[str]
    held: list[Outcome]
    corrections: list[Outcome]
    """Those of the entry itself, which are part of "mine"."""
    choices: dict[str, Choice | None]
    """By a mark of what each would do, so that a page gone stale chooses nothing. None discards."""


def _store() -> PhoneStore:
    store: PhoneStore = current_app.extensions["store"]
    return store


def _cases(store: PhoneStore) -> list[Case]:
    return [
        _case(store, each, each.problem)
        for each in store.stuck
        if each.problem and (each.fate is Fate.REFUSED or isinstance(each.problem, NotFound))
    ]


def _case(store: PhoneStore, outcome: Outcome, problem: Problem) -> Case:
    sent, intent, match = outcome.sent, outcome.intent, None
    held = [each for each in store.stuck if each.behind == sent.id]
    with suppress(NotFound), store.reading() as transaction:
        match = transaction.match(sent.match or "")
    if match is None or not isinstance(intent, MatchIntent):
        return Case(outcome, match, explain(problem), [], [], held, [], {"discard": None})
    corrections = []
    for each in held:
        later = each.intent
        if not (isinstance(intent, AddRound) and isinstance(later, CorrectRound)):
            continue
        if later.serial == intent.deal.serial:
            intent = intent.corrected(match.play.game, later)
            corrections.append(each)
    held = [each for each in held if each not in corrections]
    rival = intent.rival(match.play) if isinstance(problem, Conflict) else None
    theirs, mine = (
        pages_of(match).entry_lines(entry, match.names) if entry else []
        for entry in (rival, intent.offered())
    )
    ways_on = choices(intent, problem, match, matches.newest(store, match))
    if problem.code == "server_said":
        ways_on = [Choice(note("choice_try_again"), match, intent), ways_on[-1]]
    marked = {mark(way.label, way.match.id, way.intent, theirs): way for way in ways_on}
    reason = explain(problem, match.names)
    return Case(outcome, match, reason, theirs, mine, held, corrections, {**marked})


def _stranded(store: PhoneStore) -> dict[str, int]:
    """How many commands wait for each group whose link has ended."""
    gone = [key.removeprefix("gone/") for key in store.records.under("gone")]
    return {each: sum(sent.group == each for sent in store.queue.waiting) for each in gone}


def notices(store: PhoneStore, match: StoredMatch) -> Markup:
    cases = _cases(store)
    own = [case for case in cases if case.outcome.sent.match == match.id]
    stranded = {each: count for each, count in _stranded(store).items() if each == match.group.id}
    if not (cases or stranded):
        return Markup()
    page = render_template(
        "waiting/cases.html", cases=own, stranded=stranded, elsewhere=len(cases) - len(own)
    )
    return Markup(page)


@blueprint.get("")
def waiting() -> str:
    store = _store()
    return render_template(
        "waiting/page.html",
        cases=_cases(store),
        stranded=_stranded(store),
        elsewhere=0,
        count=len(store.queue.waiting),
    )


@blueprint.post("/<command_id>")
def choose(command_id: str) -> ResponseReturnValue:
    store, picked = _store(), request.args.get("choice", "")
    case = next((each for each in _cases(store) if each.outcome.sent.id == command_id), None)
    if case is None:  # a second tap
        return redirect(url_for("home.scores"), 303)
    choice = case.choices.get(picked)
    if picked in case.choices:
        for each in (case.outcome, *case.corrections):
            store.queue.remove(each.sent)
        if choice and choice.intent:
            _send_again(store, case, choice.match, choice.intent)
        store.reload(store.records)
    match = choice.match if choice else case.match
    return redirect(scoreboard_url(match.id) if match else url_for(".waiting"), 303)


def _send_again(store: PhoneStore, case: Case, match: StoredMatch, chosen: MatchIntent) -> None:
    """If the entry moves to another place, those held behind it move as far."""
    old = case.outcome.intent
    again = [(case.outcome.sent, chosen)]
    for each in case.held:
        assert isinstance(each.intent, MatchIntent)  # no other kind is ever held
        intent = each.intent
        if isinstance(old, ForDeal) and isinstance(chosen, ForDeal):
            intent = intent.moved(old.deal.serial, chosen.deal.serial - old.deal.serial)
        again.append((each.sent, intent))
    for sent, intent in again:
        stamp = Stamp(sent.id, sent.actor, sent.at)
        known = replace(intent, knows_successor=True)
        new = as_sent(stamp, known, match, (), store.confirmed)
        store.queue.move_to_the_back(replace(new, despite=sent.despite))


@blueprint.post("/groups/<group_id>")
def give_up(group_id: str) -> ResponseReturnValue:
    store = _store()
    if group_id in _stranded(store):
        for sent in [each for each in store.queue.waiting if each.group == group_id]:
            store.queue.remove(sent)
        store.reload(store.records)
    return redirect(url_for("home.home"), 303)
