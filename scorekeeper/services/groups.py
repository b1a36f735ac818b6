"""A group: what it is playing, its people, and its links."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial

from scorekeeper.core import people
from scorekeeper.core.commands import (
    Command,
    Decision,
    Effect,
    RemoveGroup,
    RewriteMatch,
    SaveGroup,
    SetLinks,
    latest_played,
)
from scorekeeper.core.deciding import decide
from scorekeeper.core.group import seasons
from scorekeeper.core.group.merges import merge_players
from scorekeeper.core.group.new_matches import latest_first, now_playing
from scorekeeper.core.names import find_player
from scorekeeper.core.records import Group, MatchSummary, Session
from scorekeeper.model.verdict import Conflict, Corrupt, NotFound
from scorekeeper.services.sender import Sender, new_seed
from scorekeeper.services.storage import Store, Transaction
from scorekeeper.services.writing import Write, execute


@dataclass(frozen=True)
class Overview:
    group: Group
    session: Session | None
    matches: list[MatchSummary]
    """The matches of `session`, which is the latest session."""

    @property
    def now_playing(self) -> MatchSummary | None:
        return now_playing(self.matches)


def overview(store: Store, group_id: str) -> Overview:
    with store.reading() as transaction:
        return _overview(transaction, group_id)


def overviews(store: Store, group_ids: Iterable[str]) -> list[Overview]:
    """An overview of each group whose link still works."""
    found: dict[str, Overview] = {}
    with store.reading() as transaction:
        for group_id in group_ids:
            with suppress(NotFound):
                each = _overview(transaction, group_id)
                found.setdefault(each.group.id, each)  # two links may lead to one group
    return list(found.values())


def _overview(transaction: Transaction, group_id: str) -> Overview:
    group, sessions = transaction.group(group_id), latest_first(transaction.sessions(group_id))
    return Overview(group, *latest_played(transaction, group.id, sessions))


def table_for(
    store: Store, overview: Overview, owner: str | None, last_seen: str | None
) -> MatchSummary | None:
    """Where a phone belongs. Of several tables, its owner's comes first, then the one last seen."""
    going = {match.id: match for match in overview.matches if match.is_going}
    if len(going) < 2:
        return overview.now_playing
    if owner:
        with store.reading() as transaction:
            for match in reversed(going.values()):
                # A damaged match's own page names the damage.
                with suppress(Corrupt, NotFound):
                    if owner in transaction.match(match.id).play.table.lineup:
                        return match
    return going.get(last_seen or "") or overview.now_playing


def write(
    store: Store, group_id: str, sender: Sender, decision: Decision, is_slow: bool = False
) -> Group:
    key = sender.receipt_key("group", group_id)
    group = execute(store, Write(decision, sender, key, group_id, is_slow=is_slow)).group
    assert group
    return group


def change(store: Store, group_id: str, sender: Sender, changed: Callable[[Group], Group]) -> Group:
    return write(store, group_id, sender, lambda command: [SaveGroup(changed(command.group))])


def change_person(
    store: Store, group_id: str, sender: Sender, who: str, name: str | None, retired: bool | None
) -> None:
    def decision(command: Command) -> list[Effect]:
        player = find_player(command.group.names, who, "player")
        return people.change_person(command, player, name, retired)

    write(store, group_id, sender, decision)


def merge(store: Store, group_id: str, keep_name: str, merge_name: str, sender: Sender) -> Group:
    decision = partial(_merge_by_names, keep=keep_name, merge=merge_name)
    return write(store, group_id, sender, decision, is_slow=True)


def preview_merge(store: Store, group_id: str, keep_name: str, merge_name: str) -> int:
    """How many matches the merge would change. Raises the `Problem` that would stop it."""
    with store.reading() as source:
        command = Command(source, Sender().stamp(source.now, None), source.group(group_id))
        effects = decide(command, partial(_merge_by_names, keep=keep_name, merge=merge_name))
    logs = (effect.log for effect in effects if isinstance(effect, RewriteMatch))
    return sum(log[-1].id == command.stamp.id for log in logs)


def _merge_by_names(command: Command, keep: str, merge: str) -> list[Effect]:
    names = command.group.names
    return merge_players(
        command, find_player(names, keep, "keep"), find_player(names, merge, "merge")
    )


def close_season(
    store: Store, group_id: str, name: str | None, today: date, sender: Sender
) -> Group:
    """With no `name`, the one that is running."""

    def decision(command: Command) -> list[Effect]:
        group = command.group
        season = (
            seasons.running_season(group, today)
            if name is None
            else seasons.season_named(group, name)
        )
        if season is None:
            raise Conflict("no_season_running")
        return [SaveGroup(seasons.close_season(group, season.name, today, command.stamp.at))]

    return write(store, group_id, sender, decision)


def replace_links(store: Store, group_id: str, sender: Sender) -> Group:
    new_id, sender = new_seed(), sender.unguessable()
    return write(store, group_id, sender, lambda command: [SetLinks(command.group.id, new_id)])


def delete(store: Store, group_id: str, sender: Sender) -> None:
    key = sender.receipt_key("delete", group_id)
    execute(store, Write(lambda command: [RemoveGroup(command.group.id)], sender, key, group_id))
