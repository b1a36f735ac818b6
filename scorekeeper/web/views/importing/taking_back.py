"""What taking an import back would remove, or has removed."""

from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.core.records import Group, ImportRecord
from scorekeeper.engine.verdict import Problem
from scorekeeper.imports.plan.reversal import Removal
from scorekeeper.web.views.group.settings_pages import GroupPage
from scorekeeper.web.views.navigation import group_nav


class Losses(NamedTuple):
    deleted: int
    put_back: int
    seasons: list[str]
    changed_since: int = 0


@dataclass(frozen=True, kw_only=True)
class TakeBackPage(GroupPage):
    template = "import/take_back.html"
    record: ImportRecord | None
    losses: Losses | None
    """None if the import cannot be taken back."""
    is_done: bool


def take_back_page(
    group: Group, record: ImportRecord | None, removal: Removal | None, problem: Problem | None
) -> TakeBackPage:
    taken, losses = record.taken_back if record else None, None
    if taken:
        losses = Losses(taken.deleted, taken.put_back, [each.name for each in taken.seasons])
    elif removal:
        seasons = [each.name for each in removal.seasons]
        losses = Losses(len(removal.deleted), len(removal.put_back), seasons, removal.changed_since)
    return TakeBackPage(
        nav=group_nav(group.id),
        problem=problem,
        group=group,
        record=record,
        losses=losses,
        is_done=taken is not None,
    )
