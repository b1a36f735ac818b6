"""The store interface, in SQL."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import assert_never, cast

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    CatchUp,
    Effect,
    LeadHere,
    RemoveGroup,
    RewriteMatch,
    SaveGroup,
    SaveMatch,
    SetDeleted,
    SetLinks,
    SetSuccessor,
)
from scorekeeper.core.records import Change, Group, Logged, MatchSummary, Session, StoredMatch
from scorekeeper.core.source import Writers
from scorekeeper.services.storage import Receipt, Transaction
from scorekeeper.store.queries import bulk, group_rows, link_rows, log_rows, match_rows, sizes
from scorekeeper.store.work import Work


class SqlTransaction(Transaction):
    def __init__(self, work: Work, writers: Writers, most_group_bytes: int | None = None) -> None:
        self.writers, self._most_group_bytes = writers, most_group_bytes
        self.work, self.now = work, work.now
        self.connection, self.run = work.connection, work.run

    def group(self, group_id: str) -> Group:
        return group_rows.load(self.work, group_id)

    def group_ids(self) -> list[str]:
        return group_rows.ids(self.work)

    def sessions(self, group_id: str) -> list[Session]:
        return group_rows.sessions_of(self.work, group_id)

    def watched_session(self, watch_id: str) -> tuple[Group, Session]:
        return group_rows.watched_session(self.work, watch_id)

    def summaries(self, group_id: str, session: int | None = None) -> list[MatchSummary]:
        return group_rows.summaries(self.work, group_id, session)

    def marks(self, group_id: str) -> dict[str, str]:
        return group_rows.marks(self.work, group_id)

    def fingerprint(self, group_id: str, but: str | None = None) -> object:
        return group_rows.fingerprint(self.work, group_id, but)

    def purge(self, deleted_before: int) -> None:
        match_rows.purge(self.work, deleted_before)

    def match(self, match_id: str) -> StoredMatch:
        return match_rows.load(self.work, match_id)

    def watched_match(self, watch_id: str) -> StoredMatch:
        return match_rows.load_watched(self.work, watch_id)

    def log(self, match: StoredMatch, limit: int | None = None, offset: int = 0) -> list[Change]:
        return log_rows.read(self.work, match, limit, offset)

    def every_match(self, group_id: str) -> Iterator[Logged | None]:
        return bulk.every_match(self.work, group_id)

    def has_seen(self, match: StoredMatch, command_id: str, receipt_key: str) -> bool:
        return log_rows.has_seen(self.work, match, command_id, receipt_key)

    def receipt(self, key: str) -> Receipt | None:
        return log_rows.receipt(self.work, key)

    def add_receipt(self, key: str, receipt: Receipt) -> None:
        log_rows.add_receipt(self.work, key, receipt)

    def has_ended(self, link_id: str) -> bool:
        return link_rows.has_ended(self.work, link_id)

    def is_taken(self, link_id: str) -> bool:
        return link_rows.is_taken(self.work, link_id)

    def purged(self, group_id: str) -> list[str]:
        return link_rows.purged(self.work, group_rows.key_of(self.work, group_id))

    def last_use(self, group_id: str) -> int | None:
        return sizes.last_change(self.work, group_id)

    def size(self, group_id: str) -> int:
        return sizes.of_group(self.work, group_id)

    def save(self, effects: Sequence[Effect]) -> None:
        """Refuses a new match or an import that would leave its group past the bound."""
        for is_rewrite, run in groupby(effects, lambda each: isinstance(each, RewriteMatch)):
            if is_rewrite:
                bulk.rewrite(self.work, cast(Iterable[RewriteMatch], run))
            else:
                for effect in run:
                    self._save(effect)
        if self._most_group_bytes is not None and (group_id := sizes.group_added_to(effects)):
            sizes.check(self.size(group_id), self._most_group_bytes)

    def _save(self, effect: Effect) -> None:
        work = self.work
        match effect:
            case SaveGroup(group, changes_names):
                group_rows.save(work, group)
                work.loaded.clear()
                if changes_names:
                    match_rows.touch_group(work, group.id)
            case AddSession(group_id, session):
                group_rows.add_session(work, group_id, session)
            case AddMatch(match, lines):
                match_rows.add(work, match)
                log_rows.append(work, match, lines)
            case SaveMatch(match, change):
                match_rows.save(work, match, change)
                log_rows.extend(work, match, [change])
            case RewriteMatch():
                bulk.rewrite(work, [effect])
            case CatchUp(match, lines, unchanged):
                match_rows.catch_up(work, match, unchanged)
                log_rows.extend(work, match, lines)
            case SetSuccessor(match_id, successor, table):
                match_rows.set_successor(work, match_id, successor, table)
            case SetDeleted(match_id, at, table):
                match_rows.set_deleted(work, match_id, at, table)
            case LeadHere(group_id, other):
                group_rows.lead_here(work, group_id, other)
            case SetLinks(group_id, new_id):
                group_rows.replace_tokens(work, group_id, new_id)
            case RemoveGroup(group_id):
                group_rows.remove(work, group_id)
            case _:
                assert_never(effect)
