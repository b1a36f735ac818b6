"""Deleting a match, and bringing it back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.commands import Effect, Intent, SaveGroup, SetDeleted, SetSuccessor, Stamp
from scorekeeper.core.edits import check_version
from scorekeeper.core.records import Group, MatchSummary, StoredMatch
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


@dataclass(frozen=True)
class DeleteMatch(Intent[AmongOthers]):
    def decide(self, state: AmongOthers, stamp: Stamp, now: int) -> list[Effect]:
        match = state.match
        if match.deleted_at is not None:
            return []
        check_version(match, stamp)
        led_here = [each.id for each in state.others if each.successor == match.id]
        return [
            *_retired(match.group, state.only_here, True),
            *(SetSuccessor(each, match.successor) for each in led_here),
            SetDeleted(match.id, now),
        ]


@dataclass(frozen=True)
class RestoreMatch(Intent[AmongOthers]):
    def decide(self, state: AmongOthers, stamp: Stamp, now: int) -> list[Effect]:
        match = state.match
        if match.deleted_at is None:
            return []
        if is_past_restoring(match.deleted_at, now):
            raise NotFound("not_found")
        return [*_retired(match.group, state.only_here, False), SetDeleted(match.id, None)]


def is_past_restoring(deleted_at: int, now: int) -> bool:
    return now - deleted_at > KEPT_MILLISECONDS


def _retired(group: Group, players: Iterable[str], retired: bool) -> list[Effect]:
    """Names that were typed only for a deleted match are not offered again."""
    people = tuple(p._replace(retired=retired) if p.id in players else p for p in group.people)
    return [] if people == group.people else [SaveGroup(replace(group, people=people))]
