"""Finds the store's own copy of each match that arrives, and merges the two."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product

from scorekeeper.core.commands import derived_id
from scorekeeper.core.copies import likeness
from scorekeeper.core.copies.copy import Copy, Pair, as_offered_again
from scorekeeper.core.copies.merging import Outcome, merge
from scorekeeper.core.copies.numbering import first_identity, with_lineage
from scorekeeper.core.copies.questions import Choices, Option, Questions, Row, Topic
from scorekeeper.core.group.merges import mentions, play_with_ids
from scorekeeper.core.group.new_matches import IDLE_MILLISECONDS, new_match
from scorekeeper.core.records import Group, MatchSummary, Origin, StoredMatch, summary_of
from scorekeeper.core.source import Source, found
from scorekeeper.engine.lineage import Lineage
from scorekeeper.engine.match import Match
from scorekeeper.engine.verdict import note
from scorekeeper.wording.phrases import counted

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
    pairs = _with_successors(source, _paired(source, summaries, copies))
    meetings = []
    for run in _runs(pairs):
        questions = Questions(choices)
        run = [each for pair in run for each in _one_or_two(pair, questions)]
        same = [] if is_connected else _same_people(run, summaries, questions)
        for kept, gone in same:
            run = [_with_player(pair, kept, gone) for pair in run]
        connected_at = source.now if is_connected else None
        meetings.append(Meeting(run, merge(run, questions, connected_at, _next_match), same))
    return meetings


def own_copy_of(summaries: Sequence[MatchSummary], match: StoredMatch) -> MatchSummary | None:
    """A deleted match may live on in another, which absorbed it or was imported since."""
    same = [each for each in summaries if match.lineage.is_same_match(each.identities)]
    return max(same, key=lambda each: (each.deleted_at is None, each.id == match.id), default=None)


def _paired(
    source: Source, summaries: Sequence[MatchSummary], copies: Sequence[Copy]
) -> list[Pair]:
    by_identity: dict[str, list[MatchSummary]] = {}
    for each in summaries:
        for identity in each.identities:
            by_identity.setdefault(identity, []).append(each)
    own: dict[Copy, str] = {}
    for copy in copies:
        known = [s for each in copy.match.lineage.identities for s in by_identity.get(each, ())]
        if summary := own_copy_of(known, copy.match):
            own[copy] = summary.id
    for copy in (each for each in copies if each not in own):
        free = (each for each in summaries if each.id not in own.values())
        if rival := _rival(source, free, copy.match):
            own[copy] = rival.id
    # Two arriving matches may have been joined here. The second then waits for the next meeting.
    firsts = {match_id: copy for copy, match_id in reversed(own.items())}
    return [
        Pair(_own_copy(source, own[copy], copy) if copy in own else None, copy)
        for copy in copies
        if copy not in own or firsts[own[copy]] is copy
    ]


def _own_copy(source: Source, match_id: str, arriving: Copy) -> Copy:
    match = source.match(match_id)
    return Copy(match) if arriving.log else as_offered_again(match, source.log(match))


def _rival(
    source: Source, summaries: Iterable[MatchSummary], new: StoredMatch
) -> MatchSummary | None:
    """A match in which another phone may have kept the same deals as this one, which is new
    here.
    """
    if new.deleted_at is not None or new.session.origin is not Origin.PLAYED:
        return None
    own = summary_of(new)

    def overlap(other: MatchSummary) -> int:
        return min(own.played_at, other.played_at) - max(own.started_at, other.started_at)

    def is_rival(other: MatchSummary) -> bool:
        earlier = min(own, other, key=lambda each: each.started_at)
        is_in_time = overlap(other) > (-IDLE_MILLISECONDS if earlier.is_going else 0)
        shared = len(own.scores.keys() & other.scores.keys())
        return (
            is_in_time
            and other.game is own.game
            and other.deleted_at is None
            and 2 * shared > max(len(own.scores), len(other.scores))
            and not set(new.play.table.lineup).isdisjoint(source.match(other.id).play.table.lineup)
        )

    return max(filter(is_rival, summaries), key=overlap, default=None)


def _with_successors(source: Source, pairs: Sequence[Pair]) -> list[Pair]:
    """Adds the matches that the store's people went on to, unseen by the arriving copy."""
    everything, known = list(pairs), {pair.own.match.id for pair in pairs if pair.own}
    for pair in everything:  # which grows
        own = pair.own.match if pair.own else None
        if own is None or own.successor is None or own.successor in known:
            continue
        dot = own.lineage.revisions.get("successor")
        if not (pair.arriving and dot and pair.arriving.has_seen(dot)):
            known.add(own.successor)
            if _goes_on_in(own, following := source.match(own.successor)):
                everything.append(Pair(Copy(following), None))
    return everything


def _goes_on_in(match: StoredMatch, following: StoredMatch) -> bool:
    """Whether this is the same table's next match, and not another table or a final."""
    return (
        following.play.game is match.play.game
        and match.played_at <= following.started_at < match.played_at + IDLE_MILLISECONDS
        and not following.play.table.final
        and match.deleted_at is following.deleted_at is None
    )


def _runs(pairs: Sequence[Pair]) -> list[list[Pair]]:
    run_of = {pair: [pair] for pair in pairs}
    for side in _SIDES:
        held = {copy.match.id: (pair, copy.match) for pair in pairs if (copy := side(pair))}
        for pair, match in held.values():
            other, following = held.get(match.successor or "", (pair, match))
            is_kept = all(c.match.deleted_at is None for c in (*pair.copies, *other.copies))
            if run_of[other] is not run_of[pair] and is_kept and _goes_on_in(match, following):
                joined = run_of[pair] + run_of[other]
                run_of |= dict.fromkeys(joined, joined)
    runs = {id(run): run for run in run_of.values()}.values()
    return [sorted(run, key=lambda pair: pair.started_at) for run in runs]


def _one_or_two(pair: Pair, questions: Questions) -> list[Pair]:
    """Two matches that were begun apart are one only if somebody says so, or one is empty."""
    if not _are_rivals(pair):
        return [pair]
    own, arriving = (copy.match for copy in pair.copies)
    is_alike = own.id == arriving.id or own.play.table.rules == arriving.play.table.rules
    if is_alike and not all(copy.entries for copy in pair.copies):
        return [pair]
    shown = (
        note("shown_begun", count=counted(len(each.play.rounds), each.play.game.round_word))
        for each in (own, arriving)
    )
    row = Row(Topic.MATCHES, f"{pair.key}-both", next(shown), next(shown), _ONE_OR_TWO, Option.ONE)
    if questions.ask(replace(row, subject=note("row_both_began"))) is Option.ONE:
        return [pair]
    return sorted(
        [Pair(pair.own, None), Pair(None, pair.arriving)], key=lambda each: each.started_at
    )


def _are_rivals(pair: Pair) -> bool:
    first, *others = (copy.match.lineage for copy in pair.copies)
    return bool(others) and not first.is_same_match(others[0].identities)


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
    others = [copy for pair in run for copy in pair.copies if (copy is pair.own) != is_own]
    players: dict[str, None] = {}
    for pair in (each for each in run if len(each.copies) == 2):
        copy, other = pair.copies if is_own else pair.copies[::-1]
        for player in copy.play.scores:
            dot = copy.match.lineage.revisions.get(f"here:{player}")
            is_news = not other.has_seen(dot) if dot else _are_rivals(pair)
            if is_news and not any(mentions(each.play, player) for each in others):
                players[player] = None
    return list(players)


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


def _with_player(pair: Pair, kept: str, gone: str) -> Pair:
    def changed(copy: Copy | None) -> Copy | None:
        if copy is None or not mentions(copy.play, gone):
            return copy
        play = play_with_ids(copy.play, lambda player: kept if player == gone else player)
        return replace(copy, match=replace(copy.match, play=play))

    return Pair(changed(pair.own), changed(pair.arriving))


def _next_match(pair: Pair) -> Pair:
    """The rematch that nobody began, since on one copy the match before it was not yet over."""
    last = max((copy.match for copy in pair.copies), key=lambda match: match.played_at)
    old, seed = last.play.table, derived_id(pair.match.id, "next", pair.match.version)
    table = last.play.game.table_type(old.rules, old.lineup, notes=old.notes, practice=old.practice)
    started_at = min(copy.match.played_at for copy in pair.copies)
    match = new_match(
        seed,
        last.group,
        pair.match.session,
        Match.of(last.play.game, table),
        started_at,
        started_at,
    )
    identity = first_identity(f"{pair.key} {started_at}")
    return Pair(None, Copy(with_lineage(match, Lineage((identity,)))))
