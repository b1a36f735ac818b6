"""A file's copy of a match and the group's, made one by the comparison's own proposals."""

from scorekeeper.core.comparison.compare import Comparison, compare
from scorekeeper.core.comparison.lines import Copy, Line
from scorekeeper.core.comparison.own_copy import rewound_to_shared
from scorekeeper.core.comparison.rows import Choices
from scorekeeper.core.group.archive import IncomingMatch
from scorekeeper.core.records import Logged
from scorekeeper.engine.verdict import Note, note


def combination(stored: Logged, incoming: IncomingMatch, choices: Choices) -> Comparison:
    """The two logs may show what both copies began from. A score sheet has no log."""
    match, log = stored
    shared = rewound_to_shared(match.play, log, incoming.log)
    base = [Copy(match.id, match.started_at, shared)] if shared else []
    in_file, own = (Copy(match.id, match.started_at, play) for play in (incoming.play, match.play))
    return compare(base, [in_file], [own], choices)


def notes_on(comparison: Comparison) -> list[Note]:
    """One for each round that the file has differently."""
    lines = (row.theirs or row.mine for row in comparison.undecided)
    return [
        note(
            "import_kept_own",
            word=line.copy.play.game.round_word.capitalize(),
            number=line.copy.play.number_of(line.round.serial),
        )
        for line in lines
        if isinstance(line, Line) and line.round
    ]
