"""The recap of one session: its totals in each game, and its matches."""

from typing import NamedTuple
from urllib.parse import urlencode

from flask import url_for

from scorekeeper.core.records import (
    DAY_MILLISECONDS,
    MatchSummary,
    Names,
    Origin,
    StoredMatch,
    local_time,
)
from scorekeeper.model.game import SomeGame
from scorekeeper.model.table import Tally, shared_ranks
from scorekeeper.model.verdict import note
from scorekeeper.services import history, matches
from scorekeeper.services.history import History, Sitting
from scorekeeper.web.kit.charts import drawing
from scorekeeper.web.kit.context import host, store
from scorekeeper.web.kit.figures import Figure, PictureRow, picture
from scorekeeper.web.kit.game_pages import pages_named, pages_of
from scorekeeper.web.kit.labels import session_day
from scorekeeper.web.kit.navigation import group_nav, pager, scoreboard_url, watching_nav
from scorekeeper.web.kit.view import Page, View
from scorekeeper.web.match.other_tables import champion
from scorekeeper.wording import _, explain
from scorekeeper.wording.phrases import joined

_MATCHES_PER_PAGE = 10


class GameTotals(NamedTuple):
    game: SomeGame
    tally: Tally
    labels: list[str]
    figures: dict[str, list[Figure]]
    """By player, best first."""
    highlights: list[tuple[str, str]]


def session_page(one: History, editable: bool, page: int, back: str = "") -> Page:
    """`one` is a history that holds only this session."""
    (sitting,), group = one.sittings, one.group
    session, end = sitting.session, page * _MATCHES_PER_PAGE
    listed = [each for each in sitting.matches if each.rounds or each.is_going]
    shown = listed[::-1][end - _MATCHES_PER_PAGE : end]
    by_game = history.by_game(sitting.played or listed)
    totals = [_totals(game, played, group.names) for game, played in by_game.items()]
    origin = host().shareable_origin() or host().origin()
    watching = watching_nav(sitting.matches[-1].watch_id, session.watch_id)
    return Page(
        "history/session.html",
        nav=group_nav(group.id) if editable else watching,
        group=group,
        editable=editable,
        session=session,
        totals=totals,
        champions=_champions(sitting, editable),
        watch_link=origin + url_for("history.watched_session", watch_id=session.watch_id),
        picture=_picture(one, sitting, totals),
        recap_text=_recap_text(one, sitting, totals),
        cards=[_card(matches.get(store(), each.id), editable) for each in shown],
        pager=pager(page, len(listed) > end, urlencode({"back": back})),
        back_query=back,
    )


def _champions(sitting: Sitting, editable: bool) -> list[View]:
    """The champion of each game with a queue. A score sheet does not say which matches met."""
    is_played = sitting.session.origin is Origin.PLAYED
    kept_here = (each for each in sitting.played if is_played or not each.imported_by)
    latest = {each.game: each.id for each in kept_here if each.game.table_size}
    found = (champion(matches.get(store(), each), editable) for each in latest.values())
    return [each for each in found if each]


def _totals(game: SomeGame, played: list[MatchSummary], names: Names) -> GameTotals:
    pages = pages_named(game.key)
    tally = dict(sorted(history.add_up(played).items(), key=lambda item: pages.merit(item[1])))
    for player, counts in tally.items():
        counts["score"] = sum(match.scores[player] for match in played if player in match.tally)
    figures = {player: pages.session_figures(counts) for player, counts in tally.items()}
    is_telling = {each.label for own in figures.values() for each in own if each.value != "0"}
    labels = [each.label for each in pages.session_figures({}) if each.label in is_telling]
    return GameTotals(
        game=game,
        tally=tally,
        labels=labels,
        figures={p: [each for each in own if each.label in labels] for p, own in figures.items()},
        highlights=[(title, explain(note, names)) for title, note in pages.highlights(tally)],
    )


class Card(NamedTuple):
    match: StoredMatch
    began: str | None
    url: str
    chart: View | None
    chart_as_text: dict[str, str]


def _card(match: StoredMatch, editable: bool) -> Card:
    play, names = match.play, match.names
    if editable:
        url = scoreboard_url(match.id)
    else:  # page 1 stays on this match, where the live board might follow the table to the next
        page = 1 if match.successor else None
        url = url_for("scoreboard.watch", watch_id=match.watch_id, page=page)
    chart = pages_of(match).chart(play) if play.rounds else None
    drawn = drawing(chart, names, play.game.round_word) if chart else None
    as_text = {names[player]: chart.as_text(player) for player in chart.series} if chart else {}
    return Card(match, _began(match), url, drawn, as_text)


def _began(match: StoredMatch) -> str | None:
    session = match.session
    if (
        session.origin is not Origin.PLAYED
        or not 0 <= match.started_at - session.started_at < DAY_MILLISECONDS
    ):
        return None
    return f"{local_time(match.started_at, session.offset):%H:%M}"


def _picture(one: History, sitting: Sitting, totals: list[GameTotals]) -> str:
    sections = {}
    for each in totals:
        pages = pages_named(each.game.key)
        played = {player: own for player, own in each.tally.items() if own.get("rounds")}
        ranks = shared_ranks({player: pages.merit(own) for player, own in played.items()})
        sections[each.game.title] = [
            PictureRow(player, rank, *pages.recap_figures(played[player]))
            for player, rank in ranks.items()
        ]
    title = one.group.name or _("Cards night")
    return picture(title, session_day(sitting.session), one.names, sections)


def _recap_text(one: History, sitting: Sitting, totals: list[GameTotals]) -> str:
    """The recap as plain text, to paste into a chat."""
    lines = [f"{one.group.name or 'Scorekeeper'}, {session_day(sitting.session)}"]
    for number, match in enumerate(sitting.played, start=1):
        game = _("{game} (practice)", game=match.game.title) if match.practice else match.game.title
        outcome = (
            explain(note("won", winners=match.winners), one.names)
            if match.winners
            else _("not finished")
        )
        lines.append(
            _("Match {number}, {game}: {outcome}", number=number, game=game, outcome=outcome)
        )
    for each in totals:
        lines += ["", each.game.title]
        for player, figures in each.figures.items():
            parts = (f"{label} {value} {detail}".strip() for label, value, detail in figures)
            lines.append(f"{one.names[player]}: {joined(parts)}")
        lines += [f"{title}: {text}" for title, text in each.highlights]
    return "\n".join(lines) + "\n"
