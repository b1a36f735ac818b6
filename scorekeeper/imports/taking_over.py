"""Carrying on with a match that another phone has handed over."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.core.commands import Source, derived_id, found
from scorekeeper.core.copies import groups
from scorekeeper.core.copies.copy import Copy
from scorekeeper.core.copies.merging import meet
from scorekeeper.core.copies.questions import Choices
from scorekeeper.core.group.identity import admit
from scorekeeper.core.group.merges import named_in, play_with_ids
from scorekeeper.core.group.new_matches import new_match
from scorekeeper.core.people import retired
from scorekeeper.core.records import Group, MatchSummary
from scorekeeper.imports.matches.link_reader import HandedOver
from scorekeeper.model.lineage import Lineage
from scorekeeper.services.copies import Compared
from scorekeeper.services.storage import Store


def _own_copies(source: Source, group_id: str, lineage: Lineage) -> list[MatchSummary]:
    summaries = found(source.summaries, group_id) or []
    return [each for each in summaries if lineage.is_same_match(each.identities)]


def group_that_has(store: Store, handed: HandedOver, known: Sequence[Group]) -> Group | None:
    """The first of these groups that has the match, or one that led to it."""
    lineages = [*(match.lineage for match in handed.matches[::-1]), *handed.left_behind]
    with store.reading() as source:
        having = (g for each in lineages for g in known if _own_copies(source, g.id, each))
        return next(having, None)


def matches_behind(store: Store, handed: HandedOver, group_id: str) -> int:
    """How many earlier matches the other phone has taken further, though the link lacks them."""
    with store.reading() as source:
        return sum(
            not source.match(own.id).lineage.has_seen_all(lineage)
            for lineage in handed.left_behind
            for own in _own_copies(source, group_id, lineage)
            if own.deleted_at is None
        )


def compared(
    handed: HandedOver, group_id: str | None, seed: str, choices: Choices, source: Source
) -> Compared:
    """With no `group_id`, the match begins a new group. `seed` is a secret, for the new links."""
    group = source.group(group_id) if group_id else Group(derived_id(seed, "group"))
    known = [bool(_own_copies(source, group.id, each.lineage)) for each in handed.matches]
    matches = handed.matches[known.index(True) if any(known) else -1 :]
    people = handed.people
    named = {player for match in matches for player in named_in(match.play)}
    present = [person for person in people.people if person.id in named]
    group, ids = admit(group, present, by_name_first=not any(known))
    if any(known):  # a stranger's link renames nobody
        by_id = {ids[person.id]: person for person in people.people if person.id in ids}
        group = groups.with_later_names(group, by_id, people.revised_at)
    group = retired(group, [ids[player] for player in matches[-1].play.table.lineup], False)
    copies: list[Copy] = []
    for place, match in reversed(list(enumerate(matches))):
        session = match.session._replace(watch_id=derived_id(seed, "session", match.session.origin))
        play = play_with_ids(match.play, ids.__getitem__)
        linked = new_match(
            derived_id(seed, place), group, session, play, match.started_at, source.now
        )
        successor = copies[0].match.id if copies else None
        copies.insert(0, Copy(replace(linked, played_at=match.played_at, successor=successor)))
    # An earlier match is a meeting of its own if it has been deleted here, and is then passed over.
    meetings = meet(source, group, copies, choices)
    last = [m for m in meetings if any(each.match.id == copies[-1].match.id for each in m.arriving)]
    return Compared(group, last[0])
