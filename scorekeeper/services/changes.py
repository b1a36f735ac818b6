"""The one path by which a match changes, and the way back."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from scorekeeper.engine.match import Match
from scorekeeper.engine.verdict import Conflict, Impossible
from scorekeeper.services import roster
from scorekeeper.services.names import naming
from scorekeeper.store import log, matches
from scorekeeper.store.codec import codec_for, dump
from scorekeeper.store.database import Store, Transaction
from scorekeeper.store.records import Change, StoredMatch

FINAL_KINDS = ("start", "import", "merge")
"""Changes that undo stops at."""
_PLAYING_KINDS = ("add", "hand")
_GUESSABLE_KEY_LENGTH = 16


@dataclass(frozen=True)
class Sender:
    """Who sends a write, and what makes it safe to send twice or late."""

    device: str = "api"
    key: str | None = None
    version: int | None = None
    address: str = ""
    owners: Mapping[str, str] = field(default_factory=dict)
    """Whose phone this is, by group id."""
    seen: int | None = None
    """The version that a new round or hand was begun on. Others' hands do not make it stale."""

    def actor(self, match: StoredMatch) -> str:
        owner = self.owners.get(match.group.id, "")
        return owner if owner in match.names else self.device

    def receipt_key(self, *scope: object) -> str | None:
        return log.receipt_key(*scope, self.key) if self.key else None

    def creation_key(self, *request: object) -> str | None:
        """A repeat is answered with a new group's link, so strangers must never share a key."""
        return self.unguessable().receipt_key(*request)

    def unguessable(self) -> "Sender":
        """Ties a short key, such as `1`, to the address that sent it."""
        if self.key and len(self.key) < _GUESSABLE_KEY_LENGTH:
            return replace(self, key=f"{self.key} {self.address}")
        return self


class Edit(NamedTuple):
    """A decided change: `play` differs in its table and in at most round `number`."""

    kind: str
    play: Match
    number: int | None = None
    names: Mapping[str, str] | None = None
    """The group's names, where the change altered them."""
    renamed: str | None = None
    player: str | None = None
    """Whose hand it is."""


class Saved(NamedTuple):
    match: StoredMatch
    changed: bool


Decide = Callable[[Transaction, StoredMatch], Edit | None]


def change_match(store: Store, match_id: str, sender: Sender, decide: Decide) -> Saved:
    """Applies what `decide` answers, with its line in the log, or nothing at all."""
    with store.writing() as transaction:
        match = matches.load_to_change(transaction, match_id)
        key = sender.receipt_key("match", match.id)
        if log.find_receipt(transaction, key):
            return Saved(match, False)
        check_version(match, sender)
        with naming(match.names):
            edit = decide(transaction, match)
        if edit:
            match = record(transaction, match, edit, sender.actor(match))
        log.add_receipt(transaction, key)
    store.cache.put(match)
    return Saved(match, edit is not None)


def check_version(match: StoredMatch, sender: Sender) -> None:
    if sender.version not in (None, match.version):
        raise Conflict("stale")


def record(transaction: Transaction, old: StoredMatch, edit: Edit, actor: str) -> StoredMatch:
    played_at = transaction.now if edit.kind in _PLAYING_KINDS else old.played_at
    new = matches.save(transaction, old, edit.play, edit.number, played_at)
    if edit.names:
        new = replace(new, names=edit.names)
    before, after = _side(old, new, edit), _side(new, old, edit)
    line = Change(new.version, transaction.now, actor, edit.kind, edit.number, before, after)
    log.append(transaction, new.key, [line])
    return new


def _side(own: StoredMatch, other: StoredMatch, edit: Edit) -> dict[str, Any]:
    """What `own` has that `other` has not."""
    table, rounds, side = own.play.table, own.play.rounds, dict[str, Any]()
    differing = [
        name
        for name in (item.name for item in fields(table))
        if getattr(table, name) != getattr(other.play.table, name)
    ]
    if differing:
        side["table"] = {name: getattr(table, name) for name in differing}
    if edit.number and edit.number <= len(rounds) >= len(other.play.rounds):
        side["round"] = rounds[edit.number - 1]
    if edit.renamed:
        side["name"] = {edit.renamed: own.names[edit.renamed]}
    return side | {"player": edit.player} if edit.player else side


def undo(store: Store, match_id: str, sender: Sender) -> Saved:
    def decide(transaction: Transaction, match: StoredMatch) -> Edit:
        change = log.latest_standing(transaction, match.key)
        if change is None or change.kind in FINAL_KINDS:
            raise Conflict("nothing_to_undo")
        log.mark_undone(transaction, match.key, change.version)
        for player, name in change.before.get("name", {}).items():
            # A newer name, or a newcomer who has taken the old one, is left as it is.
            if match.names.get(player) == change.after["name"][player]:
                with suppress(Impossible):
                    names = roster.rename(transaction, match.group, player, name, but=match.key)
                    return Edit("undo", match.play, names=names, renamed=player)
        has_round = "round" in change.before or "round" in change.after
        number = change.number if has_round else None
        return Edit("undo", _before(match.play, change), number, player=change.after.get("player"))

    return change_match(store, match_id, sender, decide)


def _before(play: Match, change: Change) -> Match:
    codec, rounds = codec_for(play.game), list(play.rounds)
    index = (change.number or 1) - 1
    if "round" in change.after:
        del rounds[index]
    if "round" in change.before:
        rounds.insert(index, codec.load_round(dump(change.before["round"])))
    table = codec.amended_table(play.table, change.before.get("table", {}))
    return Match.of(play.game, table, rounds)


class Latest(NamedTuple):
    change: Change | None
    undoable: Change | None
    """What undo would take back."""


def latest(store: Store, match: StoredMatch) -> Latest:
    with store.reading() as transaction:
        change = standing = next(iter(log.read(transaction, match.key, limit=1)), None)
        if change and change.kind == "undo":
            standing = log.latest_standing(transaction, match.key)
    return Latest(change, standing if standing and standing.kind not in FINAL_KINDS else None)


def read_log(store: Store, match: StoredMatch, limit: int, offset: int = 0) -> list[Change]:
    with store.reading() as transaction:
        return log.read(transaction, match.key, limit, offset)


def logged_entry(match: StoredMatch, side: Mapping[str, Any]) -> Any:
    """What had been entered on one side of a change: a round, or the hands so far."""
    codec = codec_for(match.play.game)
    if "round" in side:
        return codec.load_round(dump(side["round"])).entry
    partial = side.get("table", {}).get("partial")
    return partial and codec.amended_table(match.play.table, {"partial": partial}).partial
