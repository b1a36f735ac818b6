"""Entering, correcting and deleting rounds."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from scorekeeper.engine.game import AnyRound
from scorekeeper.engine.verdict import Conflict, Problem
from scorekeeper.errors import NotFound
from scorekeeper.services.changes import Edit, Saved, Sender, change_match
from scorekeeper.services.names import naming
from scorekeeper.store import log
from scorekeeper.store.database import Store, Transaction
from scorekeeper.store.records import Change, StoredMatch

ReadEntry = Callable[[StoredMatch], Any]
"""Reads a request against the match as it is once locked: only then are its people known."""


class OwnHand(NamedTuple):
    player: str
    hand: str | int
    called: bool | None = None


def add(store: Store, match_id: str, number: int, read: ReadEntry, sender: Sender) -> Saved:
    """Saves round `number`. The same entry again changes nothing."""

    def decide(transaction: Transaction, match: StoredMatch) -> Edit | None:
        play = match.play
        if 1 <= number < play.next_number:
            if not _is_saved(match, number, read(match)):
                raise Conflict(
                    "round_taken", field="round", word=play.game.round_word, number=number
                )
            return None
        _check_in_play(transaction, match, number, sender)
        changed = play.with_round(read(match))
        players = play.game.contradicted(play.table, changed.rounds[-1].entry)
        if players and _unseen(transaction, match, sender, "hand"):
            raise Conflict("hands_differ", field="hands", players=players)
        return Edit("add", changed, number)

    return change_match(store, match_id, sender, decide)


def _check_in_play(
    transaction: Transaction, match: StoredMatch, number: int, sender: Sender
) -> None:
    """Once rounds have moved, a number no longer says which deal an entry was made for."""
    later = _unseen(transaction, match, sender, "delete", "undo")
    if any(("round" in change.before) != ("round" in change.after) for change in later):
        raise Conflict(
            "rounds_moved", field="round", word=match.play.game.round_word, number=number
        )
    match.play.check_in_play(number)


def _unseen(
    transaction: Transaction, match: StoredMatch, sender: Sender, *kinds: str
) -> list[Change]:
    """The changes of these kinds made since a page began its entry."""
    if sender.seen is None or sender.seen >= match.version:
        return []
    return log.since(transaction, match.key, sender.seen, kinds)


def _is_saved(match: StoredMatch, number: int, entry: Any) -> bool:
    try:
        return match.play.scored(number, entry) is match.play.rounds[number - 1]
    except Problem:
        return False


def correct(store: Store, match_id: str, number: int, read: ReadEntry, sender: Sender) -> Saved:
    def decide(_: Transaction, match: StoredMatch) -> Edit | None:
        old = saved_round(match, number)
        played = match.play.scored(number, read(match))
        if played is old:
            return None
        return Edit("correct", match.play.with_correction(number, played), number)

    return change_match(store, match_id, sender, decide)


def delete(store: Store, match_id: str, number: int, sender: Sender) -> Saved:
    def decide(_: Transaction, match: StoredMatch) -> Edit:
        saved_round(match, number)
        return Edit("delete", match.play.with_correction(number, None), number)

    return change_match(store, match_id, sender, decide)


def send_hand(
    store: Store, match_id: str, number: int, read: Callable[[StoredMatch], OwnHand], sender: Sender
) -> Saved:
    """One player's hand for the round in play. The last one in completes the round."""

    def decide(transaction: Transaction, match: StoredMatch) -> Edit | None:
        play, own = match.play, read(match)
        if 1 <= number < play.next_number:
            played = play.rounds[number - 1]
            if not play.game.holds(play.table.rules_of(played.era), played.entry, *own):
                raise Conflict("hand_too_late", field="hand", player=own.player)
            return None
        _check_in_play(transaction, match, number, sender)
        changed = play.with_table(replace(play.table, partial=play.game.gather(play.table, *own)))
        if changed.next_number > number:
            return Edit("add", changed, number)
        return (
            None
            if changed.table == play.table
            else Edit("hand", changed, number, player=own.player)
        )

    return change_match(store, match_id, sender, decide)


def preview(match: StoredMatch, number: int, read: ReadEntry) -> AnyRound:
    """How an entry would score, by the same code that would save it."""
    with naming(match.names):
        return match.play.scored(max(number, 1), read(match))


def saved_round(match: StoredMatch, number: int) -> AnyRound:
    if not 1 <= number < match.play.next_number:
        raise NotFound("no_such_round", word=match.play.game.round_word, number=number)
    return match.play.rounds[number - 1]
