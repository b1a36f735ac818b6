"""The forms that put a match's record right."""

from wtforms.validators import AnyOf

from scorekeeper.core.group.days import local_time
from scorekeeper.core.group.seasons import check_seasons_stand
from scorekeeper.core.match.edits import MatchIntent, MatchState
from scorekeeper.core.match.put_right import SetDay, Substitute
from scorekeeper.engine.verdict import Impossible
from scorekeeper.web.forms.fields import PlainForm, TextField
from scorekeeper.web.forms.periods import typed_day
from scorekeeper.web.plumbing.context import store


class RecordForm(PlainForm):
    action = TextField(validators=[AnyOf(("date", "substitute"))])
    date = TextField()
    player = TextField()
    """The id of the player whom the match shows now."""
    was = TextField()
    anyway = TextField()
    """The date, once the sender has been told what it does to a season."""

    def intent(self, state: MatchState) -> MatchIntent:
        self.check()
        if self.action.data == "substitute":
            if self.player.data not in state.match.names:
                raise Impossible("player_gone", field="player")
            return Substitute(self.player.data, self.was.data)
        if day := typed_day(self.date.data, "date"):
            if self.anyway.data != self.date.data:
                today = local_time(int(store().clock() * 1000), state.match.session.offset).date()
                check_seasons_stand(state.match, day, today)
            return SetDay(day)
        raise Impossible("bad_date", field="date", text=self.date.data)
