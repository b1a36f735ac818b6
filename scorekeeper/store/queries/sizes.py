"""How much a group stores, when it last changed, and which changes make it grow."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Table, func, select

from scorekeeper.core.commands import AddMatch, Effect, RewriteMatch
from scorekeeper.core.records import Kind
from scorekeeper.store.models import changes, matches, rounds
from scorekeeper.store.queries import group_rows
from scorekeeper.store.work import Work

# Roughly what a row's other columns and its indexes take.
_MATCH_BYTES, _ROUND_BYTES, _LINE_BYTES = 400, 20, 100


def of_group(work: Work, group_id: str) -> int:
    """The group's size in bytes. Deleted matches count for as long as they are kept."""
    own = matches.c.group_id == group_rows.key_of(work, group_id)

    def total(table: Table, size: ColumnElement[int]) -> int:
        source = matches if table is matches else table.join(matches)
        return int(work.run(select(func.sum(size)).select_from(source).where(own)).scalar() or 0)

    length = func.length
    return (
        total(matches, length(matches.c.state) + length(matches.c.summary) + _MATCH_BYTES)
        + total(rounds, length(rounds.c.data) + _ROUND_BYTES)
        + total(changes, length(changes.c.before) + length(changes.c.after) + _LINE_BYTES)
    )


def last_change(work: Work, group_id: str) -> int | None:
    own = matches.c.group_id == group_rows.key_of(work, group_id)
    latest: int | None = work.run(select(func.max(matches.c.changed_at)).where(own)).scalar()
    return latest


def group_added_to(effects: Sequence[Effect]) -> str | None:
    """The id of the group that gains a match, or a file's rounds. Play is never bounded."""
    for each in effects:
        if isinstance(each, AddMatch) or (isinstance(each, RewriteMatch) and _brings_rounds(each)):
            return each.match.group.id
    return None


def _brings_rounds(rewrite: RewriteMatch) -> bool:
    line = rewrite.log[-1]
    return line.kind is Kind.IMPORT and len(rewrite.match.play.rounds) > len(line.before.rounds)
