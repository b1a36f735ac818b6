"""A group: what it is playing, its people, and its links."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from scorekeeper.core.commands import Command, Effect, Intent, RewriteMatch, StateT, decide
from scorekeeper.core.group.merges import MergePlayers, Unmerge, WholeGroup
from scorekeeper.core.group.new_matches import latest_first, now_playing
from scorekeeper.core.group.people import ChangePerson, NameGroup
from scorekeeper.core.names import find_player
from scorekeeper.core.records import Group, MatchSummary, Session
from scorekeeper.errors import NotFound
from scorekeeper.services import states
from scorekeeper.services.sender import Sender
from scorekeeper.services.storage import Receipt, Store, Transaction


@dataclass(frozen=True)
class Overview:
    group: Group
    session: Session | None
    matches: list[MatchSummary]
    """Those of `session`, the latest."""

    @property
    def now_playing(self) -> MatchSummary | None:
        return now_playing(self.matches)


def overview(store: Store, group_id: str) -> Overview:
    with store.reading() as transaction:
        return _overview(transaction, group_id)


def overviews(store: Store, group_ids: Iterable[str]) -> list[Overview]:
    """Those of these groups that still have that link."""
    found: dict[str, Overview] = {}
    with store.reading() as transaction:
        for group_id in group_ids:
            with suppress(NotFound):
                each = _overview(transaction, group_id)
                found.setdefault(each.group.id, each)  # two links may lead to one group
    return list(found.values())


def everyone(store: Store) -> list[Overview]:
    with store.reading() as transaction:
        return [_overview(transaction, group_id) for group_id in transaction.group_ids()]


def _overview(transaction: Transaction, group_id: str) -> Overview:
    group, sessions = transaction.group(group_id), latest_first(transaction.sessions(group_id))
    return Overview(group, *states.latest(transaction, group.id, sessions))


def rename(store: Store, group_id: str, typed: str | None, sender: Sender) -> Group:
    return change(store, group_id, NameGroup(typed), sender)


def change_person(
    store: Store,
    group_id: str,
    player_name: str,
    sender: Sender,
    *,
    name: str | None = None,
    retired: bool | None = None,
) -> Group:
    def read(_: Transaction, group: Group) -> tuple[Group, ChangePerson]:
        return group, ChangePerson(find_player(group.names, player_name, "player"), name, retired)

    return _change(store, group_id, sender, read)


def merge(store: Store, group_id: str, keep_name: str, merge_name: str, sender: Sender) -> Group:
    def read(transaction: Transaction, group: Group) -> tuple[WholeGroup, MergePlayers]:
        kept = find_player(group.names, keep_name, "keep")
        gone = find_player(group.names, merge_name, "merge")
        return WholeGroup(group, states.every_match(transaction, group)), MergePlayers(kept, gone)

    return _change_every_match(store, group_id, sender, read)


def preview_merge(store: Store, group_id: str, keep_name: str, merge_name: str) -> int:
    """How many matches it would change. Raises the `Problem` that would stop it."""
    with store.reading() as transaction:
        group = transaction.group(group_id)
        pair = (find_player(group.names, name, "merge") for name in (keep_name, merge_name))
        command = Command(Sender().stamp(transaction.now, group), MergePlayers(*pair))
        state = WholeGroup(group, states.every_match(transaction, group))
        effects = decide(state, command, transaction.now)
    logs = (effect.log for effect in effects if isinstance(effect, RewriteMatch))
    return sum(log[-1].id == command.stamp.id for log in logs)


def unmerge(store: Store, group_id: str, merge_id: str, sender: Sender) -> Group:
    def read(transaction: Transaction, group: Group) -> tuple[WholeGroup, Unmerge]:
        return WholeGroup(group, states.every_match(transaction, group)), Unmerge(merge_id)

    return _change_every_match(store, group_id, sender, read)


def change(store: Store, group_id: str, intent: Intent[Group], sender: Sender) -> Group:
    return _change(store, group_id, sender, lambda _, group: (group, intent))


def _change(
    store: Store,
    group_id: str,
    sender: Sender,
    read: Callable[[Transaction, Group], tuple[StateT, Intent[StateT]]],
) -> Group:
    def apply(transaction: Transaction) -> str:
        group = transaction.group(group_id)
        state, intent = read(transaction, group)
        command = Command(sender.stamp(transaction.now, group), intent)
        transaction.carry_out(state, command, group)
        return group_id

    return once(store, sender.receipt_key("group", group_id), apply)


def _change_every_match(
    store: Store,
    group_id: str,
    sender: Sender,
    read: Callable[[Transaction, Group], tuple[StateT, Intent[StateT]]],
) -> Group:
    """Decides before the write begins, and again under its lock only if the group has changed."""

    def decided(transaction: Transaction) -> tuple[Command[StateT], list[Effect], Group]:
        group = transaction.group(group_id)
        state, intent = read(transaction, group)
        command = Command(sender.stamp(transaction.now, group), intent)
        return command, decide(state, command, transaction.now), group

    key = sender.receipt_key("group", group_id)
    with store.reading() as transaction:
        seen, early = None, None
        if not (key and transaction.receipt(key)):
            seen, early = transaction.fingerprint(group_id), decided(transaction)

    def apply(transaction: Transaction) -> str:
        is_unchanged = transaction.fingerprint(group_id) == seen
        transaction.put_through(*(early if early and is_unchanged else decided(transaction)))
        return group_id

    return once(store, key, apply)


def replace_links(store: Store, group_id: str, sender: Sender) -> Group:
    key = sender.unguessable().receipt_key("group", group_id)
    return once(store, key, lambda transaction: transaction.replace_links(group_id))


def once(store: Store, key: str | None, change: Callable[[Transaction], str]) -> Group:
    """`change` gives the group's id. So a repeat finds it, even if that replaced its link."""
    with store.writing() as transaction:
        receipt = transaction.receipt(key) if key else None
        if receipt and receipt.group_id:
            return transaction.group(receipt.group_id)
        group_id = change(transaction)
        if key:
            transaction.add_receipt(key, Receipt(group_id))
        return transaction.group(group_id)


def delete(store: Store, group_id: str, sender: Sender) -> None:
    key = sender.receipt_key("delete", group_id)
    with store.writing() as transaction:
        if key and transaction.receipt(key):
            return
        transaction.delete_group(group_id)
        if key:
            transaction.add_receipt(key, Receipt(None))
