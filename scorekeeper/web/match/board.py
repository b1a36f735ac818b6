"""The part of the scoreboard that changes. It is the same for every phone at the table."""

import threading
from collections.abc import Hashable
from enum import StrEnum

from cachetools import LRUCache, cached
from flask import url_for
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from scorekeeper.core.copies.parts import came_or_went
from scorekeeper.core.group.tables import has_enough_for_two
from scorekeeper.core.records import StoredMatch
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.table import Lineup
from scorekeeper.model.verdict import note
from scorekeeper.services import history, matches, tables
from scorekeeper.web.kit.charts import drawing
from scorekeeper.web.kit.context import SameObject, host, store
from scorekeeper.web.kit.figures import PictureRow, picture
from scorekeeper.web.kit.game_pages import pages_of
from scorekeeper.web.kit.labels import colour, initials, session_day
from scorekeeper.web.kit.navigation import scoreboard_url
from scorekeeper.web.kit.script_data import BoardState, EntryState
from scorekeeper.web.kit.view import View, drawn_once
from scorekeeper.web.match.basis import basis_json, saved_basis_json
from scorekeeper.web.match.log import Recent, recent
from scorekeeper.web.match.other_tables import board_mark, champion
from scorekeeper.wording import _, counted, explain
from scorekeeper.wording.language import spoken
from scorekeeper.wording.phrases import number

RECENT_ROUNDS = 12
ROUNDS_PER_PAGE = 250
_BIG_SCREEN_ROUNDS = 3
_PODIUM_PLACES = 3
_SHORT_NAME = 12


class Audience(StrEnum):
    TABLE = "table"
    WATCHERS = "watchers"
    BIG_SCREEN = "big_screen"

    def address(self, match: StoredMatch) -> str:
        if self is Audience.TABLE:
            return scoreboard_url(match.id)
        endpoint = "scoreboard.big_screen" if self is Audience.BIG_SCREEN else "scoreboard.watch"
        return url_for(endpoint, watch_id=match.watch_id)


def board(match: StoredMatch, audience: Audience, page: int) -> View:
    """Page 0 is the live board, with the latest few rounds. Pages from 1 hold all the rounds."""
    play, pages = match.play, pages_of(match)
    editable, is_big = audience is Audience.TABLE, audience is Audience.BIG_SCREEN
    numbers = _round_numbers(play, page)[: _BIG_SCREEN_ROUNDS if is_big else None]
    waiting_room = pages.waiting_room(match) if is_big and not play.over else None
    has_lines = play.rounds or pages.rows_between_rounds(match, numbers, editable)
    has_sheet = has_lines and not (is_big and play.over) and not waiting_room
    has_earlier = bool(numbers) and numbers[-1] > 1 and not is_big
    others = tables.others(store(), match)
    chart = pages.chart(play) if play.winners and len(play.rounds) > 1 else None
    return View(
        "match/board.html",
        match=match,
        editable=editable,
        is_big=is_big,
        state=_state(match, audience, page, numbers, bool(others)),
        notices=host().notices(match) if editable else Markup(),
        banner=_banner(match, audience),
        champion=champion(match, editable, only_at_the_end=True)
        if play.over and not match.successor
        else None,
        other_tables=[
            View("match/other_table.html", match=each, url=audience.address(each))
            for each in others
        ],
        offers_table=editable and not others and has_enough_for_two(match),
        standings=pages.standings(match, editable),
        waiting_room=waiting_room,
        happenings=pages.happenings(match, editable, _news(match, editable, page)),
        chart=drawing(chart, match.names, play.game.round_word) if chart else None,
        has_long_names=any(len(match.names[player]) > _SHORT_NAME for player in play.scores),
        sheet=score_sheet(match, numbers, editable) if has_sheet else None,
        earlier_url=f"{audience.address(match)}?page={page + 1}" if has_earlier else None,
        session_url=_session_url(match, editable),
        picture=_picture(match) if editable and play.winners else None,
    )


def page_of_round(play: SomeMatch, number: int) -> int:
    return (len(play.rounds) - number) // ROUNDS_PER_PAGE + 1


def _round_numbers(play: SomeMatch, page: int) -> range:
    newest = len(play.rounds) - ROUNDS_PER_PAGE * max(page - 1, 0)
    count = ROUNDS_PER_PAGE if page else RECENT_ROUNDS
    return range(newest, max(newest - count, 0), -1)


def _banner(match: StoredMatch, audience: Audience) -> View:
    play, names, pages = match.play, match.names, pages_of(match)
    successor_url = None
    if match.successor:
        successor_url = f"{audience.address(matches.get(store(), match.successor))}?follow"
    if not play.over:
        dealer, result = play.outlook.dealer, _result(match)
        return View(
            "match/turn.html",
            result=result,
            dealer=names[dealer],
            dealer_waits=dealer not in play.seats,
            starter=pages.starter(match),
            successor_url=successor_url,
        )
    places = [(player, rank, play.scores[player]) for player, rank in play.ranks.items()]
    rematch_url = url_for("entries.rematch", match_id=match.id, carry_on="yes")
    return View(
        "match/finale.html",
        names=names,
        winners=play.winners,
        podium=places[:_PODIUM_PLACES],
        deciders=[explain(note, names) for note in pages.deciders(play)] if play.winners else [],
        successor_url=successor_url,
        rematch_url=rematch_url if audience is Audience.TABLE else None,
    )


def _result(match: StoredMatch) -> str | None:
    if not match.play.rounds:
        return None
    result, word = match.play.rounds[-1].result, match.play.game.round_word
    code = "round_won" if result.loser in result.winners else "round_won_and_lost"
    return explain(note(code, winners=result.winners, loser=result.loser, word=word), match.names)


def _news(match: StoredMatch, editable: bool, page: int) -> View:
    play, pages = match.play, pages_of(match)
    notes = pages.announcements(play) if play.rounds else []
    behind = pages.rules_behind(play.rounds[-1]) if play.rounds else ()
    return View(
        "match/news.html",
        names=match.names,
        new_records=[] if page else history.new_records(store(), match),
        announcements=[explain(note, match.names) for note in notes],
        recent=recent(match) if editable else Recent(),
        differently_url=url_for("table.rules", match_id=match.id, last=1)
        if editable and behind
        else None,
    )


def _session_url(match: StoredMatch, editable: bool) -> str:
    if editable:
        return url_for("history.session", group_id=match.group.id, number=match.session.number)
    return url_for("history.watched_session", watch_id=match.session.watch_id)


def _picture(match: StoredMatch) -> str:
    play, game = match.play, match.play.game
    heading = f"{game.title}, {counted(len(play.rounds), game.round_word)}"
    rows = [PictureRow(row.player, row.rank, number(row.score)) for row in play.outlook.standings]
    title = match.group.name or game.title
    return picture(title, session_day(match.session), match.names, {heading: rows})


def _state(
    match: StoredMatch, audience: Audience, page: int, shown: range, has_others: bool
) -> Markup:
    play = match.play
    # Whoever opens the watch link of a match that was left unfinished wants the one being played.
    follows = audience is Audience.BIG_SCREEN or (audience is Audience.WATCHERS and not play.over)
    live = BoardState(
        version=match.version,
        mark=board_mark(match),
        over=play.over,
        successor=f"{audience.address(match)}?follow" if match.successor else None,
        followsAtOnce=follows and not page,
        mayBeMistake=matches.may_be_mistake(match),
        hasOtherTables=has_others,
    )
    state: dict[str, object] = {**live}
    if audience is Audience.TABLE:
        state |= {**_entry_state(match, shown), **pages_of(match).script_data(play, shown)}
    return htmlsafe_json_dumps(state, separators=(",", ":"), check_circular=False)


def _entry_state(match: StoredMatch, shown: range) -> EntryState:
    play, names = match.play, match.names
    people = sorted({*play.players, *play.table.lineup, *play.deal.lineup})
    shown_as = {p: (names[p], colour(p), initials(p, names)) for p in people + came_or_went(match)}
    return EntryState(
        round=play.next_number,
        word=play.game.round_word,
        seats=play.seats,
        inPlay=basis_json(match, play.next_number),
        later=basis_json(match, play.next_number + 1),
        saved={each: saved_basis_json(match, each) for each in shown},
        people={p: shown_as[p] for p in people},
        gone={p: each for p, each in shown_as.items() if p not in people},
    )


def stage(match: StoredMatch) -> str:
    """The line under a match's title, such as "Round 4 · to 100"."""
    play = match.play
    now = (
        _("match is|Over")
        if play.over
        else _("{Word} {number}", word=play.game.round_word, number=play.next_number)
    )
    practice = [_("Practice")] if play.table.practice else []
    if play.table.final:  # with its goal too, the line would not fit a phone
        return " · ".join([*practice, _("noun|Final"), now])
    return " · ".join(filter(None, [*practice, now, pages_of(match).goal(play.table.rules)]))


def score_sheet(match: StoredMatch, numbers: range, editable: bool) -> View:
    play, pages, columns = match.play, pages_of(match), match.play.columns
    if play.rounds and pages.sheet_line(play.rounds[0], match.names):
        columns = ()
    rounds_url = url_for("entries.next_round", match_id=match.id)

    def row(number: int) -> Markup:
        return _row(match, number, columns, f"{rounds_url}/{number}" if editable else None)

    between = pages.rows_between_rounds(match, numbers, editable)
    reaches_start = not numbers or numbers[-1] == 1
    return View(
        "match/sheet.html",
        word=play.game.round_word,
        names=match.names,
        totals={player: play.scores[player] for player in columns},
        rows=[(between.get(number, []), row(number)) for number in numbers],
        opening_rows=between.get(0, []) if reaches_start else [],
    )


def _row_key(match: StoredMatch, number: int, columns: Lineup, url: str | None) -> Hashable:
    played, names = SameObject(match.play.rounds[number - 1]), SameObject(match.names)
    return played, names, number, columns, url, spoken()


@cached(LRUCache(1000), key=_row_key, lock=threading.Lock())
def _row(match: StoredMatch, number: int, columns: Lineup, url: str | None) -> Markup:
    """A change leaves most rounds as they were, so each round's row is remembered.

    `url` is where the round is corrected, or None for watchers.
    """
    played, pages = match.play.rounds[number - 1], pages_of(match)
    if line := pages.sheet_line(played, match.names):
        return drawn_once(View("match/sheet_line.html", number=number, content=line, url=url))
    cells = []
    for player in columns:
        content = pages.sheet_cell(played, player)
        has_won = player in played.result.winners
        cells.append((player, drawn_once(content) if content else None, has_won))
    return drawn_once(View("match/sheet_row.html", number=number, cells=tuple(cells), url=url))
