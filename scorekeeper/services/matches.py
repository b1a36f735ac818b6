"""Starting a match, finding it, deleting it and restoring it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scorekeeper.core.commands import Command, Effect, last_successor, present
from scorekeeper.core.group import new_matches
from scorekeeper.core.group.deletion import (
    KEPT_MILLISECONDS,
    delete_match,
    is_past_restoring,
    restore_match,
)
from scorekeeper.core.group.new_matches import gone_back_to, rematch_seed, start_match
from scorekeeper.core.names import find_player
from scorekeeper.core.records import MatchSummary, StoredMatch, living
from scorekeeper.model.house_rules import resolve
from scorekeeper.registry import game_named
from scorekeeper.services.history import History
from scorekeeper.services.sender import Sender, new_seed
from scorekeeper.services.storage import Store
from scorekeeper.services.writing import Saved, Write, execute, write_to_match


@dataclass(frozen=True)
class NewMatch:
    """A request for a match. Stored receipts are keyed by this `repr`, so it must not change."""

    game: str
    players: Sequence[str]
    preset: str | None = None
    rules: Mapping[str, object] = field(default_factory=dict)
    group_id: str | None = None
    new_session: bool = False
    starts: Mapping[str, int | None] = field(default_factory=dict, repr=False)
    """Totals to carry on from, by name."""


def get(store: Store, match_id: str) -> StoredMatch:
    with store.reading() as transaction:
        return present(transaction.match(match_id))


def get_deleted(store: Store, match_id: str) -> StoredMatch:
    with store.reading() as transaction:
        return transaction.match(match_id)


def taken_into(store: Store, match_id: str) -> MatchSummary | None:
    """The match that this deleted one has become part of."""
    with store.reading() as transaction:
        gone = transaction.match(match_id)
        others = living(transaction.summaries(gone.group.id))
    return next((each for each in others if gone.lineage.identities[0] in each.identities), None)


def get_watched(store: Store, watch_id: str) -> StoredMatch:
    with store.reading() as transaction:
        return present(transaction.watched_match(watch_id))


def newest(store: Store, match: StoredMatch) -> StoredMatch:
    """Where the people of a match are now, however many they have played since."""
    with store.reading() as transaction:
        return last_successor(transaction, match)


def leading_to(store: Store, match: StoredMatch, most: int = 4) -> list[StoredMatch]:
    """The match, after the session's latest matches of the same game that led to it."""
    run = [match]
    with store.reading() as transaction:
        summaries = transaction.summaries(match.group.id, match.session.number)
        before = {each.successor: each for each in living(summaries)}
        while len(run) < most and (each := before.get(run[0].id)) and each.game is match.play.game:
            run.insert(0, transaction.match(each.id))
    return run


def nearest_to(store: Store, match: StoredMatch, most: int = 10) -> list[MatchSummary]:
    """The group's other matches of this game, nearest in time first."""
    with store.reading() as transaction:
        summaries = transaction.summaries(match.group.id)
    others = (each for each in living(summaries, but=match.id) if each.game is match.play.game)
    return sorted(others, key=lambda each: abs(each.started_at - match.started_at))[:most]


def may_be_mistake(match: StoredMatch) -> bool:
    """Whether the match is empty, and so its people may yet go back to an earlier one."""
    follows_another = match.started_at > match.session.started_at
    return follows_another and match.play.is_untouched and not match.successor


def played_instead(store: Store, empty: StoredMatch) -> StoredMatch | None:
    """The match that the players went back to, if they started the `empty` match by mistake."""
    if not may_be_mistake(empty):
        return None
    with store.reading() as transaction:
        return gone_back_to(transaction, empty)


def _start_key(new: NewMatch, sender: Sender) -> str | None:
    if new.group_id:
        return sender.receipt_key("start", new.group_id)
    return sender.creation_key(new, new.starts) if new.starts else sender.creation_key(new)


def is_repeat(store: Store, new: NewMatch, sender: Sender) -> bool:
    key = _start_key(new, sender)
    with store.reading() as transaction:
        return bool(key and transaction.receipt(key))


def start(store: Store, new: NewMatch, sender: Sender) -> Saved:
    def decision(command: Command) -> list[Effect]:
        game = game_named(new.game)
        rules = resolve(game.presets, new.preset, new.rules)
        seats = {str(seat): name for seat, name in enumerate(new.players)}
        by_seat = {find_player(seats, name, "starts"): total for name, total in new.starts.items()}
        starts = tuple(map(by_seat.get, seats)) if by_seat else ()
        return start_match(command, new_seed(), game, new.players, rules, new.new_session, starts)

    written = execute(store, Write(decision, sender, _start_key(new, sender), new.group_id))
    return Saved(present(written.made[0]), bool(written.effects))


def rematch(store: Store, match_id: str, sender: Sender, carry_on: bool = False) -> Saved:
    """Two phones that ask for a rematch get one match."""

    def decision(command: Command) -> list[Effect]:
        seed = rematch_seed(command.source, present(command.match))
        return new_matches.rematch(command, seed, carry_on) if seed else []

    match, changed = write_to_match(store, match_id, sender, "rematch", decision)
    return Saved(present(newest(store, present(match)) if match.id == match_id else match), changed)


def delete(store: Store, match_id: str, sender: Sender) -> StoredMatch:
    def decision(command: Command) -> list[Effect]:
        present(command.match)
        return delete_match(command)

    return write_to_match(store, match_id, sender, "DeleteMatch", decision).match


def restore(store: Store, match_id: str, sender: Sender) -> StoredMatch:
    return write_to_match(store, match_id, sender, "RestoreMatch", restore_match).match


def restorable(store: Store, whole: History) -> list[MatchSummary]:
    """The deleted matches that can still be restored. Any that are too old are purged."""
    now, deleted = int(store.clock() * 1000), whole.deleted
    recent = [each for each in deleted if not is_past_restoring(each.deleted_at or 0, now)]
    if len(recent) < len(deleted):
        purge(store)
    present = {identity for each in whole.matches for identity in each.identities}
    return [each for each in recent if present.isdisjoint(each.identities)]


def purge(store: Store) -> None:
    with store.writing() as transaction:
        transaction.purge(deleted_before=transaction.now - KEPT_MILLISECONDS)
