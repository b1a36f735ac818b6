"""The forms that put a match's record right."""

from wtforms.validators import AnyOf

from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.put_right import SetDay, Substitute
from scorekeeper.engine.verdict import Impossible
from scorekeeper.web.forms.fields import PlainForm, TextField
from scorekeeper.web.forms.periods import typed_day


class RecordForm(PlainForm):
    action = TextField(validators=[AnyOf(("date", "substitute"))])
    date = TextField()
    player = TextField()
    """The id of the player whom the match shows now."""
    was = TextField()

    def intent(self, state: MatchState) -> MatchIntent:
        self.check()
        if self.action.data == "substitute":
            if self.player.data not in state.match.names:
                raise Impossible("player_gone", field="player")
            return Substitute(self.player.data, self.was.data)
        if day := typed_day(self.date.data, "date"):
            return SetDay(day)
        raise Impossible("bad_date", field="date", text=self.date.data)
