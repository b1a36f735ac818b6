"""Two copies of a run of matches become one. `merge` is pure, and the same both ways round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.commands import Source, derived_id, found
from scorekeeper.core.copies import players
from scorekeeper.core.copies.building import Merged, build
from scorekeeper.core.copies.copy import SIDES, Copy, Pair, dots_in
from scorekeeper.core.copies.homes import NextMatch, where_they_belong
from scorekeeper.core.copies.lines import Line
from scorekeeper.core.copies.numbering import first_identity, with_lineage
from scorekeeper.core.copies.pairing import runs
from scorekeeper.core.copies.parts import hand_parts
from scorekeeper.core.copies.questions import (
    ONE_OR_TWO,
    Begun,
    Choices,
    Option,
    Questions,
    Row,
    Topic,
)
from scorekeeper.core.copies.settings import Settings
from scorekeeper.core.copies.sheet import Sheet
from scorekeeper.core.group.new_matches import new_match
from scorekeeper.core.records import Group
from scorekeeper.model.lineage import Lineage
from scorekeeper.model.match import Match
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


@dataclass(frozen=True)
class Meeting:
    """One table's run of matches, as they will be."""

    run: Sequence[Pair]
    outcome: Outcome
    same_people: Sequence[tuple[str, str]] = ()
    """Two players who are one person: the one who is kept, and the other."""

    @property
    def arriving(self) -> list[Copy]:
        return [pair.arriving for pair in self.run if pair.arriving]

    @property
    def mark(self) -> object:
        """Changes whenever either side does."""
        lineages = (copy.match.lineage for pair in self.run for copy in pair.copies)
        return [sorted(lineage.seen.items()) for lineage in lineages]


def meet(
    source: Source,
    group: Group,
    copies: Sequence[Copy],
    choices: Choices,
    is_connected: bool = False,
) -> list[Meeting]:
    """`copies` have the ids of `group`, which may have people whom the store lacks as yet.

    A phone `is_connected` if it has been in reach of the server ever since it made its changes.
    """
    summaries = found(source.summaries, group.id) or []
    meetings = []
    for run in runs(source, summaries, copies):
        questions = Questions(choices)
        run = _one_table_or_two(players.with_substitutes(run), questions)
        same = [] if is_connected else players.same_people(run, summaries, questions)
        for kept, gone in same:
            run = players.as_one_player(run, kept, gone)
        outcome = merge(run, questions, source.now if is_connected else None, _next_match)
        meetings.append(Meeting(run, outcome, same))
    return meetings


def _one_table_or_two(run: list[Pair], questions: Questions) -> list[Pair]:
    """Matches that share no past are merged only if somebody says so, or one side's are empty."""
    own, arriving = ([copy for pair in run if (copy := side(pair))] for side in SIDES)
    are_played = all(any(copy.entries for copy in side) for side in (own, arriving))
    followed = {each for copy in arriving for each in copy.match.lineage.follows}
    if not are_played or any(
        pair.own and (pair.arriving or pair.own.match.lineage.is_same_match(followed))
        for pair in run
    ):
        return run
    shown = Begun(own[0].match), Begun(arriving[0].match)
    row = Row(Topic.MATCHES, "matches", *shown, ONE_OR_TWO, Option.ONE)
    is_one = questions.ask(replace(row, subject=note("row_both_began"))) is Option.ONE
    if is_one:
        return run
    others = tuple(copy.match.lineage.identities[0] for copy in own)
    apart = (with_lineage(c.match, replace(c.match.lineage, apart_from=others)) for c in arriving)
    return [Pair(None, replace(c, match=match)) for c, match in zip(arriving, apart, strict=True)]


def _next_match(pair: Pair, started_at: int) -> Pair:
    """The rematch that nobody began, since on one copy the match before it was not yet over."""
    last = max((copy.match for copy in pair.copies), key=lambda match: match.played_at)
    old, seed = last.play.table, derived_id(pair.match.id, "next", pair.match.version)
    table = last.play.game.table_type(old.rules, old.lineup, notes=old.notes, practice=old.practice)
    match = new_match(
        seed,
        last.group,
        pair.match.session,
        Match.of(last.play.game, table),
        started_at,
        started_at,
    )
    # One that was begun here before may have been taken in since, so this is another.
    identity = first_identity(f"{pair.key} {started_at} {pair.copies[-1].match.lineage.seen}")
    return Pair(None, Copy(with_lineage(match, Lineage((identity,)))))
