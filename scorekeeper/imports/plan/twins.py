"""Finds which of a file's matches a group already has, and brings those up to date."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import count, islice
from typing import NamedTuple

from scorekeeper.core.commands import SaveMatch, Stamp
from scorekeeper.core.copies.copy import Copy, Pair, as_offered_again, dots_in
from scorekeeper.core.copies.likeness import are_alike, line_up
from scorekeeper.core.copies.merging import Outcome, merge
from scorekeeper.core.copies.questions import Questions
from scorekeeper.core.copies.second_copies import combined
from scorekeeper.core.copies.settling import settled
from scorekeeper.core.group.archive import Archive, IncomingMatch, IncomingSession
from scorekeeper.core.match.edits import saved
from scorekeeper.core.records import (
    DAY_MILLISECONDS,
    OPENING_ROUNDS,
    Change,
    Kind,
    Logged,
    MatchSummary,
    Origin,
    StoredMatch,
    living,
)
from scorekeeper.model.lineage import Lineage
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.table import SomeRound, SomeTable, rounds_before

Marks = Mapping[str, int]
_MOST_COMPARED = 25
_CELLS_THAT_TELL = 4
_REMOVALS = (Kind.DELETE, Kind.UNDO)


class Likeness(Enum):
    SAME = auto()
    """The two are equal, or the file holds an older state of the group's match."""
    NEWER = auto()
    """The file holds the group's match, played or corrected further."""
    DIFFERS = auto()


class Twin(NamedTuple):
    likeness: Likeness
    own: MatchSummary


FileMatch = tuple[IncomingSession, IncomingMatch]


def recognise(archive: Archive, sources: Sequence[FileMatch]) -> dict[int, Twin]:
    """The twin of each match that has one, by the match's position in `sources`."""
    index, twins = _Index(archive), dict[int, Twin]()
    for position, (_, match) in enumerate(sources):
        if match.deleted_at is None and (own := index.by_identity(match.play.table.lineage)):
            twins[position] = Twin(_by_lineage(match, archive.load(own.id)), own)
            index.take(own)
    by_identity = set(twins)
    # Equal matches are paired first, so that a near miss cannot take their place.
    for wanted in ({Likeness.SAME}, set(Likeness)) if archive.matches else ():
        for position, source in enumerate(sources):
            _, match = source
            if position in twins or match.deleted_at is not None:
                continue
            for own in index.candidates(source):
                likeness = _likeness(source, archive.load(own.id))
                if likeness and likeness in wanted:
                    twins[position] = Twin(likeness, own)
                    index.take(own)
                    break
    for position in sorted(twins.keys() - by_identity):
        _follow_other_cuts(archive, index, sources, position, twins)
    return twins


def _follow_other_cuts(
    archive: Archive, index: "_Index", sources: Sequence[FileMatch], at: int, twins: dict[int, Twin]
) -> None:
    """Corrects `twins` where the file and the group split the same rounds into different matches.

    A sheet with dates gives a match for each evening, and the same sheet without gives one match.
    """
    own, new = twins[at].own, marks_of(sources[at][1].play)
    if twins[at].likeness is Likeness.NEWER:
        rest = new[own.rounds :]
        while rest and (other := index.beginning(own.game.key, rest, archive)):
            rest = rest[other.rounds :]
            twins[at] = Twin(Likeness.DIFFERS if rest else Likeness.SAME, own)
    elif twins[at].likeness is Likeness.SAME and own.rounds > len(new):
        rest = marks_of(archive.load(own.id)[0].play)[len(new) :]
        for position in range(at + 1, len(sources)):
            more = marks_of(sources[position][1].play)
            if position in twins or not more or more != rest[: len(more)]:
                break
            twins[position], rest = twins[at], rest[len(more) :]


class _Index:
    def __init__(self, archive: Archive) -> None:
        self._origins = {session.number: session.origin for session in archive.sessions}
        self._by_key: dict[Hashable, dict[str, MatchSummary]] = {}
        self._by_identity = {
            each: own for own in living(archive.matches) for each in own.identities
        }
        for own in living(archive.matches):
            for key in self._own_keys(own):
                self._by_key.setdefault(key, {})[own.id] = own

    def _own_keys(self, own: MatchSummary) -> Iterator[Hashable]:
        return _keys(own.game.key, self._origins[own.session], own.started_at, own.opening)

    def by_identity(self, lineage: Lineage) -> MatchSummary | None:
        """Two matches of an older file may both lie in one of the group's."""
        same = (each for each in lineage.identities if each in self._by_identity)
        return self._by_identity.pop(next(same, ""), None)

    def candidates(self, source: FileMatch) -> list[MatchSummary]:
        session, match = source
        opening = marks_of(match.play)[:OPENING_ROUNDS]
        started_at = match.started_at or session.started_at or 0
        found: dict[str, MatchSummary] = {}
        for key in _keys(match.play.game.key, session.origin, started_at, opening):
            found.update(islice(self._by_key.get(key, {}).items(), _MOST_COMPARED))
        return list(found.values())

    def beginning(self, game: str, rounds: list[Marks], archive: Archive) -> MatchSummary | None:
        """One of the group's matches whose rounds are the first part of `rounds`."""
        alike = self._by_key.get((game, frozenset(rounds[0].items())), {}).values()
        for own in islice(alike, _MOST_COMPARED):
            if marks_of(archive.load(own.id)[0].play) == rounds[: own.rounds]:
                return own
        return None

    def take(self, own: MatchSummary) -> None:
        for key in self._own_keys(own):
            self._by_key[key].pop(own.id, None)


def _keys(
    game: str, origin: Origin, started_at: int, opening: Sequence[Marks]
) -> Iterator[Hashable]:
    """Two matches are compared only if they share one of these keys. The surest keys come first."""
    if origin is not Origin.UNDATED:
        yield game, started_at
    if opening:
        yield game, _nameless(opening)
    for marks in opening:
        yield game, frozenset(marks.items())
    for player in opening[0] if len(opening) > 1 else ():
        yield game, player, opening[0][player], opening[1].get(player)


def marks_of(play: SomeMatch) -> list[Marks]:
    return [played.result.marks for played in play.rounds]


def _nameless(rounds: Sequence[Marks]) -> Hashable:
    players = {player for marks in rounds for player in marks}
    return frozenset(tuple(marks.get(player) for marks in rounds) for player in players)


def _likeness(source: FileMatch, stored: Logged) -> Likeness | None:
    (session, new), (own, log) = source, stored
    origins = {session.origin, own.session.origin}
    apart = abs((new.started_at or session.started_at or 0) - own.started_at)
    sessions_apart = abs((session.started_at or 0) - own.session.started_at)
    is_same_day = Origin.UNDATED not in origins and min(apart, sessions_apart) < DAY_MILLISECONDS
    if origins == {Origin.PLAYED} or not (is_same_day or Origin.UNDATED in origins):
        return None
    likeness = _by_rounds(marks_of(new.play), marks_of(own.play), is_same_day)
    if likeness is None:
        return Likeness.DIFFERS if _mostly_line_up(new.play, own.play) else None
    if by_log := _by_log(new.log, log):
        return by_log
    if likeness is Likeness.NEWER and any(line.kind in _REMOVALS for line in log):
        return Likeness.DIFFERS  # the group may have removed the file's extra rounds on purpose
    has_same_rounds = likeness is Likeness.SAME and len(new.play.rounds) == len(own.play.rounds)
    if has_same_rounds and updated(own.play, new).scores != own.play.scores:
        return Likeness.DIFFERS  # by a starting total, or an adjustment
    return likeness


def _by_lineage(new: IncomingMatch, stored: Logged) -> Likeness:
    own, theirs = as_offered_again(*stored), new.play.table.lineage
    if own.match.lineage.has_seen_all(theirs):
        is_offered_again = not own.forgotten.isdisjoint(dots_in(new.play))
        return Likeness.DIFFERS if is_offered_again else Likeness.SAME
    if theirs.has_seen_all(own.match.lineage):
        return Likeness.NEWER
    # Copies that an earlier release made have ids of their own, but their logs may tell.
    shares_ids = not own.match.lineage.seen.keys().isdisjoint(theirs.seen)
    return (None if shares_ids else _by_log(new.log, stored[1])) or Likeness.DIFFERS


def _by_log(new: Sequence[Change], own: Sequence[Change]) -> Likeness | None:
    """The log that holds the other log's last line is at least as new."""

    def holds(log: Sequence[Change], line: Change) -> bool:
        return any((each.id, each.at) == (line.id, line.at) for each in reversed(log))

    if not (new and own):
        return None
    if holds(own, new[-1]):
        return Likeness.SAME
    return Likeness.NEWER if holds(new, own[-1]) else None


def _by_rounds(new: list[Marks], own: list[Marks], is_same_day: bool) -> Likeness | None:
    shared = min(len(new), len(own))
    if not shared:
        return None
    if new[:shared] == own[:shared]:
        if len(new) != len(own) and shared == 1 and not is_same_day:
            return Likeness.DIFFERS  # one round alike may be chance
        return Likeness.NEWER if len(new) > len(own) else Likeness.SAME
    pairs = list(zip(new, own, strict=False))
    cells = sum(max(len(first), len(second)) for first, second in pairs)
    agreeing = sum(len(first.items() & second.items()) for first, second in pairs)
    is_close = agreeing > 1 and 3 * agreeing >= 2 * cells
    is_close_that_day = is_same_day and len(new) == len(own) and 2 * agreeing >= cells
    has_other_names = set(new[0]) != set(own[0]) and cells >= _CELLS_THAT_TELL
    is_renamed = has_other_names and _nameless(new[:shared]) == _nameless(own[:shared])
    is_like = is_close or is_close_that_day or is_renamed
    return Likeness.DIFFERS if is_like else None


def _mostly_line_up(first: SomeMatch, second: SomeMatch) -> bool:
    """Whether half of the rounds are alike, once those that only one copy has are stepped over."""
    own, other = first.rounds, second.rounds
    alike = sum(are_alike(own[i], other[j]) for i, j in line_up(own, other, trusts_times=False))
    return alike > 1 and 2 * alike >= max(len(own), len(other))


def combination(stored: Logged, incoming: IncomingMatch) -> Outcome:
    """Another copy of a match and the group's, made one as the comparison proposes."""
    own, played_at = stored[0], incoming.played_at or 0
    if not own.lineage.is_same_match(incoming.play.table.lineage.identities):
        return combined(own, incoming.play, played_at, {})
    in_file = Copy(replace(own, play=incoming.play, played_at=played_at))
    return merge([Pair(as_offered_again(*stored), in_file)], Questions())


def combination_saved(own: StoredMatch, outcome: Outcome, stamp: Stamp) -> list[SaveMatch]:
    """It is one line in the match's log, so the match's own Undo takes it back."""
    edit = settled(own.play, outcome.matches[0])
    is_change = edit.play != own.play or edit.left_out or edit.set_aside
    return [saved(own, own.session, edit, replace(stamp, actor="import"))] if is_change else []


def updated(own: SomeMatch, new: IncomingMatch) -> SomeMatch:
    """The group's match, updated from the file.

    An export replaces everything. A sheet knows less, so whatever the sheet does not contradict
    stays.
    """
    play, last_serial = new.play, own.table.last_serial
    if new.log:
        return _replaced(own, play)
    rounds = [_kept_or_new(*pair) for pair in zip(own.rounds, play.rounds, strict=False)]
    added = play.rounds[len(rounds) :]
    rounds += [replace(each, serial=last_serial + n) for n, each in enumerate(added, start=1)]
    table = _with_extras_of(own, play, [0, *(played.serial for played in rounds)])
    if added:
        own.game.check_lineup(table.rules, len(play.table.lineup))
        table = replace(table, lineup=play.table.lineup, last_serial=rounds[-1].serial)
    return Match.of(own.game, table, rounds)


def _replaced(own: SomeMatch, play: SomeMatch) -> SomeMatch:
    """A round that both have keeps its serial here, and no other takes one that has been used."""
    serials = {dot: played.serial for played in own.rounds for dot in played.ids}
    if not any(dot in serials for played in play.rounds for dot in played.ids):
        serials = {played.ids[0]: played.serial for played in play.rounds}  # only the file can tell
    fresh = count(own.table.last_serial + 1)
    new = {
        played.serial: next(filter(None, map(serials.get, played.ids)), None) or next(fresh)
        for played in play.rounds
    }
    if len(set(new.values())) < len(new):
        new = {serial: next(fresh) for serial in new}
    lineage = replace(play.table.lineage, identities=own.table.lineage.identities)
    last_serial = max([own.table.last_serial, *new.values()])
    table = replace(play.table, last_serial=last_serial, lineage=lineage)
    before = {after: rounds_before(play.rounds, after) for after in table.moments}
    moved = {after: new[play.rounds[n - 1].serial] if n else 0 for after, n in before.items()}
    rounds = [replace(played, serial=new[played.serial]) for played in play.rounds]
    return Match.of(own.game, table.with_moments_moved(moved), rounds)


def _kept_or_new(old: SomeRound, new: SomeRound) -> SomeRound:
    came_from_a_sheet = (old.rules, old.result, old.dealer) == (new.rules, new.result, None)
    if old.result.marks == new.result.marks and not came_from_a_sheet:
        return old
    return replace(new, serial=old.serial, ids=old.ids)


def _with_extras_of(own: SomeMatch, sheet: SomeMatch, serials: Sequence[int]) -> SomeTable:
    """`serials` has those that the sheet's rounds will get, after a 0 for the start."""
    given = {p: total for p, total in sheet.table.starts.items() if total or p not in own.tally}
    adjustments = tuple(
        replace(each, after=serials[each.after]) for each in sheet.table.adjustments
    )
    return replace(
        own.table, starts=own.table.starts | given, adjustments=adjustments or own.table.adjustments
    )
