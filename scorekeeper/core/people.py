"""A group's name and its people."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from scorekeeper.core.commands import Command, Effect, SaveGroup
from scorekeeper.core.names import (
    MAX_GROUP_NAME_LENGTH,
    MAX_NAME_LENGTH,
    MAX_PEOPLE,
    clean_name,
    clean_names,
    name_key,
)
from scorekeeper.core.records import Group, MatchSummary, Person, living
from scorekeeper.model.table import Lineup
from scorekeeper.model.verdict import Impossible

_FORMER_NAMES_KEPT = 20


def enrol(group: Group, names: Sequence[str]) -> tuple[Group, Lineup]:
    """Adds the names that are new to the group.

    Returns the group, and each name's id. The names must be clean already.
    """
    if not names:
        return group, ()
    ids = {name_key(person.name): person.id for person in group.people}
    people, number = list(group.people), group.last_player
    for name in names:
        if name_key(name) not in ids:
            number += 1
            people.append(_newcomer(f"p{number}", name, group))
            ids[name_key(name)] = people[-1].id
    if len(people) > MAX_PEOPLE:
        raise Impossible("too_many_people", field="players", most=MAX_PEOPLE)
    lineup = tuple(ids[name_key(name)] for name in names)
    return replace(group, people=tuple(people), last_player=number), lineup


def _newcomer(player: str, name: str, group: Group) -> Person:
    """Someone who comes under a name that another has given up is not that other."""
    taken = {each for person in group.people for each in person.identities or person.former[:1]}
    if name_key(name) not in map(name_key, taken):
        return Person(player, name)
    spare = (f"{name_key(name)} #{number}" for number in count(2))
    return Person(player, name, identities=(next(each for each in spare if each not in taken),))


def likely_group(groups: Sequence[Group], typed: Sequence[str]) -> Group | None:
    """The first of these groups that knows the most of these people, if that is over half."""
    keys = {name_key(name) for name in clean_names(typed)}

    def known(group: Group) -> int:
        return len(keys & {name_key(person.name) for person in group.people})

    best = max(groups, key=known, default=None)
    return best if best and known(best) > max(len(keys) / 2, 1) else None


def person_in(group: Group, player: str) -> Person:
    for person in group.people:
        if person.id == player:
            return person
    raise Impossible("player_gone", field="player")


def with_person(group: Group, changed: Person) -> Group:
    people = (changed if person.id == changed.id else person for person in group.people)
    return replace(group, people=tuple(people))


def retired(group: Group, players: Container[str], is_retired: bool) -> Group:
    """Retires these players, or brings them back. A retired name is not offered for a new match."""
    people = (p._replace(retired=is_retired) if p.id in players else p for p in group.people)
    return replace(group, people=tuple(people))


def spare_name(group: Group, name: str) -> str:
    """The name with a number after it, chosen so that nobody in the group has that name."""
    taken = set(map(name_key, group.names.values()))
    numbered = (f"{name[: MAX_NAME_LENGTH - len(str(n)) - 3].strip()} ({n})" for n in count(2))
    return next(each for each in numbered if name_key(each) not in taken)


def with_name_freed(
    group: Group, player: str, typed: str, matches: Callable[[], Iterable[MatchSummary]]
) -> Group:
    """Someone who is left only in deleted matches gives up the name that `player` wants."""
    key = name_key(typed)
    holder = next((each for each in group.people if name_key(each.name) == key), None)
    if holder is None or holder.id == player or not holder.retired:
        return group
    if any(holder.id in each.scores for each in living(matches())):
        return group
    return with_person(group, called(holder, spare_name(group, holder.name)))


def renamed(group: Group, player: str, typed: str) -> Group:
    person, name = person_in(group, player), clean_name(typed)
    for other in group.people:
        if other.id != player and name_key(other.name) == name_key(name):
            raise Impossible("name_taken", field="name", name=other.name)
    return with_person(group, called(person, name))


def called(person: Person, name: str) -> Person:
    """The same person, under another name."""
    if name == person.name:
        return person
    return also_known_as(person._replace(name=name, identities=person.known_by), person.every_name)


def also_known_as(person: Person, names: Sequence[str]) -> Person:
    """The person with these among their former names."""
    by_key = {name_key(name): name for name in (*person.former, *names)}
    by_key.pop(name_key(person.name), None)
    return person._replace(former=tuple(by_key.values())[-_FORMER_NAMES_KEPT:])


def group_named(group: Group, typed: str | None) -> Group:
    typed = (typed or "").strip()
    return replace(group, name=clean_name(typed, most=MAX_GROUP_NAME_LENGTH) if typed else None)


def change_person(
    command: Command, player: str, name: str | None = None, retired: bool | None = None
) -> list[Effect]:
    """A retired player keeps their games, and is no longer offered for new ones."""
    group = command.group
    if name is not None:
        freed = with_name_freed(group, player, name, partial(command.source.summaries, group.id))
        group = renamed(freed, player, name)
    if retired is not None:
        group = with_person(group, person_in(group, player)._replace(retired=retired))
    return [SaveGroup(group)]
