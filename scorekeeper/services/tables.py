"""More tables in one session, and its final."""

from collections.abc import Sequence

from scorekeeper.core.commands import Command, Effect, present
from scorekeeper.core.group import tables
from scorekeeper.core.group.tables import Room, first_in_the_queue
from scorekeeper.core.match.edits import tables_beside
from scorekeeper.core.match.table_changes import ChangeTable, Join
from scorekeeper.core.names import find_player
from scorekeeper.core.records import StoredMatch
from scorekeeper.model.verdict import Conflict, Impossible
from scorekeeper.services.sender import Sender, new_seed
from scorekeeper.services.storage import Store
from scorekeeper.services.writing import Saved, change_match, write_to_match


def room(store: Store, match: StoredMatch) -> Room:
    with store.reading() as transaction:
        return Room.read(transaction, match)


def others(store: Store, match: StoredMatch) -> list[StoredMatch]:
    """The other tables at which people are now."""
    if match.successor or not match.play.game.table_size:
        return []
    with store.reading() as transaction:
        beside = tables_beside(transaction, match)
        return [transaction.match(each.id) for each in beside if not each.successor]


def seated_elsewhere(store: Store, match: StoredMatch) -> dict[str, str]:
    """The players at the other tables, each with the id of that table's match."""
    going = [other for other in others(store, match) if not other.play.over]
    here = match.play.table.lineup
    return {
        player: other.id
        for other in going
        for player in other.play.table.lineup
        if player not in here
    }


def open_table(store: Store, match_id: str, names: Sequence[str] | None, sender: Sender) -> Saved:
    """With no `names`, the first in the queue go."""

    def decision(command: Command) -> list[Effect]:
        match = present(command.match)
        named = tuple(find_player(match.names, name, "players") for name in names or ())
        return tables.open_table(
            command, new_seed(), first_in_the_queue(match) if names is None else named
        )

    match, changed = write_to_match(store, match_id, sender, "table", decision)
    return Saved(present(match), changed)


def make_one(store: Store, match: StoredMatch, other_id: str, sender: Sender) -> None:
    """Brings everybody from the other table to this one."""
    other = _other_table(store, match, other_id)
    _seat(store, match, other.play.table.lineup, sender)


def move(
    store: Store, match: StoredMatch, other_id: str, player: str, comes_here: bool, sender: Sender
) -> None:
    other = _other_table(store, match, other_id)
    if player not in (*match.play.table.lineup, *other.play.table.lineup):
        raise Impossible("player_gone", field="player")
    _seat(store, match if comes_here else other, [player], sender)


def _other_table(store: Store, match: StoredMatch, other_id: str) -> StoredMatch:
    for other in others(store, match):
        if other.id == other_id and not other.play.over:
            return other
    raise Conflict("other_table_gone")


def _seat(store: Store, match: StoredMatch, players: Sequence[str], sender: Sender) -> None:
    intent = ChangeTable(tuple(map(Join, players)))
    change_match(store, match.id, sender, lambda _: intent)


def start_final(store: Store, match_id: str, chosen: Sequence[str], sender: Sender) -> StoredMatch:
    """Two phones that ask for the final get one match. `chosen` are the ids that settle a tie."""

    def decision(command: Command) -> list[Effect]:
        found = Room.read(command.source, present(command.match))
        return (
            []
            if found.final
            else tables.start_final(command, new_seed(), found.cut.finalists(chosen))
        )

    match = present(write_to_match(store, match_id, sender, "final", decision).match)
    return room(store, match).final or match
