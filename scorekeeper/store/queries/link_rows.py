"""Which links are in use, and which have ended."""

from collections.abc import Iterable

from sqlalchemy import bindparam, insert, select, union_all

from scorekeeper.services.storage import link_digest
from scorekeeper.store.models import aliases, ended_links, groups, matches, sessions
from scorekeeper.store.work import Work

_ENDED = select(ended_links.c.digest).where(ended_links.c.digest == bindparam("digest"))
_LINK_COLUMNS = (
    groups.c.token,
    aliases.c.token,
    matches.c.token,
    matches.c.watch_token,
    sessions.c.watch_token,
)
_IN_USE = union_all(*(select(each).where(each == bindparam("token")) for each in _LINK_COLUMNS))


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
