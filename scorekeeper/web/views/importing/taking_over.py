"""What a phone shows when it is handed a match that it does not have yet."""

from dataclasses import dataclass

from scorekeeper.core.records import Group, Names
from scorekeeper.engine.match import SomeMatch
from scorekeeper.engine.verdict import Note
from scorekeeper.web.views.view import Page


@dataclass(frozen=True, kw_only=True)
class TakeOverPage(Page):
    template = "import/take_over.html"
    link: str
    play: SomeMatch
    names: Names
    rules: str
    groups: list[Group]
    """The groups that the match could join. Empty if a group has this match already."""
    target: Group | None
    is_known: bool
    remarks: list[Note]
