"""A group: what it is playing, its people, and its links."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from scorekeeper.core.commands import RewriteMatch
from scorekeeper.core.deciding import decide
from scorekeeper.core.group.deletion import DeleteGroup, ReplaceLinks
from scorekeeper.core.group.merges import MergePlayers
from scorekeeper.core.group.new_matches import latest_first, now_playing
from scorekeeper.core.group.seasons import CloseSeason, running_season
from scorekeeper.core.names import find_player
from scorekeeper.core.people import ChangePerson
from scorekeeper.core.records import Group, MatchSummary, Session
from scorekeeper.core.source import Subject, latest_played
from scorekeeper.errors import Corrupt, NotFound
from scorekeeper.model.verdict import Conflict
from scorekeeper.services.sender import Sender, new_seed
from scorekeeper.services.storage import Store, Transaction
from scorekeeper.services.writing import Reading, SomeIntent, Write, execute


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


def change_person(
    store: Store,
    group_id: str,
    player_name: str,
    sender: Sender,
    *,
    name: str | None = None,
    retired: bool | None = None,
) -> Group:
    def read(group: Group) -> ChangePerson:
        return ChangePerson(find_player(group.names, player_name, "player"), name, retired)

    return change(store, group_id, _by_names(read), sender)


def merge(store: Store, group_id: str, keep_name: str, merge_name: str, sender: Sender) -> Group:
    def read(group: Group) -> MergePlayers:
        kept = find_player(group.names, keep_name, "keep")
        return MergePlayers(kept, find_player(group.names, merge_name, "merge"))

    return change(store, group_id, _by_names(read, is_slow=True), sender)


def preview_merge(store: Store, group_id: str, keep_name: str, merge_name: str) -> int:
    """How many matches the merge would change. Raises the `Problem` that would stop it."""
    with store.reading() as transaction:
        group = transaction.group(group_id)
        pair = (find_player(group.names, name, "merge") for name in (keep_name, merge_name))
        stamp = Sender().stamp(transaction.now, group)
        effects = decide(transaction, Subject(group), stamp, MergePlayers(*pair))
    logs = (effect.log for effect in effects if isinstance(effect, RewriteMatch))
    return sum(log[-1].id == stamp.id for log in logs)


def _by_names(read: Callable[[Group], SomeIntent], is_slow: bool = False) -> Reading:
    return Reading(lambda source, subject, stamp: read(subject.needed_group()), is_slow=is_slow)


def change(store: Store, group_id: str, wanted: SomeIntent | Reading, sender: Sender) -> Group:
    group = execute(
        store, Write(wanted, sender, sender.receipt_key("group", group_id), group_id)
    ).group
    assert group
    return group


def close_season(store: Store, group_id: str, today: date, sender: Sender) -> Group:
    def read(group: Group) -> CloseSeason:
        season = running_season(group, today)
        if season is None:
            raise Conflict("no_season_running")
        return CloseSeason(season.name, today)

    return change(store, group_id, _by_names(read), sender)


def replace_links(store: Store, group_id: str, sender: Sender) -> Group:
    return change(store, group_id, ReplaceLinks(new_seed()), sender.unguessable())


def delete(store: Store, group_id: str, sender: Sender) -> None:
    key = sender.receipt_key("delete", group_id)
    execute(store, Write(DeleteGroup(), sender, key, group_id))
