"""Checks a match that arrives whole, from a file or a phone. Raises `Impossible`."""

from collections.abc import Sequence
from itertools import pairwise

from scorekeeper.core.match.undo import FINAL, REVERSALS, patched
from scorekeeper.core.records import Change, Kind, Side
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.table import MAX_ROUNDS, SomeRound, SomeTable
from scorekeeper.engine.verdict import Impossible


def check_play(game: SomeGame, table: SomeTable, rounds: Sequence[SomeRound]) -> None:
    if len(rounds) > MAX_ROUNDS:
        raise Impossible("too_many_rounds", most=MAX_ROUNDS)
    check_table(game, table)
    require(rise([0, *(played.serial for played in rounds), table.last_serial + 1]))
    for played in rounds:
        check_round(game, played)


def require(condition: object) -> None:
    if not condition:
        raise Impossible("export_inconsistent")


def rise(numbers: Sequence[int]) -> bool:
    return all(first < second for first, second in pairwise(numbers))


def check_table(game: SomeGame, table: SomeTable) -> None:
    game.check_lineup(table.rules, len(set(table.lineup)))
    require(len(set(table.lineup)) == len(table.lineup) and game.table_is_sound(table))


def check_round(game: SomeGame, played: SomeRound) -> None:
    seats, result = set(game.seats(played.lineup)), played.result
    require(len(played.lineup) > 1 and len(set(played.lineup)) == len(played.lineup))
    require(game.is_sound(played) and result.winners)
    require(seats >= set(result.marks) >= {*result.winners, result.loser})


def check_log(
    game: SomeGame, table: SomeTable, rounds: Sequence[SomeRound], log: Sequence[Change]
) -> None:
    """Tries every undo and redo that could be made, so that none leaves the match unreadable."""
    for line in log:
        require(line.before.name.keys() == line.after.name.keys())
        require(line.before.table.keys() == line.after.table.keys())
        require("last_serial" not in line.before.table)
        require((line.kind in REVERSALS) == (line.target is not None))
        require(line.target is None or line.target.kind not in (*FINAL, *REVERSALS))
    standing: list[Change] = []
    taken_back: list[Change] = []
    for line in log:
        if line.kind is Kind.UNDO:
            taken_back.append(line)
        elif line.kind is Kind.REDO:
            taken_back = taken_back[:-1]
        else:
            taken_back = []
            if line.kind in FINAL:
                standing = []
            elif not line.undone:
                standing.append(line)
    for lines in (standing, taken_back):
        _check_reversing(game, table, [played.serial for played in rounds], lines)


def _check_reversing(
    game: SomeGame, table: SomeTable, serials: list[int], lines: Sequence[Change]
) -> None:
    for line in reversed(lines):
        index = (line.number or 0) - 1
        if line.replaces_rounds:
            require(index in range(len(serials) + 1))
            require(serials[index:] == [played.serial for played in line.after.rounds])
            serials[index:] = [played.serial for played in line.before.rounds]
            require(rise([0, *serials, table.last_serial + 1]))
        if line.after.round:
            require(index in range(len(serials)) and serials.pop(index) == line.after.round.serial)
        _check_side(game, table, line.before)
        table = patched(table, line.before)
        if line.before.round:
            require(index in range(len(serials) + 1))
            serials.insert(index, line.before.round.serial)
            require(rise([*serials[max(index - 1, 0) : index + 2], table.last_serial + 1]))


def _check_side(game: SomeGame, table: SomeTable, side: Side) -> None:
    if side.table:
        check_table(game, patched(table, side))
    for played in filter(None, (side.round, *side.rounds)):
        check_round(game, played)
