"""Finds the store's own copy of each match that arrives, and the table's other matches."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from scorekeeper.core.commands import Source
from scorekeeper.core.copies.copy import Copy, Pair, as_offered_again, dots_in, linked, parted_from
from scorekeeper.core.copies.settings import Settings
from scorekeeper.core.group.new_matches import IDLE_MILLISECONDS
from scorekeeper.core.records import MatchSummary, Origin, StoredMatch, living, summary_of
from scorekeeper.model.lineage import Dot

_FIRST_ROUND_MILLISECONDS = 10 * 60_000
"""An empty match that is older than this is not the one that another phone has just begun."""


def runs(
    source: Source, summaries: Sequence[MatchSummary], copies: Sequence[Copy]
) -> list[list[Pair]]:
    """Each table's matches, oldest first, with those of the store's that the copies lack."""
    pairs = list(_paired(source, summaries, copies))
    by_own_id = {pair.own.match.id: pair for pair in pairs if pair.own and not pair.is_deleted}
    by_arriving_id = {pair.arriving.match.id: pair for pair in pairs if pair.arriving}
    stored_ids = {each.id for each in living(summaries)}
    others = [each for each in living(summaries) if each.id not in by_own_id]

    def with_own(match: StoredMatch) -> Pair:
        if match.id not in by_own_id:
            pairs.append(by_own_id.setdefault(match.id, Pair(Copy(match), None)))
        return by_own_id[match.id]

    def neighbours(pair: Pair) -> Iterator[Pair]:
        own, arriving = pair.own, pair.arriving
        if arriving and own is None and pair.part_of is None:
            yield from map(with_own, _at_its_table(source, others, arriving.match))
        following = by_arriving_id.get(arriving.match.successor or "") if arriving else None
        if arriving and following and _goes_on_in(arriving.match, following.copies[-1].match):
            yield following
        # After a restore, the store may have the next match, and only the sender the way to it.
        for copy in () if _knew_of_the_next(pair, following) else pair.copies:
            if copy.match.successor in stored_ids:
                successor = source.match(copy.match.successor)
                if _goes_on_in(copy.match, successor):
                    yield with_own(successor)

    ties = {}
    for pair in pairs:  # which grows
        tied = [] if pair.is_deleted else [each for each in neighbours(pair) if not each.is_deleted]
        ties[pair] = [pair, pair.part_of or pair, *tied]
    together = linked(pairs, ties.__getitem__)
    return [
        sorted(run, key=lambda pair: pair.started_at)
        for run in together
        if any(pair.arriving for pair in run)
    ]


def _paired(
    source: Source, summaries: Sequence[MatchSummary], copies: Sequence[Copy]
) -> Iterator[Pair]:
    """Copies are one match if they began as one, or if one has taken in the other.

    Two that have only taken in the same third are not: the third may lie in either.
    """
    wanted = {each for copy in copies for each in copy.match.lineage.identities}
    related = [each for each in summaries if not wanted.isdisjoint(each.identities)]
    parted = _parted(source, related, copies)

    def as_it_is_now(each: MatchSummary) -> MatchSummary:
        gone = parted.get(each.identities[0], ())
        return each._replace(identities=tuple(i for i in each.identities if i not in gone))

    related = list(map(as_it_is_now, related))
    # A deleted match that lives on in another is of use only to meet its own deleted copy.
    going_on = {part for each in living(related) for part in each.identities}
    spent = going_on - {copy.match.lineage.identities[0] for copy in copies if copy.is_deleted}
    everything: list[Copy | MatchSummary] = [*copies]
    everything += (s for s in related if s.deleted_at is None or s.identities[0] not in spent)
    known = {
        id(each): as_it_is_now(summary_of(each.match)) if isinstance(each, Copy) else each
        for each in everything
    }
    by_time = sorted(known.values(), key=lambda each: (each.deleted_at is None, each.started_at))
    taken_in_by = {part: each.identities[0] for each in by_time for part in each.identities[1:]}

    def matches_of(each: Copy | MatchSummary) -> tuple[str, str]:
        first = known[id(each)].identities[0]
        return first, taken_in_by.get(first, first)

    freed = set[str]().union(*parted.values())
    plays = [source.match(s.id).play for s in summaries if s.identities[0] in freed]
    given_back = frozenset[Dot]().union(*map(dots_in, plays))
    for family in linked(everything, matches_of):
        if arriving := [each for each in family if isinstance(each, Copy)]:
            stored = [each for each in family if isinstance(each, MatchSummary)]
            yield from _as_pairs(source, stored, arriving, given_back)


def _parted(
    source: Source, stored: Sequence[MatchSummary], copies: Sequence[Copy]
) -> dict[str, set[str]]:
    """For each match of which a side has undone a joining, those that are no longer part of it."""
    arriving = {copy.match.lineage.identities[0]: copy for copy in copies}
    pairs = ((own, arriving.get(own.identities[0])) for own in stored)
    return {
        own.identities[0]: parted_from([Copy(source.match(own.id)), copy])
        for own, copy in pairs
        if copy and copy.match.lineage.identities != own.identities
    }


def _as_pairs(
    source: Source, stored: list[MatchSummary], copies: list[Copy], given_back: frozenset[Dot]
) -> Iterator[Pair]:
    """The first pair is the match. The others have become part of it, on one side or both."""

    def own_copy(summary: MatchSummary | None) -> Copy | None:
        if summary is None:
            return None
        stored.remove(summary)
        match = source.match(summary.id)
        if copies[0].log:
            return Copy(match)
        return Copy(
            match, forgotten=as_offered_again(match, source.log(match)).forgotten - given_back
        )

    def itself(copy: Copy) -> MatchSummary | None:
        same = (each for each in stored if _nearness(each, copy) > (False, False))
        return max(same, key=lambda each: _nearness(each, copy), default=None)

    def claim(copy: Copy) -> tuple[bool, bool, int]:
        own = itself(copy)
        return copy.is_deleted, own is None or own.deleted_at is not None, copy.match.started_at

    first, *rest = sorted(copies, key=claim)
    if first.is_deleted:  # which must not take with it a match in which it lives on
        yield from (Pair(own_copy(itself(copy)), copy) for copy in copies)
        return
    best = max(stored, key=lambda s: (s.deleted_at is None, *_nearness(s, first)), default=None)
    whole = Pair(own_copy(best), first, given_back=given_back)
    yield whole
    for copy in rest:
        own = own_copy(itself(copy))
        if own and not own.is_deleted:
            yield Pair(own, copy, whole)
        elif copy.is_deleted or whole.is_deleted:
            yield Pair(own, copy)
        else:
            yield Pair(None, copy, whole)
    for each in living(stored):
        yield Pair(own_copy(each), None, whole)


def _nearness(stored: MatchSummary, copy: Copy) -> tuple[bool, bool]:
    return stored.id == copy.match.id, stored.identities[0] == copy.match.lineage.identities[0]


def _at_its_table(
    source: Source, summaries: Iterable[MatchSummary], new: StoredMatch
) -> Iterator[StoredMatch]:
    """The match before this new one, and those in which another phone may have kept its deals."""
    own, lineup = summary_of(new), set(new.play.table.lineup)
    for other in summaries if new.session.origin is Origin.PLAYED else ():
        overlap = min(own.played_at, other.played_at) - max(own.started_at, other.started_at)
        earlier = min(own, other, key=lambda each: each.started_at)
        patience = IDLE_MILLISECONDS if own.rounds and other.rounds else _FIRST_ROUND_MILLISECONDS
        if not set(new.lineage.follows).isdisjoint(other.identities):
            if _goes_on_in(before := source.match(other.id), new):
                yield before
        elif (
            overlap > (-patience if earlier.is_going else 0)
            and other.game is own.game
            and set(new.lineage.apart_from).isdisjoint(other.identities)
            and _are_mostly_the_same(own.scores, other.scores)
            and not lineup.isdisjoint((rival := source.match(other.id)).play.table.lineup)
        ):
            yield rival


def _are_mostly_the_same(first: Collection[str], second: Collection[str]) -> bool:
    return 2 * len(set(first).intersection(second)) > max(len(first), len(second))


def _goes_on_in(match: StoredMatch, following: StoredMatch) -> bool:
    """Whether this is the same table's next match, and not another table or a final."""
    first = following.play.rounds[0] if following.play.rounds else following.play.table
    lineup = match.play.table.lineup
    # Where there is a queue, they may all have gone to another table.
    all_go_on = set(lineup) <= set(first.lineup) and not match.play.game.table_size
    return (
        following.play.game is match.play.game
        and match.started_at <= following.started_at < match.played_at + IDLE_MILLISECONDS
        and (all_go_on or _are_mostly_the_same(lineup, first.lineup))
        and not following.play.table.final
        and match.deleted_at is following.deleted_at is None
    )


def _knew_of_the_next(pair: Pair, following: Pair | None) -> bool:
    """Whether the sender knew that the store's next match had begun, and changed this one."""
    own, arriving = pair.own, pair.arriving
    if following or not (own and arriving and arriving.log):
        return False
    if arriving.match.successor == own.match.successor:
        return all(map(arriving.has_seen, dots_in(own.play)))
    return not arriving.match.successor and Settings.later("successor", own, arriving) is arriving
