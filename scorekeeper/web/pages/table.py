"""A match's players, its house rules and its log."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine import seating
from scorekeeper.engine.game import MAX_POINTS, Lineup
from scorekeeper.engine.house_rules import amend
from scorekeeper.engine.verdict import Impossible, Problem
from scorekeeper.errors import Malformed
from scorekeeper.services import StoredMatch, changes, groups, matches, tables
from scorekeeper.services.names import clean_name
from scorekeeper.services.tables import TableChange
from scorekeeper.web.context import store
from scorekeeper.web.errors import REFUSALS, status_of
from scorekeeper.web.forms import PlainForm, TextField, page_number, sender, whole_number
from scorekeeper.web.games import PAGES
from scorekeeper.web.log_lines import headline, log_line
from scorekeeper.web.navigation import match_nav
from scorekeeper.web.rule_fields import rules_form

blueprint = Blueprint("table", __name__, url_prefix="/m/<match_id>")

_LOG_PAGE = 50


class PlayerForm(PlainForm):
    action = TextField()
    player = TextField()
    other = TextField()
    name = TextField()
    start = TextField()

    def change(self, match: StoredMatch) -> TableChange:
        """Worked out from the table as it is now, so that two phones' changes both hold."""
        action, lineup = self.action.data, match.play.table.lineup
        if action == "join":
            return self._join(match)
        player, seat_count = self._here(match, self.player.data), match.play.game.seat_count
        name = match.names[player]
        moves: dict[str, Callable[[], Lineup]] = {
            "leave": lambda: seating.leave(lineup, player, seat_count),
            "skip": lambda: seating.skip_turn(lineup, player, seat_count),
            "swap": lambda: seating.swap(lineup, player, self._here(match, self.other.data)),
        }
        if action in moves:
            return TableChange(players=[match.names[each] for each in moves[action]()])
        if action == "start":
            return TableChange(starts={name: self._start()})
        if action == "dealer":
            return TableChange(dealer=name)
        if action == "starter":
            return TableChange(starter=name)
        raise Malformed("bad_request")

    def _join(self, match: StoredMatch) -> TableChange:
        name = clean_name(self.name.data)
        change = tables.joining(match, name)
        if change is None:
            raise Impossible("already_here", field="name", player=name)
        return replace(change, starts={name: self._start()}) if self.start.data.strip() else change

    def _start(self) -> int | None:
        total = whole_number(self.start.data)
        if total is None and self.start.data.strip():
            raise Impossible("start_out_of_range", field="start", most=MAX_POINTS)
        return total

    @staticmethod
    def _here(match: StoredMatch, player: str) -> str:
        if player not in match.play.table.lineup:
            raise Impossible("player_gone", field="player")
        return player


@blueprint.route("/players", methods=["GET", "POST"])
def players(match_id: str) -> ResponseReturnValue:
    form, problem = PlayerForm(request.form), None
    if request.method == "POST":
        try:
            if form.action.data == "rename":
                tables.rename_player(store(), match_id, form.player.data, form.name.data, sender())
            else:
                tables.change_table(store(), match_id, form.change, sender())
            return redirect(f"/m/{match_id}/players", 303)
        except REFUSALS as refusal:
            problem = refusal
    match = matches.get(store(), match_id)
    people = groups.overview(store(), match.group.id).people
    absent = [p for p in people if not p.retired and p.id not in match.play.table.lineup]
    return _page("players", match, problem, form=form, absent=absent)


@blueprint.route("/rules", methods=["GET", "POST"])
def rules(match_id: str) -> ResponseReturnValue:
    def change(match: StoredMatch) -> TableChange:
        wanted = TableChange(rules=rules_form(match.play.table.rules, request.form).values())
        return replace(wanted, ended=False) if "play_on" in request.form else wanted

    problem = None
    if request.method == "POST":
        try:
            play = tables.change_table(store(), match_id, change, sender()).match.play
            if not (play.over and "play_on" in request.form):
                return redirect(f"/m/{match_id}", 303)
            problem = Problem("still_over")
        except REFUSALS as refusal:
            problem = refusal
    match = matches.get(store(), match_id)
    shown = match.play.table.rules
    if match.play.over:
        with suppress(Impossible):  # already at the highest limit allowed
            shown = amend(shown, PAGES[match.play.game.key].playing_on(match.play))
    fields = rules_form(shown, request.form if problem else None)
    return _page("rules", match, problem, fields=fields)


@blueprint.post("/end")
def end(match_id: str) -> ResponseReturnValue:
    ended = request.values.get("ended") != "no"
    saved = tables.change_table(store(), match_id, lambda _: TableChange(ended=ended), sender())
    still_over = saved.match.play.over and not ended
    return redirect(f"/m/{match_id}/rules" if still_over else f"/m/{match_id}", 303)


@blueprint.get("/log")
def log(match_id: str) -> ResponseReturnValue:
    match, page = matches.get(store(), match_id), page_number()
    found = changes.read_log(store(), match, _LOG_PAGE + 1, (page - 1) * _LOG_PAGE)
    lines = [log_line(match, change) for change in found[:_LOG_PAGE]]
    return _page("log", match, None, lines=lines, page=page, has_more=len(found) > _LOG_PAGE)


def _page(name: str, match: StoredMatch, problem: Problem | None, **context: object) -> Response:
    undoable = changes.latest(store(), match).undoable
    page = render_template(
        f"match/{name}.html",
        nav=match_nav(match),
        match=match,
        play=match.play,
        names=match.names,
        pages=PAGES[match.play.game.key],
        problem=problem,
        undo_label=headline(match, undoable) if undoable else None,
        **context,
    )
    return Response(page, status_of(problem))
