"""Reads and writes groups, their people, their sessions and their links."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from pydantic_core import from_json
from sqlalchemy import bindparam, delete, func, insert, select, union_all, update

from scorekeeper.core.group.identity import number_of
from scorekeeper.core.names import name_key
from scorekeeper.core.records import Group, MatchSummary, Measure, Origin, Person, Session, in_order
from scorekeeper.formats.layouts import IMPORTS, MERGE, REVISED_AT, SEASONS
from scorekeeper.model.codec import Json, Maybe
from scorekeeper.model.verdict import Corrupt, Impossible, NotFound
from scorekeeper.registry import GAMES
from scorekeeper.services.sender import new_seed
from scorekeeper.services.storage import link_digest, match_mark
from scorekeeper.store.models import (
    aliases,
    ended_links,
    groups,
    matches,
    players,
    receipts,
    sessions,
)
from scorekeeper.store.work import GONE, News, SqlRow, Work, dump

_GROUP = select(groups).where(groups.c.token == bindparam("token"))
_LOCKED_GROUP = _GROUP.with_for_update()
_ALIAS = (
    select(groups.c.token).join_from(aliases, groups).where(aliases.c.token == bindparam("token"))
)
_PEOPLE = (
    select(
        players.c.number, players.c.name, players.c.retired, players.c.former, players.c.identities
    )
    .where(players.c.group_id == bindparam("key"))
    .order_by(players.c.number)
)
SESSION_COLUMNS = sessions.c["number", "watch_token", "started_at", "origin", "utc_offset"]
_SESSIONS = select(*SESSION_COLUMNS).where(sessions.c.group_id == bindparam("key"))
_WATCHED_SESSION = (
    select(groups.c.token, *SESSION_COLUMNS)
    .join_from(sessions, groups)
    .where(sessions.c.watch_token == bindparam("token"))
)
_FINGERPRINT = select(
    func.count(),
    func.sum(matches.c.version),
    func.max(matches.c.changed_at),
).where(matches.c.group_id == bindparam("key"), matches.c.token != bindparam("but"))
_MARKS = (
    select(*matches.c["token", "version", "changed_at"])
    .where(matches.c.group_id == bindparam("key"))
    .order_by(matches.c.id)
)
_successors = matches.alias("successors")
_SUMMARIES = (
    select(
        *matches.c["token", "watch_token"],
        sessions.c.number,
        *matches.c["game", "over"],
        _successors.c.token,
        *matches.c["started_at", "played_at", "deleted_at", "imported_by", "summary"],
    )
    .join_from(matches, sessions, matches.c.session_id == sessions.c.id)
    .outerjoin(_successors, _successors.c.id == matches.c.successor_id)
    .order_by(matches.c.id)
)

_ENDED = select(ended_links.c.digest).where(ended_links.c.digest == bindparam("digest"))
_LINK_COLUMNS = (
    groups.c.token,
    aliases.c.token,
    matches.c.token,
    matches.c.watch_token,
    sessions.c.watch_token,
)
_IN_USE = union_all(*(select(each).where(each == bindparam("token")) for each in _LINK_COLUMNS))


def load(work: Work, group_id: str) -> Group:
    row = _row(work, group_id)
    try:
        return Group(
            row.token,
            row.name,
            tuple(_person(*each) for each in work.run(_PEOPLE, key=row.id).all()),
            row.last_player_number,
            SEASONS.read(from_json(row.seasons)),
            Maybe(MERGE).read(from_json(row.last_merge or "null")),
            IMPORTS.read(from_json(row.imports)),
            row.name_changes,
            REVISED_AT.read(from_json(row.revised_at)),
            Measure(row.league_by),
        )
    except (ValueError, TypeError, Impossible) as error:
        raise Corrupt("database_damaged") from error


def _person(number: int, name: str, retired: bool, former: str, identities: str) -> Person:
    return Person(
        f"p{number}", name, retired, tuple(from_json(former)), tuple(from_json(identities))
    )


def _row(work: Work, group_id: str) -> SqlRow:
    query = _LOCKED_GROUP if work.locks else _GROUP
    try:
        row = work.find(query, group_id)
    except NotFound:
        row = work.find(query, work.find(_ALIAS, group_id).token)
    work.keys[group_id] = row.id
    return row


def key_of(work: Work, group_id: str) -> int:
    if group_id not in work.keys:
        _row(work, group_id)
    return work.keys[group_id]


def ids(work: Work) -> list[str]:
    return list(work.run(select(groups.c.token).order_by(groups.c.id)).scalars())


def save(work: Work, group: Group) -> None:
    values = {
        "name": group.name,
        "last_player_number": group.last_player,
        "seasons": dump(SEASONS.write(group.seasons)),
        "last_merge": dump(MERGE.write(group.last_merge)) if group.last_merge else None,
        "imports": dump(IMPORTS.write(group.imports)),
        "league_by": group.league_by.value,
        "revised_at": dump(group.revised_at),
    }
    try:
        stored = set(load(work, group.id).people)
    except NotFound:
        stored = set()
        made = insert(groups).values(
            token=group.id, created_at=work.now, revision=0, name_changes=0, **values
        )
        work.keys[group.id] = work.run(made.returning(groups.c.id)).scalar_one()
    else:
        own = update(groups).filter_by(id=work.keys[group.id])
        work.run(own.values(revision=groups.c.revision + 1, **values))
    key = work.keys[group.id]
    if outdated := [number_of(person.id) for person in stored - set(group.people)]:
        work.run(delete(players).filter_by(group_id=key).where(players.c.number.in_(outdated)))
    rows = [
        {
            "group_id": key,
            "number": number_of(person.id),
            "name": person.name,
            "name_key": name_key(person.name),
            "retired": person.retired,
            "former": dump(person.former),
            "identities": dump(person.identities),
        }
        for person in group.people
        if person not in stored
    ]
    work.run_many(insert(players), rows)


def remove(work: Work, group_id: str) -> None:
    end_group(work, key_of(work, group_id))
    _remove(work, key_of(work, group_id))


def _remove(work: Work, key: int) -> None:
    _end_links(work, key)
    work.run(delete(groups).filter_by(id=key))


def lead_here(work: Work, group_id: str, other_id: str) -> None:
    key, other = key_of(work, group_id), key_of(work, other_id)
    work.run(update(aliases).filter_by(group_id=other).values(group_id=key))
    _remove(work, other)
    work.loaded.clear()
    work.run(insert(aliases), token=other_id, group_id=key)


def replace_tokens(work: Work, group_id: str, token: str) -> None:
    key = key_of(work, group_id)
    end_group(work, key)
    _end_links(work, key)
    for table, columns in ((matches, ("token", "watch_token")), (sessions, ("watch_token",))):
        rows = work.run(select(table.c.id).filter_by(group_id=key)).scalars().all()
        work.run_many(
            update(table).where(table.c.id == bindparam("key")),
            [{"key": row, **{column: new_seed() for column in columns}} for row in rows],
        )
    # Repeating an old request would otherwise be answered with the new links.
    work.run(delete(receipts).filter_by(group_id=key))
    work.run(delete(aliases).filter_by(group_id=key))
    work.run(update(groups).filter_by(id=key).values(token=token))


def _end_links(work: Work, key: int) -> None:
    watched = work.run(select(matches.c.watch_token).filter_by(group_id=key))
    work.news += [News(watch_id, GONE) for watch_id in watched.scalars()]
    work.keys.clear()


def as_session(row: SqlRow) -> Session:
    """The row ends with `SESSION_COLUMNS`."""
    *_, number, watch_id, started_at, origin, offset = row
    return Session(number, watch_id, started_at, Origin(origin), offset)


def sessions_of(work: Work, group_id: str) -> list[Session]:
    rows = work.run(_SESSIONS, key=key_of(work, group_id)).all()
    return in_order(map(as_session, rows))


def watched_session(work: Work, watch_id: str) -> tuple[Group, Session]:
    row = work.find(_WATCHED_SESSION, watch_id)
    return load(work, row.token), as_session(row)


def add_session(work: Work, group_id: str, session: Session) -> None:
    made = work.run(
        insert(sessions).returning(sessions.c.id),
        group_id=key_of(work, group_id),
        number=session.number,
        watch_token=session.watch_id,
        started_at=session.started_at,
        origin=session.origin.value,
        utc_offset=session.offset,
    )
    work.keys[group_id, session.number] = made.scalar_one()


def session_key(work: Work, group_id: str, number: int) -> int:
    if (group_id, number) not in work.keys:
        query = select(sessions.c.id).filter_by(group_id=key_of(work, group_id), number=number)
        work.keys[group_id, number] = work.run(query).scalar_one()
    return work.keys[group_id, number]


def summaries(work: Work, group_id: str, session: int | None = None) -> list[MatchSummary]:
    query = _SUMMARIES.where(sessions.c.group_id == key_of(work, group_id))
    if session is not None:
        query = query.where(sessions.c.number == session)
    found = []
    for row in work.run(query).all():
        with suppress(ValueError, LookupError, TypeError):  # its own page names the damage
            found.append(_summary(tuple(row)))
    return found


@lru_cache(maxsize=2000)
def _summary(row: tuple[Json, ...]) -> MatchSummary:
    """Cached by its row, so that after a change History parses only what changed."""
    token, watch_token, session, game, *columns, deleted_at, imported_by, text = row
    figures = from_json(text) | {"deleted_at": deleted_at, "imported_by": imported_by}
    figures |= {name: tuple(figures[name]) for name in ("opening", "identities")}
    return MatchSummary(token, watch_token, session, GAMES[game], *columns, **figures)


def purged(work: Work, group_id: str) -> list[str]:
    query = select(ended_links.c.digest).filter_by(group_id=key_of(work, group_id))
    return sorted(work.run(query).scalars())


def marks(work: Work, group_id: str) -> dict[str, str]:
    group = _row(work, group_id)
    return {
        match_id: match_mark(match_id, version, changed_at, group.name_changes)
        for match_id, version, changed_at in work.run(_MARKS, key=group.id).all()
    }


def fingerprint(work: Work, group_id: str, but: str | None = None) -> object:
    row = _row(work, group_id)
    return row.token, row.revision, *work.run(_FINGERPRINT, key=row.id, but=but or "").one()


def has_ended(work: Work, link_id: str) -> bool:
    return work.run(_ENDED, digest=link_digest(link_id)).first() is not None


def is_taken(work: Work, link_id: str) -> bool:
    return work.run(_IN_USE, token=link_id).first() is not None or has_ended(work, link_id)


def end(work: Work, link_ids: Iterable[str], group_key: int | None = None) -> None:
    fresh = (each for each in link_ids if not has_ended(work, each))
    rows = [{"digest": link_digest(each), "group_id": group_key} for each in fresh]
    work.run_many(insert(ended_links), rows)


def end_group(work: Work, group_key: int) -> None:
    """Ends the group's own link, and those of the groups that it absorbed."""
    own = select(groups.c.token).filter_by(id=group_key)
    absorbed = select(aliases.c.token).filter_by(group_id=group_key)
    end(work, work.run(union_all(own, absorbed)).scalars().all())
