"""Seasons. Each runs until it is closed, or else until the next begins."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from scorekeeper.core.group.new_matches import IDLE_MILLISECONDS
from scorekeeper.core.names import clean_name, name_key
from scorekeeper.core.records import (
    Group,
    MatchSummary,
    Measure,
    Origin,
    Season,
    Session,
    StoredMatch,
    day_of,
    known_day,
    summary_of,
)
from scorekeeper.model.verdict import Conflict, Impossible

MAX_SEASONS = 500


class Moment(NamedTuple):
    """A point in a group's history. The time only matters on the day that a season was closed."""

    day: date
    at: int = 0

    def is_in(self, days: "tuple[Moment | None, Moment | None]") -> bool:
        start, end = days
        return (start is None or start <= self) and (end is None or self < end)


def moments(group: Group, session: Session, matches: Sequence[MatchSummary]) -> dict[str, Moment]:
    """The moment by which each of a session's matches is in a season, or is not.

    It is when the match began, on its session's day: an evening stays one past midnight, unless a
    season is closed during it. A match that was moved here counts from the session's start.
    """
    day, found = day_of(session), {}
    if session.origin is not Origin.PLAYED:
        return {match.id: Moment(day) for match in matches}
    closings = [Moment(s.last_day, s.closed_at or 0) for s in group.seasons if s.last_day]
    last_played = session.started_at
    for match in sorted(matches, key=lambda each: each.started_at):
        at = session.started_at
        if at <= match.started_at < last_played + IDLE_MILLISECONDS:
            at, last_played = match.started_at, max(last_played, match.played_at)
        days = [each.day for each in closings if session.started_at <= each.at < at]
        found[match.id] = Moment(max([day, *days]), at)
    return found


def add_season(group: Group, name: str, first_day: date) -> Group:
    new = Season(clean_name(name), first_day)
    if new in group.seasons:
        return group
    for other in group.seasons:
        if name_key(other.name) == name_key(new.name):
            raise Conflict("season_name_taken", field="name", name=other.name)
        if other.first_day == new.first_day and not other.last_day:
            raise Conflict("season_day_taken", field="from", name=other.name)
    if len(group.seasons) >= MAX_SEASONS:
        raise Impossible("too_many_seasons", most=MAX_SEASONS)
    return with_seasons(group, [new])


def remove_season(group: Group, name: str) -> Group:
    return replace(group, seasons=tuple(each for each in group.seasons if each.name != name))


def restore_season(group: Group, season: Season) -> Group:
    if season not in (restored := with_seasons(group, [season])).seasons:
        raise Conflict("season_name_taken", field="name", name=season.name)
    return restored


def rank_league(group: Group, by: Measure, today: date) -> Group:
    """Chooses the measure. The seasons that are over keep theirs."""
    for season in ended_seasons(group, today) if by is not group.league_by else ():
        group = _changed(group, season._replace(league_by=measure_of(group, season)))
    return replace(group, league_by=by)


def close_season(group: Group, name: str, today: date, at: int) -> Group:
    """Ends a season with every match that has begun."""
    season = season_named(group, name)
    closed = season._replace(last_day=today, closed_at=at, league_by=group.league_by)
    return group if season.last_day else _changed(group, closed)


def reopen_season(group: Group, name: str) -> Group:
    season = season_named(group, name)
    if following := _in_the_way(group, season):
        raise Conflict("season_followed", name=season.name, other=following.name)
    return _changed(group, Season(season.name, season.first_day)) if season.last_day else group


def can_reopen(group: Group, season: Season) -> bool:
    return bool(season.last_day) and not _in_the_way(group, season)


def _in_the_way(group: Group, closed: Season) -> Season | None:
    """The next season, if it began on the day that this one was closed, or earlier."""
    following = _following(group, closed)
    is_in_the_way = following and closed.last_day and following.first_day <= closed.last_day
    return following if is_in_the_way else None


def _changed(group: Group, season: Season) -> Group:
    seasons = (season if each.name == season.name else each for each in group.seasons)
    return replace(group, seasons=tuple(seasons))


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


def ended_seasons(group: Group, today: date) -> list[Season]:
    running = running_season(group, today)
    return [each for each in group.seasons if each.first_day <= today and each != running]


def measure_named(typed: str, field: str) -> Measure:
    if typed not in tuple(Measure):
        raise Impossible("bad_choice", field=field, name=field, choices=tuple(Measure))
    return Measure(typed)


def measure_of(group: Group, season: Season | None) -> Measure:
    if season is None:
        return group.league_by
    return season.league_by or (Measure.WINS if season.last_day else group.league_by)


def check_seasons_stand(match: StoredMatch, day: date, today: date) -> None:
    """Raises `Conflict` if moving the match to this day takes it into or out of an ended season."""
    now = moments(match.group, match.session, [summary_of(match)])[match.id]
    is_dated = match.session.origin is not Origin.UNDATED
    for season in ended_seasons(match.group, today) if known_day(match.session) != day else ():
        days = extent(match.group, season)
        if Moment(day).is_in(days) != (is_dated and now.is_in(days)):
            raise Conflict("season_is_closed", field="date", name=season.name)
