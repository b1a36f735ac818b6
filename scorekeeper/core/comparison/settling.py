"""The commands that carry out a comparison, and that put back what a server has lost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from scorekeeper.core.commands import (
    AddMatch,
    AddSession,
    Effect,
    Intent,
    SaveGroup,
    SetSuccessor,
    Stamp,
    derived_id,
)
from scorekeeper.core.comparison.results import Result
from scorekeeper.core.group.new_matches import Evening
from scorekeeper.core.match.edits import Edit, MatchIntent, MatchState
from scorekeeper.core.match.soundness import check_log, check_play, require, rise
from scorekeeper.core.records import Group, Kind, Logged, Origin, Session, StoredMatch
from scorekeeper.core.source import Source, Subject, found
from scorekeeper.engine.match import Match, SomeMatch
from scorekeeper.engine.table import SomeRound, SomeTable
from scorekeeper.engine.verdict import Conflict


@dataclass(frozen=True)
class Settle(MatchIntent):
    """Saves the result of a comparison into a match, as one line of the log with one Undo."""

    compared_at: str
    """The id of the log's newest line when the copies were compared."""
    table: SomeTable
    unchanged: int
    """How many of the first rounds stay as they are."""
    rounds: tuple[SomeRound, ...]
    """The rounds that follow the unchanged rounds."""
    left_out: tuple[SomeRound, ...] = ()

    @classmethod
    def of(cls, result: Result, before: SomeMatch, compared_at: str) -> "Settle":
        pairs = zip(before.rounds, result.play.rounds, strict=False)
        unchanged = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        rounds = result.play.rounds[unchanged:]
        return cls(compared_at, result.play.table, unchanged, rounds, result.left_out)

    def edit(self, state: MatchState) -> Edit | None:
        old = state.match.play
        if next(iter(state.log)).id != self.compared_at:
            raise Conflict("compare_again")
        require(self.unchanged <= len(old.rounds))
        rounds = old.rounds[: self.unchanged] + self.rounds
        table = replace(self.table, last_serial=max(self.table.last_serial, old.table.last_serial))
        if (table, rounds) == (old.table, old.rounds) and not self.left_out:
            return None
        check_play(old.game, table, rounds)
        play = Match.of(old.game, table, rounds)
        return Edit(Kind.SETTLE, play, self.unchanged + 1, left_out=self.left_out)


@dataclass(frozen=True)
class Surroundings:
    evening: Evening
    sessions: Sequence[Session]
    earlier: Sequence[StoredMatch]
    """The matches that the new one follows, so far as the group has them."""
    successor: str | None
    """The match that follows the new one, if the group has it."""
    is_taken: bool
    is_session_taken: bool


@dataclass(frozen=True)
class AddWhole(Intent[Surroundings]):
    """Adds a match that only a phone has, under the links that it has there."""

    whole: Logged
    follows: tuple[str, ...] = ()
    """The matches whose people went on to this one."""

    @property
    def match(self) -> StoredMatch:
        return self.whole[0]

    def load(self, source: Source, subject: Subject, at: int) -> Surroundings:
        group, match = subject.needed_group(), self.match
        earlier = (found(source.match, each) for each in self.follows)
        later = found(source.match, match.successor) if match.successor else None
        is_here = later and later.group.id == group.id and later.deleted_at is None
        return Surroundings(
            Evening.read(source, group, match.started_at),
            source.sessions(group.id),
            [each for each in earlier if each and each.group.id == group.id],
            match.successor if is_here else None,
            source.is_taken(match.id) or source.is_taken(match.watch_id),
            source.is_taken(match.session.watch_id),
        )

    def decide(self, state: Surroundings, stamp: Stamp, now: int) -> list[Effect]:
        group, play, log = state.evening.group, self.match.play, self.whole[1]
        assert group
        if state.is_taken:
            raise Conflict("match_begun_elsewhere")
        require(log and rise([*(line.version for line in log), self.match.version + 1]))
        check_log(play.game, play.table, play.rounds, log)
        session = self._session(state, stamp)
        effects: list[Effect] = [] if session in state.sessions else [AddSession(group.id, session)]
        match = replace(
            self.match, group=group, session=session, changed_at=now, successor=state.successor
        )
        effects.append(AddMatch(match, log))
        if match.deleted_at is None:
            effects += [
                SetSuccessor(old.id, match.id)
                for old in state.earlier
                if old.successor in (None, state.successor)
            ]
        return effects

    def _session(self, state: Surroundings, stamp: Stamp) -> Session:
        own = self.match.session
        same = next((each for each in state.sessions if each.watch_id == own.watch_id), None)
        if same is None and own.origin is Origin.PLAYED:
            same = state.evening.open_session(self.match.started_at)
        watch_id = derived_id(self.match.id, stamp.id) if state.is_session_taken else own.watch_id
        return same or own._replace(number=state.evening.last_session_number + 1, watch_id=watch_id)


@dataclass(frozen=True)
class AddGroup(Intent[bool]):
    """Puts back a group that the server has lost, under its link. Its matches follow one by one."""

    group: Group

    def load(self, source: Source, subject: Subject, at: int) -> bool:
        """Whether the group is there already, as when another phone was first."""
        return subject.group is not None

    def decide(self, state: bool, stamp: Stamp, now: int) -> list[Effect]:
        return [] if state else [SaveGroup(self.group)]
