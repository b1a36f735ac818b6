"""Merges the copies that arrive with the store's own, having asked whose they are."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product

from scorekeeper.core.commands import derived_id
from scorekeeper.core.copies import likeness
from scorekeeper.core.copies.copy import Copy, Pair
from scorekeeper.core.copies.merging import Outcome, merge
from scorekeeper.core.copies.numbering import first_identity, with_lineage
from scorekeeper.core.copies.pairing import runs
from scorekeeper.core.copies.questions import Begun, Choices, Option, Questions, Row, Topic
from scorekeeper.core.group.merges import mentions, play_with_ids
from scorekeeper.core.group.new_matches import new_match
from scorekeeper.core.records import Group, MatchSummary
from scorekeeper.core.source import Source, found
from scorekeeper.model.lineage import Dot, Lineage
from scorekeeper.model.match import Match
from scorekeeper.model.verdict import note

_ONE_OR_TWO = (Option.ONE, Option.BOTH)
_SIDES: tuple[Callable[[Pair], Copy | None], ...] = (lambda p: p.own, lambda p: p.arriving)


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
        run = _one_table_or_two(run, questions)
        same = [] if is_connected else _same_people(run, summaries, questions)
        for kept, gone in same:
            run = _with_player(run, kept, gone)
        outcome = merge(run, questions, source.now if is_connected else None, _next_match)
        meetings.append(Meeting(run, outcome, same))
    return meetings


def _one_table_or_two(run: list[Pair], questions: Questions) -> list[Pair]:
    """Matches that share no past are merged only if somebody says so, or one side's are empty."""
    own, arriving = ([copy for pair in run if (copy := side(pair))] for side in _SIDES)
    are_played = all(any(copy.entries for copy in side) for side in (own, arriving))
    followed = {each for copy in arriving for each in copy.match.lineage.follows}
    if not are_played or any(
        pair.own and (pair.arriving or pair.own.match.lineage.is_same_match(followed))
        for pair in run
    ):
        return run
    shown = Begun(own[0].match), Begun(arriving[0].match)
    row = Row(Topic.MATCHES, "matches", *shown, _ONE_OR_TWO, Option.ONE)
    is_one = questions.ask(replace(row, subject=note("row_both_began"))) is Option.ONE
    if is_one:
        return run
    others = tuple(copy.match.lineage.identities[0] for copy in own)
    apart = (with_lineage(c.match, replace(c.match.lineage, apart_from=others)) for c in arriving)
    return [Pair(None, replace(c, match=match)) for c, match in zip(arriving, apart, strict=True)]


def _same_people(
    run: Sequence[Pair], summaries: Sequence[MatchSummary], questions: Questions
) -> list[tuple[str, str]]:
    """Each copy may have added one newcomer, under two names."""
    here = {pair.match.id for pair in run}
    elsewhere = {player for each in summaries if each.id not in here for player in each.scores}
    same: list[tuple[str, str]] = []
    for own, arriving in product(_newcomers(run, True), _newcomers(run, False)):
        if {own, arriving} <= elsewhere or {own, arriving} & set(chain(*same)):
            continue
        key = "people-" + "-".join(sorted((own, arriving)))
        shown = [note("shown_players", players=[player]) for player in (own, arriving)]
        fallback = _ONE_OR_TWO[not _score_alike(run, own, arriving)]
        row = Row(Topic.PEOPLE, key, shown[0], shown[1], _ONE_OR_TWO, fallback)
        if questions.ask(replace(row, subject=note("row_newcomers"))) is Option.ONE:
            same.append((arriving, own) if arriving in elsewhere else (own, arriving))
    return same


def _newcomers(run: Sequence[Pair], is_own: bool) -> list[str]:
    """Those whom only one side has, and whose coming or playing is news to the other."""
    others = [copy for pair in run for copy in pair.copies if (copy is pair.own) != is_own]

    def is_news(dot: Dot) -> bool:
        return not any(each.has_seen(dot) for each in others)

    players: dict[str, None] = {}
    for pair in run:
        if copy := pair.own if is_own else pair.arriving:
            revisions, play = copy.match.lineage.revisions, copy.play
            dealt_in = {p for each in play.rounds if is_news(each.ids[0]) for p in each.lineup}
            for player in (*play.scores, *play.table.lineup):
                came = revisions.get(f"here:{player}")
                if player in dealt_in or (is_news(came) if came else len(pair.copies) == 1):
                    players[player] = None
    return [p for p in players if not any(mentions(each.play, p) for each in others)]


def _score_alike(run: Sequence[Pair], own: str, arriving: str) -> bool:
    """Whether the two got the same points in a round that both copies have."""
    sheets = [[r for pair in run if (c := side(pair)) for r in c.play.rounds] for side in _SIDES]
    return any(
        likeness.are_near(first, second)
        and first.result.marks[own] == second.result.marks[arriving]
        for first in sheets[0]
        if own in first.result.marks
        for second in sheets[1]
        if arriving in second.result.marks
    )


def _with_player(run: Sequence[Pair], kept: str, gone: str) -> list[Pair]:
    def changed(copy: Copy | None) -> Copy | None:
        if copy is None or not mentions(copy.play, gone):
            return copy
        play = play_with_ids(copy.play, lambda player: kept if player == gone else player)
        return replace(copy, match=replace(copy.match, play=play))

    pairs = {pair: Pair(changed(pair.own), changed(pair.arriving)) for pair in run}
    return [
        replace(new, part_of=pairs[old.part_of]) if old.part_of else new
        for old, new in pairs.items()
    ]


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
