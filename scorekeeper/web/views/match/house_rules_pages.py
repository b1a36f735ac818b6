"""Changing a match's house rules, from now on or for the whole match."""

import json
from contextlib import suppress
from dataclasses import dataclass

from flask import request

from scorekeeper.core.match.edits import MatchState
from scorekeeper.core.match.table_changes import ChangeTable, Rescore
from scorekeeper.core.records import StoredMatch
from scorekeeper.engine.house_rules import amend
from scorekeeper.engine.stored import codecs
from scorekeeper.engine.verdict import Impossible, Problem
from scorekeeper.web.forms.rule_fields import rules_form
from scorekeeper.web.games import pages_of
from scorekeeper.web.views.match.match_pages import MatchPage
from scorekeeper.web.views.navigation import match_nav
from scorekeeper.web.views.rules.presets import Presets, presets
from scorekeeper.web.views.rules.rule_inputs import RuleInputs, rule_inputs
from scorekeeper.wording import explain


@dataclass(frozen=True, kw_only=True)
class HouseRulesPage(MatchPage):
    template = "match/rules.html"

    presets: Presets
    inputs: RuleInputs
    was: str
    """The rules that the form began from, as JSON."""
    notes: str
    result: list[str]
    """What the round that the table plays differently came to. Empty on the whole page of rules."""
    offers_rescoring: bool
    is_for_whole_match: bool


def house_rules_page(
    match: StoredMatch, problem: Problem | None, is_about_last_round: bool
) -> HouseRulesPage:
    play, pages = match.play, pages_of(match)
    rules = suggested = play.table.rules
    behind = pages.rules_behind(play.rounds[-1]) if play.rounds else ()
    first = behind if is_about_last_round else ()
    if play.over and not first:
        with suppress(Impossible):  # already at the highest limit allowed
            suggested = amend(rules, pages.playing_on(play))
    was = json.dumps(codecs(play.game).rules.write(rules))
    if isinstance(problem, Impossible):
        was = request.form.get("was", was)  # the form comes back as it was typed
    form = rules_form(suggested, request.form if problem else None)
    return HouseRulesPage(
        nav=match_nav(match),
        problem=problem,
        match=match,
        presets=presets(pages, suggested, is_as_typed=problem is not None),
        inputs=rule_inputs(rules, form, problem, first),
        was=was,
        notes=request.form.get("notes", "") if problem else play.table.notes,
        result=[explain(each, match.names) for each in pages.announcements(play)] if first else [],
        offers_rescoring=any(map(pages.rules_behind, reversed(play.rounds))),
        is_for_whole_match=request.form.get("scope") in ("ask", "match"),
    )


@dataclass(frozen=True, kw_only=True)
class RescoringPage(MatchPage):
    template = "match/rescoring.html"

    fields: list[tuple[str, str]]
    """The rules as they were sent, to send again with the answer."""
    totals: dict[str, int]
    """Empty if the match cannot be scored again."""
    obstacle: str | None
    winners: tuple[str, ...]


def rescoring_page(match: StoredMatch, change: ChangeTable) -> RescoringPage:
    """Raises a `Problem` for rules that the table cannot have even from now on."""
    state, totals, obstacle, play = MatchState(match), {}, None, match.play
    change.edit(state)
    try:
        edit = Rescore(change).edit(state)
        play = edit.play if edit else play
        totals = play.scores
    except Impossible as problem:
        obstacle = explain(problem, match.names)
    sent = request.form.items(multi=True)
    return RescoringPage(
        nav=match_nav(match),
        match=match,
        fields=[pair for pair in sent if pair[0] not in ("scope", "csrf_token", "key", "offset")],
        totals=totals,
        obstacle=obstacle,
        winners=play.winners if totals else (),
    )
