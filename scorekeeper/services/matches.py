"""Starting a match, and finding one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scorekeeper.core.commands import AddMatch, Command, Effect, derived_id
from scorekeeper.core.group.new_matches import Rematch, StartMatch
from scorekeeper.core.records import StoredMatch
from scorekeeper.engine.house_rules import resolve
from scorekeeper.registry import game_named
from scorekeeper.services import states
from scorekeeper.services.changes import Saved
from scorekeeper.services.sender import Sender, new_seed
from scorekeeper.services.storage import Receipt, Store, Transaction


@dataclass(frozen=True)
class NewMatch:
    """Its `repr` is part of stored receipts' keys."""

    game: str
    players: Sequence[str]
    preset: str | None = None
    rules: Mapping[str, object] = field(default_factory=dict)
    group_id: str | None = None
    new_session: bool = False


def get(store: Store, match_id: str) -> StoredMatch:
    with store.reading() as transaction:
        return states.present(transaction.match(match_id))


def get_watched(store: Store, watch_id: str) -> StoredMatch:
    with store.reading() as transaction:
        return states.present(transaction.watched_match(watch_id))


def newest(store: Store, match: StoredMatch) -> StoredMatch:
    """Where the people of a match are now, however many they have played since."""
    with store.reading() as transaction:
        return states.newest(transaction, match)


def _start_key(new: NewMatch, sender: Sender) -> str | None:
    return sender.receipt_key("start", new.group_id) if new.group_id else sender.creation_key(new)


def is_repeat(store: Store, new: NewMatch, sender: Sender) -> bool:
    key = _start_key(new, sender)
    with store.reading() as transaction:
        return bool(key and transaction.receipt(key))


def start(store: Store, new: NewMatch, sender: Sender) -> Saved:
    key = _start_key(new, sender)
    with store.writing() as transaction:
        if key and (receipt := transaction.receipt(key)):
            return Saved(states.present(transaction.match(receipt.match_ids[0])), False)
        state = states.evening(transaction, new.group_id, transaction.now)
        game = game_named(new.game)
        rules = resolve(game.presets, new.preset, new.rules)
        intent = StartMatch(new_seed(), game, tuple(new.players), rules, new.new_session)
        command = Command(sender.stamp(transaction.now, state.group), intent)
        return _started(transaction, transaction.carry_out(state, command, state.group), key)


def rematch(store: Store, match_id: str, sender: Sender, carry_on: bool = False) -> Saved:
    key = sender.receipt_key("rematch", match_id)
    with store.writing() as transaction:
        receipt = transaction.receipt(key) if key else None
        old = states.present(transaction.match(match_id))
        if receipt:
            return Saved(states.present(transaction.match(receipt.match_ids[0])), False)
        state = states.rematch_state(transaction, old)
        intent = Rematch(_rematch_seed(transaction, state.newest), carry_on)
        command = Command(sender.stamp(transaction.now, old.group), intent)
        effects = transaction.carry_out(state, command, old)
        return _started(transaction, effects, key) if effects else Saved(state.newest, False)


def _rematch_seed(transaction: Transaction, latest: StoredMatch) -> str:
    """Made from a link that they share, so phones that are apart start the same rematch."""
    seed = derived_id(latest.id, "rematch")
    while states.found(transaction.match, derived_id(seed, "match")):
        seed = derived_id(seed, "rematch")
    return seed


def _started(transaction: Transaction, effects: Sequence[Effect], key: str | None) -> Saved:
    (match,) = (effect.match for effect in effects if isinstance(effect, AddMatch))
    if key:
        transaction.add_receipt(key, Receipt(match.group.id, [match.id]))
    return Saved(match, True)
