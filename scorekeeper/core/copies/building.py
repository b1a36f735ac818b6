"""Makes one match of a pair of copies, and of the lines that fall to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import chain, count
from typing import cast

from scorekeeper.core.copies.copy import Copy, Pair, parted_from
from scorekeeper.core.copies.hands import with_hands
from scorekeeper.core.copies.lines import Line
from scorekeeper.core.copies.parts import (
    MOVED,
    WHOLE,
    Parts,
    dots_of,
    entries_in,
    entry_parts,
    hand_parts,
    role_parts,
)
from scorekeeper.core.copies.questions import Questions
from scorekeeper.core.copies.settings import Settings
from scorekeeper.model.lineage import Dot, Lineage, Revisions, seen_together
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.table import (
    Adjustment,
    Joining,
    Lineup,
    Round,
    SomeRound,
    rounds_before,
)


@dataclass
class Home:
    """What falls to one match."""

    begun: list[Pair]
    """The matches that turn out to be this one, oldest first."""
    lines: list[Line]
    stand_in: Pair | None = None
    """An empty match, in case nobody began one."""

    @property
    def pair(self) -> Pair:
        """The copies whose settings count: the first of each side."""
        pairs = self.begun or [cast(Pair, self.stand_in)]
        own = next((each.own for each in pairs if each.own), None)
        return Pair(own, next((each.arriving for each in pairs if each.arriving), None))

    @property
    def copies(self) -> list[Copy]:
        return [copy for each in self.begun or [self.pair] for copy in each.copies]

    @property
    def started_at(self) -> int:
        begun = [*self.begun, *filter(None, [self.stand_in])]
        return min(each.started_at for each in begun)


@dataclass(frozen=True)
class Merged:
    pair: Pair
    play: SomeMatch
    """Rounds that the store has keep their serials. One that is yet to get an id has none."""
    rounds: Sequence[Line]
    absorbed: Sequence[Pair]
    """The other matches that have become part of this one."""
    started_at: int
    left_out: tuple[SomeRound, ...] = ()
    set_aside: Mapping[str, object] = field(default_factory=dict)
    """The adjustments and hands that were left out, as attributes of a table."""
    is_deleted: bool = False

    def has_entries_of(self, copy: Copy) -> bool:
        """Whether it has that copy's entries and no others.

        The same ids are not enough: a copy of another match may have corrected one that moved.
        """
        return _said_in(self.play) == _said_in(copy.play)

    def as_in(self, copy: Copy) -> SomeMatch | None:
        """That copy's own match, if merging has at most given its rounds more ids."""
        own = copy.play
        if self.has_entries_of(copy):
            return own
        ids = {dot: played.ids for played in self.play.rounds for dot in played.ids}
        rounds = tuple(replace(played, ids=ids.get(played.ids[0], ())) for played in own.rounds)
        lineage = replace(own.table.lineage, seen=self.play.table.lineage.seen)
        widened = replace(own, table=replace(own.table, lineage=lineage), rounds=rounds)
        is_same = len(rounds) == len(self.play.rounds) and _said_in(widened) == _said_in(self.play)
        return widened if is_same else None


def _said_in(play: SomeMatch) -> dict[tuple[Dot, ...], Parts]:
    return {each.ids: entry_parts(play.game, each) for each in entries_in(play)}


def build(home: Home, questions: Questions) -> Merged:
    pair = home.pair
    game, settings = pair.match.play.game, Settings(pair, questions)
    rounds = [line for line in home.lines if isinstance(line.entry, Round)]
    others = [copy for copy in home.copies if copy not in pair.copies]
    table, played = settings.table(rounds, others), _with_serials(pair, rounds)

    def serial_before(held: Iterable[tuple[Copy, int]], at: int | None) -> int:
        count = _rounds_before(rounds, held, at or 0)
        return played[count - 1].serial if count else 0

    adjustments = []
    for line in home.lines:
        if isinstance(entry := _in_match(pair, line), Adjustment):
            held = ((h.copy, h.entry.after) for h in line.held if isinstance(h.entry, Adjustment))
            adjustments.append(replace(entry, after=serial_before(held, line.at)))
    joinings = {}
    for player, (copy, own) in _first_joinings(home).items():
        after = serial_before([(copy, own.after)], own.entered_at)
        earlier = played[: rounds_before(played, after)]
        if not any(player in each.lineup for each in earlier):  # or only their copy was late
            dealt_in = earlier[-1].lineup if earlier else ()
            joinings[player] = _joining(replace(own, after=after), copy, adjustments, dealt_in)
    table = replace(
        table,
        adjustments=tuple(_with_free_ids(pair, adjustments)),
        joinings=joinings,
        last_serial=max([table.last_serial, *(each.serial for each in played)]),
    )
    play, hands = with_hands(Match.of(game, table, played), rounds, settings, others)
    lineage = _lineage(home, _still_needed(settings.revisions, pair, play))
    absorbed = [
        Pair(
            each.own if each.own in others else None,
            each.arriving if each.arriving in others else None,
        )
        for each in home.begun
        if not set(each.copies).isdisjoint(others)
    ]
    play = replace(play, table=replace(play.table, lineage=lineage))
    set_aside = {"partial": hands} if hands else {}
    return Merged(pair, play, rounds, absorbed, home.started_at, set_aside=set_aside)


def _lineage(home: Home, revisions: Revisions) -> Lineage:
    oldest_first = sorted(home.pair.copies, key=lambda copy: copy.match.started_at)
    lineages = [copy.match.lineage for copy in (*oldest_first, *home.copies)]
    seen = reduce(seen_together, (each.seen for each in lineages), dict[str, int]())
    entries = [line.entry for line in home.lines]
    entries += [held.entry for line in home.lines for held in line.held]
    dots = chain.from_iterable(map(dots_of, entries))
    seen |= {dot.text: dot.number for dot in dots if dot.number > seen.get(dot.writer, 0)}
    parted = parted_from(home.pair.copies) - {each.identities[0] for each in lineages}
    identities = _each_once(each.identities for each in lineages)
    identities = tuple(each for each in identities if each not in parted)
    follows = _each_once(copy.match.lineage.follows for copy in home.pair.copies)
    apart_from = _each_once(each.apart_from for each in lineages)
    return Lineage(identities, seen, revisions, follows, apart_from)


def _each_once(several: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(several)))


def _in_match(pair: Pair, line: Line) -> SomeRound | Adjustment:
    if any(map(line.held_by, pair.copies)):
        return line.entry
    return replace(line.entry, revisions={**line.entry.revisions, WHOLE: MOVED})


def _with_serials(pair: Pair, lines: Sequence[Line]) -> list[SomeRound]:
    """Rounds that are new to the store keep their serials too, if all of those are free there."""
    rounds = cast(list[SomeRound], [_in_match(pair, line) for line in lines])
    held = cast(list[SomeRound | None], [line.held_by(pair.copies[0]) for line in lines])
    last = pair.match.play.table.last_serial
    new = [played for played, own in zip(rounds, held, strict=True) if own is None]
    unused = {played.serial for played in new} - {each.serial for each in pair.match.play.rounds}
    are_free = len(unused) == len(new) and all(  # one that the store had deleted gets its own back
        played.serial > last or pair.copies[0].has_seen(played.ids[0]) for played in new
    )
    free = (played.serial for played in new) if are_free else count(last + 1)
    serials = [own.serial if own else next(free) for own in held]
    return [
        played if played.serial == serial else replace(played, serial=serial)
        for played, serial in zip(rounds, serials, strict=True)
    ]


def _with_free_ids(pair: Pair, adjustments: Sequence[Adjustment]) -> list[Adjustment]:
    """An adjustment's `id` names it in one copy, as a round's serial does."""
    own = {dot: each.id for each in pair.copies[0].adjustments for dot in each.ids}
    taken, named = set(own.values()), []
    for each in adjustments:
        name = next((own[dot] for dot in each.ids if dot in own), None)
        if name is None:
            names = chain([each.id], (f"{each.id[:20]}-{number}" for number in count(2)))
            taken.add(name := next(free for free in names if free not in taken))
        named.append(replace(each, id=name))
    return named


def _rounds_before(rounds: Sequence[Line], held: Iterable[tuple[Copy, int]], at: int) -> int:
    """The place of something that each of these copies has after the round with that serial.

    It also comes after the rounds which those copies lack, and which were entered before it.
    """
    place, copies = 0, []
    for copy, after in held:
        copies.append(copy)
        earlier = {
            each.serial for each in copy.play.rounds[: rounds_before(copy.play.rounds, after)]
        }
        for number, line in enumerate(rounds, start=1):
            if isinstance(entry := line.held_by(copy), Round) and entry.serial in earlier:
                place = max(place, number)
    for line in rounds[place:]:
        if line.at > at or any(map(line.held_by, copies)):
            break
        place += 1
    return place


def _first_joinings(home: Home) -> dict[str, tuple[Copy, Joining]]:
    """Someone whom both copies added came when the first of them says."""
    held = (each for line in home.lines for each in line.held)
    # A copy of another match speaks only of those who played in this one, or came during it.
    brought = {(h.copy, p) for h in held if isinstance(h.entry, Round) for p in h.entry.lineup}
    late = {player for copy in home.copies for player in copy.play.table.joinings}
    found = [
        (player, copy, joining)
        for copy in dict.fromkeys(
            (*home.copies, *(each.copy for line in home.lines for each in line.held))
        )
        for player, joining in copy.play.table.joinings.items()
        if copy in home.copies
        or (copy, player) in brought
        or (player in late and (joining.entered_at or 0) >= home.started_at)
    ]
    found.sort(key=lambda item: item[2].entered_at or 0, reverse=True)
    return {player: (copy, joining) for player, copy, joining in found}


def _joining(
    own: Joining, copy: Copy, adjustments: Sequence[Adjustment], dealt_in: Lineup
) -> Joining:
    """A latecomer's start follows from the merged sheet, not from what their copy had of it.

    Of those who were `dealt_in` to the round before, their copy may not have known all.
    """
    unknown = [p for p in dealt_in if not (own.among and p in copy.play.scores)]
    if not unknown and [each.ids for each in adjustments] == [e.ids for e in copy.adjustments]:
        return own
    earlier = [each for each in adjustments if (each.entered_at or 0) <= (own.entered_at or 0)]
    among = (*own.among, *unknown)
    return replace(own, among={p: sum(a.points for a in earlier if a.player == p) for p in among})


def _still_needed(revisions: Revisions, pair: Pair, play: SomeMatch) -> Revisions:
    def in_play(each: SomeMatch) -> set[str]:
        return {*hand_parts(each), *role_parts(each.table)}

    spent = set[str]().union(*(in_play(copy.play) for copy in pair.copies)) - in_play(play)
    return {name: dot for name, dot in revisions.items() if name not in spent}
