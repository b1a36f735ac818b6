"""The store interface, in memory."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import assert_never

from scorekeeper.core import commands
from scorekeeper.core.commands import Writers
from scorekeeper.core.records import (
    Change,
    Group,
    Kind,
    Logged,
    MatchSummary,
    Session,
    StoredMatch,
    in_order,
    next_number,
    summary_of,
)
from scorekeeper.model.table import SomeTable
from scorekeeper.model.verdict import NeedsServer, NotFound
from scorekeeper.services.storage import (
    Receipt,
    RecentWriters,
    Store,
    Transaction,
    expiry,
    link_digest,
    match_mark,
)


class Kept:
    """A match and its log, oldest line first. It never changes, so stores can share it."""

    unsent = 0
    """How many changes a phone has made to it that its server has not taken."""

    def __init__(self, match: StoredMatch, log: Sequence[Change]) -> None:
        self.group_id, self.match, self.log = match.group.id, match, log
        self.mark = match_mark(match.id, match.version, match.changed_at, match.group.name_changes)

    @cached_property
    def summary(self) -> MatchSummary:
        return summary_of(self.match)


@dataclass
class Contents:
    groups: dict[str, Group] = field(default_factory=dict)
    sessions: dict[str, tuple[Session, ...]] = field(default_factory=dict)
    matches: dict[str, Kept] = field(default_factory=dict)
    receipts: dict[str, tuple[Receipt, int]] = field(default_factory=dict)
    """Each with the time at which it expires."""
    ended: dict[str, str | None] = field(default_factory=dict)
    """The digest of each link that has ended. That of a deleted match has its group's id."""
    unfinished: frozenset[str] = frozenset()
    """Groups whose older matches have not arrived from the server yet."""

    def copy(self) -> "Contents":
        return Contents(
            {**self.groups},
            {**self.sessions},
            {**self.matches},
            {**self.receipts},
            {**self.ended},
            self.unfinished,
        )

    def groups_changed_since(self, old: "Contents") -> set[str]:
        groups = self.groups.keys() | old.groups.keys()
        changed = {each for each in groups if self.groups.get(each) is not old.groups.get(each)}
        changed |= {
            each for each in groups if self.sessions.get(each) is not old.sessions.get(each)
        }
        return changed | {
            kept.group_id for kept in {*self.matches.values()} ^ {*old.matches.values()}
        }


class MemoryStore(Store):
    """For one thread."""

    def __init__(self, contents: Contents | None = None) -> None:
        self.contents = contents or Contents()
        self.clock: Callable[[], float] = time.time
        self.writers = RecentWriters(most=20)

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        yield self.at_this_moment(self.contents)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        transaction = self.at_this_moment(self.contents.copy())
        yield transaction
        self.contents = transaction.contents

    def at_this_moment(self, contents: Contents) -> "MemoryTransaction":
        return MemoryTransaction(contents, int(self.clock() * 1000), self.writers)


class MemoryTransaction(Transaction):
    def __init__(self, contents: Contents, now: int, writers: Writers) -> None:
        self.contents, self.now, self.writers = contents, now, writers

    def group(self, group_id: str) -> Group:
        if group_id not in self.contents.groups:
            raise NotFound("not_found")
        return self.contents.groups[group_id]

    def group_ids(self) -> list[str]:
        return list(self.contents.groups)

    def sessions(self, group_id: str) -> list[Session]:
        return in_order(self.contents.sessions.get(self.group(group_id).id, ()))

    def watched_session(self, watch_id: str) -> tuple[Group, Session]:
        for group_id, sessions in self.contents.sessions.items():
            for session in sessions:
                if session.watch_id == watch_id:
                    return self.group(group_id), session
        raise NotFound("not_found")

    def summaries(self, group_id: str, session: int | None = None) -> list[MatchSummary]:
        found = [self.contents.matches[each].summary for each in self._match_ids(group_id)]
        return [summary for summary in found if session in (None, summary.session)]

    def marks(self, group_id: str) -> dict[str, str]:
        return {each: self.contents.matches[each].mark for each in self._match_ids(group_id)}

    def _match_ids(self, group_id: str) -> list[str]:
        self.group(group_id)
        return [each for each, kept in self.contents.matches.items() if kept.group_id == group_id]

    def fingerprint(self, group_id: str, but: str | None = None) -> object:
        """Equal only for the very same matches, which cannot change."""
        kept = [self.contents.matches[each] for each in self._match_ids(group_id) if each != but]
        return self.group(group_id), kept

    def purge(self, deleted_before: int) -> None:
        contents = self.contents
        for match_id, kept in list(contents.matches.items()):
            if (kept.summary.deleted_at or deleted_before) < deleted_before:
                del contents.matches[match_id]
                contents.ended[link_digest(match_id)] = kept.group_id
                in_use = {each.session for each in self.summaries(kept.group_id)}
                sessions = contents.sessions[kept.group_id]
                contents.sessions[kept.group_id] = tuple(s for s in sessions if s.number in in_use)
        self._keep_receipts(lambda receipt, _: contents.matches.keys() >= set(receipt.match_ids))

    def match(self, match_id: str) -> StoredMatch:
        if match_id not in self.contents.matches:
            raise NotFound("not_found")
        kept = self.contents.matches[match_id]
        match, group = kept.match, self.group(kept.group_id)
        renames_since = group.name_changes - match.group.name_changes
        return replace(match, group=group, version=match.version + renames_since)

    def every_match(self, group_id: str) -> Iterator[Logged | None]:
        if group_id in self.contents.unfinished:
            raise NeedsServer("history_on_its_way")
        return super().every_match(group_id)

    def has_ended(self, link_id: str) -> bool:
        return link_digest(link_id) in self.contents.ended

    def is_taken(self, link_id: str) -> bool:
        contents = self.contents
        in_use = {*contents.groups, *contents.matches}
        in_use.update(kept.summary.watch_id for kept in contents.matches.values())
        in_use.update(each.watch_id for held in contents.sessions.values() for each in held)
        return link_id in in_use or self.has_ended(link_id)

    def purged(self, group_id: str) -> list[str]:
        return sorted(each for each, owner in self.contents.ended.items() if owner == group_id)

    def watched_match(self, watch_id: str) -> StoredMatch:
        for match_id, kept in self.contents.matches.items():
            if kept.summary.watch_id == watch_id:
                return self.match(match_id)
        raise NotFound("not_found")

    def log(self, match: StoredMatch, limit: int | None = None, offset: int = 0) -> list[Change]:
        newest_first = list(reversed(self.contents.matches[match.id].log))
        return newest_first[offset:][:limit]

    def has_seen(self, match: StoredMatch, command_id: str, receipt_key: str) -> bool:
        log = self.contents.matches[match.id].log
        return receipt_key in self.contents.receipts or any(line.id == command_id for line in log)

    def receipt(self, key: str) -> Receipt | None:
        return self.contents.receipts[key][0] if key in self.contents.receipts else None

    def add_receipt(self, key: str, receipt: Receipt) -> None:
        self._keep_receipts(lambda _, expires_at: expires_at >= self.now)
        self.contents.receipts[key] = receipt, expiry(receipt, self.now)

    def _keep_receipts(self, is_wanted: Callable[[Receipt, int], bool]) -> None:
        receipts = self.contents.receipts
        self.contents.receipts = {key: held for key, held in receipts.items() if is_wanted(*held)}

    def save(self, effects: Sequence[commands.Effect]) -> None:
        for effect in effects:
            self._save(effect)

    def _save(self, effect: commands.Effect) -> None:
        contents = self.contents
        match effect:
            case commands.SaveGroup(group, changes_names):
                so_far = contents.groups.get(group.id, group).name_changes
                contents.groups[group.id] = replace(group, name_changes=so_far + changes_names)
            case commands.AddSession(group_id, session):
                contents.sessions[group_id] = (*contents.sessions.get(group_id, ()), session)
            case commands.AddMatch(match, log) | commands.RewriteMatch(match, log):
                self._keep(match, log)
            case commands.SaveMatch(match, change):
                self._keep(match, _after(contents.matches[match.id].log, [change]))
            case commands.CatchUp(match, lines):
                self._keep(match, _after(contents.matches[match.id].log, lines))
            case commands.SetSuccessor(match_id, successor, table):
                self._touch(replace(self.match(match_id), successor=successor), table)
            case commands.SetDeleted(match_id, at, table):
                self._touch(replace(self.match(match_id), deleted_at=at), table)
            case commands.LeadHere():
                raise NeedsServer("server_for_joining")
            case commands.SetLinks():
                raise NeedsServer("server_for_links")
            case commands.RemoveGroup(group_id):
                self._remove_group(group_id)
            case _:
                assert_never(effect)

    def _keep(self, match: StoredMatch, log: Sequence[Change]) -> None:
        self.contents.matches[match.id] = Kept(
            replace(match, group=self.group(match.group.id)), log
        )

    def _touch(self, match: StoredMatch, table: SomeTable | None) -> None:
        play = replace(match.play, table=table or match.play.table)
        newer = replace(match, play=play, version=match.version + 1, changed_at=self.now)
        self.contents.matches[match.id] = Kept(newer, self.contents.matches[match.id].log)

    def _remove_group(self, group_id: str) -> None:
        for match_id in self._match_ids(group_id):
            del self.contents.matches[match_id]
        del self.contents.groups[group_id]
        self.contents.ended[link_digest(group_id)] = None
        self.contents.sessions.pop(group_id, None)
        self._keep_receipts(lambda receipt, _: receipt.group_id != group_id)


def _after(log: Sequence[Change], changes: Sequence[Change]) -> list[Change]:
    lines = [*log, *changes]
    for change in changes:
        if change.target:
            index = [line.version for line in lines].index(change.target.version)
            lines[index] = replace(lines[index], undone=change.kind is Kind.UNDO)
    return lines


def session_in(contents: Contents, group_id: str, theirs: Session) -> Session:
    """The session of a match that was read from a record of its own. It is added if need be."""
    sessions = contents.sessions.get(group_id, ())
    session = next((each for each in sessions if each.watch_id == theirs.watch_id), None)
    if session is None:
        session = theirs._replace(number=next_number(sessions))
        contents.sessions[group_id] = (*sessions, session)
    return session


def cut_loose_ends(contents: Contents) -> None:
    """A match does not lead on to one that is not there."""
    for match_id, kept in contents.matches.items():
        if kept.summary.successor and kept.summary.successor not in contents.matches:
            contents.matches[match_id] = Kept(replace(kept.match, successor=None), kept.log)
            contents.matches[match_id].unsent = kept.unsent
