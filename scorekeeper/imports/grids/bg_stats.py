"""A BG Stats export, as a grid for each of our games, with a row for each score."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.core.names import clean_names
from scorekeeper.formats.sheets import labels
from scorekeeper.formats.sheets.dates import looks_like_date
from scorekeeper.formats.sheets.style import style_of
from scorekeeper.imports.grids.grid import Grid, Row, tidy_row
from scorekeeper.model.codec import Json
from scorekeeper.model.game import SomeGame
from scorekeeper.model.table import MAX_POINTS
from scorekeeper.model.verdict import Ambiguous, Impossible, Note, Problem, note
from scorekeeper.registry import GAMES, game_named

Rounds = list[list[int]]
"""Each round's marks, in the order of the play's players."""
_TERM = re.compile(r"\+?(-?[0-9]{1,9})(?:\.0+)?")
_SUM = re.compile(r"[+-]?[0-9.]+(?:(?:\+-?|-)[0-9.]+)*")
_LONGEST_SUM = 1000
_HEADINGS = ["Date", "MatchId", "Player", "Score"]
_MOST_TITLES = 30
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError)


class Unscored(ValueError):
    """A player has no score."""


def places(play: Json) -> Rounds:
    scores = play["playerScores"]
    ranks = [int(each.get("rank") or 0) for each in scores]
    return [ranks if all(ranks) else [sum(_terms(each.get("score"))) for each in scores]]


def rounds(play: Json) -> Rounds:
    """From the play's score sheet, or from sums such as `4+0+13`, or else the totals alone."""
    given = [each.get("score") for each in play["playerScores"]]
    sheet = _from_score_sheet(play)
    if sheet and all(score in (None, "") for score in given):
        return sheet
    terms = [_terms(score) for score in given]
    totals = list(map(sum, terms))
    if sheet and list(map(sum, zip(*sheet, strict=True))) == totals:
        return sheet
    if len({len(each) for each in terms}) > 1:
        return [totals]
    return [list(marks) for marks in zip(*terms, strict=True)]


def _from_score_sheet(play: Json) -> Rounds:
    """A sheet has groups of rows. Either each group is a round, or each row of the only group."""
    with suppress(LookupError, TypeError, ValueError, AttributeError, RecursionError):
        sheet = json.loads(play["scoresheet"])
        seats = [json.loads(each["metaData"])["scoreUuid"] for each in play["playerScores"]]
        groups = [group["rows"] for group in sheet.get("rounds") or sheet["groups"]]
        if len(groups) == 1 and _are_rounds([row.get("label") or "" for row in groups[0]]):
            groups = [[row] for row in groups[0]]
        played = [rows for rows in groups if any(_is_filled(row) for row in rows)]
        return [[sum(_points(row, seat) for row in rows) for seat in seats] for rows in played]
    return []


def _are_rounds(row_labels: list[str]) -> bool:
    return len(set(row_labels)) == 1 or all(map(labels.is_round_label, row_labels))


def _is_filled(row: Json) -> bool:
    return any(score not in (None, "") for score in (row.get("scores") or {}).values())


def _points(row: Json, seat: str) -> int:
    points = sum(_terms((row.get("scores") or {}).get(seat) or 0))
    return -points if row.get("negative") else points


def _terms(score: object) -> list[int]:
    if score in (None, ""):
        raise Unscored
    text = "".join(str(score).split()).replace("−", "-").removesuffix("+")
    if len(text) > _LONGEST_SUM or not _SUM.fullmatch(text) or _TERM.sub("", text):
        raise ValueError(text)
    return [int(term) for term in _TERM.findall(text)]


class Plays(NamedTuple):
    grids: list[Grid]
    """Each is named by the title that the export has for its game."""
    notes: list[Note]


def is_bg_stats(document: Json) -> bool:
    return isinstance(document, dict) and all(
        isinstance(document.get(name), list) for name in ("plays", "games", "players")
    )


def read_plays(document: Json, game_key: str | None, chosen: Sequence[str]) -> Plays:
    """`chosen` and `game_key` say which other titles stand for which of our games."""
    names, titles = _names(document["players"]), _names(document["games"])
    plays = [play for play in document["plays"] if isinstance(play, dict)]
    played = Counter(titles.get(str(play.get("gameRefId"))) for play in plays)
    ours = _our_games([title for title, _ in played.most_common() if title], game_key, chosen)
    rows: dict[str, list[Row]] = {}
    left_out: dict[str, list[Note]] = {}
    for number, play in enumerate(sorted(plays, key=lambda each: str(each.get("playDate")))):
        title = titles.get(str(play.get("gameRefId")), "")
        try:
            lines = _lines(ours.get(title), play, number, names)
        except Problem as reason:
            left_out.setdefault(reason.code, []).append(reason.note)
        else:
            own = rows.setdefault(title, [Row(1, _HEADINGS)])
            own += [tidy_row(row, line) for row, line in enumerate(lines, start=len(own) + 1)]
    notes = {
        reason: note("plays_left_out", count=len(whys), why=whys[0])
        for reason, whys in left_out.items()
    }
    if not rows:
        causes = [each for reason, each in notes.items() if reason != "plays_other"]
        if causes:
            raise Impossible("plays_all_left_out", cause=causes[0])
        raise Impossible("plays_none", games=[game.title for game in GAMES.values()])
    grids = [Grid(own, title, game=ours[title].key) for title, own in rows.items()]
    return Plays(grids, list(notes.values()))


def _our_games(
    titles: list[str], game_key: str | None, chosen: Sequence[str]
) -> dict[str, SomeGame]:
    ours = {
        title: game
        for title in titles
        for game in GAMES.values()
        if labels.mentions(title, game.title)
    }
    others = [title for title in titles if title not in ours]
    wanted = [title for title in others if title in chosen]
    if not wanted and (ours or not others):
        return ours
    if not wanted and len(others) > 1:
        raise Ambiguous("plays_which", field="sheet", titles=others[:_MOST_TITLES])
    if game_key is None:
        raise Ambiguous("plays_of_which_game", field="game", titles=wanted or others)
    return ours | dict.fromkeys(wanted or others, game_named(game_key))


def _names(items: list[Json]) -> dict[str, str]:
    named = (each for each in items if isinstance(each, dict) and each.get("name"))
    return {str(each.get("id")): str(each["name"]) for each in named}


def _lines(
    game: SomeGame | None, play: Json, number: int, names: Mapping[str, str]
) -> list[list[str]]:
    """The grid's lines for one play. Raises the reason why the play is left out."""
    day = str(play.get("playDate"))
    if game is None:
        raise Impossible("plays_other")
    if play.get("ignored"):
        raise Impossible("plays_ignored")
    if play.get("usesTeams"):
        raise Impossible("plays_in_teams")
    if not looks_like_date(day):
        raise Impossible("plays_undated")
    players = _players(game, play, names)
    rounds = _rounds(game, play, players)
    # A play of places is one game, and an evening's games between the same people are a match.
    label = " ".join(sorted(players)) if style_of(game).holds_places else str(number + 1)
    return [
        [day, label, labels.as_name_cell(player), str(mark)]
        for marks in rounds
        for player, mark in zip(players, marks, strict=True)
    ]


def _players(game: SomeGame, play: Json, names: Mapping[str, str]) -> list[str]:
    """Every guest has the same anonymous player's id, so those with no name are numbered."""
    seen: Counter[str] = Counter()
    typed = []
    try:
        for each in play["playerScores"]:
            name = (each.get("anonymousName") or "").strip() or names[str(each["playerRefId"])]
            seen[name] += 1
            typed.append(name if seen[name] == 1 else f"{name} {seen[name]}")
        players = clean_names(typed)
    except (Problem, *_MALFORMED) as error:
        raise Impossible("plays_unnamed") from error
    if not game.can_play(style_of(game).rules(len(players)), len(players)):
        raise Impossible("plays_wrong_size")
    return players


def _rounds(game: SomeGame, play: Json, players: list[str]) -> list[list[int]]:
    style = style_of(game)
    try:
        marked = places(play) if style.holds_places else rounds(play)
        for marks in marked:
            style.entry(dict(zip(players, marks, strict=True)), {})
    except Unscored as error:
        raise Impossible("plays_unscored") from error
    except (Problem, *_MALFORMED) as error:
        raise Impossible("plays_unreadable") from error
    if any(abs(mark) > MAX_POINTS for marks in marked for mark in marks):
        raise Impossible("plays_unreadable")
    return marked
