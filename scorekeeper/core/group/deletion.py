"""Deleting a match, and bringing it back."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.commands import Effect, Intent, SaveGroup, SetDeleted, SetSuccessor, Stamp
from scorekeeper.core.match.edits import check_version
from scorekeeper.core.records import Group, MatchSummary, StoredMatch
from scorekeeper.core.source import Source, Subject
from scorekeeper.errors import NotFound

KEPT_MILLISECONDS = 30 * 24 * 60 * 60 * 1000


@dataclass(frozen=True)
class AmongOthers:
    match: StoredMatch
    others: Sequence[MatchSummary]
    """The rest of its group's, deleted or not."""

    @property
    def only_here(self) -> set[str]:
        """Those of its people who are in no other match."""
        elsewhere = (each.scores for each in self.others if each.deleted_at is None)
        return set(self.match.play.scores).difference(*elsewhere)


class _AmongOthersIntent(Intent[AmongOthers]):
    def load(self, source: Source, subject: Subject, at: int) -> AmongOthers:
        match = subject.needed_match()
        summaries = source.summaries(match.group.id)
        return AmongOthers(match, [each for each in summaries if each.id != match.id])


@dataclass(frozen=True)
class DeleteMatch(_AmongOthersIntent):
    def decide(self, state: AmongOthers, stamp: Stamp, now: int) -> list[Effect]:
        match = state.match
        if match.deleted_at is not None:
            return []
        check_version(match, stamp)
        led_here = [each.id for each in state.others if each.successor == match.id]
        return [
            *_saved(match.group, retired(match.group, state.only_here, True)),
            *(SetSuccessor(each, match.successor) for each in led_here),
            SetDeleted(match.id, now),
        ]


@dataclass(frozen=True)
class RestoreMatch(_AmongOthersIntent):
    def decide(self, state: AmongOthers, stamp: Stamp, now: int) -> list[Effect]:
        match = state.match
        if match.deleted_at is None:
            return []
        if is_past_restoring(match.deleted_at, now):
            raise NotFound("not_found")
        group = retired(match.group, state.only_here, False)
        return [*_saved(match.group, group), SetDeleted(match.id, None)]


def is_past_restoring(deleted_at: int, now: int) -> bool:
    return now - deleted_at > KEPT_MILLISECONDS


def retired(group: Group, players: Container[str], is_retired: bool) -> Group:
    """Names that were typed only for a deleted match are not offered again."""
    people = (p._replace(retired=is_retired) if p.id in players else p for p in group.people)
    return replace(group, people=tuple(people))


def _saved(old: Group, new: Group) -> list[Effect]:
    return [] if new == old else [SaveGroup(new)]
