"""Two groups that should be one. Players are matched by name, and matches keep their links."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    Effect,
    Intent,
    LeadHere,
    SaveGroup,
    SetSuccessor,
    Stamp,
    derived_id,
)
from scorekeeper.core.group.archive import Archive, load_archive
from scorekeeper.core.group.identity import admit
from scorekeeper.core.group.merges import WholeGroup, change_with_ids, play_with_ids
from scorekeeper.core.group.seasons import with_seasons
from scorekeeper.core.records import Origin, Session
from scorekeeper.core.source import Source, Subject
from scorekeeper.imports.plan.twins import ExactTwins
from scorekeeper.model.verdict import Impossible


@dataclass(frozen=True)
class TwoGroups:
    own: Archive
    other: WholeGroup
    other_sessions: Sequence[Session]


@dataclass(frozen=True)
class Absorb(Intent[TwoGroups]):
    other_id: str

    def other_groups(self) -> Sequence[str]:
        return [self.other_id]

    def load(self, source: Source, subject: Subject, at: int) -> TwoGroups:
        other = source.group(self.other_id)
        own = load_archive(source, subject.group)
        return TwoGroups(own, WholeGroup.read(source, other), source.sessions(other.id))

    def decide(self, state: TwoGroups, stamp: Stamp, now: int) -> list[Effect]:
        own, other = state.own.group, state.other.group
        if own is None or own.id == other.id:
            raise Impossible("absorb_self", field="group")
        group, ids = admit(own, other.people, by_name_first=True)
        group = replace(with_seasons(group, other.seasons), name=own.name or other.name)
        sessions = _sessions_here(state)
        twins = ExactTwins(state.own)
        added: dict[str, AddMatch] = {}
        for match, log in state.other.matches:
            play = play_with_ids(match.play, ids.__getitem__)
            if twin := twins.take(match, play):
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
                changed_at=now,
                play=play,
                imported_by=None,
            )
            lines = [change_with_ids(play.game, line, lambda p: ids.get(p, p)) for line in log]
            added[match.id] = AddMatch(moved, lines)
        successors = {match_id: each.match.successor for match_id, each in added.items()}
        in_use = {each.match.session for each in added.values()} - set(state.own.sessions)
        return [
            LeadHere(group.id, other.id),
            SaveGroup(group, changes_names=group.name != own.name),
            *(AddSession(group.id, session) for session in sorted(in_use)),
            *(replace(each, match=replace(each.match, successor=None)) for each in added.values()),
            *(SetSuccessor(each, successors[each]) for each in added if successors[each] in added),
        ]


def _sessions_here(state: TwoGroups) -> dict[int, Session]:
    """What each of the other group's sessions becomes here, by its number there."""
    last = max((session.number for session in state.own.sessions), default=0)
    played = {each.started_at: each for each in state.own.sessions if each.origin is Origin.PLAYED}
    return {
        each.number: played.get(each.started_at) or each._replace(number=last + each.number)
        for each in state.other_sessions
    }
