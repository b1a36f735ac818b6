"""A group's people, inside a transaction that holds the group."""

from collections.abc import Sequence

from scorekeeper.engine.verdict import Impossible
from scorekeeper.services.names import clean_name, name_key
from scorekeeper.store import groups, matches
from scorekeeper.store.database import Transaction
from scorekeeper.store.records import Group

MAX_PEOPLE = 1000


def enrol(
    transaction: Transaction, group: Group, wanted: Sequence[str]
) -> tuple[tuple[str, ...], dict[str, str]]:
    """The ids for these clean names, adding whoever is new, and all of the group's names."""
    known = {name_key(person.name): person for person in groups.people(transaction, group)}
    new = {name_key(name): name for name in wanted if name_key(name) not in known}
    if len(known) + len(new) > MAX_PEOPLE:
        raise Impossible("too_many_people", field="players", most=MAX_PEOPLE)
    if new:
        known |= zip(new, groups.add_people(transaction, group, new), strict=True)
    lineup = tuple(known[name_key(name)].id for name in wanted)
    return lineup, {person.id: person.name for person in known.values()}


def rename(
    transaction: Transaction, group: Group, player: str, typed: str, but: int | None = None
) -> dict[str, str]:
    """Renames a player in every match. `but` is one whose version the caller raises itself."""
    names, name = groups.names(transaction, group), clean_name(typed)
    if player not in names:
        raise Impossible("player_gone", field="player")
    for other, taken in names.items():
        if other != player and name_key(taken) == name_key(name):
            raise Impossible("name_taken", field="name", name=taken)
    if name != names[player]:
        groups.update_person(transaction, group, player, name=name, name_key=name_key(name))
        matches.touch_group(transaction, group, but)
    return {**names, player: name}
