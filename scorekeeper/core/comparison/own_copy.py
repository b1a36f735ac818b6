"""Works out a sender's own copy of a match, from the other side's log and the sender's entries."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.core.match.edits import MatchIntent
from scorekeeper.core.match.rounds import ForDeal
from scorekeeper.core.match.undo import FINAL, rewound
from scorekeeper.core.records import Change, Logged
from scorekeeper.engine.match import SomeMatch


def before_deal(logged: Logged, serial: int) -> Logged:
    """The match as it was before any round with this serial, or a later one, had been saved."""
    match, log = logged
    first = next((index for index, line in enumerate(log) if _saves(line, serial)), len(log))
    play = rewound(match.play, [line for line in reversed(log[first:]) if line.kind not in FINAL])
    rounds = [played for played in play.rounds if played.serial < serial]
    table = replace(play.table, last_serial=min(play.table.last_serial, serial - 1))
    return replace(match, play=play.of(play.game, table, rounds), successor=None), log[:first]


def _saves(line: Change, serial: int) -> bool:
    saved = (line.after.round, *line.after.rounds)
    return any(played and played.serial >= serial for played in saved)


def rewound_to_shared(
    play: SomeMatch, log: Sequence[Change], other_log: Sequence[Change]
) -> SomeMatch | None:
    """The match at the last change that both logs have. None if that cannot be worked out."""
    shared = {line.id for line in other_log}
    since: list[Change] = []
    for line in reversed(log):
        if line.id in shared:
            return rewound(play, since)
        if line.kind in FINAL:
            return None
        since.append(line)
    return None


def on_own_copy(intent: MatchIntent, play: SomeMatch) -> MatchIntent:
    """On its sender's own copy, an entry is for the round in play, whatever its serial says."""
    intent = replace(intent, knows_successor=True)
    if isinstance(intent, ForDeal):
        return replace(intent.placed(play.deal.serial, play.deal.after), seen=play.partial)
    return intent


def as_it_was(play: SomeMatch, log: Sequence[Change], at: int) -> SomeMatch:
    """The match without the rounds and adjustments that were entered later, or a later end."""
    game, table = play.game, play.table
    rounds = [played for played in play.rounds if (played.entered_at or 0) <= at]
    adjustments = [each for each in game.adjustments(table) if (each.entered_at or 0) <= at]
    endings = [line for line in log if line.at > at and "ended" in line.before.table]
    if endings:
        table = replace(table, ended=bool(endings[0].before.table["ended"]))
    return play.of(game, game.with_extras(table, game.starts(table), adjustments), rounds)
