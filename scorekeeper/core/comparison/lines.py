"""A copy of some matches, written out as one sheet with a line for each thing that happened."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from scorekeeper.engine.match import SomeMatch
from scorekeeper.engine.table import Adjustment, SomeRound

MINUTE = 60_000
MOSTLY = 0.5
"""Two rounds whose `agreement` reaches this may be one round, with a slip in one of them."""
_ID_SHOWN = 8


@dataclass(frozen=True, eq=False)
class Copy:
    """One side's copy of one match."""

    id: str
    started_at: int
    play: SomeMatch
    is_deleted: bool = False
    settled_up_to: int = 0
    """Rounds up to this serial were kept in an earlier comparison, so nobody is asked again."""
    left_out: tuple[SomeRound, ...] = ()
    """Rounds that were chosen against in that comparison."""

    @property
    def key(self) -> str:
        return self.id[:_ID_SHOWN]


@dataclass(frozen=True, eq=False)
class Line:
    """A round, an adjustment, or with neither, the start of a match."""

    copy: Copy
    at: int
    """When it was entered. A line with no time of its own has that of the line above."""
    round: SomeRound | None = None
    adjustment: Adjustment | None = None

    @property
    def is_start(self) -> bool:
        return self.round is None and self.adjustment is None

    @property
    def key(self) -> str:
        """Names the line within its sheet."""
        part = self.round or self.adjustment
        return f"{self.copy.key}-{part.id if part else 'start'}"


def sheet_of(copies: Iterable[Copy]) -> list[Line]:
    oldest_first = sorted(copies, key=lambda copy: copy.started_at)
    return [line for copy in oldest_first for line in _lines_of(copy)]


def _lines_of(copy: Copy) -> Iterator[Line]:
    play, at = copy.play, copy.started_at
    serials = [played.serial for played in play.rounds]
    after_round: dict[int, list[Adjustment]] = {}
    for adjustment in play.game.adjustments(play.table):
        after_round.setdefault(bisect(serials, adjustment.after), []).append(adjustment)
    for number, played in enumerate((None, *play.rounds)):
        at = max(at, played.entered_at or 0) if played else at
        yield Line(copy, at, played)
        for adjustment in after_round.get(number, ()):
            at = max(at, adjustment.entered_at or 0)
            yield Line(copy, at, adjustment=adjustment)


def are_alike(first: Line, second: Line) -> bool:
    """Whether two lines say the same, though one may say more."""
    if first.round and second.round:
        return _rounds_are_alike(first.round, second.round)
    if first.adjustment and second.adjustment:
        return wording_of(first) == wording_of(second)
    return False


def _rounds_are_alike(first: SomeRound, second: SomeRound) -> bool:
    """The players whom both rounds have got the same points, and nobody's points would be lost."""
    own, other = first.result.marks, second.result.marks
    shared = own.keys() & other.keys()
    if any(own[player] != other[player] for player in shared):
        return False
    if own.keys() == other.keys():
        return True
    pairs = ((set(own), set(other)), (set(first.lineup), set(second.lineup)))
    return len(shared) > 1 and any(one < two or two < one for one, two in pairs)


def wording_of(line: Line) -> object:
    """What a line says, as a value that is equal only for lines that are alike."""
    if line.round:
        return frozenset(line.round.result.marks.items())
    if line.adjustment:
        return line.adjustment.player, line.adjustment.points
    return line


def agreement(first: SomeRound, second: SomeRound) -> float:
    """The share of the players with the same points in both, from 0 to 1."""
    own, other = first.result.marks, second.result.marks
    return len(own.items() & other.items()) / min(len(own), len(other))


def is_one_deal(first: Line, second: Line) -> bool:
    """Whether two rounds were entered at the same moment, and mostly agree."""
    is_together = abs(first.at - second.at) < MINUTE
    if not (is_together and first.round and second.round):
        return False
    return agreement(first.round, second.round) >= MOSTLY


def was_left_out(line: Line, copy: Copy) -> bool:
    """Whether this round was chosen against when that copy was made."""
    played = line.round
    return played is not None and any(_rounds_are_alike(played, each) for each in copy.left_out)


def is_same_entry(first: Line, second: Line) -> bool:
    """Stricter than `are_alike`: not even a card or a caller differs."""
    if first.round and second.round:
        return first.copy.play.game.same_entry(first.round.entry, second.round.entry)
    return first.is_start or are_alike(first, second)


def fullness(line: Line) -> tuple[int, ...]:
    """Of two lines that are alike, the one with more players, or else with cards, is kept."""
    if line.round is None:
        return (len(line.adjustment.reason) > 0 if line.adjustment else 0,)
    played = line.round
    return len(played.result.marks), len(played.lineup), line.copy.play.game.detail(played.entry)
