"""Two copies of the hands that have come in, one by one, for the round in play."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.core.copies.copy import Copy, Pair
from scorekeeper.core.copies.lines import Line
from scorekeeper.core.copies.parts import (
    Parts,
    hand_parts,
)
from scorekeeper.core.copies.questions import EITHER, Hands, Option, Row, Topic
from scorekeeper.core.copies.settings import Settings, is_level, level_copies
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.table import (
    SomeTable,
)
from scorekeeper.model.verdict import Problem, note


class WithHands(NamedTuple):
    play: SomeMatch
    set_aside: object | None
    """The hands that somebody chose against, as an entry."""


def with_hands(
    play: SomeMatch, rounds: Sequence[Line], settings: Settings, absorbed: Sequence[Copy]
) -> WithHands:
    """`play` has these rounds, and no hands yet. The hands of both may complete a round."""
    pair, set_aside = settings.pair, None
    level = level_copies(pair, rounds)
    waiting: Parts = {}
    living = [copy for copy in absorbed if not copy.is_deleted]
    for copy in (each for each in (*pair.copies, *living) if each not in level):
        if is_level(copy, rounds):
            waiting |= _unseen_hands(pair, copy)
        elif late := _unseen_hands(pair, copy):
            option, play = _late(play, rounds, copy, late, settings)
            waiting |= late if option is Option.BOTH else {}
            set_aside = play.game.from_parts(late) if option is Option.DROP else set_aside

    def together(winner: Copy) -> Parts:
        return waiting | settings.merged(
            lambda copy: hand_parts(copy.play), level, lambda _: winner
        )

    versions = [together(copy) for copy in level] or [waiting]
    dealt_at = next((c.play.table for c in level if c.play.partial), play.table)
    outcomes = [_gathered(play, dealt_at, hands) for hands in versions]
    if outcomes[0] and versions[0] == versions[-1]:
        return WithHands(outcomes[0], set_aside)
    if len(level) < 2:  # the hands that waited clash with those that are in
        alone = _gathered(play, dealt_at, hand_parts(level[0].play)) if level else None
        return WithHands(alone or play, play.game.from_parts(waiting or versions[0]))
    own, arriving = (Hands(play.game, copy.play.partial) for copy in level)
    row = Row(Topic.HANDS, f"{pair.key}-hands", own, arriving, EITHER, Option.OWN, False)
    side = settings.questions.ask(replace(row, subject=note("row_hands"))) is Option.ARRIVING
    alone = _gathered(play, level[side].play.table, hand_parts(level[side].play))
    return WithHands(outcomes[side] or alone or play, level[not side].play.partial)


def _gathered(play: SomeMatch, dealt_at: SomeTable, hands: Parts) -> SomeMatch | None:
    """None if the hands cannot all be on the table, as when two of them hold one card."""
    game = play.game
    with suppress(Problem):
        table = game.with_in_play(play.table, dealt_at, game.from_parts(hands) if hands else None)
        if game.table_is_sound(table):
            return play.with_table(table) if hands else play
    return None


def _unseen_hands(pair: Pair, copy: Copy) -> Parts:
    others, revisions = set(pair.copies) - {copy}, copy.match.lineage.revisions
    return {
        name: hand
        for name, hand in hand_parts(copy.play).items()
        if not (name in revisions and any(each.has_seen(revisions[name]) for each in others))
    }


def _late(
    play: SomeMatch, rounds: Sequence[Line], copy: Copy, late: Parts, settings: Settings
) -> tuple[Option, SomeMatch]:
    """The other copy has saved the round whole. Hands that agree with it need no question."""
    game, pair = play.game, settings.pair
    number = max((at for at, line in enumerate(rounds, 1) if line.held_by(copy)), default=0) + 1
    saved, corrected = play.rounds[number - 1], None
    with suppress(Problem):
        corrected = play.rescored(number, game.from_parts(game.parts(saved.entry) | late))
    if corrected and corrected.result.marks == saved.result.marks:
        return Option.ONE, play
    shown = Hands(game, game.from_parts(late)), Hands(game, saved.entry)
    own, arriving = shown if copy is pair.own else shown[::-1]
    options = (*([Option.ONE] if corrected else []), Option.BOTH, Option.DROP)
    subject = note("row_late_hands", word=game.round_word, number=number)
    key = f"{pair.key}-late-{min(late)}"
    option = settings.questions.ask(
        Row(Topic.HANDS, key, own, arriving, options, Option.BOTH, False, subject)
    )
    return option, play.with_correction(number, corrected) if option is Option.ONE else play
