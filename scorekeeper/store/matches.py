"""Reads and writes matches and their rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update

from scorekeeper.engine.game import AnyTable
from scorekeeper.engine.match import Match
from scorekeeper.errors import NotFound
from scorekeeper.registry import GAMES
from scorekeeper.store import groups as group_rows
from scorekeeper.store.codec import codec_for, dump_summary
from scorekeeper.store.database import News, Transaction, new_token
from scorekeeper.store.models import groups, matches, rounds
from scorekeeper.store.records import Group, Links, Session, StoredMatch

# Statements on the path of every save are built once.
_STAMP = select(matches.c.token, matches.c.version, matches.c.changed_at)
_STAMP_BY_ID = _STAMP.where(matches.c.token == bindparam("token"))
_STAMP_BY_WATCH_ID = _STAMP.where(matches.c.watch_token == bindparam("token"))
_ROW = select(matches).where(matches.c.token == bindparam("token"))
_ROUNDS = (
    select(rounds.c.data).where(rounds.c.match_id == bindparam("key")).order_by(rounds.c.number)
)
_LOCK_GROUP = (
    select(groups.c.id)
    .join(matches, matches.c.group_id == groups.c.id)
    .where(matches.c.token == bindparam("token"))
    .with_for_update(of=groups)
)
_UPDATE = update(matches).where(matches.c.id == bindparam("key"))
_INSERT_ROUND = insert(rounds)


def load(transaction: Transaction, match_id: str) -> StoredMatch:
    return _load(transaction, _STAMP_BY_ID, match_id)


def load_watched(transaction: Transaction, watch_id: str) -> StoredMatch:
    return _load(transaction, _STAMP_BY_WATCH_ID, watch_id)


def load_to_change(transaction: Transaction, match_id: str) -> StoredMatch:
    """Writers to one group take turns, so no two can deadlock."""
    if not transaction.store.is_sqlite:
        transaction.run(_LOCK_GROUP, token=group_rows.checked_token(match_id))
    return load(transaction, match_id)


def _load(transaction: Transaction, by: Any, token: str) -> StoredMatch:
    stamp = transaction.run(by, token=group_rows.checked_token(token)).first()
    if stamp is None:
        raise NotFound("not_found")
    return transaction.store.cache.get(*stamp) or _read(transaction, stamp.token)


def _read(transaction: Transaction, match_id: str) -> StoredMatch:
    row = transaction.run(_ROW, token=match_id).one()
    game = GAMES[row.game]
    codec = codec_for(game)
    played = [codec.load_round(data) for data in transaction.run(_ROUNDS, key=row.id).scalars()]
    group = group_rows.by_key(transaction, row.group_id)
    return StoredMatch(
        key=row.id,
        id=row.token,
        watch_id=row.watch_token,
        group=group,
        session=group_rows.session_by_key(transaction, row.session_id),
        version=row.version,
        started_at=row.started_at,
        played_at=row.played_at,
        changed_at=row.changed_at,
        successor=links_of(transaction, row.successor_id) if row.successor_id else None,
        names=group_rows.names(transaction, group),
        play=Match.of(game, codec.load_table(row.state), played),
    )


def links_of(transaction: Transaction, key: int) -> Links:
    query = select(*matches.c["token", "watch_token", "game"]).where(matches.c.id == key)
    return Links(*transaction.run(query).one())


def table_of(transaction: Transaction, key: int) -> AnyTable:
    row = transaction.run(select(matches.c.game, matches.c.state).where(matches.c.id == key)).one()
    return codec_for(GAMES[row.game]).load_table(row.state)


def versions(transaction: Transaction, watch_ids: Sequence[str]) -> dict[str, int]:
    query = select(matches.c.watch_token, matches.c.version)
    return dict(transaction.run(query.where(matches.c.watch_token.in_(watch_ids))).all())


def add(
    transaction: Transaction,
    group: Group,
    session: Session,
    names: dict[str, str],
    play: Match,
    *,
    version: int = 1,
    started_at: int | None = None,
    played_at: int | None = None,
) -> StoredMatch:
    now, links = transaction.now, Links(new_token(), new_token(), play.game.key)
    times = {"started_at": started_at or now, "played_at": played_at or now, "changed_at": now}
    key = transaction.run(
        insert(matches),
        token=links.id,
        watch_token=links.watch_id,
        group_id=group.key,
        session_id=session.key,
        game=play.game.key,
        version=version,
        **times,
        **_derived(play),
    ).inserted_primary_key[0]
    _insert_rounds(transaction, key, play, range(1, play.next_number))
    return StoredMatch(
        key,
        links.id,
        links.watch_id,
        group,
        session,
        version,
        **times,
        successor=None,
        names=names,
        play=play,
    )


def save(
    transaction: Transaction, old: StoredMatch, play: Match, number: int | None, played_at: int
) -> StoredMatch:
    """Stores `play`, which differs from `old.play` in its table and at most round `number`."""
    if number is not None:
        _save_round(transaction, old, play, number)
    changes: dict[str, Any] = {
        "version": old.version + 1,
        "changed_at": transaction.now,
        "played_at": played_at,
    }
    transaction.run(_UPDATE, key=old.key, **changes, **_derived(play))
    transaction.news.append(News(old.watch_id, old.version + 1))
    return replace(old, play=play, **changes)


def replace_rounds(transaction: Transaction, key: int, play: Match) -> None:
    transaction.run(delete(rounds).where(rounds.c.match_id == key))
    _insert_rounds(transaction, key, play, range(1, play.next_number))


def set_successor(
    transaction: Transaction, successor: int, of: int | None, and_unless_set: Sequence[int]
) -> None:
    if of or and_unless_set:
        unset = matches.c.id.in_(and_unless_set) & matches.c.successor_id.is_(None)
        touch(transaction, (matches.c.id == (of or 0)) | unset, successor_id=successor)


def touch_group(transaction: Transaction, group: Group, but: int | None = None) -> None:
    """Raises the version of a group's matches, when something that they show has changed."""
    touch(transaction, (matches.c.group_id == group.key) & (matches.c.id != (but or 0)))


def touch(transaction: Transaction, which: Any, **values: Any) -> None:
    statement = (
        update(matches)
        .where(which)
        .values(version=matches.c.version + 1, changed_at=transaction.now, **values)
        .returning(matches.c.watch_token, matches.c.version)
    )
    transaction.news += [News(*row) for row in transaction.run(statement)]


def _derived(play: Match) -> dict[str, Any]:
    state = codec_for(play.game).dump_table(play.table)
    return {"state": state, "summary": dump_summary(play), "over": play.over}


def _save_round(transaction: Transaction, old: StoredMatch, play: Match, number: int) -> None:
    count, growth = len(old.play.rounds), len(play.rounds) - len(old.play.rounds)
    if growth <= 0 and number <= count:
        transaction.run(delete(rounds).filter_by(match_id=old.key, number=number))
    if growth and number <= count:
        # Through negative numbers, since the key must stay unique after every single row.
        own, position = update(rounds).filter_by(match_id=old.key), rounds.c.number
        transaction.run(own.where(position >= number).values(number=-(position + growth)))
        transaction.run(own.where(position < 0).values(number=-position))
    if growth >= 0 and number <= len(play.rounds):
        _insert_rounds(transaction, old.key, play, [number])


def _insert_rounds(transaction: Transaction, key: int, play: Match, numbers: Iterable[int]) -> None:
    dump = codec_for(play.game).dump_round
    rows = [{"match_id": key, "number": n, "data": dump(play.rounds[n - 1])} for n in numbers]
    transaction.run_many(_INSERT_ROUND, rows)
