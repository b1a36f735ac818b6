"""Which columns might be a player's scores, and might not. The user is asked about them."""

from collections.abc import Callable
from itertools import product

from scorekeeper.formats.sheets import labels
from scorekeeper.imports.readings.reading import Role
from scorekeeper.imports.readings.roles import Strip

_FIRST_YEAR = 1900
_MOST_PLACES = 4
# A player may well score 0, 1, 0, or three fives. Nobody keeps that up for so many rounds.
_SURELY_FLAGS, _SURELY_CONSTANT = 6, 4
_SURELY_A_FORMULA = 3


def doubtful(strips: list[Strip]) -> list[Strip]:
    players = [strip for strip in strips if strip.role is Role.PLAYER and strip.numbers]
    formula = _worked_out(players)
    odd = [strip for strip in players if strip is formula or _is_unlike(strip, players)]
    lively = [strip for strip in players if strip not in odd and len(set(strip.numbers)) > 1]
    has_points = len(lively) > 1 and any(max(each.numbers) > _MOST_PLACES for each in lively)
    rivals = [strip for strip in strips if strip.role is Role.NOTES and strip.why == "rival"]
    return [*(odd if has_points else ()), *rivals]


def _worked_out(players: list[Strip]) -> Strip | None:
    """A column that holds the sum, the lowest or the highest of the others, or their spread."""
    rows = [list(row) for row in zip(*(strip.numbers for strip in players), strict=False)]
    if len(players) < 3 or len({tuple(row) for row in rows}) < _SURELY_A_FORMULA:
        return None
    formulas: list[Callable[[list[int]], int]] = [sum, min, max, lambda row: max(row) - min(row)]
    for formula, n in product(formulas, reversed(range(len(players)))):
        is_varied = len(set(players[n].numbers)) > 1
        if is_varied and all(row[n] == formula(row[:n] + row[n + 1 :]) for row in rows):
            return None if players[n].is_literal else players[n]
    return None


def _is_unlike(strip: Strip, players: list[Strip]) -> bool:
    if strip.is_literal:
        return False
    numbers, others = strip.numbers, [each for each in players if each is not strip]
    is_flag = set(numbers) <= {0, 1}
    return (
        min(numbers) >= _FIRST_YEAR
        or (len(set(numbers)) == 1 and len(numbers) >= _SURELY_CONSTANT)
        or (is_flag and len(set(numbers)) == 2 and len(numbers) >= _SURELY_FLAGS)
        or (is_flag and _goes_on_alone(strip, others))
        or _is_headed_unlike(strip, others)
    )


def _goes_on_alone(strip: Strip, others: list[Strip]) -> bool:
    """A formula is filled down past the last round. A player does not play on alone."""
    last = max(index for index, cell in enumerate(strip.cells) if cell)
    return not any(other.cells[last] for other in others)


def _is_headed_unlike(strip: Strip, others: list[Strip]) -> bool:
    if strip.words and strip.words - {"number", "of", "no"} <= labels.CHECK_WORDS:
        return True
    plain_names = [each for each in others if not _is_field_name(each)]
    return _is_field_name(strip) and len(plain_names) > 1


def _is_field_name(strip: Strip) -> bool:
    """Such as `cards_left`. One letter or a number after the mark tells namesakes apart."""
    first, _, rest = labels.name_in(strip.heading).partition("_")
    return len(first) > 1 and len(rest) > 1 and not rest.isdigit() and not rest.istitle()
