"""Two groups that should be one. Players are matched by name, and matches keep their links."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    Command,
    Effect,
    LeadHere,
    SaveGroup,
    SetSuccessor,
    derived_id,
)
from scorekeeper.core.group.archive import Archive, IncomingMatch
from scorekeeper.core.group.identity import admit
from scorekeeper.core.group.merges import change_with_ids, play_with_ids, undamaged_matches
from scorekeeper.core.group.seasons import with_seasons
from scorekeeper.core.records import MatchSummary, Origin, Session, StoredMatch, living, next_number
from scorekeeper.imports.plan.twins import combination, combination_saved, marks_of
from scorekeeper.model.codec import replacing
from scorekeeper.model.verdict import Impossible


def absorb_group(command: Command, group_id: str, other_id: str) -> list[Effect]:
    source = command.source
    own, other = source.group(group_id), source.group(other_id)
    if own.id == other.id:
        raise Impossible("absorb_self", field="group")
    archive = Archive(source, own)
    group, ids = admit(own, other.people, by_name_first=True)
    group = replace(with_seasons(group, other.seasons), name=own.name or other.name)
    sessions = _sessions_here(archive.sessions, source.sessions(other.id))
    by_identity = {each.identities[0]: each for each in living(archive.matches)}
    by_start: dict[int, list[MatchSummary]] = {}
    for each in archive.matches:
        by_start.setdefault(each.started_at, []).append(each)
    merged: list[Effect] = []
    added: dict[str, AddMatch] = {}
    for match, log in undamaged_matches(source, other):
        play = play_with_ids(match.play, ids.__getitem__)
        twin = None if match.deleted_at else by_identity.pop(match.lineage.identities[0], None)
        if twin:
            stored = archive.load(twin.id)
            both = combination(stored, IncomingMatch(play, played_at=match.played_at))
            merged += combination_saved(replace(stored[0], group=group), both, command.stamp)
        if twin := twin or _take_twin(replace(match, play=play), by_start, archive):
            # Its copy here is now the only one, so no import may take that back.
            kept = tuple(each for each in group.imports if each.id != twin.imported_by)
            group = replace(group, imports=kept)
            continue
        moved = replace(
            match,
            # Its players have other ids now, so an entry begun before must not fit it.
            reference=derived_id(match.reference, "absorbed"),
            group=group,
            session=sessions[match.session.number],
            version=match.version + 1,
            changed_at=command.stamp.now,
            play=play,
            imported_by=None,
        )
        lines = [change_with_ids(play.game, line, replacing(ids)) for line in log]
        added[match.id] = AddMatch(moved, lines)
    successors = {match_id: each.match.successor for match_id, each in added.items()}
    in_use = {each.match.session for each in added.values()} - set(archive.sessions)
    return [
        LeadHere(group.id, other.id),
        SaveGroup(group),
        *merged,
        *(AddSession(group.id, session) for session in sorted(in_use)),
        *(replace(each, match=replace(each.match, successor=None)) for each in added.values()),
        *(SetSuccessor(each, successors[each]) for each in added if successors[each] in added),
    ]


def _take_twin(
    match: StoredMatch, by_start: dict[int, list[MatchSummary]], own: Archive
) -> MatchSummary | None:
    """Uses up the group's match that has exactly these rounds, as from the same score sheet.

    Nobody is asked, so a near miss is no twin. Only a deleted match can have a deleted twin.
    """
    candidates, play = by_start.get(match.started_at, []), match.play
    for each in candidates if match.deleted_at else living(candidates):
        if each.scores == play.scores and marks_of(own.load(each.id)[0].play) == marks_of(play):
            candidates.remove(each)
            return each
    return None


def _sessions_here(own: Sequence[Session], others: Sequence[Session]) -> dict[int, Session]:
    """What each of the other group's sessions becomes here, by its number there."""
    last = next_number(own) - 1
    played = {each.started_at: each for each in own if each.origin is Origin.PLAYED}
    return {
        each.number: played.get(each.started_at) or each._replace(number=last + each.number)
        for each in others
    }
