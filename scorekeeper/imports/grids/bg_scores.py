"""The scores of one BG Stats play. What is malformed raises as Python's own lookups do."""

import json
import re
from contextlib import suppress

from scorekeeper.engine.codec import Json
from scorekeeper.formats.sheets import labels

Rounds = list[list[int]]
"""Each round's marks, in the order of the play's players."""
_TERM = re.compile(r"\+?(-?[0-9]{1,9})(?:\.0+)?")
_SUM = re.compile(r"[+-]?[0-9.]+(?:(?:\+-?|-)[0-9.]+)*")
_LONGEST_SUM = 1000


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
