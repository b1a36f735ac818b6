"""Two copies of a group's own record. Nothing in it is a score, so the later change stands."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from scorekeeper.core.commands import Decision, derived_id
from scorekeeper.core.copies.parts import Parts, differing
from scorekeeper.core.group.identity import admit
from scorekeeper.core.group.merges import merge_players, unmerge
from scorekeeper.core.group.seasons import with_seasons
from scorekeeper.core.names import name_key
from scorekeeper.core.people import called, spare_name, with_person
from scorekeeper.core.records import Group, ImportRecord, Measure, Person, Season
from scorekeeper.model.game import as_parts


def _parts(group: Group) -> Parts:
    return {
        "name": group.name,
        "league_by": None if group.league_by is Measure.WINS else group.league_by,
        "merge": group.last_merge.id if group.last_merge else None,
        **as_parts("name", group.names),
        **as_parts("retired", {person.id: person.retired for person in group.people}),
        **{_season_part(season): season for season in group.seasons},
        **{f"import.{record.id}": record for record in group.imports},
    }


def _season_part(season: Season) -> str:
    return "season." + derived_id(name_key(season.name))[:12]


def revised(old: Group | None, new: Group, now: int) -> Group:
    """Notes the time of each part that has changed. One from another copy has its own time."""
    old = old or Group(new.id)
    times = {**old.revised_at}
    for name in differing(_parts(old), _parts(new)):
        _, colon, player = name.partition(":")
        if colon and player not in new.names:
            times.pop(name, None)
        elif not colon or player in old.names:  # being added is older than any change
            times[name] = max(now, times.get(name, 0) + 1)
    given = {name: at for name, at in new.revised_at.items() if at > old.revised_at.get(name, 0)}
    return replace(new, revised_at=times | given)


def has_news(group: Group, other: Group) -> bool:
    """Whether `other` has a later change."""
    return has_later_merge(group, other) or merged(group, other).revised_at != group.revised_at


def has_later_merge(group: Group, other: Group) -> bool:
    return other.revised_at.get("merge", 0) > group.revised_at.get("merge", 0)


def next_merge(own: Group, arriving: Group) -> Decision | None:
    """The next step that makes the same people one, or two again, as `arriving` has them."""
    firsts = {person.known_by[0] for person in arriving.people}
    last = own.last_merge
    if last and last.gone.known_by[0] in firsts:
        return partial(unmerge, merge_id=last.id)
    players = {each: person.id for person in own.people for each in person.known_by}
    for person in arriving.people:
        same = list(dict.fromkeys(players[each] for each in person.known_by if each in players))
        if len(same) > 1:
            return partial(merge_players, kept=same[0], gone=same[1])
    return None


def merged(own: Group, arriving: Group) -> Group:
    """`own`, with whatever `arriving` changed later. Merging players is left to `next_merge`."""
    group, ids = admit(own, arriving.people, may_be_merged=True)
    firsts = {person.id: person.known_by[0] for person in group.people}
    # Someone who has since been merged into another does not rename them.
    people = sorted(arriving.people, key=lambda each: each.known_by[0] == firsts[ids[each.id]])
    group = with_later_names(group, {ids[each.id]: each for each in people}, arriving.revised_at)
    later = {
        name: at
        for name, at in arriving.revised_at.items()
        if ":" not in name and name != "merge" and at > own.revised_at.get(name, 0)
    }
    known, theirs = _parts(own), _parts(arriving)
    parts = known | {name: theirs.get(name) for name in later}
    seasons = [each for each in parts.values() if isinstance(each, Season)]
    imports = [each for each in parts.values() if isinstance(each, ImportRecord)]
    group = replace(
        group,
        name=parts["name"],
        league_by=parts["league_by"] or Measure.WINS,
        seasons=(),
        imports=tuple(sorted(imports, key=lambda record: record.at)),
        revised_at={**group.revised_at, **later},
    )
    return with_seasons(group, seasons)


def with_later_names(
    group: Group, people: Mapping[str, Person], revised_at: Mapping[str, int]
) -> Group:
    """`people` is another copy's, by their ids in `group`. `revised_at` has that copy's ids."""
    times, changed = {**group.revised_at}, {}
    for own in group.people:
        changed[own.id] = own
        for part in ("name", "retired") if own.id in people else ():
            theirs = people[own.id]
            at = revised_at.get(f"{part}:{theirs.id}", 0)
            if at <= times.get(f"{part}:{own.id}", 0):
                continue
            times[f"{part}:{own.id}"] = at
            if part == "retired":
                changed[own.id] = changed[own.id]._replace(retired=theirs.retired)
            else:
                changed[own.id] = called(own, theirs.name)
    # Two people may have been given one name. Whoever had it here keeps it.
    group = replace(group, people=tuple(changed.values()), revised_at=times)
    holders = Counter(name_key(person.name) for person in group.people)
    for person in group.people:
        if (
            holders[name_key(person.name)] > 1
            and times.get(f"name:{person.id}") in revised_at.values()
        ):
            holders[name_key(person.name)] -= 1
            group = with_person(group, called(person, spare_name(group, person.name)))
    return group
