"""Groups, their people and their league."""

from functools import partial
from typing import Literal

from flask import Response, request
from pydantic import Field

from scorekeeper.core.group import seasons
from scorekeeper.core.group.seasons import measure_named, measure_of, rank_league, season_named
from scorekeeper.core.people import group_named
from scorekeeper.core.records import Group, MatchSummary, Measure, Names
from scorekeeper.formats.layouts import SEASONS, as_time
from scorekeeper.imports import service
from scorekeeper.model.verdict import Conflict
from scorekeeper.registry import GAMES, game_named
from scorekeeper.services import groups, history
from scorekeeper.web.api.answers import link
from scorekeeper.web.api.game_api import api_of
from scorekeeper.web.api.operations import GAME_CHOICE, Body, operation, sender
from scorekeeper.web.api.shapes import (
    ClosedSeasonShape,
    GroupShape,
    LeagueRowShape,
    LeagueShape,
    ListedMatchShape,
    SessionShape,
)
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.fields import typed_day

_LEAGUE_OPTIONS = {
    "game": GAME_CHOICE,
    "season": "Left out: all time.",
    "by": "wins, share or rating. Left out: the group's choice, or the season's.",
}


class GroupBody(Body):
    name: str | None = None
    league_by: Literal["wins", "share", "rating"] | None = None


class PlayerBody(Body):
    name: str | None = None
    retired: bool | None = None


class SeasonBody(Body):
    name: str
    first_day: str | None = Field(
        None, alias="from", description="Like 2026-03-01. Left out: today."
    )


class AbsorbBody(Body):
    group: str = Field(description="The other group's id.")


class MergeBody(Body):
    keep: str = Field(description="The player whose name stays.")
    merge: str = Field(description="The player whose games go to them.")


@operation("GET", "/groups/{group_id}", answer=GroupShape)
def get_group(group_id: str) -> GroupShape:
    """Read a group's players, sessions and session totals."""
    whole = history.whole(store(), group_id)
    names = whole.names
    sessions = [
        SessionShape(
            started_at=as_time(sitting.session.started_at),
            watch_url=link("history.watched_session", watch_id=sitting.session.watch_id),
            matches=[_listed(match, names) for match in sitting.matches],
            totals={
                game.key: {names[p]: api_of(game).session_totals(own) for p, own in tally.items()}
                for game, tally in sitting.totals.items()
            },
        )
        for sitting in whole.sittings
    ]
    return GroupShape(
        id=whole.group.id,
        url=link("sharing.group_link", group_id=whole.group.id),
        seasons=SEASONS.write(whole.group.seasons),
        name=whole.group.name,
        league_by=whole.group.league_by,
        players=[names[player] for player in whole.listed],
        retired=[
            person.name
            for person in whole.group.people
            if person.retired and person.id in whole.listed
        ],
        sessions=sessions,
    )


def _listed(match: MatchSummary, names: Names) -> ListedMatchShape:
    return ListedMatchShape(
        id=match.id,
        url=link("scoreboard.scoreboard", match_id=match.id),
        watch_url=link("scoreboard.watch", watch_id=match.watch_id),
        game=match.game.key,
        players=[names[player] for player in match.scores],
        over=match.over,
        practice=match.practice,
        winners=[names[player] for player in match.winners],
    )


@operation("PATCH", "/groups/{group_id}", body=GroupBody, answer=GroupShape)
def rename_group(group_id: str, body: GroupBody) -> GroupShape:
    """Name a group, or choose what its league goes by."""

    def changed(group: Group) -> Group:
        group = group_named(group, body.name) if "name" in body.model_fields_set else group
        return rank_league(group, Measure(body.league_by or group.league_by), today)

    today = history.today(store(), group_id)
    return get_group(groups.change(store(), group_id, sender(), changed).id)


@operation("DELETE", "/groups/{group_id}", statuses=(204,))
def delete_group(group_id: str) -> Response:
    """Delete a group and all of its matches, for good."""
    groups.delete(store(), group_id, sender())
    return Response(status=204)


@operation("POST", "/groups/{group_id}/links", answer=GroupShape)
def replace_links(group_id: str) -> GroupShape:
    """Give the group and all of its matches new ids. The old ones, and their streams, end."""
    return get_group(groups.replace_links(store(), group_id, sender()).id)


@operation("PATCH", "/groups/{group_id}/players/{player}", body=PlayerBody, answer=GroupShape)
def change_player(group_id: str, player: str, body: PlayerBody) -> GroupShape:
    """Rename a player, or retire them from the picker."""
    groups.change_person(store(), group_id, sender(), player, body.name, body.retired)
    return get_group(group_id)


@operation("POST", "/groups/{group_id}/merges", body=MergeBody, answer=GroupShape)
def merge_players(group_id: str, body: MergeBody) -> GroupShape:
    """Merge two players who are one person. It is a 409 if they ever met in a round."""
    return get_group(groups.merge(store(), group_id, body.keep, body.merge, sender()).id)


@operation(
    "POST", "/groups/{group_id}/seasons", body=SeasonBody, answer=GroupShape, statuses=(201,)
)
def add_season(group_id: str, body: SeasonBody) -> tuple[GroupShape, int]:
    """Start a season. It runs until it is closed, or the next begins."""
    day = typed_day(body.first_day or "", "from") or history.today(store(), group_id)
    adding = partial(seasons.add_season, name=body.name, first_day=day)
    return get_group(groups.change(store(), group_id, sender(), adding).id), 201


@operation("POST", "/groups/{group_id}/seasons/close", answer=ClosedSeasonShape)
def close_season(group_id: str) -> ClosedSeasonShape:
    """End the running season now, with everything played so far. It is a 409 if none is running."""
    today = history.today(store(), group_id)
    whole = history.whole(store(), groups.close_season(store(), group_id, None, today, sender()).id)
    closed = [each for each in whole.group.seasons if each.last_day]
    if not closed:  # a repeat, of a closing that has been undone since
        raise Conflict("no_season_running")
    season = max(reversed(closed), key=lambda each: each.closed_at or 0)
    champions = {
        game.key: [whole.names[player] for player in players]
        for game, players in whole.champions(season).items()
    }
    return ClosedSeasonShape(name=season.name, champions=champions)


@operation("GET", "/groups/{group_id}/league", answer=LeagueShape, query=_LEAGUE_OPTIONS)
def league(group_id: str) -> LeagueShape:
    """Read a game's league table, best first."""
    whole, name = history.whole(store(), group_id), request.args.get("season")
    game = game_named(request.args.get("game") or next(iter(GAMES)))
    season = season_named(whole.group, name) if name else None
    period = whole.season(season) if season else whole.period()
    by = measure_named(request.args.get("by") or measure_of(whole.group, season), "by")
    rows = [
        LeagueRowShape(
            player=whole.names[row.player],
            rank=row.rank,
            played=row.played,
            wins=row.wins,
        )
        for row in period.table(game, by)
    ]
    return LeagueShape(rows=rows)


@operation("POST", "/groups/{group_id}/absorb", body=AbsorbBody, answer=GroupShape)
def absorb(group_id: str, body: AbsorbBody) -> GroupShape:
    """Move another group's sessions here, matching players by name. Its link then opens this."""
    service.absorb(store(), group_id, body.group, sender())
    return get_group(group_id)
