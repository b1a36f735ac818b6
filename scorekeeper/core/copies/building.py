"""Makes one match of a pair of copies, and of the lines that fall to it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import TypeVar, cast

from scorekeeper.core.copies.copy import Copy, Pair
from scorekeeper.core.copies.hands import with_hands
from scorekeeper.core.copies.lines import Line
from scorekeeper.core.copies.parts import hand_parts, role_parts
from scorekeeper.core.copies.questions import Questions
from scorekeeper.core.copies.settings import Settings
from scorekeeper.engine.lineage import Lineage, Revisions, seen_together
from scorekeeper.engine.match import Match, SomeMatch
from scorekeeper.engine.table import Adjustment, Joining, Round, SomeRound, rounds_before


@dataclass(frozen=True)
class Merged:
    pair: Pair
    play: SomeMatch
    """Rounds that the store has keep their serials. One that is yet to get an id has none."""
    rounds: Sequence[Line]
    left_out: tuple[SomeRound, ...] = ()
    set_aside: Mapping[str, object] = field(default_factory=dict)
    """The adjustments and hands that were left out, as attributes of a table."""
    is_deleted: bool = False


def build(
    pair: Pair, rounds: Sequence[Line], adjustments: Sequence[Line], questions: Questions
) -> Merged:
    game, settings = pair.match.play.game, Settings(pair, questions)
    table = settings.table(rounds)
    played = _with_serials(pair, rounds)

    def serial_before(held: Iterable[tuple[Copy, int]], at: int) -> int:
        count = _rounds_before(rounds, held, at)
        return played[count - 1].serial if count else 0

    placed = [
        replace(
            _in_match(pair, line, Adjustment),
            after=serial_before(
                ((h.copy, _as(Adjustment, h.entry).after) for h in line.held), line.at
            ),
        )
        for line in sorted(adjustments, key=lambda line: (line.at, line.entry.ids))
    ]
    joinings = {
        player: _joining(
            each, copy, placed, serial_before([(copy, each.after)], each.entered_at or 0)
        )
        for player, (copy, each) in _first_joinings(pair).items()
    }
    table = game.with_extras(table, game.starts(table), _with_free_ids(pair, placed))
    last_serial = max([table.last_serial, *(each.serial for each in played)])
    table = replace(game.with_joinings(table, joinings), last_serial=last_serial)
    play, hands = with_hands(Match.of(game, table, played), rounds, settings)
    lineages = [copy.match.lineage for copy in pair.copies]
    lineage = Lineage(
        tuple(dict.fromkeys(each for lineage in lineages for each in lineage.identities)),
        seen_together(lineages[0].seen, lineages[-1].seen),
        _still_needed(settings.revisions, pair, play),
    )
    play = replace(play, table=replace(play.table, lineage=lineage))
    return Merged(pair, play, rounds, set_aside={"partial": hands} if hands else {})


EntryT = TypeVar("EntryT", SomeRound, Adjustment)


def _as(kind: type[EntryT], entry: SomeRound | Adjustment) -> EntryT:
    return cast(EntryT, entry)


def _in_match(pair: Pair, line: Line, kind: type[EntryT]) -> EntryT:
    """An entry that comes from another match leaves its ids there, and the store's keeps its
    name.
    """
    entry, at_home = _as(kind, line.entry), [held for held in line.held if held.pair is pair]
    if len(at_home) < len(line.held):
        ids = tuple(dot for held in at_home for dot in held.entry.ids)
        entry = replace(entry, ids=ids, revisions={})
    return entry


def _with_serials(pair: Pair, rounds: Sequence[Line]) -> list[SomeRound]:
    first, last = pair.copies[0], pair.match.play.table.last_serial
    held = [line.held_by(first) for line in rounds]
    others = [
        _as(Round, line.entry).serial for line, own in zip(rounds, held, strict=True) if not own
    ]
    are_free = len(set(others)) == len(others) and all(serial > last for serial in others)
    serials = iter(others) if are_free else count(last + 1)
    played = []
    for line, own in zip(rounds, held, strict=True):
        entry, serial = (
            _in_match(pair, line, Round),
            _as(Round, own).serial if own else next(serials),
        )
        played.append(entry if entry.serial == serial else replace(entry, serial=serial))
    return played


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
            if (entry := line.held_by(copy)) and _as(Round, entry).serial in earlier:
                place = max(place, number)
    for line in rounds[place:]:
        if line.at > at or any(map(line.held_by, copies)):
            break
        place += 1
    return place


def _first_joinings(pair: Pair) -> dict[str, tuple[Copy, Joining]]:
    """Someone whom both copies added came when the first of them says."""
    game = pair.match.play.game
    found = [(p, c, each) for c in pair.copies for p, each in game.joinings(c.play.table).items()]
    found.sort(key=lambda item: item[2].entered_at or 0, reverse=True)
    return {player: (copy, each) for player, copy, each in found}


def _joining(own: Joining, copy: Copy, adjustments: Sequence[Adjustment], after: int) -> Joining:
    """A latecomer's start follows from the merged sheet, not from what their copy had of it."""
    if [each.ids for each in adjustments] == [each.ids for each in copy.adjustments]:
        return replace(own, after=after)
    earlier = [each for each in adjustments if (each.entered_at or 0) <= (own.entered_at or 0)]
    among = {p: sum(each.points for each in earlier if each.player == p) for p in own.among}
    return replace(own, after=after, among=among)


def _still_needed(revisions: Revisions, pair: Pair, play: SomeMatch) -> Revisions:
    def in_play(each: SomeMatch) -> set[str]:
        return {*hand_parts(each), *role_parts(each.table)}

    spent = set[str]().union(*(in_play(copy.play) for copy in pair.copies)) - in_play(play)
    return {name: dot for name, dot in revisions.items() if name not in spent}
