"""The store interface, in SQL."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import assert_never, cast

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    Effect,
    LeadHere,
    RewriteMatch,
    SaveGroup,
    SaveMatch,
    SetDeleted,
    SetSuccessor,
)
from scorekeeper.core.incoming import Logged
from scorekeeper.core.records import Change, Group, Kind, MatchSummary, Session, StoredMatch
from scorekeeper.services.store import Receipt, Transaction
from scorekeeper.store import bulk, groups, log, matches
from scorekeeper.store.work import Work


class SqlTransaction(Transaction):
    def __init__(self, work: Work) -> None:
        self.work, self.now = work, work.now
        self.connection, self.run = work.connection, work.run

    def group(self, group_id: str) -> Group:
        return groups.load(self.work, group_id)

    def group_ids(self) -> list[str]:
        return groups.ids(self.work)

    def sessions(self, group_id: str) -> list[Session]:
        return groups.sessions_of(self.work, group_id)

    def watched_session(self, watch_id: str) -> tuple[Group, Session]:
        return groups.watched_session(self.work, watch_id)

    def summaries(self, group_id: str, session: int | None = None) -> list[MatchSummary]:
        return groups.summaries(self.work, group_id, session)

    def marks(self, group_id: str) -> dict[str, str]:
        return groups.marks(self.work, group_id)

    def fingerprint(self, group_id: str, but: str | None = None) -> object:
        return groups.fingerprint(self.work, group_id, but)

    def purge(self, deleted_before: int) -> None:
        matches.purge(self.work, deleted_before)

    def match(self, match_id: str) -> StoredMatch:
        return matches.load(self.work, match_id)

    def watched_match(self, watch_id: str) -> StoredMatch:
        return matches.load_watched(self.work, watch_id)

    def log(self, match: StoredMatch, limit: int | None = None, offset: int = 0) -> list[Change]:
        return log.read(self.work, match, limit, offset)

    def every_match(self, group_id: str) -> Iterator[Logged | None]:
        return bulk.every_match(self.work, group_id)

    def has_seen(self, match: StoredMatch, command_id: str, receipt_key: str) -> bool:
        return log.has_seen(self.work, match, command_id, receipt_key)

    def receipt(self, key: str) -> Receipt | None:
        return log.receipt(self.work, key)

    def add_receipt(self, key: str, receipt: Receipt) -> None:
        log.add_receipt(self.work, key, receipt)

    def replace_links(self, group_id: str) -> str:
        return groups.replace_tokens(self.work, group_id)

    def delete_group(self, group_id: str) -> None:
        groups.remove(self.work, group_id)

    def save(self, effects: Sequence[Effect]) -> None:
        for is_rewrite, run in groupby(effects, lambda each: isinstance(each, RewriteMatch)):
            if is_rewrite:
                bulk.rewrite(self.work, cast(Iterable[RewriteMatch], run))
            else:
                for effect in run:
                    self._save(effect)

    def _save(self, effect: Effect) -> None:
        work = self.work
        match effect:
            case SaveGroup(group, changes_names):
                groups.save(work, group)
                work.loaded.clear()
                if changes_names:
                    matches.touch_group(work, group.id)
            case AddSession(group_id, session):
                groups.add_session(work, group_id, session)
            case AddMatch(match, lines):
                matches.add(work, match)
                log.append(work, match, lines)
            case SaveMatch(match, change):
                matches.save(work, match, change)
                log.append(work, match, [change])
                if change.target:
                    log.mark(work, match, change.target.version, change.kind is Kind.UNDO)
            case RewriteMatch():
                bulk.rewrite(work, [effect])
            case SetSuccessor(match_id, successor):
                matches.set_successor(work, match_id, successor)
            case SetDeleted(match_id, at):
                matches.set_deleted(work, match_id, at)
            case LeadHere(group_id, other):
                groups.lead_here(work, group_id, other)
            case _:
                assert_never(effect)
