"""Seasons. Each runs until it is closed, or else until the next begins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from scorekeeper.core.commands import Effect, SaveGroup, Stamp
from scorekeeper.core.group.days import day_of
from scorekeeper.core.group.people import GroupIntent
from scorekeeper.core.names import clean_name, name_key
from scorekeeper.core.records import Group, MatchSummary, Origin, Season, Session
from scorekeeper.engine.verdict import Conflict, Impossible

MAX_SEASONS = 500


class Moment(NamedTuple):
    """A point in a group's history. The time only matters on the day that a season was closed."""

    day: date
    at: int = 0

    @classmethod
    def of(cls, session: Session, match: MatchSummary) -> "Moment":
        return cls(day_of(session), match.started_at if session.origin is Origin.PLAYED else 0)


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
            if other.first_day == new.first_day and not other.last_day:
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


@dataclass(frozen=True)
class CloseSeason(GroupIntent):
    """Ends a season with every match that has begun."""

    name: str
    today: date

    def decide(self, state: Group, stamp: Stamp, now: int) -> list[Effect]:
        season = season_named(state, self.name)
        if season.last_day:
            return []
        return [_changed(state, season._replace(last_day=self.today, closed_at=stamp.at))]


@dataclass(frozen=True)
class ReopenSeason(GroupIntent):
    name: str

    def decide(self, state: Group, stamp: Stamp, now: int) -> list[Effect]:
        season = season_named(state, self.name)
        if not season.last_day:
            return []
        if following := _in_the_way(state, season):
            raise Conflict("season_followed", name=season.name, other=following.name)
        return [_changed(state, Season(season.name, season.first_day))]


def can_reopen(group: Group, season: Season) -> bool:
    return bool(season.last_day) and not _in_the_way(group, season)


def _in_the_way(group: Group, closed: Season) -> Season | None:
    """The next season, if it began on the day that this one was closed, or earlier."""
    following = _following(group, closed)
    is_in_the_way = following and closed.last_day and following.first_day <= closed.last_day
    return following if is_in_the_way else None


def _changed(group: Group, season: Season) -> SaveGroup:
    seasons = (season if each.name == season.name else each for each in group.seasons)
    return SaveGroup(replace(group, seasons=tuple(seasons)))


def with_seasons(group: Group, more: Sequence[Season]) -> Group:
    """Adds seasons to the group.

    A season is left out if its name is taken, or if an open season begins on the same day.
    """
    seasons = list(group.seasons)
    for new in more[:MAX_SEASONS]:
        names = (name_key(each.name) for each in seasons)
        taken = {*names, *(each.first_day for each in seasons if not each.last_day)}
        if taken.isdisjoint((name_key(new.name), new.first_day)) and len(seasons) < MAX_SEASONS:
            seasons.append(new)
    return replace(group, seasons=tuple(sorted(seasons, key=lambda each: each.first_day)))


def season_named(group: Group, typed: str) -> Season:
    for season in group.seasons:
        if name_key(season.name) == name_key(typed):
            return season
    raise Impossible("unknown_season", field="season", name=typed)


def extent(group: Group, season: Season) -> tuple[Moment, Moment | None]:
    """When the season starts and ends. The end itself is outside the season."""
    following = _following(group, season)
    end = _after_closing(season) or (_start(group, following) if following else None)
    return _start(group, season), end


def _start(group: Group, season: Season) -> Moment:
    """When the season starts.

    A closed season keeps its matches, even if a later season is dated from within it.
    """
    earlier = group.seasons[: group.seasons.index(season)]
    return max([Moment(season.first_day), *filter(None, map(_after_closing, earlier))])


def _after_closing(season: Season) -> Moment | None:
    return Moment(season.last_day, (season.closed_at or 0) + 1) if season.last_day else None


def _following(group: Group, season: Season) -> Season | None:
    return next(iter(group.seasons[group.seasons.index(season) + 1 :]), None)


def running_season(group: Group, today: date) -> Season | None:
    latest = next((each for each in reversed(group.seasons) if each.first_day <= today), None)
    return None if latest is None or latest.last_day else latest
