"""Ending a group's links, by replacing them or by deleting the group. Both need the server."""

from dataclasses import dataclass

from scorekeeper.core.commands import Effect, RemoveGroup, SetLinks, Stamp
from scorekeeper.core.group.people import GroupIntent
from scorekeeper.core.records import Group


@dataclass(frozen=True)
class ReplaceLinks(GroupIntent):
    new_id: str

    def decide(self, state: Group, stamp: Stamp, now: int) -> list[Effect]:
        return [SetLinks(state.id, self.new_id)]


@dataclass(frozen=True)
class DeleteGroup(GroupIntent):
    def decide(self, state: Group, stamp: Stamp, now: int) -> list[Effect]:
        return [RemoveGroup(state.id)]
