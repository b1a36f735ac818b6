"""The form under two copies of a match. Every tap sends it, so the totals follow each choice."""

from scorekeeper.core.comparison.compare import Comparison
from scorekeeper.core.comparison.rows import Choices
from scorekeeper.engine.verdict import Ambiguous, Conflict
from scorekeeper.web.forms.fields import ListField, PlainForm, TextField


class ComparisonForm(PlainForm):
    chosen = ListField()
    """The earlier taps, each as `ROW=OPTION`."""
    tapped = TextField()
    save = TextField()
    shown = TextField()
    """The mark of the two copies that the page showed."""

    @property
    def choices(self) -> Choices:
        pairs = (each.rpartition("=") for each in (*self.chosen.data, self.tapped.data))
        return {key: option for key, _, option in pairs}

    def check_ready(self, comparison: Comparison, mark: str) -> None:
        """Raises a `Problem` unless the copies are as they were shown, and every row is chosen."""
        if self.shown.data != mark and comparison.questions:
            raise Conflict("look_again")
        if comparison.undecided:
            raise Ambiguous("choice_needed")
