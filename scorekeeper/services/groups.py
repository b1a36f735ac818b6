"""A group: what it is playing, what it remembers, and its links."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from scorekeeper.engine.game import AnyTable
from scorekeeper.errors import NotFound
from scorekeeper.services.changes import Sender
from scorekeeper.services.names import MAX_GROUP_NAME_LENGTH, clean_name
from scorekeeper.store import groups, log, matches
from scorekeeper.store.database import Store, Transaction
from scorekeeper.store.records import Group, MatchSummary, Person, Session


@dataclass(frozen=True)
class Overview:
    group: Group
    people: list[Person]
    session: Session | None
    matches: list[MatchSummary]
    """Those of `session`, the latest."""

    @property
    def names(self) -> dict[str, str]:
        return {person.id: person.name for person in self.people}

    @property
    def now_playing(self) -> MatchSummary | None:
        """Of the latest session's matches, the one that was played last."""
        newest = max(self.matches, key=lambda match: (match.played_at, match.key), default=None)
        going = [match for match in self.matches if not match.over]
        if newest and newest.over:
            # A match left unfinished before this one began was abandoned, not waiting.
            going = [m for m in going if m.key > newest.key or m.played_at > newest.started_at]
        return max(going, key=lambda match: (match.played_at, match.key), default=newest)


def overview(store: Store, group_id: str) -> Overview:
    with store.reading() as transaction:
        return _overview(transaction, group_id)


def overviews(store: Store, group_ids: Iterable[str]) -> list[Overview]:
    """Those of these groups that still have that link."""
    found = []
    with store.reading() as transaction:
        for group_id in group_ids:
            with suppress(NotFound):
                found.append(_overview(transaction, group_id))
    return found


def everyone(store: Store) -> list[Overview]:
    with store.reading() as transaction:
        return [_overview(transaction, group.id) for group in groups.everyone(transaction)]


def _overview(transaction: Transaction, group_id: str) -> Overview:
    group = groups.load(transaction, group_id)
    session = groups.latest_session(transaction, group)
    played = groups.summaries(transaction, session) if session else []
    return Overview(group, groups.people(transaction, group), session, played)


def last_table(store: Store, group: Group, game: str | None) -> AnyTable | None:
    """The people and rules of the group's latest match of a game, or of any."""
    with store.reading() as transaction:
        key = groups.latest_match_key(transaction, group, game)
        return None if key is None else matches.table_of(transaction, key)


def change_group(
    store: Store, group_id: str, sender: Sender, change: Callable[[Transaction, Group], object]
) -> Group:
    """Makes a change once. A repeat finds the group even if the change replaced its link."""
    key = sender.receipt_key("group", group_id)
    with store.writing() as transaction:
        receipt = log.await_receipt(transaction, key)
        if receipt is None:
            group = groups.load(transaction, group_id, lock=True)
            change(transaction, group)
            log.add_receipt(transaction, key, group.key)
        return groups.by_key(transaction, receipt.group_key if receipt else group.key)


def rename(store: Store, group_id: str, typed: str | None, sender: Sender) -> Group:
    name = clean_name(typed, most=MAX_GROUP_NAME_LENGTH) if typed and typed.strip() else None

    def change(transaction: Transaction, group: Group) -> None:
        if name != group.name:
            groups.rename(transaction, group, name)
            matches.touch_group(transaction, group)

    return change_group(store, group_id, sender, change)


def replace_links(store: Store, group_id: str, sender: Sender) -> Group:
    return change_group(store, group_id, sender.unguessable(), groups.replace_tokens)


def delete(store: Store, group_id: str, sender: Sender) -> None:
    key = sender.receipt_key("delete", group_id)
    with store.writing() as transaction:
        if not log.await_receipt(transaction, key):
            groups.remove(transaction, groups.load(transaction, group_id, lock=True))
            log.add_receipt(transaction, key)
