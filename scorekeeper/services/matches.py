"""Starting a match, and finding one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from scorekeeper.engine.game import Table
from scorekeeper.engine.house_rules import resolve, values_of
from scorekeeper.engine.match import Match
from scorekeeper.registry import game_named
from scorekeeper.services import roster
from scorekeeper.services.changes import Saved, Sender, check_version
from scorekeeper.services.names import clean_names
from scorekeeper.store import groups, log, matches
from scorekeeper.store.database import Store, Transaction
from scorekeeper.store.records import Change, Group, Session, StoredMatch

IDLE_MILLISECONDS = 6 * 60 * 60 * 1000


@dataclass(frozen=True)
class NewMatch:
    game: str
    players: Sequence[str]
    preset: str | None = None
    rules: Mapping[str, object] = field(default_factory=dict)
    group_id: str | None = None
    new_session: bool = False


def get(store: Store, match_id: str) -> StoredMatch:
    return _read(store, matches.load, match_id)


def get_watched(store: Store, watch_id: str) -> StoredMatch:
    return _read(store, matches.load_watched, watch_id)


def _read(store: Store, load: Callable[[Transaction, str], StoredMatch], token: str) -> StoredMatch:
    with store.reading() as transaction:
        match = load(transaction, token)
    store.cache.put(match)
    return match


def versions(store: Store, watch_ids: Sequence[str]) -> dict[str, int]:
    """The version of each of these matches that still has that link."""
    with store.reading() as transaction:
        return matches.versions(transaction, watch_ids)


def load_by_key(transaction: Transaction, key: int) -> StoredMatch:
    return matches.load(transaction, matches.links_of(transaction, key).id)


def start(store: Store, new: NewMatch, sender: Sender) -> Saved:
    key = sender.receipt_key("start", new.group_id) if new.group_id else sender.creation_key(new)
    with store.writing() as transaction:
        if receipt := log.await_receipt(transaction, key):
            return Saved(load_by_key(transaction, receipt.match_keys[0]), False)
        if new.group_id is None:
            group = groups.add(transaction)
        else:
            group = groups.load(transaction, new.group_id, lock=True)
        match = _start(transaction, group, new, sender)
        log.add_receipt(transaction, key, group.key, [match.key])
    store.cache.put(match)
    return Saved(match, True)


def rematch(store: Store, match_id: str, sender: Sender) -> Saved:
    """The same people and rules again. Two phones that ask at once get one match."""
    with store.writing() as transaction:
        old = matches.load_to_change(transaction, match_id)
        key = sender.receipt_key("rematch", match_id)
        if receipt := log.find_receipt(transaction, key):
            return Saved(load_by_key(transaction, receipt.match_keys[0]), False)
        if old.successor:
            following = matches.load(transaction, old.successor.id)
            if following.play.game is old.play.game and not following.play.over:
                return Saved(following, False)
        check_version(old, sender)
        table = old.play.table
        players = [old.names[player] for player in table.lineup]
        new = NewMatch(old.play.game.key, players, rules=values_of(table.rules))
        match = _start(transaction, old.group, new, sender, after=old.key)
        log.add_receipt(transaction, key, old.group.key, [match.key])
    return Saved(match, True)


def _start(
    transaction: Transaction, group: Group, new: NewMatch, sender: Sender, after: int | None = None
) -> StoredMatch:
    game = game_named(new.game)
    rules = resolve(game.presets, new.preset, new.rules)
    wanted = clean_names(new.players)
    game.check_lineup(rules, len(wanted))
    lineup, names = roster.enrol(transaction, group, wanted)

    latest = groups.latest_session(transaction, group)
    earlier = groups.summaries(transaction, latest) if latest else []
    last_played = max((summary.played_at for summary in earlier), default=0)
    session = _session_for(transaction, group, None if new.new_session else latest, last_played)
    match = matches.add(transaction, group, session, names, Match.of(game, Table(rules, lineup)))
    opening = Change(1, transaction.now, sender.actor(match), "start", None, {}, {})
    log.append(transaction, match.key, [opening])

    # Phones still showing a finished match of these people move on to this one.
    finished = [s.key for s in earlier if s.over and not s.scores.keys().isdisjoint(lineup)]
    matches.set_successor(transaction, match.key, after, finished)
    return match


def _session_for(
    transaction: Transaction, group: Group, latest: Session | None, last_played: int
) -> Session:
    if latest and latest.origin == "played" and transaction.now - last_played < IDLE_MILLISECONDS:
        return latest
    return groups.add_sessions(transaction, group, [(transaction.now, "played")])[0]
