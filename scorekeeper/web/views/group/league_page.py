"""A group's history page: its league table, its champions and its sessions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.core.records import ImportRecord, MatchSummary, Names, Session
from scorekeeper.engine.game import SomeGame
from scorekeeper.services import history, league
from scorekeeper.services.history import History, Sitting
from scorekeeper.web.plumbing.context import store
from scorekeeper.web.views.figures import decimal
from scorekeeper.web.views.group.period_pages import PeriodPage, Scope, period_fields
from scorekeeper.web.views.labels import winners_of
from scorekeeper.web.views.navigation import Link, Pager, pager
from scorekeeper.web.views.pictures import PictureRow, picture

_SESSIONS_PER_PAGE = 15
_MOST_CHAMPIONS = 6
_MOST_DELETED = 50
_COLUMNS = {
    "player": "Player",
    "played": "Played",
    "wins": "Won",
    "share": "%",
    "form": "Form",
    "rating": "Rating",
}
_ORDERS: dict[str, Callable[[league.Row], float]] = {
    "played": lambda row: -row.played,
    "share": lambda row: -row.share,
    "form": lambda row: -sum(row.form),
    "rating": lambda row: float("inf") if row.rating is None else -row.rating,
}


class LeagueChoices(NamedTuple):
    """What the address asks for, apart from the period."""

    game: SomeGame | None
    order: str
    page: int
    imported: str | None
    """The id of an import that has just been saved."""


class LeagueRow(NamedTuple):
    player: str
    rank: int
    played: int
    wins: int
    percent: int
    form: list[bool]
    recent_wins: int
    rating: str


class GamePlayed(NamedTuple):
    title: str
    matches: int
    winners: list[str]


class SessionRow(NamedTuple):
    session: Session
    games: list[GamePlayed]


@dataclass(frozen=True, kw_only=True)
class LeaguePage(PeriodPage):
    template = "history/group.html"
    just_imported: ImportRecord | None
    game: SomeGame | None
    game_links: list[Link]
    columns: list[Link]
    direction: str
    rows: list[LeagueRow]
    was_played: bool
    champions: dict[str, list[str]]
    """The winners of the latest closed seasons, by season."""
    picture: str | None
    session_count: int
    sessions: list[SessionRow]
    pager: Pager
    deleted: list[MatchSummary]


def league_page(shown: Scope, asked: LeagueChoices, deleted: list[MatchSummary]) -> LeaguePage:
    whole, period, query = shown.whole, shown.period, shown.form.query
    game = asked.game or _played_last(shown)
    order = asked.order if asked.order in _COLUMNS else "wins"
    rows = _sorted(period.tables.get(game, []), order, whole.names) if game else []
    end = asked.page * _SESSIONS_PER_PAGE
    sittings = period.sittings[::-1][end - _SESSIONS_PER_PAGE : end]
    games = [
        Link(each.title, f"?{query}&game={each.key}", each is game)
        for each in whole.period().matches
    ]
    columns = [
        Link(label, f"?{query}&game={game.key}&sort={key}", key == order)
        for key, label in _COLUMNS.items()
        if game
    ]
    return LeaguePage(
        **period_fields(shown),
        just_imported={r.id: r for r in whole.group.imports if not r.taken_back}.get(
            asked.imported or ""
        ),
        game=game,
        game_links=games if len(games) > 1 else [],
        columns=columns,
        direction="ascending" if order == "player" else "descending",
        rows=[_league_row(row) for row in rows],
        was_played=game in period.matches,
        champions=_champions(whole, game) if game else {},
        picture=_picture(shown, game, rows) if game and rows else None,
        session_count=len(period.sittings),
        sessions=[_session_row(sitting) for sitting in sittings],
        pager=pager(asked.page, len(period.sittings) > end, query),
        deleted=deleted[::-1][:_MOST_DELETED],
    )


def _played_last(shown: Scope) -> SomeGame | None:
    played = shown.period.matches or shown.whole.period().matches
    return max(played, key=lambda game: played[game][-1].started_at, default=None)


def _sorted(by_wins: list[league.Row], order: str, names: Names) -> list[league.Row]:
    if order == "player":
        return sorted(by_wins, key=lambda row: names[row.player].casefold())
    return sorted(by_wins, key=_ORDERS[order]) if order in _ORDERS else by_wins


def _league_row(row: league.Row) -> LeagueRow:
    return LeagueRow(
        player=row.player,
        rank=row.rank,
        played=row.played,
        wins=row.wins,
        percent=round(100 * row.share),
        form=row.form,
        recent_wins=sum(row.form),
        rating=decimal(row.rating),
    )


def _session_row(sitting: Sitting) -> SessionRow:
    games = []
    for title in sorted({match.game.title for match in sitting.played}):
        played = [match for match in sitting.played if match.game.title == title]
        games.append(GamePlayed(title, len(played), winners_of(played)))
    return SessionRow(sitting.session, games)


def _champions(whole: History, game: SomeGame) -> dict[str, list[str]]:
    today = whole.today(store().clock())
    closed = [season for season in whole.group.seasons if season.first_day <= today][:-1]
    champions = {}
    for season in closed[::-1][:_MOST_CHAMPIONS]:
        rows = whole.period(history.days_of(whole.group, season)).tables.get(game, [])
        if leaders := league.leaders(rows):
            champions[season.name] = leaders
    return champions


def _picture(shown: Scope, game: SomeGame, rows: list[league.Row]) -> str:
    group = shown.whole.group
    lines = [PictureRow(row.player, row.rank, str(row.wins), f"of {row.played}") for row in rows]
    sections = {f"{game.title}, wins": lines}
    return picture(group.name or game.title, shown.span.title, group.names, sections)
