"""A match, its stream of events and a verdict, as the API gives them."""

from flask import Response, url_for

from scorekeeper.core.records import StoredMatch, known_day
from scorekeeper.model.house_rules import values_of
from scorekeeper.model.verdict import Verdict
from scorekeeper.services import writing
from scorekeeper.web.api.game_api import api_of
from scorekeeper.web.api.operations import sender
from scorekeeper.web.api.shapes import (
    MatchShape,
    NextShape,
    RoundShape,
    VerdictShape,
    WatchedMatchShape,
    extended,
)
from scorekeeper.web.kit.context import host, store
from scorekeeper.wording import explain

FOLLOW_HEADER = "Scorekeeper-Follow"
"""Tells `server.asgi` which match to follow. Under plain WSGI, browsers reconnect instead."""


def link(endpoint: str, **values: str) -> str:
    return host().origin() + url_for(endpoint, **values)  # type: ignore[arg-type]


def watched_answer(match: StoredMatch) -> WatchedMatchShape:
    """A match, without the ids that would let its reader change it."""
    play, names = match.play, match.names
    shared = WatchedMatchShape(
        watch_url=link("scoreboard.watch", watch_id=match.watch_id),
        watch_events_url=link("api.watch_events", watch_id=match.watch_id),
        game=play.game.key,
        rules=values_of(play.table.rules),
        notes=play.table.notes,
        practice=play.table.practice,
        date=day.isoformat() if (day := known_day(match.session)) else None,
        players=[names[player] for player in play.players],
        rounds=_rounds(match),
        next=None if play.over else _next_round(match),
        over=play.over,
        winners=[names[player] for player in play.winners],
        version=match.version,
    )
    return extended(shared, api_of(play.game).match_fields(play, names))


def _rounds(match: StoredMatch) -> list[RoundShape]:
    names, api = match.names, api_of(match.play.game)
    rounds = []
    for number, played in enumerate(match.play.rounds, start=1):
        shared = RoundShape(
            round=number,
            id=played.id,
            winners=[names[player] for player in played.result.winners],
            loser=names[played.result.loser],
        )
        rounds.append(extended(shared, api.round_fields(played, names)))
    return rounds


def _next_round(match: StoredMatch) -> NextShape:
    play, names = match.play, match.names
    shared = NextShape(
        round=play.next_number,
        starter=names.get(play.outlook.starter or ""),
        dealer=names[play.outlook.dealer],
    )
    return extended(shared, api_of(play.game).next_fields(play, names))


def match_answer(match: StoredMatch) -> MatchShape:
    url = link("scoreboard.scoreboard", match_id=match.id)
    return {"id": match.id, "group": match.group.id, "url": url, **watched_answer(match)}


def created(saved: writing.Saved) -> tuple[MatchShape, int]:
    """The match, with 201 for something new and 200 for a repeat."""
    return match_answer(saved.match), 201 if saved.changed else 200


def changed(match_id: str, read: writing.ReadIntent) -> MatchShape:
    """Makes a change, and answers with the match."""
    return match_answer(writing.change_match(store(), match_id, sender(), read).match)


def verdict_answer(verdict: Verdict) -> VerdictShape:
    return VerdictShape(
        legal=verdict.legal,
        rule=verdict.rule,
        reason=explain(verdict),
        depends_on=list(verdict.depends_on),
        ruling=verdict.ruling,
        then=explain(verdict.then) if verdict.then else None,
    )


def event_for(version: int) -> str:
    """An event holds no id, so the table and its watchers get the same text."""
    return f'id: {version}\ndata: {{"version": {version}}}\n\n'


def open_stream(match: StoredMatch) -> Response:
    headers = {
        FOLLOW_HEADER: f"{match.watch_id} {match.version}",
        "Cache-Control": "no-store",
        "X-Accel-Buffering": "no",
    }
    body = "retry: 2000\n" + event_for(match.version)
    return Response(body, headers=headers, mimetype="text/event-stream")
