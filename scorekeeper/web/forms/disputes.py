"""What the games' referee forms share. A dispute lives wholly in the page's address."""

from urllib.parse import urlencode

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.game import Game
from scorekeeper.engine.house_rules import RulesT, amend, switched
from scorekeeper.engine.table import EntryT, ResultT, TableT
from scorekeeper.web.forms.fields import ListField, PlainForm, TextField
from scorekeeper.web.forms.rule_fields import read_changes, rules_query
from scorekeeper.web.views.rules_in_use import (
    TableInUse,
    is_watched_on_the_server,
    table_in_use,
    table_mark,
)


class DisputeForm(PlainForm):
    game = TextField()
    preset = TextField()
    rules = TextField()
    seat = ListField()
    at = TextField()
    """The mark of the match that the dispute arose in."""
    named = TextField()
    """Set where the page shows the seats, so that they are no longer taken from the match."""
    trying = TextField()
    """Set when a rule has been switched on this page only, and not for the match."""

    def set_rules(self, game: Game[RulesT, TableT, EntryT, ResultT], rules: RulesT) -> None:
        query = rules_query(game, rules)
        self.preset.data, self.rules.data = query["preset"], query.get("rules", "")

    def address(self, **changes: object) -> str:
        values = {**self.data, **changes}
        kept = {name: "on" if value is True else value for name, value in values.items() if value}
        return url_for("referee.referee") + "?" + urlencode(kept, doseq=True)


def take_table(
    game: Game[RulesT, TableT, EntryT, ResultT], form: DisputeForm
) -> TableInUse[RulesT]:
    """Fills the form with the table's rules and names, so that the address holds them too."""
    table = table_in_use(game)
    form.game.data, form.seat.data = game.key, table.seats
    if table.match:
        form.at.data = table_mark(table.match)
    elif not is_watched_on_the_server():
        form.at.data = ""
    form.set_rules(game, table.rules)
    return table


def flipped(
    game: Game[RulesT, TableT, EntryT, ResultT], form: DisputeForm, rules: RulesT
) -> ResponseReturnValue | None:
    """If a house rule or a preset was tapped, redirects to the same dispute under those rules."""
    if "flip" in request.args:
        form.set_rules(game, switched(rules, request.args["flip"]))
    elif "try" in request.args:
        form.set_rules(game, amend(rules, read_changes(request.args["try"])))
    elif "book" in request.args:
        form.preset.data, form.rules.data = request.args["book"], ""
    else:
        return None
    return redirect(form.address(trying=True))
