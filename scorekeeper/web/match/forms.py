"""The forms that change a match's players and its house rules."""

from contextlib import suppress

from flask import request
from wtforms import BooleanField

from scorekeeper.core.match import table_changes
from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.table_changes import ChangeTable, Step
from scorekeeper.core.names import clean_name
from scorekeeper.core.people import enrol
from scorekeeper.core.records import StoredMatch
from scorekeeper.model.house_rules import amend, differences, resolve
from scorekeeper.model.stored import codecs
from scorekeeper.model.verdict import Impossible, Malformed, Problem
from scorekeeper.web.kit.fields import PlainForm, TextField, json_field
from scorekeeper.web.kit.game_pages import pages_of
from scorekeeper.web.kit.rule_fields import rules_form
from scorekeeper.web.match.basis import as_seen


class PlayerForm(PlainForm):
    """Every form of the players' page. `action` says which button was pressed."""

    action = TextField()
    player = TextField()
    other = TextField()
    name = TextField()
    tapped = TextField()
    """The name on the button that was pressed, which stands for a typed one."""
    after = TextField()

    def intent(self, state: MatchState) -> MatchIntent:
        match, action = state.match, self.action.data
        if action == "rename":
            return table_changes.RenameInMatch(self.player.data, clean_name(self.name.data))
        if action == "join":
            return self._join(match)
        player = table_changes.here(match.play.table, self.player.data)
        shared: dict[str, Step] = {
            "leave": table_changes.Leave(player),
            "swap": table_changes.Swap(player, self.other.data),
            "dealer": table_changes.GiveDeal(player),
            "starter": table_changes.GiveStart(player),
        }
        if action == "swap" and _was_done_meanwhile(state, shared[action]):
            return ChangeTable(())
        if action in shared:
            return ChangeTable((shared[action],))
        if steps := pages_of(match).player_steps(match.play, action, player):
            return ChangeTable(() if _was_done_meanwhile(state, steps[0]) else tuple(steps))
        raise Malformed("bad_request")

    def _join(self, match: StoredMatch) -> ChangeTable:
        name = clean_name(self.tapped.data or self.name.data)
        _, (player,) = enrol(match.group, [name])
        if player in match.play.table.lineup:
            raise Impossible("already_here", field="name", player=player)
        join = table_changes.Join(player, self.after.data or None)
        steps = (join, *pages_of(match).player_steps(match.play, "join", player))
        return ChangeTable(steps, (name,))


def _was_done_meanwhile(state: MatchState, step: Step) -> bool:
    """Whether another phone has made this change of seats. Made twice, a swap would undo itself."""
    seen, now = as_seen(state, "seen"), state.match.play
    if seen.table.lineup == now.table.lineup:
        return False
    with suppress(Problem):
        return step.apply(seen.game, seen.table).lineup == now.table.lineup
    return False


class JoinForm(PlainForm):
    """Says whose phone this is: a `player` at the table, a new `name`, or nobody's."""

    player = TextField()
    name = TextField()
    dealt_in = TextField()

    @property
    def is_newcomer(self) -> bool:
        return bool(self.name.raw_data)

    def intent(self, state: MatchState) -> MatchIntent:
        """Seats the newcomer."""
        name = clean_name(self.name.data)
        _, (player,) = enrol(state.match.group, [name])
        match, join = state.match, table_changes.Join(player)
        if player in match.play.table.lineup:
            raise Impossible("name_is_seated", field="name", player=player)
        late = pages_of(match).late_step(match.play) if self.dealt_in.data == "no" else None
        return ChangeTable((late, join) if late else (join,), (name,))


class HouseRulesForm(PlainForm):
    """The house rules page. The fields for the rules themselves depend on the game."""

    preset = TextField()
    shown_preset = TextField()
    notes = TextField()
    notes_were = TextField()
    play_on = BooleanField(false_values=())
    scope = TextField()
    """`match` scores every round again, and `ask` first shows what that would give."""

    def intent(self, state: MatchState) -> MatchIntent:
        change = self.change(state)
        return table_changes.Rescore(change) if self.scope.data == "match" else change

    def change(self, state: MatchState) -> ChangeTable:
        """Changes only what was changed in the form, so that two phones' changes both hold."""
        if "was" in request.form:
            was = json_field("was", codecs(state.match.play.game).rules)
        else:
            was = as_seen(state, "version").table.rules
        values = rules_form(was, request.form).values()
        if self.preset.data != self.shown_preset.data:  # no script has refilled the fields
            typed = differences(was, amend(was, values))
            values = differences(
                was, resolve(state.match.play.game.presets, self.preset.data, typed)
            )
        steps: list[Step] = [table_changes.ChangeRules(values, was)]
        if self.notes.raw_data:
            seen = self.notes_were.data if self.notes_were.raw_data else None
            steps.append(table_changes.SetNotes(self.notes.data, seen))
        if self.play_on.data:
            steps.append(table_changes.End(False))
        return ChangeTable(tuple(steps))
