"""Tells who in a group is meant by a phone that has been away.

The phone may have added people, under ids that the group has since given to others. Either side
may have renamed or merged them. A person is followed by every name that they have had.
"""

from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.core.group.people import enrol
from scorekeeper.core.names import clean_name, name_key
from scorekeeper.core.records import Group, Person

KnownAs = Mapping[str, Sequence[str]]
"""The names that a phone has had for each of its ids, oldest first."""


def number_of(player: str) -> int:
    return int(player.removeprefix("p"))


def identify(group: Group, people: KnownAs, confirmed: int) -> dict[str, str]:
    """The group's id for each of these people whom it has.

    Ids up to the number `confirmed` came from the group. The phone made up the later ones.
    """
    by_id = {person.id: person for person in group.people}
    found = {}
    for player, names in people.items():
        same = by_id.get(group.player_now(player))
        if number_of(player) <= confirmed and same and _share_a_name(same.every_name, names):
            found[player] = same.id
    for by_former_names in (False, True):
        for player, names in people.items():
            if player in found:
                continue
            # The phone knew the confirmed people to be others than those whom it added.
            first_new = confirmed + 1 if number_of(player) > confirmed else 0
            free = (
                person
                for person in group.people
                if number_of(person.id) >= first_new and person.id not in found.values()
            )
            if person := _called(free, names, by_former_names):
                found[player] = person.id
    return found


def admit(
    group: Group, found: Mapping[str, str], names: Mapping[str, str]
) -> tuple[Group, dict[str, str]]:
    """Adds the people in `names` who were not `found`.

    Returns the group, and everybody's id there.
    """
    missing = sorted(names.keys() - found.keys(), key=number_of)
    group, ids = enrol(group, [clean_name(names[player]) for player in missing])
    return group, {**found, **dict(zip(missing, ids, strict=True))}


def _called(people: Iterable[Person], names: Sequence[str], by_former_names: bool) -> Person | None:
    for person in people:
        if _share_a_name(person.former if by_former_names else [person.name], names):
            return person
    return None


def _share_a_name(first: Iterable[str], second: Iterable[str]) -> bool:
    return not set(map(name_key, first)).isdisjoint(map(name_key, second))
