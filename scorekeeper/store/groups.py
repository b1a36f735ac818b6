"""Reads and writes groups, their people and their sessions."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic_core import from_json
from sqlalchemy import bindparam, delete, func, insert, select, update

from scorekeeper.errors import NotFound
from scorekeeper.registry import GAMES
from scorekeeper.store.database import GONE, News, Transaction, new_token
from scorekeeper.store.models import groups, matches, players, receipts, sessions
from scorekeeper.store.records import Group, MatchSummary, Person, Session

_TOKEN = re.compile(r"[A-Za-z0-9_-]{16,64}")
_GROUP = select(groups.c.id, groups.c.token, groups.c.name)
_GROUP_BY_KEY = _GROUP.where(groups.c.id == bindparam("key"))
_PEOPLE = (
    select(players.c.number, players.c.name, players.c.retired)
    .where(players.c.group_id == bindparam("key"))
    .order_by(players.c.number)
)
_SESSION = select(*sessions.c["id", "number", "watch_token", "started_at", "origin"])
_SESSION_BY_KEY = _SESSION.where(sessions.c.id == bindparam("key"))
_SUMMARY = select(
    *matches.c["id", "token", "watch_token", "session_id", "game", "over"],
    *matches.c["started_at", "played_at", "summary"],
).order_by(matches.c.id)


def checked_token(token: str) -> str:
    """Keeps text that no database can hold, such as a NUL, out of queries."""
    if not _TOKEN.fullmatch(token):
        raise NotFound("not_found")
    return token


def _one(transaction: Transaction, query: Any) -> Any:
    row = transaction.run(query).first()
    if row is None:
        raise NotFound("not_found")
    return row


def load(transaction: Transaction, group_id: str, *, lock: bool = False) -> Group:
    query = _GROUP.where(groups.c.token == checked_token(group_id))
    return Group(*_one(transaction, query.with_for_update() if lock else query))


def by_key(transaction: Transaction, key: int) -> Group:
    return Group(*transaction.run(_GROUP_BY_KEY, key=key).one())


def count(transaction: Transaction) -> int:
    return int(transaction.run(select(func.count()).select_from(groups)).scalar_one())


def everyone(transaction: Transaction) -> list[Group]:
    return [Group(*row) for row in transaction.run(_GROUP.order_by(groups.c.id))]


def add(transaction: Transaction, name: str | None = None) -> Group:
    token = new_token()
    made = transaction.run(
        insert(groups), token=token, name=name, created_at=transaction.now, last_player_number=0
    )
    return Group(made.inserted_primary_key[0], token, name)


def rename(transaction: Transaction, group: Group, name: str | None) -> None:
    transaction.run(update(groups).filter_by(id=group.key).values(name=name))


def remove(transaction: Transaction, group: Group) -> None:
    _end_streams(transaction, group)
    transaction.run(delete(groups).filter_by(id=group.key))


def replace_tokens(transaction: Transaction, group: Group) -> Group:
    _end_streams(transaction, group)
    for table, columns in ((matches, ("token", "watch_token")), (sessions, ("watch_token",))):
        keys = transaction.run(select(table.c.id).filter_by(group_id=group.key)).scalars().all()
        transaction.run_many(
            update(table).where(table.c.id == bindparam("key")),
            [{"key": key, **{column: new_token() for column in columns}} for key in keys],
        )
    # Repeating an old request would otherwise be answered with the new links.
    transaction.run(delete(receipts).filter_by(group_id=group.key))
    renewed = group._replace(id=new_token())
    transaction.run(update(groups).filter_by(id=group.key).values(token=renewed.id))
    return renewed


def _end_streams(transaction: Transaction, group: Group) -> None:
    watched = transaction.run(select(matches.c.watch_token).filter_by(group_id=group.key))
    transaction.news += [News(watch_id, GONE) for watch_id in watched.scalars()]


def people(transaction: Transaction, group: Group) -> list[Person]:
    rows = transaction.run(_PEOPLE, key=group.key)
    return [Person(f"p{number}", name, retired) for number, name, retired in rows]


def names(transaction: Transaction, group: Group) -> dict[str, str]:
    return {person.id: person.name for person in people(transaction, group)}


def add_people(transaction: Transaction, group: Group, keyed_names: dict[str, str]) -> list[Person]:
    column = groups.c.last_player_number
    raised = update(groups).filter_by(id=group.key).values({column: column + len(keyed_names)})
    first = transaction.run(raised.returning(column)).scalar_one() - len(keyed_names) + 1
    rows: list[dict[str, Any]] = [
        {"group_id": group.key, "number": number, "name": name, "name_key": key, "retired": False}
        for number, (key, name) in enumerate(keyed_names.items(), start=first)
    ]
    transaction.run_many(insert(players), rows)
    return [Person(f"p{row['number']}", row["name"]) for row in rows]


def update_person(transaction: Transaction, group: Group, player: str, **values: Any) -> None:
    transaction.run(update(players).filter_by(group_id=group.key, number=int(player[1:])), **values)


def remove_person(transaction: Transaction, group: Group, player: str) -> None:
    transaction.run(delete(players).filter_by(group_id=group.key, number=int(player[1:])))


def sessions_of(transaction: Transaction, group: Group) -> list[Session]:
    """Oldest first."""
    query = _SESSION.filter_by(group_id=group.key).order_by(
        sessions.c.started_at, sessions.c.number
    )
    return [Session(*row) for row in transaction.run(query)]


def latest_session(transaction: Transaction, group: Group) -> Session | None:
    """The last one that was played here, or failing that, imported."""
    order = (
        (sessions.c.origin == "played").desc(),
        sessions.c.started_at.desc(),
        sessions.c.id.desc(),
    )
    row = transaction.run(_SESSION.filter_by(group_id=group.key).order_by(*order).limit(1)).first()
    return Session(*row) if row else None


def session_by_key(transaction: Transaction, key: int) -> Session:
    return Session(*transaction.run(_SESSION_BY_KEY, key=key).one())


def session_by_number(transaction: Transaction, group: Group, number: int) -> Session:
    return Session(*_one(transaction, _SESSION.filter_by(group_id=group.key, number=number)))


def watched_session(transaction: Transaction, watch_id: str) -> tuple[Group, Session]:
    query = _SESSION.add_columns(sessions.c.group_id).filter_by(watch_token=checked_token(watch_id))
    *session, group_key = _one(transaction, query)
    return by_key(transaction, group_key), Session(*session)


def add_sessions(
    transaction: Transaction, group: Group, starts: Sequence[tuple[int, str]]
) -> list[Session]:
    """Opens a session for each start time and origin."""
    last = transaction.run(
        select(func.max(sessions.c.number)).filter_by(group_id=group.key)
    ).scalar()
    added = []
    for number, (started_at, origin) in enumerate(starts, start=(last or 0) + 1):
        values: dict[str, Any] = {
            "watch_token": new_token(),
            "started_at": started_at,
            "origin": origin,
        }
        made = transaction.run(insert(sessions), group_id=group.key, number=number, **values)
        added.append(Session(made.inserted_primary_key[0], number, *values.values()))
    return added


def summaries(transaction: Transaction, owner: Group | Session) -> list[MatchSummary]:
    """The matches of a group or a session, in the order in which they were started."""
    column = matches.c.group_id if isinstance(owner, Group) else matches.c.session_id
    return [_summary(row) for row in transaction.run(_SUMMARY.where(column == owner.key))]


def latest_match_key(transaction: Transaction, group: Group, game: str | None) -> int | None:
    """Of those played here. A score sheet's rules are nobody's choice."""
    query = (
        select(matches.c.id)
        .join(sessions, sessions.c.id == matches.c.session_id)
        .where(matches.c.group_id == group.key, sessions.c.origin == "played")
        .order_by(matches.c.started_at.desc(), matches.c.id.desc())
    )
    query = query.where(matches.c.game == game) if game else query
    key: int | None = transaction.run(query.limit(1)).scalar()
    return key


def _summary(row: Any) -> MatchSummary:
    key, token, watch_token, session_key, game, over, started_at, played_at, summary = row
    head = key, token, watch_token, session_key, GAMES[game], over, started_at, played_at
    return MatchSummary(*head, **from_json(summary))
