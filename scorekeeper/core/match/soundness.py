"""Checks a match that arrives whole, from a file or a phone. Raises `Impossible`."""

from collections.abc import Sequence
from itertools import pairwise

from scorekeeper.core.match.edits import NEVER_UNDONE
from scorekeeper.core.match.undo import FINAL, REVERSALS, patched
from scorekeeper.core.records import Change, Kind, Side
from scorekeeper.model.game import SomeGame
from scorekeeper.model.table import MAX_ROUNDS, Adjustment, SomeRound, SomeTable
from scorekeeper.model.verdict import Impossible


def check_play(game: SomeGame, table: SomeTable, rounds: Sequence[SomeRound]) -> None:
    if len(rounds) > MAX_ROUNDS:
        raise Impossible("too_many_rounds", most=MAX_ROUNDS)
    check_table(game, table)
    check_serials(table, [played.serial for played in rounds])
    for played in rounds:
        check_round(game, played)


def check_serials(table: SomeTable, serials: Sequence[int]) -> None:
    require(len(set(serials)) == len(serials) and max(serials, default=0) <= table.last_serial)


def has_sound_ids(table: SomeTable, rounds: Sequence[SomeRound]) -> bool:
    """Whether every entry has ids of its own, and the lineage has seen them and every revision."""
    lineage = table.lineage
    entries: list[SomeRound | Adjustment] = [*rounds, *table.adjustments]
    ids = [dot for entry in entries for dot in entry.ids]
    revisions = (dot for each in (lineage, *entries) for dot in each.revisions.values())
    return (
        bool(lineage)
        and all(entry.ids for entry in entries)
        and len(set(ids)) == len(ids)
        and all(map(lineage.has_seen, (*ids, *revisions)))
    )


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
        if line.kind not in FINAL:
            require(line.before.table.keys() == line.after.table.keys())
            require(line.before.table.keys().isdisjoint(NEVER_UNDONE))
        elif line.before.table:  # the whole match, for taking back an import or a merge
            check_play(game, patched(table, line.before), line.before.rounds)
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
    taken = set(serials)
    for line in reversed(lines):
        index = (line.number or 0) - 1
        if line.replaces_rounds:
            require(index in range(len(serials) + 1))
            require(serials[index:] == [played.serial for played in line.after.rounds])
            serials[index:] = [played.serial for played in line.before.rounds]
            check_serials(table, serials)
            taken = set(serials)
        if line.after.round:
            require(index in range(len(serials)) and serials.pop(index) == line.after.round.serial)
            taken.remove(line.after.round.serial)
        _check_side(game, table, line.before)
        table = patched(table, line.before)
        if line.before.round:
            require(index in range(len(serials) + 1))
            serial = line.before.round.serial
            require(serial not in taken and serial <= table.last_serial)
            serials.insert(index, serial)
            taken.add(serial)


def _check_side(game: SomeGame, table: SomeTable, side: Side) -> None:
    if side.table:
        check_table(game, patched(table, side))
    for played in filter(None, (side.round, *side.rounds)):
        check_round(game, played)
