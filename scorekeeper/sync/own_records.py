"""Reads what a phone has changed: its own copy of a group's record, or of a match.

Anybody can send these to a server, which therefore calls `check_record` first.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from scorekeeper.core.copies.copy import Copy
from scorekeeper.core.group.identity import admit, identify, number_of
from scorekeeper.core.group.seasons import with_seasons
from scorekeeper.core.match.soundness import check_log, check_play, has_sound_ids, require, rise
from scorekeeper.core.names import MAX_GROUP_NAME_LENGTH, clean_name, clean_names
from scorekeeper.core.people import also_known_as
from scorekeeper.core.records import Change, Group, Kind
from scorekeeper.formats import replica
from scorekeeper.formats.earlier import version_2
from scorekeeper.formats.layouts import COMMAND_ID, GAME, change_codec, play_codec, side_codec
from scorekeeper.model.codec import LIST, OBJECT, PLAYERS, Json, Maybe, PlayerIds, matching
from scorekeeper.model.game import SomeGame
from scorekeeper.model.match import Match
from scorekeeper.model.table import Lineup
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
    people = replica.people_in(OBJECT.read(data))
    parts = play_codec(GAME.read(data.get("game")))
    game, table, rounds = parts.read(data)
    merged = identify(group, people, may_be_merged=True)
    # Two players who have been merged meanwhile stay two, if they sat together on this phone.
    lineups = {table.lineup, *(played.lineup for played in rounds), *_earlier_lineups(data)}
    have_met = any(len({merged.get(p, (p,)) for p in each}) < len(set(each)) for each in lineups)
    group, ids = admit(group, people, may_be_merged=not have_met)

    def here(player: str) -> str:
        require(player in ids)
        return ids[player]

    if any(old != new for old, new in ids.items()):
        game, table, rounds = parts.read(data, here)
    log = [_read_line(each, game, here) for each in LIST.read(data.get("log"))]
    return group, Copy(replica.with_play(data, group, Match.of(game, table, rounds)), log)


def _earlier_lineups(data: Json) -> Iterator[Lineup]:
    """Those that Undo could bring back."""
    for line in LIST.read(data.get("log")):
        table = OBJECT.read(OBJECT.read(line).get("before", {})).get("table", {})
        yield PLAYERS.read(OBJECT.read(table).get("lineup", []))


def check_record(data: Json) -> None:
    """Raises a `Problem` unless a match's record is one that a phone could have written."""
    known = {person.id for person in replica.people_in(OBJECT.read(data))}

    def named(player: str) -> str:
        require(player in known)
        return player

    game, table, rounds = play_codec(GAME.read(data.get("game"))).read(data, named)
    log = [_read_line(each, game, named) for each in LIST.read(data.get("log"))]
    check_play(game, table, rounds)
    require(has_sound_ids(table, rounds) and log and rise([line.version for line in log]))
    check_log(game, table, rounds, log)
    for link in (
        data.get("id"),
        data.get("watch_id"),
        OBJECT.read(data.get("session")).get("watch_id"),
    ):
        LINK.read(link)
    COMMAND_ID.read(data.get("reference"))
    Maybe(COMMAND_ID).read(data.get("imported_by"))


def _read_line(data: Json, game: SomeGame, ids: PlayerIds) -> Change:
    """What a merge keeps for its own undoing names a player who has gone, and stays as it is."""
    if OBJECT.read(data).get("kind") != Kind.MERGE:
        return change_codec(game).read(data, ids)
    line = change_codec(game).read(data | {"before": {}}, ids)
    return replace(line, before=side_codec(game).read(data.get("before")))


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
