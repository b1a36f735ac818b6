"""Two groups that should be one. Players are matched by name, and matches keep their links."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    Command,
    Effect,
    LeadHere,
    SaveGroup,
    SaveMatch,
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
from scorekeeper.model.verdict import Conflict, Impossible


def absorb_group(command: Command, group_id: str, other_id: str) -> list[Effect]:
    source, stamp = command.source, command.stamp
    own, other = source.group(group_id), source.group(other_id)
    if own.id == other.id:
        raise Impossible("absorb_self", field="group")
    archive = Archive(source, own)
    group, ids = admit(own, other.people, by_name_first=True)
    group = replace(with_seasons(group, other.seasons), name=own.name or other.name)
    sessions = _sessions_here(archive.sessions, source.sessions(other.id))
    twins = _Twins(archive)
    merged: dict[str, list[SaveMatch]] = {}
    added: list[AddMatch] = []
    homes: dict[str | None, str] = {}
    successors: dict[str, str | None] = {}
    for match, log in undamaged_matches(source, other):
        match = replace(match, play=play_with_ids(match.play, ids.__getitem__))
        copy = twins.take_copy(match)
        if twin := copy or twins.take_equal(match):
            # The match here is now the only one, so no import may take it back.
            kept = tuple(each for each in group.imports if each.id != twin.imported_by)
            group = replace(group, imports=kept)
        homes[match.id] = twin.id if twin else match.id
        if not (twin and twin.successor):
            successors[homes[match.id]] = match.successor
        if copy:
            here, own_log = archive.load(copy.id)
            saves = merged.setdefault(copy.id, [])
            here = replace(saves[-1].match if saves else here, group=group)
            both = combination(
                (here, own_log), IncomingMatch(match.play, played_at=match.played_at)
            )
            saves += combination_saved(here, both, stamp)
        elif twin:
            continue
        moved = replace(
            match,
            # Its players have other ids now, so an entry begun before must not fit it.
            reference=derived_id(match.reference, "absorbed"),
            group=group,
            session=sessions[match.session.number],
            version=match.version + 1,
            changed_at=stamp.now,
            # A deleted match's pages lead to the one that it is part of.
            deleted_at=stamp.now if copy else match.deleted_at,
            imported_by=None,
            successor=None,
        )
        lines = [change_with_ids(match.play.game, line, replacing(ids)) for line in log]
        added.append(AddMatch(moved, lines))
    in_use = {each.match.session for each in added} - set(archive.sessions)
    following = {each: homes.get(successor) for each, successor in successors.items()}
    return [
        LeadHere(group.id, other.id),
        SaveGroup(group),
        *chain.from_iterable(merged.values()),
        *(AddSession(group.id, session) for session in sorted(in_use)),
        *added,
        *(SetSuccessor(each, to) for each, to in following.items() if to not in (None, each)),
    ]


class _Twins:
    """The group's matches that the other group has too. Nobody is asked, so a near miss is none."""

    def __init__(self, own: Archive) -> None:
        self._own = own
        self._by_identity = {part: each for each in living(own.matches) for part in each.identities}
        self._by_start: dict[int, list[MatchSummary]] = {}
        for each in own.matches:
            self._by_start.setdefault(each.started_at, []).append(each)

    def take_copy(self, match: StoredMatch) -> MatchSummary | None:
        """The one that began as this match, before a hand-over or an export."""
        identities = () if match.deleted_at else match.lineage.identities
        copies = [self._by_identity.pop(each) for each in identities if each in self._by_identity]
        if len({each.id for each in copies}) > 1:
            raise Conflict("absorb_joined", field="group")
        return copies[0] if copies else None

    def take_equal(self, match: StoredMatch) -> MatchSummary | None:
        """One with exactly these rounds, as from the same sheet. A deleted one suits its like."""
        candidates, play = self._by_start.get(match.started_at, []), match.play
        for each in candidates if match.deleted_at else living(candidates):
            if each.scores == play.scores and marks_of(self._own.load(each.id)[0].play) == marks_of(
                play
            ):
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
