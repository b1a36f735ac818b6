"""One copy of a match, and two that meet."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, permutations
from typing import TypeVar

from scorekeeper.core.commands import derived_id
from scorekeeper.core.copies.parts import TOOK_IN, Entry, dots_of, entries_in
from scorekeeper.core.records import Change, Kind, StoredMatch
from scorekeeper.model.lineage import Dot, Lineage, seen_together
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.table import Adjustment, SomeRound

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Copy:
    match: StoredMatch
    log: Sequence[Change] = ()
    """Oldest first. Only a phone that syncs sends its log along."""
    forgotten: frozenset[Dot] = frozenset()
    """Ids that count as unseen, so that the entries which have them are new to this copy."""

    @property
    def play(self) -> SomeMatch:
        return self.match.play

    @property
    def adjustments(self) -> tuple[Adjustment, ...]:
        return self.play.table.adjustments

    @property
    def entries(self) -> tuple[Entry, ...]:
        return entries_in(self.play)

    @property
    def is_deleted(self) -> bool:
        return self.match.deleted_at is not None

    def has_seen(self, dot: Dot) -> bool:
        return self.match.lineage.has_seen(dot) and dot not in self.forgotten

    def has_seen_all(self, other: "Copy") -> bool:
        return self.match.lineage.has_seen_all(other.match.lineage) and not self.forgotten


@dataclass(frozen=True, eq=False)
class Pair:
    """One match, as the store has it and as it arrives. Either may be missing."""

    own: Copy | None
    arriving: Copy | None
    part_of: "Pair | None" = None
    """Set if the other side has since made this match one with that pair's."""
    given_back: frozenset[Dot] = frozenset()
    """The ids in the matches that were part of this one, until a side took that back."""

    @property
    def copies(self) -> list[Copy]:
        return [copy for copy in (self.own, self.arriving) if copy]

    @property
    def match(self) -> StoredMatch:
        """The copy whose links the merged match keeps."""
        return self.copies[0].match

    @property
    def started_at(self) -> int:
        return min(copy.match.started_at for copy in self.copies)

    @property
    def key(self) -> str:
        return min(each for copy in self.copies for each in copy.match.lineage.identities)

    @property
    def is_deleted(self) -> bool:
        """Whether either side has deleted the match, and not just made it part of another."""
        return self.part_of is None and any(copy.is_deleted for copy in self.copies)

    def other(self, copy: Copy) -> Copy | None:
        whole = self.part_of or self
        return whole.arriving if copy is self.own else whole.own


SIDES: tuple[Callable[[Pair], Copy | None], ...] = (lambda p: p.own, lambda p: p.arriving)


def linked(items: Iterable[T], keys_of: Callable[[T], Iterable[Hashable]]) -> list[list[T]]:
    """Groups the items that share a key, be it by way of other items."""
    groups: dict[int, list[T]] = {}
    group_of: dict[Hashable, int] = {}
    for place, item in enumerate(items):
        first, *others = sorted({place, *(group_of.get(key, place) for key in keys_of(item))})
        joining = [*(each for other in others for each in groups.pop(other, ())), item]
        groups.setdefault(first, []).extend(joining)
        group_of |= {key: first for each in joining for key in keys_of(each)}
    return list(groups.values())


def later_change(first: Copy, own: Dot | None, second: Copy, theirs: Dot | None) -> Copy | None:
    """Which copy has the later revision of a part. None if neither had seen the other's."""
    first_is_news = own is not None and not second.has_seen(own)
    second_is_news = theirs is not None and not first.has_seen(theirs)
    if first_is_news != second_is_news:
        return first if first_is_news else second
    if (own is None) != (theirs is None):  # one copy has seen the part, and is done with it
        return first if own is None else second
    return None


def ahead_of(first: Copy, second: Copy) -> Copy | None:
    """The copy that has taken in all of the other, and more."""
    ahead = [one for one, other in ((first, second), (second, first)) if one.has_seen_all(other)]
    return ahead[0] if len(ahead) == 1 else None


def parted_from(copies: Sequence[Copy]) -> set[str]:
    """The matches that one of these copies still has as part of itself, and the other has let
    go.
    """
    parted = set()
    for one, other in permutations(copies, 2):
        own, theirs = one.match.lineage, other.match.lineage
        for identity in set(theirs.identities[1:]) - set(own.identities):
            dots = own.revisions.get(TOOK_IN + identity), theirs.revisions.get(TOOK_IN + identity)
            if dots[0] and later_change(one, dots[0], other, dots[1]) is one:
                parted.add(identity)
    return parted


def as_second_copy(own: StoredMatch, play: SomeMatch, played_at: int) -> Copy:
    """Somebody else's record of the match `own`, which shares no entry with it.

    It takes the settings of `own`, and brings its entries, its people and their starting totals.
    """
    game, table, other = play.game, own.play.table, play.table
    writer = derived_id(ascii((play.scores, len(play.rounds), own.version)), own.reference)[:5]
    ids = (Dot(writer, number) for number in count(1))
    rounds = [replace(each, ids=each.ids or (next(ids),)) for each in play.rounds]
    adjustments = [replace(each, ids=each.ids or (next(ids),)) for each in other.adjustments]
    starts = {p: total for p, total in other.starts.items() if p not in own.play.scores}
    is_later = played_at > own.played_at
    table = replace(
        table,
        starts=table.starts | starts,
        adjustments=tuple(adjustments),
        joinings=other.joinings,
        lineup=other.lineup,
        ended=other.ended if is_later else table.ended,
        last_serial=other.last_serial,
        lineage=Lineage(
            own.lineage.identities,
            seen_together(other.lineage.seen, {writer: next(ids).number}),
        ),
    )
    table = game.with_in_play(table, other, play.partial)
    match = replace(own, play=Match.of(game, table, rounds), played_at=played_at)
    return Copy(match, forgotten=dots_in(own.play).union(own.lineage.revisions.values()))


def dots_in(play: SomeMatch) -> frozenset[Dot]:
    return frozenset(dot for entry in entries_in(play) for dot in dots_of(entry))


def as_offered_again(match: StoredMatch, log: Iterable[Change]) -> Copy:
    """The store's copy, for a link or a file. What an earlier one brought, and somebody then took
    back, can be brought again.
    """
    take_backs = {record.taken_back.id for record in match.group.imports if record.taken_back}
    rounds: list[SomeRound] = []
    for line in log:
        if line.kind is Kind.SETTLE and line.undone:
            rounds += (*line.after.rounds, *line.after.left_out)
        elif line.id in take_backs:
            rounds += line.before.rounds
    dots = frozenset(dot for played in rounds for dot in dots_of(played))
    return Copy(match, forgotten=dots - dots_in(match.play))
