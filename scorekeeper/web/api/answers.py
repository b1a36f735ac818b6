"""A match and a verdict, as the API gives them."""

from flask import url_for

from scorekeeper.core.records import StoredMatch
from scorekeeper.engine.codec import JsonObject
from scorekeeper.engine.house_rules import values_of
from scorekeeper.engine.verdict import Verdict
from scorekeeper.services import changes
from scorekeeper.web.api.game_api import api_of
from scorekeeper.web.api.routing import sender
from scorekeeper.web.plumbing.context import host, store
from scorekeeper.wording import explain


def link(endpoint: str, **values: str) -> str:
    return host().origin() + url_for(endpoint, **values)  # type: ignore[arg-type]


def watched_json(match: StoredMatch) -> JsonObject:
    play, names, api = match.play, match.names, api_of(match.play.game)
    upcoming = {
        "round": play.next_number,
        **api.next_json(play, names),
        "starter": names.get(play.outlook.starter or ""),
        "dealer": names[play.outlook.dealer],
    }
    rounds = [
        {
            "round": number,
            "id": played.id,
            "winners": [names[player] for player in played.result.winners],
            "loser": names[played.result.loser],
            **api.round_json(played, names),
        }
        for number, played in enumerate(play.rounds, start=1)
    ]
    return {
        "watch_url": link("scoreboard.watch", watch_id=match.watch_id),
        "watch_events_url": link("api.watch_events", watch_id=match.watch_id),
        "game": play.game.key,
        "rules": values_of(play.table.rules),
        "notes": play.table.notes,
        "practice": play.table.practice,
        "players": [names[player] for player in play.players],
        "rounds": rounds,
        **api.match_json(play, names),
        "next": None if play.over else upcoming,
        "over": play.over,
        "winners": [names[player] for player in play.winners],
        "version": match.version,
    }


def match_json(match: StoredMatch) -> JsonObject:
    url = link("scoreboard.scoreboard", match_id=match.id)
    return {"id": match.id, "group": match.group.id, "url": url, **watched_json(match)}


def created(saved: changes.Saved) -> tuple[JsonObject, int]:
    return match_json(saved.match), 201 if saved.changed else 200


def changed(match_id: str, read: changes.ReadIntent) -> JsonObject:
    """Makes a change, and answers with the match."""
    return match_json(changes.change_match(store(), match_id, sender(), read).match)


def verdict_json(verdict: Verdict) -> JsonObject:
    return {
        "legal": verdict.legal,
        "rule": verdict.rule,
        "reason": explain(verdict),
        "depends_on": verdict.depends_on,
        "ruling": verdict.ruling,
        "then": explain(verdict.then) if verdict.then else None,
    }
