"""The store interface, in SQL."""

from collections.abc import Iterable, Sequence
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
from scorekeeper.model.verdict import TooLarge
from scorekeeper.services.storage import Transaction
from scorekeeper.store.queries import bulk, group_rows, log_rows, match_rows, sizes
from scorekeeper.store.work import Work


class SqlTransaction(Work, Transaction):
    # Each query takes the transaction first, and so serves as its method.
    group = group_rows.load
    group_ids = group_rows.ids
    sessions = group_rows.sessions_of
    watched_session = group_rows.watched_session
    summaries = group_rows.summaries
    marks = group_rows.marks
    fingerprint = group_rows.fingerprint
    purged = group_rows.purged
    match = match_rows.load
    watched_match = match_rows.load_watched
    versions = match_rows.versions
    purge = match_rows.purge
    every_match = bulk.every_match
    log = log_rows.read
    has_seen = log_rows.has_seen
    receipt = log_rows.receipt
    add_receipt = log_rows.add_receipt
    has_ended = group_rows.has_ended
    is_taken = group_rows.is_taken
    last_use = sizes.last_change
    size = sizes.of_group

    def save(self, effects: Sequence[Effect]) -> None:
        """Refuses a new match or an import that would leave its group past the bound."""
        for is_rewrite, run in groupby(effects, lambda each: isinstance(each, RewriteMatch)):
            if is_rewrite:
                bulk.rewrite(self, cast(Iterable[RewriteMatch], run))
            else:
                for effect in run:
                    self._save(effect)
        most, group_id = self.most_group_bytes, sizes.group_added_to(effects)
        if most is not None and group_id and self.size(group_id) > most:
            raise TooLarge("group_full", most=f"{most / 10**6:g} MB")

    def _save(self, effect: Effect) -> None:
        match effect:
            case SaveGroup(group, changes_names):
                group_rows.save(self, group)
                self.loaded.clear()
                if changes_names:
                    match_rows.touch_group(self, group.id)
            case AddSession(group_id, session):
                group_rows.add_session(self, group_id, session)
            case AddMatch(match, lines):
                match_rows.add(self, match)
                log_rows.append(self, match, lines)
            case SaveMatch(match, change):
                match_rows.save(self, match, change)
                log_rows.extend(self, match, [change])
            case RewriteMatch():
                bulk.rewrite(self, [effect])
            case CatchUp(match, lines, unchanged):
                match_rows.catch_up(self, match, unchanged)
                log_rows.extend(self, match, lines)
            case SetSuccessor(match_id, successor, table):
                key = match_rows.key_of(self, successor) if successor else None
                match_rows.set_columns(self, match_id, table, successor_id=key)
            case SetDeleted(match_id, at, table):
                match_rows.set_columns(self, match_id, table, deleted_at=at)
            case LeadHere(group_id, other):
                group_rows.lead_here(self, group_id, other)
            case SetLinks(group_id, new_id):
                group_rows.replace_tokens(self, group_id, new_id)
            case RemoveGroup(group_id):
                group_rows.remove(self, group_id)
            case _:
                assert_never(effect)
