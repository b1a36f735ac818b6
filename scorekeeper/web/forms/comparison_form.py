"""The form under two copies of a match. Every tap sends it, so the totals follow each choice."""

from scorekeeper.core.copies.questions import Choices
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
