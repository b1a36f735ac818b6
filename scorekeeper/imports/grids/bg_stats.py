"""A BG Stats export, as a grid for each of our games, with a row for each score."""

import re
from collections import Counter
from typing import NamedTuple

from scorekeeper.core.names import clean_names
from scorekeeper.engine.codec import Json
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.table import MAX_POINTS
from scorekeeper.engine.verdict import Impossible, Note, Problem, note
from scorekeeper.formats.sheets.dates import looks_like_date
from scorekeeper.formats.sheets.style import style_of
from scorekeeper.imports.grids.grid import Grid, Row, tidy_row
from scorekeeper.registry import GAMES

_HEADINGS = ["Date", "MatchId", "Player", "Score"]
_TERM = re.compile(r"\+?(-?[0-9]{1,9})(?:\.0+)?")
_SUM = re.compile(r"[+-]?[0-9.]+(?:(?:\+-?|-)[0-9.]+)*")
_LONGEST_SUM = 1000


class Plays(NamedTuple):
    grids: list[Grid]
    notes: list[Note]


def is_bg_stats(document: Json) -> bool:
    return isinstance(document, dict) and all(
        isinstance(document.get(name), list) for name in ("plays", "games", "players")
    )


def read_plays(document: Json) -> Plays:
    names, titles = _names(document["players"]), _names(document["games"])
    ours = {
        key: game
        for key, title in titles.items()
        for game in GAMES.values()
        if game.title.casefold() in title.casefold()
    }
    rows: dict[SomeGame, list[Row]] = {}
    left_out: Counter[str] = Counter()
    plays = [play for play in document["plays"] if isinstance(play, dict)]
    for number, play in enumerate(sorted(plays, key=lambda each: str(each.get("playDate")))):
        game = ours.get(str(play.get("gameRefId")))
        if game is None or play.get("ignored") or play.get("usesTeams"):
            left_out["other" if game is None else "ignored"] += 1
        elif lines := _lines(game, play, number, names):
            own = rows.setdefault(game, [Row(1, _HEADINGS)])
            own += [tidy_row(row, line) for row, line in enumerate(lines, start=len(own) + 1)]
        else:
            left_out["unscored"] += 1
    if not rows:
        raise Impossible("plays_none", games=[game.title for game in GAMES.values()])
    notes = [note(f"plays_{lack}", count=count) for lack, count in left_out.items()]
    return Plays([Grid(own, game.title) for game, own in rows.items()], notes)


def _names(items: list[Json]) -> dict[str, str]:
    named = (each for each in items if isinstance(each, dict) and each.get("name"))
    return {str(each.get("id")): str(each["name"]) for each in named}


def _lines(game: SomeGame, play: Json, number: int, names: dict[str, str]) -> list[list[str]]:
    """The grid's lines for one play, or none if the play cannot be scored."""
    style, day = style_of(game), str(play.get("playDate"))
    try:
        scores = play["playerScores"]
        players = clean_names(names[str(each["playerRefId"])] for each in scores)
        rounds = _places(scores) if style.holds_places else _rounds(scores)
        game.check_lineup(style.rules(len(players)), len(players))
        for marks in rounds:
            style.entry(dict(zip(players, marks, strict=True)), {})
    except (Problem, LookupError, TypeError, ValueError, AttributeError):
        return []
    if not looks_like_date(day) or any(abs(m) > MAX_POINTS for marks in rounds for m in marks):
        return []
    # A play of places is one game, and an evening's games between the same people are a match.
    label = " ".join(sorted(players)) if style.holds_places else str(number + 1)
    return [
        [day, label, player, str(mark)]
        for marks in rounds
        for player, mark in zip(players, marks, strict=True)
    ]


def _places(scores: list[Json]) -> list[list[int]]:
    ranks = [int(each.get("rank") or 0) for each in scores]
    return [ranks if all(ranks) else [sum(_terms(each["score"])) for each in scores]]


def _rounds(scores: list[Json]) -> list[list[int]]:
    """Reads sums such as `4+0+13` as rounds. If their lengths differ, only the totals count."""
    terms = [_terms(each["score"]) for each in scores]
    if len({len(each) for each in terms}) > 1:
        return [list(map(sum, terms))]
    return [list(marks) for marks in zip(*terms, strict=True)]


def _terms(score: object) -> list[int]:
    text = "".join(str(score).split()).replace("−", "-")
    if len(text) > _LONGEST_SUM or not _SUM.fullmatch(text) or _TERM.sub("", text):
        raise ValueError(text)
    return [int(term) for term in _TERM.findall(text)]
