"""Merges the copies that arrive with the store's own, having asked whose they are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.commands import derived_id
from scorekeeper.core.copies import players
from scorekeeper.core.copies.copy import SIDES, Copy, Pair
from scorekeeper.core.copies.merging import Outcome, merge
from scorekeeper.core.copies.numbering import first_identity, with_lineage
from scorekeeper.core.copies.pairing import runs
from scorekeeper.core.copies.questions import (
    ONE_OR_TWO,
    Begun,
    Choices,
    Option,
    Questions,
    Row,
    Topic,
)
from scorekeeper.core.group.new_matches import new_match
from scorekeeper.core.records import Group
from scorekeeper.core.source import Source, found
from scorekeeper.model.lineage import Lineage
from scorekeeper.model.match import Match
from scorekeeper.model.verdict import note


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
