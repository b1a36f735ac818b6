"""The pages that belong to a match and lead back to its scoreboard."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from flask import request

from scorekeeper.core.records import Person, StoredMatch
from scorekeeper.engine.house_rules import amend
from scorekeeper.engine.stored import codecs
from scorekeeper.engine.verdict import Impossible, Problem
from scorekeeper.services import changes
from scorekeeper.web.forms.match_forms import JoinForm, PlayerForm
from scorekeeper.web.forms.rule_fields import rules_form
from scorekeeper.web.games import pages_of
from scorekeeper.web.plumbing.context import store
from scorekeeper.web.views.log_lines import LogLine, Recent, log_line, recent
from scorekeeper.web.views.match.handing_over import AppLink, HandOverCode
from scorekeeper.web.views.navigation import Link, Pager, match_nav, pager
from scorekeeper.web.views.rules.presets import Presets, presets
from scorekeeper.web.views.rules.rule_inputs import RuleInputs, rule_inputs
from scorekeeper.web.views.view import Page, View
from scorekeeper.wording.phrases import capital

_LOG_LINES_PER_PAGE = 50


@dataclass(frozen=True, kw_only=True)
class MatchPage(Page):
    match: StoredMatch


def stage(match: StoredMatch) -> str:
    """The line under a match's title, such as "Round 4 · to 100"."""
    play = match.play
    now = "Over" if play.over else f"{capital(play.game.round_word)} {play.next_number}"
    practice = ["Practice"] if play.table.practice else []
    if play.table.final:  # with its goal too, the line would not fit a phone
        return " · ".join([*practice, "Final", now])
    return " · ".join([*practice, now, pages_of(match).goal(play.table.rules)])


class Seat(NamedTuple):
    player: str
    is_open: bool
    """Set when a change to this player was refused."""
    typed_name: str
    holds_cards: bool
    others: dict[str, str]
    game_form: View | None


@dataclass(frozen=True, kw_only=True)
class PlayersPage(MatchPage):
    template = "match/players.html"
    recent: Recent
    seating: dict[str, list[Seat]]
    absent: list[Person]
    typed_newcomer: str
    newcomer_fields: View | None
    join_label: str


def players_page(match: StoredMatch, form: PlayerForm, problem: Problem | None) -> PlayersPage:
    play, names, pages = match.play, match.names, pages_of(match)
    lineup, refused = play.table.lineup, form.action.data if problem else None

    def seat(player: str) -> Seat:
        is_open = problem is not None and form.player.data == player
        return Seat(
            player=player,
            is_open=is_open,
            typed_name=form.name.data if is_open and refused == "rename" else names[player],
            holds_cards=player in play.seats,
            others={other: names[other] for other in lineup if other != player},
            game_form=pages.seat_form(play, player, refused if is_open else None),
        )

    return PlayersPage(
        nav=match_nav(match),
        problem=problem,
        match=match,
        recent=recent(match),
        seating={title: list(map(seat, people)) for title, people in pages.seating(play).items()},
        absent=[each for each in match.group.people if not each.retired and each.id not in lineup],
        typed_newcomer=form.name.data if refused == "join" else "",
        newcomer_fields=pages.newcomer_fields(was_refused=refused == "join"),
        join_label=pages.join_label,
    )


@dataclass(frozen=True, kw_only=True)
class HouseRulesPage(MatchPage):
    template = "match/rules.html"
    presets: Presets
    inputs: RuleInputs
    was: str
    """The rules that the form began from, as JSON."""
    notes: str


def house_rules_page(match: StoredMatch, problem: Problem | None) -> HouseRulesPage:
    play, pages = match.play, pages_of(match)
    rules = suggested = play.table.rules
    if play.over:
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
        inputs=rule_inputs(rules, form, problem),
        was=was,
        notes=request.form.get("notes", "") if problem else play.table.notes,
    )


@dataclass(frozen=True, kw_only=True)
class LogPage(MatchPage):
    template = "match/log.html"
    recent: Recent
    lines: list[LogLine]
    pager: Pager


def log_page(match: StoredMatch, page: int) -> LogPage:
    size = _LOG_LINES_PER_PAGE
    found = changes.read_log(store(), match, size + 1, (page - 1) * size)
    return LogPage(
        nav=match_nav(match),
        match=match,
        recent=recent(match),
        lines=[log_line(match, change) for change in found[:size]],
        pager=pager(page, has_more=len(found) > size),
    )


@dataclass(frozen=True, kw_only=True)
class JoinPage(MatchPage):
    template = "match/join.html"
    form: JoinForm
    own: str
    taken: set[str]
    """The players whom some phone has been named for."""
    elsewhere: list[str]
    """The players at the session's other tables."""


@dataclass(frozen=True, kw_only=True)
class SharePage(MatchPage):
    template = "match/share.html"
    hand_over: HandOverCode
    app_link: AppLink
    is_renewed: bool
    is_reachable: bool
    other_addresses: list[Link]
    group_link: str
    watch_link: str
    owner: str | None
