"""Makes a match of the lines that were kept, from one start to the next."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from scorekeeper.core.comparison.lines import Copy, Line
from scorekeeper.core.comparison.proposals import Kept
from scorekeeper.core.comparison.rows import EITHER, Hands, Questions
from scorekeeper.core.comparison.tables import Ending, TableMerge
from scorekeeper.engine.match import Match, SomeMatch
from scorekeeper.engine.table import Adjustment, Joining, SomeRound, SomeTable
from scorekeeper.engine.verdict import Problem, note


@dataclass(frozen=True)
class Result:
    """A match as it will be, and the match of each side that it takes the place of."""

    play: SomeMatch
    mine: Copy | None
    theirs: Copy | None
    left_out: tuple[SomeRound, ...] = ()
    is_deleted: bool = False
    lines: frozenset[Line] = frozenset()
    """The lines of either sheet that fall in this match, kept or not."""


def build(
    places: Sequence[Kept],
    last_lines: set[Line],
    bases: Mapping[str, Copy],
    questions: Questions,
) -> Result:
    """`places` begins with a start. `last_lines` holds the last line of every copy."""
    mine, theirs = (line.copy if line else None for line in (places[0].mine, places[0].theirs))
    target = theirs or mine
    assert target
    game, table = target.play.game, target.play.table
    base = next((bases[each.id] for each in (mine, theirs) if each and each.id in bases), None)
    merge = TableMerge(game, target.key, _base_table(base, bases, target), questions)
    if mine and theirs:
        table = merge.settings(mine.play.table, theirs.play.table, tuple(theirs.play.tally))
    rounds, adjustments = _numbered(places, target)
    last_serial = max(target.play.table.last_serial, rounds[-1].serial if rounds else 0)
    starts = _starts_from_elsewhere(places) | dict(game.starts(table))
    table = game.with_extras(replace(table, last_serial=last_serial), starts, adjustments)
    table = game.with_joinings(table, _joinings(places, rounds, target))
    own, other = _endings(places, last_lines)
    if own and other:
        table = merge.seating(table, own, other, rounds)
    else:
        table = _seated_as(table, own or other, rounds, target.play)
    play = Match.of(game, game.with_in_play(table, table, None), rounds)
    play = _with_hands(play, own, other, base, merge)
    rejected = (line.round for place in places for line in place.rejected)
    lines = frozenset(line for place in places for line in (place.mine, place.theirs) if line)
    return Result(play, mine, theirs, tuple(filter(None, rejected)), lines=lines)


def _base_table(base: Copy | None, bases: Mapping[str, Copy], target: Copy) -> SomeTable | None:
    """A match that both sides began is measured against the table that they began it from."""
    if base:
        return base.play.table
    game, start = target.play.game, target.play.table
    if not bases:
        return None
    before = max(bases.values(), key=lambda copy: copy.started_at).play
    lineup = before.table.lineup if before.game is game else start.lineup
    return game.table_type(before.table.rules, lineup, notes=before.table.notes)


def _starts_from_elsewhere(places: Sequence[Kept]) -> dict[str, int]:
    """A newcomer keeps a typed starting total, though their side had put them in another match."""
    opening = {line.copy for line in (places[0].mine, places[0].theirs) if line}
    lines = [line for place in places for line in (place.mine, place.theirs) if line]
    starts: dict[str, int] = {}
    for copy in dict.fromkeys(line.copy for line in lines if line.copy not in opening):
        here = {line.round.serial for line in lines if line.copy is copy and line.round}
        elsewhere = (played for played in copy.play.rounds if played.serial not in here)
        played_elsewhere = {player for played in elsewhere for player in played.lineup}
        typed = copy.play.game.starts(copy.play.table)
        starts |= {player: typed[player] for player in typed.keys() - played_elsewhere}
    return starts


def _joinings(
    places: Sequence[Kept], rounds: Sequence[SomeRound], target: Copy
) -> dict[str, Joining]:
    """Each latecomer's moment of joining, at its place among the renumbered rounds."""
    with_rounds = [place for place in places if place.line and place.line.round]
    joinings: dict[str, Joining] = {}
    for copy in (line.copy for line in (places[0].mine, places[0].theirs) if line):
        serials = {
            line.round.serial: played.serial
            for place, played in zip(with_rounds, rounds, strict=True)
            for line in (place.mine, place.theirs)
            if line and line.round and line.copy is copy
        }
        for player, joining in copy.play.game.joinings(copy.play.table).items():
            if copy is target or player not in target.play.tally:
                after = max(
                    (new for old, new in serials.items() if old <= joining.after), default=0
                )
                joinings[player] = replace(joining, after=after)
    return joinings


def _numbered(places: Sequence[Kept], target: Copy) -> tuple[list[SomeRound], list[Adjustment]]:
    """Rounds keep their serials until a new one comes between, since serials must rise."""
    rounds: list[SomeRound] = []
    adjustments: dict[str, Adjustment] = {}
    serial, fresh = 0, target.play.table.last_serial
    for place in places:
        own = next(
            (each for each in (place.theirs, place.mine) if each and each.copy is target), None
        )
        if place.line and (played := place.line.round):
            if own and own.round and own.round.serial > serial:
                serial = own.round.serial
            else:
                serial = fresh = fresh + 1
            rounds.append(replace(played, serial=serial))
        elif place.line and (adjustment := place.line.adjustment):
            is_in_place = own is place.line and fresh == target.play.table.last_serial
            after = max(adjustment.after, serial) if is_in_place else serial
            free_id = adjustment.id
            while free_id in adjustments:
                free_id = f"{adjustment.id[:20]}-{len(adjustments)}{len(free_id)}"
            adjustments[free_id] = replace(adjustment, id=free_id, after=after)
    return rounds, list(adjustments.values())


def _endings(places: Sequence[Kept], last_lines: set[Line]) -> tuple[Ending | None, Ending | None]:
    """Each side's last copy that ends among these places."""
    mine = theirs = None
    reach = 0
    for place in places:
        reach += bool(place.line and place.line.round)
        if place.mine:
            mine = Ending(place.mine.copy, reach) if place.mine in last_lines else None
        if place.theirs:
            theirs = Ending(place.theirs.copy, reach) if place.theirs in last_lines else None
    return mine, theirs


def _seated_as(
    table: SomeTable, ending: Ending | None, rounds: Sequence[SomeRound], play: SomeMatch
) -> SomeTable:
    """For a match that only one side's copy ends with, or neither's."""
    if ending and ending.reach == len(rounds):
        own = ending.table
        return replace(
            table, lineup=own.lineup, dealer=own.dealer, starter=own.starter, ended=own.ended
        )
    lineup = play.game.lineup_after(rounds[-1]) if rounds else table.lineup
    ended = ending.table.ended if ending else False
    return replace(table, lineup=lineup, dealer=None, starter=None, ended=ended)


def _with_hands(
    play: SomeMatch,
    mine: Ending | None,
    theirs: Ending | None,
    base: Copy | None,
    merge: TableMerge,
) -> SomeMatch:
    """Adds the hands that were sent one by one, for a round that their side had not finished."""
    for ending, is_mine in ((mine, True), (theirs, False)):
        if ending and ending.copy.play.partial and ending.reach < len(play.rounds):
            play = _with_late_hands(play, ending, is_mine, _seen(base, ending), merge)
    level = [each for each in (theirs, mine) if each and each.reach == len(play.rounds)]
    holders = [each for each in level if each.copy.play.partial]
    if not holders:
        return play
    dealt_at, part = holders[0].table, holders[0].copy.play.partial
    if mine and theirs and len(level) == 2:
        part = merge.hands_in_play(mine, theirs, _seen(base, holders[0]))
    for hands in (part, holders[0].copy.play.partial):
        with suppress(Problem):  # together, the two sides' hands may hold one card twice
            table = play.game.with_in_play(play.table, dealt_at, hands)
            if play.game.table_is_sound(table):
                return play.with_table(table)
    return play


def _seen(base: Copy | None, ending: Ending) -> object | None:
    """The hands of this side's round in play that the base already had."""
    is_same_round = base and base.play.deal.serial == ending.copy.play.deal.serial
    return base.play.partial if base and is_same_round else None


def _with_late_hands(
    play: SomeMatch, ending: Ending, is_mine: bool, seen: object | None, merge: TableMerge
) -> SomeMatch:
    """The other side has saved this round whole. Hands that agree with it need no question."""
    game, number, part = play.game, ending.reach + 1, ending.copy.play.partial
    saved = play.rounds[number - 1]
    late_side, saved_side = EITHER if is_mine else EITHER[::-1]
    try:
        corrected = play.rescored(number, game.with_part(saved.entry, part, seen))
    except Problem:
        corrected = None
    if corrected and corrected.result.marks == saved.result.marks:
        return play
    late, whole = Hands(game, part), Hands(game, saved.entry)
    option = merge.questions.ask(
        f"{merge.key}-late-{late_side}",
        late if is_mine else whole,
        whole if is_mine else late,
        EITHER if corrected else (saved_side,),
        None if corrected else saved_side,
        note("row_round", word=game.round_word, number=number),
    )
    return play.with_correction(number, corrected) if corrected and option is late_side else play
