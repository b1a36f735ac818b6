"""`merge`: two copies of a run of matches become one. It is pure, and the same both ways round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.copies.building import Merged, build
from scorekeeper.core.copies.copy import Pair, dots_in
from scorekeeper.core.copies.homes import NextMatch, where_they_belong
from scorekeeper.core.copies.lines import Line
from scorekeeper.core.copies.parts import hand_parts
from scorekeeper.core.copies.questions import Option, Questions, Row, Topic
from scorekeeper.core.copies.settings import Settings
from scorekeeper.core.copies.sheet import Sheet
from scorekeeper.model.table import Adjustment
from scorekeeper.model.verdict import note


@dataclass(frozen=True)
class Outcome:
    matches: Sequence[Merged]
    """Oldest first."""
    rows: Sequence[Row]
    """With none, the copies become one without anybody being asked."""
    counted_once: Line | None = None

    @property
    def undecided(self) -> list[Row]:
        return [row for row in self.rows if row.is_undecided]


def merge(
    run: Sequence[Pair],
    questions: Questions,
    connected_at: int | None = None,
    next_match: NextMatch | None = None,
) -> Outcome:
    """Merges one table's matches, which are given oldest first.

    `connected_at` is now, if the arriving copies come from a phone that has been in reach all
    along. `next_match` begins an empty match, for rounds that were entered after the last one's
    end.
    """
    is_deleted = len(run) == 1 and _stays_deleted(run[0], questions)
    asking = Questions() if is_deleted else questions  # nobody is asked about a deleted match
    sheet = Sheet(asking, connected_at)
    sheet.add_rounds(run)
    sheet.add_adjustments(run)
    matches = []
    for home in where_they_belong(run, sheet, None if is_deleted else next_match):
        merged = build(home, asking)
        left_out = [held.entry for held in sheet.left_out if held.pair in home.begun]
        aside = tuple(each for each in left_out if isinstance(each, Adjustment))
        matches.append(
            replace(
                merged,
                left_out=tuple(each for each in left_out if not isinstance(each, Adjustment)),
                set_aside={**merged.set_aside, **({"adjustments": aside} if aside else {})},
                is_deleted=is_deleted,
            )
        )
    return Outcome(matches, questions.rows, sheet.counted_once)


def _stays_deleted(pair: Pair, questions: Questions) -> bool:
    """A match that one copy deleted, while the other played on, is a question."""
    deleted = [copy for copy in pair.copies if copy.is_deleted]
    if len(deleted) != 1 or len(pair.copies) == 1:
        return bool(deleted)
    (deleter,), (other,) = deleted, set(pair.copies) - set(deleted)
    if Settings.later("deleted", deleter, other) is other:
        return False
    revisions = other.match.lineage.revisions
    hands = [revisions[name] for name in hand_parts(other.play) if name in revisions]
    if all(map(deleter.has_seen, (*dots_in(other.play), *hands))):
        return True
    word = other.play.game.round_word
    shown = note("shown_deleted"), note("shown_played_on", count=len(other.play.rounds), word=word)
    own, arriving = shown if deleter is pair.own else shown[::-1]
    options, subject = (Option.KEEP, Option.DROP), note("row_match", game=other.play.game.title)
    row = Row(Topic.DELETION, f"{pair.key}-deleted", own, arriving, options, Option.KEEP)
    return questions.ask(replace(row, subject=subject)) is Option.DROP
