"""A group's match, brought up to date from a file."""

from dataclasses import replace

from scorekeeper.core.group.archive import IncomingMatch
from scorekeeper.engine.match import Match, SomeMatch
from scorekeeper.engine.table import SomeRound


def updated(own: SomeMatch, new: IncomingMatch) -> SomeMatch:
    """The group's match, updated from the file.

    An export replaces everything. A sheet knows less, so whatever the sheet does not contradict
    stays.
    """
    play, last_serial = new.play, own.table.last_serial
    if new.log:
        last_serial = max(last_serial, play.table.last_serial)
        return Match.of(own.game, replace(play.table, last_serial=last_serial), play.rounds)
    rounds = [_kept_or_new(*pair) for pair in zip(own.rounds, play.rounds, strict=False)]
    added = play.rounds[len(rounds) :]
    rounds += [replace(each, serial=last_serial + n) for n, each in enumerate(added, start=1)]
    table = own.game.with_sheet(own, play, [played.serial for played in rounds])
    if added:
        own.game.check_lineup(table.rules, len(play.table.lineup))
        table = replace(table, lineup=play.table.lineup, last_serial=rounds[-1].serial)
    return Match.of(own.game, table, rounds)


def _kept_or_new(old: SomeRound, new: SomeRound) -> SomeRound:
    came_from_a_sheet = (old.rules, old.result, old.dealer) == (new.rules, new.result, None)
    if old.result.marks == new.result.marks and not came_from_a_sheet:
        return old
    return replace(new, serial=old.serial)
