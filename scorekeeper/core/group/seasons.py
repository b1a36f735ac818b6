"""Seasons. Each runs until the next begins, and holds the sessions that began in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from scorekeeper.core.commands import Effect, SaveGroup, Stamp
from scorekeeper.core.group.people import GroupIntent
from scorekeeper.core.names import clean_name, name_key
from scorekeeper.core.records import Group, Season
from scorekeeper.engine.verdict import Conflict, Impossible

MAX_SEASONS = 500


@dataclass(frozen=True)
class AddSeason(GroupIntent):
    name: str
    first_day: date

    def decide(self, state: Group, stamp: Stamp, now: int) -> list[Effect]:
        new = Season(clean_name(self.name), self.first_day)
        if new in state.seasons:
            return []
        for other in state.seasons:
            if name_key(other.name) == name_key(new.name):
                raise Conflict("season_name_taken", field="name", name=other.name)
            if other.first_day == new.first_day:
                raise Conflict("season_day_taken", field="from", name=other.name)
        if len(state.seasons) >= MAX_SEASONS:
            raise Impossible("too_many_seasons", most=MAX_SEASONS)
        return [SaveGroup(with_seasons(state, [new]))]


@dataclass(frozen=True)
class RemoveSeason(GroupIntent):
    name: str

    def decide(self, state: Group, stamp: Stamp, now: int) -> list[Effect]:
        kept = tuple(each for each in state.seasons if each.name != self.name)
        return [] if kept == state.seasons else [SaveGroup(replace(state, seasons=kept))]


def with_seasons(group: Group, more: Sequence[Season]) -> Group:
    """Leaves out any that has the name or the first day of one that is there."""
    seasons = list(group.seasons)
    for new in more[:MAX_SEASONS]:
        taken = {part for each in seasons for part in (name_key(each.name), each.first_day)}
        if taken.isdisjoint((name_key(new.name), new.first_day)) and len(seasons) < MAX_SEASONS:
            seasons.append(new)
    return replace(group, seasons=tuple(sorted(seasons, key=lambda each: each.first_day)))


def season_named(group: Group, typed: str) -> Season:
    for season in group.seasons:
        if name_key(season.name) == name_key(typed):
            return season
    raise Impossible("unknown_season", field="season", name=typed)


def next_begins(group: Group, season: Season) -> date | None:
    return next(
        (each.first_day for each in group.seasons if each.first_day > season.first_day), None
    )


def season_on(group: Group, day: date) -> Season | None:
    return next((each for each in reversed(group.seasons) if each.first_day <= day), None)
