"""Reads what a phone has changed: its own copy of a group's record, or of a match.

Anybody can send these to a server, so nothing in them is trusted.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from scorekeeper.core.copies.copy import Copy
from scorekeeper.core.group.identity import admit, number_of
from scorekeeper.core.group.people import also_known_as
from scorekeeper.core.group.seasons import with_seasons
from scorekeeper.core.match.soundness import check_log, check_play, has_sound_ids, require, rise
from scorekeeper.core.names import MAX_GROUP_NAME_LENGTH, clean_name, clean_names
from scorekeeper.core.records import Group
from scorekeeper.engine.codec import OBJECT, Json, Maybe, matching
from scorekeeper.engine.match import Match
from scorekeeper.engine.verdict import Problem
from scorekeeper.formats import replica
from scorekeeper.formats.earlier import version_2
from scorekeeper.formats.export_format import COMMAND_ID, GAME
from scorekeeper.formats.match_layout import play_codec
from scorekeeper.services.sender import new_seed

HEAD = "group"
"""Stands in a record's key where a match's record has the match's id."""
LINK = matching("[A-Za-z0-9_-]{22,64}")
"""A link must be too long to guess."""


def read_group(data: Json) -> Group:
    group = replica.GROUP_ALONE.read(data)
    names = clean_names(person.name for person in group.people)
    require(len(group.names) == len(names))
    require(all(number_of(player) <= group.last_player for player in group.names))
    people = tuple(
        also_known_as(given._replace(name=name, former=()), list(map(clean_name, given.former)))
        for given, name in zip(group.people, names, strict=True)
    )
    title = clean_name(group.name, most=MAX_GROUP_NAME_LENGTH) if group.name else None
    merge = group.last_merge
    require(merge is None or (merge.kept in group.names and merge.gone.id not in group.names))
    plain = replace(group, id=LINK.read(group.id), name=title, people=people, seasons=())
    return with_seasons(replace(plain, name_changes=0), group.seasons)


def read_copy(data: Json, group: Group) -> tuple[Group, Copy]:
    """The match with the ids of `group`, and the group with anybody whom it lacked."""
    with suppress(Problem):
        return _read_copy(data, group, may_be_merged=True)
    # Two players who have been merged meanwhile played against each other on this phone.
    return _read_copy(data, group, may_be_merged=False)


def _read_copy(data: Json, group: Group, may_be_merged: bool) -> tuple[Group, Copy]:
    group, ids = admit(group, replica.people_in(OBJECT.read(data)), may_be_merged=may_be_merged)

    def here(player: str) -> str:
        require(player in ids)
        return ids[player]

    game, table, rounds = play_codec(GAME.read(data.get("game"))).read(data, here)
    log = replica.read_log(data, here)
    check_play(game, table, rounds)
    require(has_sound_ids(game, table, rounds) and log and rise([line.version for line in log]))
    check_log(game, table, rounds, log)
    match = replica.with_play(data, group, Match.of(game, table, rounds))
    for link in (match.id, match.watch_id, match.session.watch_id):
        LINK.read(link)
    COMMAND_ID.read(match.reference)
    Maybe(COMMAND_ID).read(match.imported_by)
    return group, Copy(match, log)


def read_copies(records: Iterable[Json], group: Group) -> tuple[Group, list[Copy]]:
    copies = []
    for data in records:
        group, copy = read_copy(data, group)
        copies.append(copy)
    return group, copies


def whole_record(data: Json, group: Group) -> Json:
    """A match's record of any release, as one that can be sent."""
    people = {person.id: list(person.every_name) for person in group.people}
    return {"people": people} | version_2.upgrade_record(data) | {"mark": new_seed()}
