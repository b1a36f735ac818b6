"""Rounds that reach a match without its lineage: from an outbox, a score sheet or another match."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.core.commands import Command, Effect, SetDeleted, present
from scorekeeper.core.copies.copy import Copy, Pair, as_second_copy, dots_in
from scorekeeper.core.copies.merging import Outcome, merge
from scorekeeper.core.copies.numbering import EntryT
from scorekeeper.core.copies.parts import MOVED, WHOLE
from scorekeeper.core.copies.questions import Choices, Questions
from scorekeeper.core.copies.settling import settled
from scorekeeper.core.match.edits import check_version, led_past, saved
from scorekeeper.core.match.rounds import AddRound
from scorekeeper.core.match.soundness import check_play
from scorekeeper.core.records import StoredMatch
from scorekeeper.model.match import Match, SomeMatch
from scorekeeper.model.verdict import Impossible


class WaitingRound(NamedTuple):
    key: str
    at: int
    intent: AddRound


def copy_with(match: StoredMatch, waiting: Sequence[WaitingRound]) -> Copy:
    """The match as a page knew it when it began these rounds, and the rounds."""
    game, first = match.play.game, waiting[0].intent.deal
    known = [played for played in match.play.rounds if played.serial < first.serial]
    table = match.play.table.without_hands()
    play = Match.of(game, replace(table, lineup=first.lineup), known)
    for _, at, intent in waiting:
        deal = replace(intent.deal, serial=play.deal.serial, after=play.deal.after)
        play = play.with_round(deal, intent.entry, None)
        play = replace(play, rounds=(*play.rounds[:-1], replace(play.rounds[-1], entered_at=at)))
    copy = as_second_copy(match, play, waiting[-1].at)
    return replace(copy, match=replace(copy.match, successor=None))


def combined(own: StoredMatch, play: SomeMatch, played_at: int, choices: Choices) -> Outcome:
    """`own`, with the entries of another record of the same match."""
    pair = Pair(Copy(own, forgotten=dots_in(play)), as_second_copy(own, play, played_at))
    return merge([pair], Questions(choices))


def _as_news_to(other: StoredMatch, entries: Sequence[EntryT]) -> tuple[EntryT, ...]:
    """An entry that once left `other` must not count as deleted, when a copy of that one comes."""
    held = dots_in(other.play)
    return tuple(
        replace(each, revisions={**each.revisions, WHOLE: MOVED})
        if held.isdisjoint(each.ids) and any(map(other.lineage.has_seen, each.ids))
        else each
        for each in entries
    )


def as_one_match(own: StoredMatch, other: StoredMatch, choices: Choices) -> Outcome:
    if other.id == own.id:
        raise Impossible("absorb_same_match", field="match")
    if other.group.id != own.group.id:
        raise Impossible("absorb_other_group", field="match")
    if other.play.game is not own.play.game:
        raise Impossible("absorb_other_game", field="match", game=other.play.game.title)
    return combined(own, other.play, other.played_at, choices)


def absorb_match(command: Command, other_id: str, choices: Choices) -> list[Effect]:
    """The other match was really this one. Its rounds come in, and it is deleted."""
    source, stamp = command.source, command.stamp
    own, other = present(command.match), present(source.match(other_id))
    check_version(own, stamp)
    (merged,) = as_one_match(own, other, choices).matches
    game, table = merged.play.game, merged.play.table
    check_play(game, table, merged.play.rounds)
    # A phone that still has the other match then finds it here.
    identities = (*own.lineage.identities, *other.lineage.identities)
    later = max(own, other, key=lambda match: match.played_at)
    lineage = replace(table.lineage, identities=tuple(dict.fromkeys(identities)))
    table = replace(
        table,
        lineage=lineage,
        ended=later.play.table.ended,
        adjustments=_as_news_to(other, table.adjustments),
    )
    play = replace(merged.play, table=table, rounds=_as_news_to(other, merged.play.rounds))
    edit = replace(settled(own.play, merged), play=play, absorbed=other.lineage.identities)
    leading = led_past(source.summaries(own.group.id), own.id, other.id)
    return [saved(own, own.session, edit, stamp), SetDeleted(other.id, stamp.now), *leading]
