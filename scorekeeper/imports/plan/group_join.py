"""Two groups that should be one. Players are matched by name, and matches keep their links."""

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
from scorekeeper.core.group.merges import WholeGroup, change_with_ids, play_with_ids
from scorekeeper.core.group.seasons import with_seasons
from scorekeeper.core.source import Source, Subject
from scorekeeper.engine.verdict import Impossible
from scorekeeper.imports.plan.additions import enrol_people


@dataclass(frozen=True)
class TwoGroups:
    own: Archive
    other: WholeGroup
    other_archive: Archive


@dataclass(frozen=True)
class Absorb(Intent[TwoGroups]):
    other_id: str

    def load(self, source: Source, subject: Subject, at: int) -> TwoGroups:
        other = source.group(self.other_id)
        own = load_archive(source, subject.group)
        return TwoGroups(own, WholeGroup.read(source, other), load_archive(source, other))

    def decide(self, state: TwoGroups, stamp: Stamp, now: int) -> list[Effect]:
        own, other = state.own.group, state.other.group
        if own is None or own.id == other.id:
            raise Impossible("absorb_self", field="group")
        group, ids = enrol_people(own, other.people)
        group = replace(with_seasons(group, other.seasons), name=own.name or other.name)
        last = max((session.number for session in state.own.sessions), default=0)
        sessions = {
            each.number: each._replace(number=last + each.number)
            for each in state.other_archive.sessions
        }
        known = {(each.started_at, each.rounds, *each.scores.items()) for each in state.own.matches}
        added: dict[str, AddMatch] = {}
        for match, log in state.other.matches:
            play = play_with_ids(match.play, ids.__getitem__)
            if (match.started_at, len(play.rounds), *play.scores.items()) in known:
                continue  # one group was once imported from the other
            moved = replace(
                match,
                # Its players have other ids now, so an entry begun before must not fit it.
                reference=derived_id(match.reference, "absorbed"),
                group=group,
                session=sessions[match.session.number],
                version=match.version + 1,
                changed_at=now,
                play=play,
            )
            lines = [change_with_ids(play.game, line, lambda p: ids.get(p, p)) for line in log]
            added[match.id] = AddMatch(moved, lines)
        successors = {each.id: each.successor for each in state.other_archive.matches}
        return [
            LeadHere(group.id, other.id),
            SaveGroup(group, changes_names=group.name != own.name),
            *(AddSession(group.id, session) for session in sessions.values()),
            *(replace(each, match=replace(each.match, successor=None)) for each in added.values()),
            *(SetSuccessor(each, successors[each]) for each in added if successors[each] in added),
        ]
