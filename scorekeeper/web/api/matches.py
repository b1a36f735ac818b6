"""Matches and their rounds."""

from typing import Any

from flask import Response
from pydantic import Field

from scorekeeper.engine.house_rules import values_of
from scorekeeper.engine.verdict import Impossible
from scorekeeper.formats.export_format import as_time
from scorekeeper.formats.sheets.writer import write_sheet
from scorekeeper.services import StoredMatch, changes, matches, rounds, tables
from scorekeeper.services.names import find_player
from scorekeeper.web.api.routing import PREFIX, Body, Hand, json_body, operation, sender, validated
from scorekeeper.web.api.shapes import LogShape, MatchShape, WatchedMatchShape
from scorekeeper.web.context import origin, store
from scorekeeper.web.forms import page_number
from scorekeeper.web.games import PAGES
from scorekeeper.web.log_lines import log_line
from scorekeeper.web.security import count_new_group
from scorekeeper.web.streams import open_stream

Json = dict[str, Any]

_ROUND_BODIES = [pages.round_body for pages in PAGES.values()]
_LOG_PAGE = 1000


class NewMatchBody(Body):
    game: str
    players: list[str] = Field(max_length=100, description="In seat order, clockwise.")
    preset: str | None = None
    rules: dict[str, Any] | None = None
    group: str | None = Field(None, description="Left out, a new group is made.")
    new_session: bool = False


class TableBody(Body):
    players: list[str] | None = Field(
        None, max_length=100, description="Everybody who is here from now on: seats, then queue."
    )
    starts: dict[str, int | None] = Field({}, max_length=100, description="Starting totals.")
    dealer: str | None = None
    starter: str | None = None
    rules: dict[str, Any] = Field({}, description="These apply from the next round.")
    ended: bool | None = None


class HandBody(Body):
    hand: Hand
    called: bool | None = Field(None, description="False withdraws only this player's own claim.")


class _Numbered(Body, extra="ignore"):
    round: int | None = None


def watched_json(match: StoredMatch) -> Json:
    play, names, pages = match.play, match.names, PAGES[match.play.game.key]
    outlook, base = play.outlook, origin()
    upcoming: Json = {"round": play.next_number}
    if play.game.seat_count:
        upcoming |= {
            "seats": [names[p] for p in play.seats],
            "queue": [names[p] for p in play.queue],
        }
    upcoming |= {"starter": names.get(outlook.starter or ""), "dealer": names[outlook.dealer]}
    return {
        "watch_url": f"{base}/w/{match.watch_id}",
        "watch_events_url": f"{base}{PREFIX}/watch/{match.watch_id}/events",
        "game": play.game.key,
        "rules": values_of(play.table.rules),
        "players": [names[player] for player in play.players],
        "rounds": [
            {"round": number, **pages.round_json(played, names)}
            for number, played in enumerate(play.rounds, start=1)
        ],
        **pages.match_json(play, names),
        "next": None if play.over else upcoming,
        "over": play.over,
        "winners": [names[player] for player in play.winners],
        "version": match.version,
    }


def match_json(match: StoredMatch) -> Json:
    return {
        "id": match.id,
        "group": match.group.id,
        "url": f"{origin()}/m/{match.id}",
        **watched_json(match),
    }


def _created(saved: changes.Saved) -> tuple[Json, int]:
    return match_json(saved.match), 201 if saved.changed else 200


def _entry_reader(content: Any) -> rounds.ReadEntry:
    def read(match: StoredMatch) -> Any:
        pages = PAGES[match.play.game.key]
        return pages.entry_from_body(validated(pages.round_body, content), match.names)

    return read


@operation("POST", "/matches", body=NewMatchBody, answer=MatchShape, statuses=(201, 200))
def start_match(body: NewMatchBody) -> tuple[Json, int]:
    """Start a match."""
    if body.group is None:
        count_new_group()
    new = matches.NewMatch(
        body.game, body.players, body.preset, body.rules or {}, body.group, body.new_session
    )
    return _created(matches.start(store(), new, sender()))


@operation("GET", "/matches/{match_id}", answer=MatchShape)
def get_match(match_id: str) -> Json:
    """Read a match."""
    return match_json(matches.get(store(), match_id))


@operation("PATCH", "/matches/{match_id}", body=TableBody, answer=MatchShape)
def change_table(match_id: str, body: TableBody) -> Json:
    """Change who plays, who deals or starts, or the rules; or end or reopen the match."""
    change = tables.TableChange(**dict(body))
    return match_json(tables.change_table(store(), match_id, lambda _: change, sender()).match)


@operation(
    "POST", "/matches/{match_id}/rounds", body=_ROUND_BODIES, answer=MatchShape, statuses=(201, 200)
)
def add_round(match_id: str) -> tuple[Json, int]:
    """Save a round. The same entry for the same round again is 200, and adds nothing."""
    content = json_body()
    number = validated(_Numbered, content).round
    if number is None or number < 1:
        raise Impossible("round_wanted", field="round")
    return _created(rounds.add(store(), match_id, number, _entry_reader(content), sender()))


@operation("PUT", "/matches/{match_id}/rounds/{number}", body=_ROUND_BODIES, answer=MatchShape)
def correct_round(match_id: str, number: int) -> Json:
    """Correct a round."""
    content = json_body()
    if validated(_Numbered, content).round not in (None, number):
        raise Impossible("round_differs", field="round")
    return match_json(
        rounds.correct(store(), match_id, number, _entry_reader(content), sender()).match
    )


@operation("DELETE", "/matches/{match_id}/rounds/{number}", answer=MatchShape)
def delete_round(match_id: str, number: int) -> Json:
    """Delete a round. Later rounds move up."""
    return match_json(rounds.delete(store(), match_id, number, sender()).match)


@operation(
    "PUT", "/matches/{match_id}/rounds/{number}/hands/{player}", body=HandBody, answer=MatchShape
)
def send_hand(match_id: str, number: int, player: str, body: HandBody) -> Json:
    """Send one player's hand for the round in play. The last missing hand completes the round."""

    def read(match: StoredMatch) -> rounds.OwnHand:
        return rounds.OwnHand(find_player(match.names, player, "player"), body.hand, body.called)

    return match_json(rounds.send_hand(store(), match_id, number, read, sender()).match)


@operation("POST", "/matches/{match_id}/undo", answer=MatchShape)
def undo(match_id: str) -> Json:
    """Take back the latest change; again, the one before."""
    return match_json(changes.undo(store(), match_id, sender()).match)


@operation("POST", "/matches/{match_id}/rematch", answer=MatchShape, statuses=(201, 200))
def rematch(match_id: str) -> tuple[Json, int]:
    """Start a match with the same people and rules, or find the one already started."""
    return _created(matches.rematch(store(), match_id, sender()))


@operation(
    "GET", "/matches/{match_id}/log", answer=LogShape, query={"page": "From 1, of 1,000 changes."}
)
def read_log(match_id: str) -> Json:
    """Read a match's changes, newest first."""
    match = matches.get(store(), match_id)
    found = changes.read_log(store(), match, _LOG_PAGE, (page_number() - 1) * _LOG_PAGE)
    lines = [
        {
            "version": change.version,
            "at": as_time(change.at),
            "by": who,
            "kind": change.kind,
            "round": change.number,
            "text": text,
            "before": before,
            "after": after,
            "undone": change.undone,
        }
        for change, who, text, before, after in (log_line(match, change) for change in found)
    ]
    return {"changes": lines}


@operation("GET", "/matches/{match_id}/export.csv", answer="text/csv")
def export_sheet(match_id: str) -> Response:
    """Download the score sheet."""
    match = matches.get(store(), match_id)
    name = f"{match.play.game.key}-{as_time(match.started_at):%Y-%m-%d}.csv"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(write_sheet(match), headers=headers, mimetype="text/csv")


@operation("GET", "/matches/{match_id}/events", answer="text/event-stream")
def match_events(match_id: str) -> Response:
    """Follow a match: an event with its `version` on connecting, and after every change."""
    return open_stream(matches.get(store(), match_id))


@operation("GET", "/watch/{watch_id}", answer=WatchedMatchShape)
def watch_match(watch_id: str) -> Json:
    """Read a match by the id in its `watch_url`."""
    return watched_json(matches.get_watched(store(), watch_id))


@operation("GET", "/watch/{watch_id}/events", answer="text/event-stream")
def watch_events(watch_id: str) -> Response:
    """Follow a match by the id in its `watch_url`."""
    return open_stream(matches.get_watched(store(), watch_id))
