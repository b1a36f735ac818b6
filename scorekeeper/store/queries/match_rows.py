"""Reads and writes matches and their rounds."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Executable, bindparam, delete, insert, select, update

from scorekeeper.core.records import Change, Group, StoredMatch, opening_of
from scorekeeper.formats.layouts import read_play
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.stored import codecs
from scorekeeper.model.table import SomeTable
from scorekeeper.model.verdict import Corrupt
from scorekeeper.registry import GAMES
from scorekeeper.store.models import groups, matches, receipts, rounds, sessions
from scorekeeper.store.queries import group_rows
from scorekeeper.store.work import Cached, News, SqlRow, Work, dump, stored_match

# Statements on the path of every save are built once.
_STAMP = select(*matches.c["id", "token", "version", "changed_at"], groups.c.revision).join_from(
    matches, groups
)
_STAMP_BY_ID = _STAMP.where(matches.c.token == bindparam("token"))
_STAMP_BY_WATCH_ID = _STAMP.where(matches.c.watch_token == bindparam("token"))
_LOCK_GROUP = _STAMP_BY_ID.with_for_update(of=groups)
_successors = matches.alias("successors")
ROWS = (
    select(matches, groups.c.token.label("group"), _successors.c.token.label("successor"))
    .add_columns(*group_rows.SESSION_COLUMNS)
    .join_from(matches, groups)
    .outerjoin(sessions, sessions.c.id == matches.c.session_id)  # if it is lost, that is damage
    .outerjoin(_successors, _successors.c.id == matches.c.successor_id)
)
_ROW = ROWS.where(matches.c.id == bindparam("key"))
_ROUNDS = (
    select(rounds.c.data).where(rounds.c.match_id == bindparam("key")).order_by(rounds.c.number)
)
_INSERT = insert(matches).returning(matches.c.id)
_UPDATE = update(matches).where(matches.c.id == bindparam("key"))
_INSERT_ROUND = insert(rounds).inline()


def load(work: Work, match_id: str) -> StoredMatch:
    if work.locks:
        work.find(_LOCK_GROUP, match_id)  # writers to one group take turns, so none can deadlock
    return _load(work, _STAMP_BY_ID, match_id)


def load_watched(work: Work, watch_id: str) -> StoredMatch:
    return _load(work, _STAMP_BY_WATCH_ID, watch_id)


def _load(work: Work, by: Executable, token: str) -> StoredMatch:
    key, match_id, version, changed_at, revision = work.find(by, token)
    entry = work.cache.get(match_id, version, changed_at)
    if entry is None or entry.group_revision != revision:
        entry = Cached(_read(work, key), revision)
    work.keys[match_id] = key
    work.loaded[match_id] = entry
    return entry.match


def _read(work: Work, key: int) -> StoredMatch:
    with stored_match():
        row, data = work.run(_ROW, key=key).one(), work.run(_ROUNDS, key=key).scalars().all()
        return as_match(row, data, group_rows.load(work, row.group))


def as_match(row: SqlRow, data: Sequence[str], group: Group) -> StoredMatch:
    played = [from_json(each) for each in data]
    if len(played) != from_json(row.summary)["rounds"]:
        raise Corrupt("match_damaged")
    return StoredMatch(
        id=row.token,
        watch_id=row.watch_token,
        reference=row.reference,
        group=group,
        session=group_rows.as_session(row),
        version=row.version,
        started_at=row.started_at,
        played_at=row.played_at,
        changed_at=row.changed_at,
        play=read_play({"game": row.game, "table": from_json(row.state), "rounds": played}),
        successor=row.successor,
        deleted_at=row.deleted_at,
        imported_by=row.imported_by,
    )


def key_of(work: Work, match_id: str) -> int:
    if match_id not in work.keys:
        work.keys[match_id] = work.find(_STAMP_BY_ID, match_id).id
    return work.keys[match_id]


def versions(work: Work, watch_ids: Sequence[str]) -> dict[str, int]:
    query = select(matches.c.watch_token, matches.c.version)
    found = work.run(query.where(matches.c.watch_token.in_(watch_ids)))
    return {row.watch_token: row.version for row in found}


def add(work: Work, match: StoredMatch) -> None:
    made = work.run(
        _INSERT,
        token=match.id,
        watch_token=match.watch_id,
        reference=match.reference,
        group_id=group_rows.key_of(work, match.group.id),
        session_id=group_rows.session_key(work, match.group.id, match.session.number),
        game=match.play.game.key,
        deleted_at=match.deleted_at,
        imported_by=match.imported_by,
        **changing_columns(match),
    )
    work.keys[match.id] = made.scalar_one()
    _insert_rounds(work, match, range(1, match.play.next_number))


def save(work: Work, match: StoredMatch, change: Change) -> None:
    _update(work, match, change)
    if change.after.session:
        _save_session(work, match)
    if change.replaces_rounds:
        _replace_rounds(work, match, change.number or 1)
    elif change.number:
        _save_round(work, match, change, change.number)


def catch_up(work: Work, match: StoredMatch, unchanged: int) -> None:
    _update(work, match, None)
    _save_session(work, match)
    _replace_rounds(work, match, unchanged + 1)


def _save_session(work: Work, match: StoredMatch) -> None:
    session_key = group_rows.session_key(work, match.group.id, match.session.number)
    work.run(_UPDATE, key=key_of(work, match.id), session_id=session_key)


def _replace_rounds(work: Work, match: StoredMatch, first: int) -> None:
    own = delete(rounds).filter_by(match_id=key_of(work, match.id))
    work.run(own.where(rounds.c.number >= first))
    _insert_rounds(work, match, range(first, match.play.next_number))


def _update(work: Work, match: StoredMatch, change: Change | None) -> None:
    work.run(_UPDATE, key=key_of(work, match.id), **changing_columns(match))
    work.news.append(News(match.watch_id, match.version))
    if match.id in work.loaded:
        work.loaded[match.id] = work.loaded[match.id]._replace(match=match, last_change=change)


def set_columns(work: Work, match_id: str, table: SomeTable | None, **values: object) -> None:
    own = matches.c.id == key_of(work, match_id)
    if table:
        game = GAMES[work.run(select(matches.c.game).where(own)).scalar_one()]
        values["state"] = dump(codecs(game).table.write(table))
    _touch(work, own, changed_at=work.now, **values)


def purge(work: Work, deleted_before: int) -> None:
    gone = delete(matches).where(matches.c.deleted_at < deleted_before)
    rows = work.run(gone.returning(matches.c.group_id, matches.c.token)).all()
    for key, match_id in rows:
        group_rows.end(work, [match_id], key)
    for key in {row.group_id for row in rows}:
        # They name matches by row, and SQLite may give a row's number to another group's match.
        work.run(delete(receipts).where(receipts.c.group_id == key, receipts.c.made != ""))
        in_use = select(matches.c.session_id).filter_by(group_id=key)
        work.run(delete(sessions).where(sessions.c.group_id == key, sessions.c.id.not_in(in_use)))


def refresh_summaries(work: Work) -> None:
    """A new release may count more than the last did."""
    for key in work.run(select(matches.c.id)).scalars().all():
        with suppress(Corrupt):  # it must not keep the other matches from opening
            work.run(_UPDATE, key=key, summary=_summary(_read(work, key).play))


def touch_group(work: Work, group_id: str) -> None:
    """Gives each match a new version. The matches' marks stay, so no phone fetches them again."""
    key = group_rows.key_of(work, group_id)
    work.run(update(groups).filter_by(id=key).values(name_changes=groups.c.name_changes + 1))
    _touch(work, matches.c.group_id == key)


def _touch(work: Work, which: ColumnElement[bool], **values: object) -> None:
    statement = (
        update(matches)
        .where(which)
        .values(version=matches.c.version + 1, **values)
        .returning(matches.c.watch_token, matches.c.version)
    )
    work.news += [News(*row) for row in work.run(statement)]


def changing_columns(match: StoredMatch) -> dict[str, object]:
    play = match.play
    return {
        "version": match.version,
        "started_at": match.started_at,
        "played_at": match.played_at,
        "changed_at": match.changed_at,
        "state": dump(codecs(play.game).table.write(play.table)),
        "summary": _summary(play),
        "over": play.over,
    }


def _summary(play: SomeMatch) -> str:
    return dump(
        {
            "rounds": len(play.rounds),
            "scores": play.scores,
            "ranks": play.ranks,
            "tally": play.tally,
            "practice": play.table.practice,
            "opening": opening_of(play),
            "identities": play.table.lineage.identities,
        }
    )


def _save_round(work: Work, match: StoredMatch, change: Change, number: int) -> None:
    key, count = key_of(work, match.id), len(match.play.rounds)
    growth = bool(change.after.round) - bool(change.before.round)
    if change.before.round:
        work.run(delete(rounds).filter_by(match_id=key, number=number))
    has_later_rounds = number < count if change.after.round else number <= count
    if growth and has_later_rounds:
        # Through negative numbers, since the key must stay unique after every single row.
        own, position = update(rounds).filter_by(match_id=key), rounds.c.number
        work.run(own.where(position >= number).values(number=-(position + growth)))
        work.run(own.where(position < 0).values(number=-position))
    if change.after.round:
        _insert_rounds(work, match, [number])


def _insert_rounds(work: Work, match: StoredMatch, numbers: Iterable[int]) -> None:
    work.run_many(_INSERT_ROUND, round_rows(key_of(work, match.id), match, numbers))


def round_rows(key: int, match: StoredMatch, numbers: Iterable[int]) -> list[dict[str, object]]:
    played, write = match.play.rounds, codecs(match.play.game).round.write
    return [{"match_id": key, "number": n, "data": dump(write(played[n - 1]))} for n in numbers]
