"""What every change to one match shares: its checks, and its line in the log."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Self

from scorekeeper.core.commands import Effect, Intent, SaveGroup, SaveMatch, SetSuccessor, Stamp
from scorekeeper.core.names import naming
from scorekeeper.core.records import Change, Group, Kind, Side, StoredMatch, Target
from scorekeeper.engine.match import SomeMatch
from scorekeeper.engine.verdict import Conflict

_PLAYING = (Kind.ADD, Kind.HAND)


@dataclass(frozen=True)
class MatchState:
    match: StoredMatch
    log: Iterable[Change] = ()
    """Newest first. It is read only as far as a decision needs."""
    moved_on_at: int | None = None
    """When its successor was started."""


@dataclass(frozen=True)
class Edit:
    """A decided change: `play` differs in its table, and in at most round `number`."""

    kind: Kind
    play: SomeMatch
    number: int | None = None
    group: Group | None = None
    """The group, where the change added or renamed someone."""
    renamed: str | None = None
    player: str | None = None
    """Whose hand it is."""
    target: Target | None = None


@dataclass(frozen=True, kw_only=True)
class MatchIntent(Intent[MatchState]):
    knows_successor: bool = True
    """False from a phone that had not heard of a newer match."""

    @abstractmethod
    def edit(self, state: MatchState) -> Edit | None:
        """None: it is so already."""

    def offered(self) -> object | None:
        """The entry that it holds, to be shown if it is refused."""
        return None

    def rival(self, play: SomeMatch) -> object | None:
        """The entry that someone else has made in its place."""
        return None

    def insisted(self, play: SomeMatch) -> "MatchIntent | None":
        """The same wish, from a sender who has now seen the match as it is."""
        return None

    def yielded(self, play: SomeMatch) -> "MatchIntent | None":
        """What is left of the wish if the rival's entry stands wherever the two differ."""
        return None

    def new_serial(self) -> int | None:
        """The round that it would begin or save."""
        return None

    def builds_on(self, serial: int) -> bool:
        """Whether it means something else unless its sender's own round `serial` is in first."""
        return False

    def moved(self, first: int, by: int) -> Self:
        """The same, once its sender's rounds from serial `first` on have moved."""
        return self

    def decide(self, state: MatchState, stamp: Stamp, now: int) -> list[Effect]:
        match = state.match
        if match.deleted_at is not None:
            raise Conflict("match_deleted")
        check_version(match, stamp)
        with naming(match.names):
            edit = self.edit(state)
        if edit is None:
            return []
        effects: list[Effect] = []
        if edit.group and edit.group != match.group:
            effects.append(SaveGroup(edit.group, changes_names=edit.renamed is not None))
        effects.append(_saved(match, edit, stamp, now))
        if (
            edit.kind in _PLAYING
            and state.moved_on_at is not None
            and stamp.at >= state.moved_on_at
        ):
            if not self.knows_successor:
                raise Conflict("moved_on", field="round")
            # Played on in full knowledge, so the group has two tables.
            effects.append(SetSuccessor(match.id, None))
        return effects


def check_version(match: StoredMatch, stamp: Stamp) -> None:
    if stamp.if_version not in (None, match.version):
        raise Conflict("stale")


def _saved(old: StoredMatch, edit: Edit, stamp: Stamp, now: int) -> SaveMatch:
    new = replace(
        old,
        play=edit.play,
        group=edit.group or old.group,
        version=old.version + 1,
        changed_at=now,
        played_at=max(old.played_at, stamp.at) if edit.kind in _PLAYING else old.played_at,
    )
    before, after = _side(old, new, edit), _side(new, old, edit)
    line = Change(
        stamp.id, new.version, stamp.at, stamp.actor, edit.kind, edit.number, before, after
    )
    return SaveMatch(new, replace(line, target=edit.target))


def _side(own: StoredMatch, other: StoredMatch, edit: Edit) -> Side:
    """What `own` has that `other` has not."""
    table = {}
    for attribute in fields(own.play.table):
        value = getattr(own.play.table, attribute.name)
        # Serials are never handed out again, so undo must not put that one back.
        if attribute.name != "last_serial" and value != getattr(other.play.table, attribute.name):
            table[attribute.name] = value
    rounds, played = own.play.rounds, None
    lacks_the_round = len(rounds) < len(other.play.rounds)
    if edit.number and edit.number <= len(rounds) and not lacks_the_round:
        played = rounds[edit.number - 1]
    name = {edit.renamed: own.names[edit.renamed]} if edit.renamed else {}
    return Side(table, played, name, edit.player)
