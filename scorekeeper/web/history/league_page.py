"""A group's history page: its league table, its champions and its sessions."""

from collections.abc import Callable, Iterator
from urllib.parse import urlencode

from scorekeeper.core.group.seasons import can_reopen, ended_seasons, running_season
from scorekeeper.core.records import MatchSummary, Measure, Origin, Season, Session
from scorekeeper.model.game import SomeGame
from scorekeeper.services import league, matches, tables
from scorekeeper.services.history import History, Period, Sitting
from scorekeeper.web.history.periods import Scope, period_page
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.figures import PictureRow, out_of, picture
from scorekeeper.web.kit.labels import winners_of
from scorekeeper.web.kit.navigation import Link, pager
from scorekeeper.web.kit.view import Page
from scorekeeper.wording import Label, Plural, filled
from scorekeeper.wording.phrases import decimal, percentage

_SESSIONS_PER_PAGE = 15
_MOST_CHAMPIONS = 6
_MOST_DELETED = 50
_COLUMNS = {
    "player": Label("Player"),
    "played": Label("league column|Played"),
    "wins": Label("league column|Won"),
    "share": "%",
    "rating": Label("Rating"),
    "form": Label("league column|Form"),
}
_MEASURES = {
    Measure.WINS: Label("wins"),
    Measure.SHARE: Label("share of wins"),
    Measure.RATING: Label("rating"),
}
_CHAMPIONS = Plural(
    "{game} champion: {players:names}", "{game} champions: {players:names}", "players"
)
_ORDERS: dict[str, Callable[[league.Row], float]] = {
    "played": lambda row: -row.played,
    "wins": lambda row: -row.wins,
    "share": lambda row: -row.share,
    "form": lambda row: -sum(row.form),
}


def league_page(shown: Scope, game: SomeGame | None, order: str, page: int, import_id: str) -> Page:
    """`import_id` names an import that has just been saved, or is empty."""
    whole, period, season = shown.whole, shown.period, shown.span.season
    today, by = whole.today(store().clock()), shown.measure
    imported = [each for each in whole.matches if import_id and each.imported_by == import_id]
    game = game or (imported[-1].game if imported else _played_last(shown))
    order = order if order in _COLUMNS else by
    ranked = period.table(game, by) if game else []
    page = _page_with(imported[-1], period) if imported else page
    end = page * _SESSIONS_PER_PAGE
    sittings = period.sittings[::-1][end - _SESSIONS_PER_PAGE : end]
    here = shown.form.chosen | shown.kept | ({"game": game.key} if imported and game else {})
    games = [
        Link(each.title, "?" + urlencode(here | {"game": each.key}), each is game)
        for each in whole.period().matches
    ]
    columns = [
        Link(label, "?" + urlencode(here | {"game": game.key, "sort": key}), key == order)
        for key, label in _COLUMNS.items()
        if game and key != ("share" if by is Measure.RATING else "rating")
    ]
    back = {"back": urlencode(here | ({"page": str(page)} if page > 1 else {}))}
    ended = ended_seasons(whole.group, today)
    ending = _ending(whole, season) if season and season in ended else None
    running = running_season(whole.group, today)
    deleted = matches.restorable(store(), whole)
    return period_page(
        "history/group.html",
        shown,
        just_imported={r.id: r for r in whole.group.imports if not r.taken_back}.get(import_id),
        game=game,
        game_links=games if len(games) > 1 else [],
        columns=columns,
        direction="ascending" if order == "player" else "descending",
        rows=[(row, _figure(row, by), sum(row.form)) for row in _sorted(ranked, order, shown)],
        measure=by,
        has_rare_players=any(row.is_rare for row in ranked),
        in_play=whole.in_play(season) if season else 0,
        also_played=_without_a_row(period, game, ranked) if game else {},
        to_close=running if season == running and period.sittings else None,
        ending=ending,
        player_query=urlencode(shown.form.chosen | back),
        return_query=urlencode(back),
        was_played=game in period.matches,
        champions=_champions(whole, game, [each for each in ended if each != season])
        if game
        else {},
        picture=_picture(shown, game, bool(ending)) if game and ranked else None,
        session_count=len(period.sittings),
        sessions=[(sitting.session, list(_games_played(sitting))) for sitting in sittings],
        pager=pager(page, len(period.sittings) > end, urlencode(here)),
        deleted=[(each, whole.sessions[each.session]) for each in deleted[::-1][:_MOST_DELETED]],
    )


def _played_last(shown: Scope) -> SomeGame | None:
    played = shown.period.matches or shown.whole.period().matches
    return max(played, key=lambda game: played[game][-1].started_at, default=None)


def _sorted(ranked: list[league.Row], order: str, shown: Scope) -> list[league.Row]:
    if order == shown.measure:
        return ranked
    if order == "player":
        return sorted(ranked, key=lambda row: shown.whole.names[row.player].casefold())
    return sorted(ranked, key=_ORDERS[order]) if order in _ORDERS else ranked


def _figure(row: league.Row, by: Measure) -> str:
    """The share of wins, or the rating where the league goes by that."""
    return decimal(row.rating) if by is Measure.RATING else str(round(100 * row.share))


def _games_played(sitting: Sitting) -> Iterator[tuple[str, int, list[str]]]:
    """Each game's title, how many matches it had, and its champions or else their winners."""
    for title in sorted({match.game.title for match in sitting.played}):
        played = [match for match in sitting.played if match.game.title == title]
        yield title, len(played), _winners(sitting.session, played)


def _winners(session: Session, played: list[MatchSummary]) -> list[str]:
    """Only a session of several tables is read whole, since summaries do not know a final."""
    if len(played) > 1 and played[-1].game.table_size and _is_one_night(session, played):
        room = tables.room(store(), matches.get(store(), played[-1].id))
        return list(room.champions) if room.is_decided else []
    return winners_of(played)


def _is_one_night(session: Session, played: list[MatchSummary]) -> bool:
    return session.origin is Origin.PLAYED or not played[-1].imported_by


def _page_with(match: MatchSummary, period: Period) -> int:
    numbers = [each.session.number for each in reversed(period.sittings)]
    return numbers.index(match.session) // _SESSIONS_PER_PAGE + 1 if match.session in numbers else 1


def _without_a_row(period: Period, game: SomeGame, rows: list[league.Row]) -> dict[str, int]:
    listed, rounds = {row.player for row in rows}, dict[str, int]()
    for match in period.matches.get(game, ()):
        for player, counts in match.tally.items():
            if player not in listed:
                rounds[player] = rounds.get(player, 0) + counts.get("rounds", 0)
    return rounds


def _ending(whole: History, season: Season) -> dict[str, object]:
    champions = {game.title: best for game, best in whole.champions(season).items()}
    return {"season": season, "champions": champions, "can_reopen": can_reopen(whole.group, season)}


def _champions(whole: History, game: SomeGame, ended: list[Season]) -> dict[str, list[str]]:
    latest = {each.name: whole.champions(each).get(game) for each in ended[::-1][:_MOST_CHAMPIONS]}
    return {name: players for name, players in latest.items() if players}


def _picture(shown: Scope, game: SomeGame, has_ended: bool) -> str:
    """An ended season's has every game, each under its champion."""
    group, by, sections = shown.whole.group, shown.measure, {}
    for each in shown.period.matches if has_ended else (game,):
        rows, heading = shown.period.table(each, by), f"{each.title}, {_MEASURES[by]}"
        if has_ended and (best := league.leaders(rows)):
            heading = filled(
                _CHAMPIONS, {"game": each.title, "players": [group.names[p] for p in best]}
            )
        if rows:
            sections[heading] = [_picture_row(row, by) for row in rows]
    return picture(group.name or game.title, shown.span.title, group.names, sections)


def _picture_row(row: league.Row, by: Measure) -> PictureRow:
    figures = {"wins": str(row.wins), "share": percentage(row.share), "rating": decimal(row.rating)}
    return PictureRow(row.player, row.rank, figures[by], out_of(row.played))
