"""Reads and rewrites many matches at once, with a few queries for hundreds of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from sqlalchemy import Table, bindparam, delete, insert, select, update

from scorekeeper.core.commands import RewriteMatch
from scorekeeper.core.records import Logged
from scorekeeper.model.verdict import Corrupt
from scorekeeper.store.models import changes, rounds
from scorekeeper.store.models import matches as match_table
from scorekeeper.store.queries import group_rows, log_rows, match_rows
from scorekeeper.store.work import News, SqlRow, Work, stored_match

_AT_ONCE = 400


def every_match(work: Work, group_id: str) -> Iterator[Logged | None]:
    """Each of the group's matches with its log. None stands for a damaged match."""
    query = select(match_table.c.id).filter_by(group_id=group_rows.key_of(work, group_id))
    keys = work.run(query.order_by(match_table.c.id)).scalars().all()
    for first in range(0, len(keys), _AT_ONCE):
        yield from (logged for _, logged in readable(work, keys[first : first + _AT_ONCE]))


def readable(work: Work, keys: Sequence[int]) -> list[tuple[int, Logged | None]]:
    try:
        with stored_match():
            return list(_read(work, keys))
    except Corrupt:
        if len(keys) == 1:
            return [(keys[0], None)]
    return [each for key in keys for each in readable(work, [key])]


def _read(work: Work, keys: Sequence[int]) -> Iterator[tuple[int, Logged]]:
    rows = work.run(
        match_rows.ROWS.where(match_table.c.id.in_(keys)).order_by(match_table.c.id)
    ).all()
    played = _by_match(work, rounds, "number", keys)
    lines = _by_match(work, changes, "version", keys)
    owners = {each: group_rows.load(work, each) for each in {row.group for row in rows}}
    for row in rows:
        data = [each.data for each in played.get(row.id, ())]
        match = match_rows.as_match(row, data, owners[row.group])
        yield row.id, (match, log_rows.as_changes(match, lines.get(row.id, ())))


def _by_match(work: Work, table: Table, order: str, keys: Sequence[int]) -> dict[int, list[SqlRow]]:
    query = select(table).where(table.c.match_id.in_(keys))
    rows = work.run(query.order_by(table.c.match_id, table.c[order]))
    return {key: list(own) for key, own in groupby(rows, key=lambda row: row.match_id)}


def rewrite(work: Work, effects: Iterable[RewriteMatch]) -> None:
    waiting = list(effects)
    for first in range(0, len(waiting), _AT_ONCE):
        _rewrite(work, waiting[first : first + _AT_ONCE])


def _rewrite(work: Work, effects: list[RewriteMatch]) -> None:
    own = match_table.c.token.in_([each.match.id for each in effects])
    found = work.run(select(match_table.c.token, match_table.c.id).where(own))
    keys = {row.token: row.id for row in found}
    states, played, lines = [], [], []
    for each in effects:
        match, key = each.match, keys[each.match.id]
        states.append({"key": key, **match_rows.changing_columns(match)})
        played += match_rows.round_rows(key, match, range(1, match.play.next_number))
        lines += log_rows.rows(key, match, each.log)
        work.news.append(News(match.watch_id, match.version))
        work.loaded.pop(match.id, None)
    work.run_many(update(match_table).where(match_table.c.id == bindparam("key")), states)
    for table, rows in ((rounds, played), (changes, lines)):
        work.run(delete(table).where(table.c.match_id.in_(keys.values())))
        work.run_many(insert(table), rows)
