"""What every change to one match shares: its checks, and its line in the log."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.core.commands import (
    AddSession,
    Command,
    Effect,
    Log,
    SaveGroup,
    SaveMatch,
    SetSuccessor,
    Source,
    Stamp,
    derived_id,
)
from scorekeeper.core.names import naming
from scorekeeper.core.people import retired
from scorekeeper.core.records import (
    DAY_MILLISECONDS,
    Change,
    Group,
    Kind,
    MatchSummary,
    Origin,
    Placement,
    Session,
    Side,
    StoredMatch,
    Target,
    living,
    next_number,
    only_in,
)
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.table import SomeRound
from scorekeeper.model.verdict import Conflict, Impossible

NEVER_UNDONE = ("last_serial", "lineage")
"""No serial or id is ever given again, so undo must not put these back."""
_PLAYING = (Kind.ADD, Kind.HAND)


@dataclass(frozen=True)
class MatchState:
    match: StoredMatch
    log: Iterable[Change] = ()
    """Newest first. The log is read only as far as a decision needs."""
    successor: StoredMatch | None = None
    sessions: Callable[[], Sequence[Session]] = list
    """Reads the group's sessions."""
    summaries: Callable[[], Sequence[MatchSummary]] = list
    """Reads the group's matches."""
    neighbours: Callable[[], Sequence["MatchState"]] = list
    """Reads the session's other tables, as `tables_beside` finds them."""
    nearby: Callable[[], Sequence["MatchState"]] = list
    """Reads the other matches that one merge of two copies may have changed with this one."""

    @classmethod
    def read(cls, source: Source, match: StoredMatch) -> "MatchState":
        successor = source.match(match.successor) if match.successor else None
        return cls(
            match,
            Log(source, match),
            successor,
            lambda: source.sessions(match.group.id),
            lambda: source.summaries(match.group.id),
            lambda: [cls.alone(source, each.id) for each in tables_beside(source, match)],
            lambda: [cls.alone(source, each.id) for each in _within_a_day(source, match)],
        )

    @classmethod
    def alone(cls, source: Source, match_id: str) -> "MatchState":
        """Reads the state for a change that touches no other match."""
        match = source.match(match_id)
        return cls(match, Log(source, match), summaries=lambda: source.summaries(match.group.id))


def _within_a_day(source: Source, match: StoredMatch) -> list[MatchSummary]:
    others = living(source.summaries(match.group.id), but=match.id)
    return [each for each in others if abs(each.started_at - match.started_at) < DAY_MILLISECONDS]


def tables_beside(source: Source, match: StoredMatch) -> list[MatchSummary]:
    """The session's other matches of this game, finished or not.

    Only a game with a queue has any.
    """
    game, session = match.play.game, match.session
    if not game.table_size:
        return []
    others = living(source.summaries(match.group.id, session.number), but=match.id)
    beside = [each for each in others if each.game is game]
    if session.origin is Origin.PLAYED:
        return beside
    # A score sheet does not say which of its matches met.
    return [] if match.imported_by else [each for each in beside if not each.imported_by]


@dataclass(frozen=True)
class Edit:
    """A decided change. `play` differs in its table, and in at most round `number`.

    One that `Change.replaces_rounds` may differ in every round from `number` on.
    """

    kind: Kind
    play: SomeMatch
    number: int | None = None
    group: Group | None = None
    """The group, where the change added or renamed someone."""
    renamed: str | None = None
    player: str | None = None
    """The player whose hand was sent."""
    target: Target | None = None
    left_out: tuple[SomeRound, ...] = ()
    set_aside: Mapping[str, object] = field(default_factory=dict)
    absorbed: tuple[str, ...] = ()
    replaced: str | None = None
    """In a substitution, the player whose place `player` takes."""
    moves_to: Placement | None = None
    """The session that the match moves to. The session is added if the group lacks it."""


@dataclass(frozen=True, kw_only=True)
class MatchIntent(ABC):
    """A change to one match, as a value: it can wait in an outbox, or be offered as a choice."""

    knows_successor: bool = True
    """False from a phone that had not heard of a newer match."""

    def __call__(self, command: Command) -> list[Effect]:
        return self.decide(MatchState.read(command.source, command.match), command.stamp)

    @abstractmethod
    def edit(self, state: MatchState) -> Edit | None:
        """Returns None when the match already looks like this."""

    def offered(self) -> object | None:
        """The intent's entry, to show if the intent is refused."""
        return None

    def rival(self, play: SomeMatch) -> object | None:
        """The entry that someone else has made for the same round."""
        return None

    def insisted(self, play: SomeMatch) -> "MatchIntent | None":
        """The same wish, from a sender who has now seen the match as it is."""
        return None

    def yielded(self, play: SomeMatch) -> "MatchIntent | None":
        """What is left of the wish if the rival's entry stands wherever the two differ."""
        return None

    def decide(self, state: MatchState, stamp: Stamp) -> list[Effect]:
        match = state.match
        if match.deleted_at is not None:
            raise Conflict("match_deleted")
        check_version(match, stamp)
        with naming(match.names):
            edit = self.edit(state)
        if edit is None:
            return []
        effects: list[Effect] = []
        arrivals = set(edit.play.table.lineup) - set(match.play.table.lineup)
        if arrivals:
            edit = replace(edit, group=retired(edit.group or match.group, arrivals, False))
        if edit.replaced and edit.player:
            group = _after_substitution(state, edit, edit.replaced)
            edit = replace(edit, group=retired(group, {edit.player}, False))
        if edit.group:
            effects.append(SaveGroup(edit.group))
        session = match.session
        if edit.moves_to:
            sessions = state.sessions()
            session = _session_for(edit.moves_to, sessions, derived_id(match.id, "day", stamp.id))
            effects += [] if session in sessions else [AddSession(match.group.id, session)]
        effects.append(saved(match, session, edit, stamp))
        later = state.successor
        if later and _is_taken_up_again(match.play, edit, later.play):
            effects.append(SetSuccessor(match.id, None))
        elif later and edit.kind in _PLAYING and stamp.at >= later.started_at:
            if not self.knows_successor:
                raise Conflict("moved_on", field="round")
            # Played on in full knowledge, so the group has two tables.
            effects.append(SetSuccessor(match.id, None))
        return effects


def check_table_size(play: SomeMatch, count: int) -> None:
    few = play.game.table_size or 0
    if count < few:
        raise Impossible("table_too_small", rule="B18", field="players", few=few, count=count)


def without(play: SomeMatch, leaving: Collection[str]) -> SomeMatch:
    """The match once these people have gone to another table. The match ends if nobody stays."""
    table, lineup = play.table, play.table.lineup
    if set(lineup) <= set(leaving):
        return play.with_table(replace(table, ended=True))
    for player in table.lineup:
        if player in leaving:
            lineup = play.game.lineup_without(lineup, player)
    check_table_size(play, len(lineup))
    return play.with_table(replace(table, lineup=lineup))


def move_away(match: StoredMatch, players: Collection[str], to: str, stamp: Stamp) -> list[Effect]:
    """Takes these players out of `match`, for the match `to`. A finished match is left alone."""
    if match.play.over or match.successor or set(players).isdisjoint(match.play.table.lineup):
        return []
    return table_changed(match, without(match.play, players), to, stamp)


def table_changed(match: StoredMatch, play: SomeMatch, by: str, stamp: Stamp) -> list[Effect]:
    """Saves what the match `by` has done to this one. If that ends it, its phones go there."""
    if play.table == match.play.table:
        return []
    save = saved(match, match.session, Edit(Kind.TABLE, play), stamp)
    return [save, SetSuccessor(match.id, by)] if play.table.ended else [save]


def _is_taken_up_again(old: SomeMatch, edit: Edit, successor: SomeMatch) -> bool:
    """Whether its people are back: the rematch came of a wrong ending, or a table is reopened."""
    kind = edit.target.kind if edit.target else edit.kind
    is_reopened = bool(old.game.table_size) and kind is Kind.TABLE
    return old.over and not edit.play.over and (is_reopened or successor.is_untouched)


def _after_substitution(state: MatchState, edit: Edit, replaced: str) -> Group:
    """Someone who is left in no match is no longer listed, until an undo brings them back."""
    gone = only_in({replaced} - edit.play.scores.keys(), living(state.summaries(), state.match.id))
    return retired(edit.group or state.match.group, gone, True)


def led_past(matches: Iterable[MatchSummary], kept: str, gone: str) -> list[Effect]:
    """The match `gone` has become part of `kept`, so no phone is led to it any more."""
    successors = {each.id: each.successor for each in matches}
    effects: list[Effect] = []
    for match_id in (each for each, successor in successors.items() if successor == gone):
        passed = [kept]
        while (following := successors.get(passed[-1])) and following not in (gone, *passed):
            passed.append(following)
        onward = successors[gone] if successors[gone] not in passed else None
        effects.append(SetSuccessor(match_id, onward if match_id in passed else kept))
    return effects


def check_version(match: StoredMatch, stamp: Stamp) -> None:
    if stamp.if_version not in (None, match.version):
        raise Conflict("stale")


def _session_for(wanted: Placement, sessions: Sequence[Session], watch_id: str) -> Session:
    """An import or a join may have given the session another number."""
    alike = [s for s in sessions if (s.origin, s.started_at) == (wanted.origin, wanted.started_at)]
    added = wanted._replace(number=next_number(sessions)).as_session(watch_id)
    return max(alike, key=lambda each: each.number == wanted.number, default=added)


def saved(old: StoredMatch, session: Session, edit: Edit, stamp: Stamp) -> SaveMatch:
    line = Change(
        stamp.id, old.version + 1, stamp.at, stamp.actor, edit.kind, edit.number, target=edit.target
    )
    play, played_at = edit.play, old.played_at
    if edit.kind in (Kind.ADD, Kind.TABLE, Kind.SETTLE, Kind.RESCORE):
        play = _timed(old.play, play, stamp.at)
    if edit.kind in _PLAYING:
        played_at = max(played_at, stamp.at)
    elif edit.kind is Kind.SETTLE:
        played_at = max([played_at, *(each.entered_at or 0 for each in play.rounds)])
    new = replace(
        old,
        play=play,
        session=session,
        group=edit.group or old.group,
        version=line.version,
        changed_at=stamp.now,
        played_at=played_at,
    )
    before, after = _side(old, new, edit, line), _side(new, old, edit, line)
    after = replace(after, left_out=edit.left_out, set_aside=edit.set_aside, absorbed=edit.absorbed)
    if edit.replaced:
        before, after = replace(before, player=edit.replaced), replace(after, player=edit.player)
    if edit.moves_to:
        before = replace(before, session=Placement.of(old.session))
        after = replace(after, session=Placement.of(session))
    return SaveMatch(new, replace(line, before=before, after=after))


def _timed(old: SomeMatch, new: SomeMatch, at: int) -> SomeMatch:
    """Notes when a new round, adjustment or joining was entered."""
    rounds, table = new.rounds, new.table
    if len(rounds) > len(old.rounds) and not (rounds[-1].ids or rounds[-1].entered_at):
        rounds = (*rounds[:-1], replace(rounds[-1], entered_at=at))
    adjustments, joinings = table.adjustments, table.joinings
    if len(adjustments) > len(old.table.adjustments) and not adjustments[-1].ids:
        newest = replace(adjustments[-1], entered_at=at)
        table = replace(table, adjustments=(*adjustments[:-1], newest))
    if came := joinings.keys() - old.table.joinings.keys():
        timed = {p: replace(joinings[p], entered_at=joinings[p].entered_at or at) for p in came}
        table = replace(table, joinings=joinings | timed)
    return replace(new, rounds=rounds, table=table)


def _side(own: StoredMatch, other: StoredMatch, edit: Edit, line: Change) -> Side:
    """The parts of `own` that differ from `other`, for one side of a log line."""
    others = vars(other.play.table)
    table = {
        name: value
        for name, value in vars(own.play.table).items()
        if value is not others[name] and name not in NEVER_UNDONE and value != others[name]
    }
    rounds, played = own.play.rounds, None
    if line.replaces_rounds:
        return Side(table, rounds=rounds[(edit.number or 1) - 1 :])
    lacks_the_round = len(rounds) < len(other.play.rounds)
    if edit.number and edit.number <= len(rounds) and not lacks_the_round:
        played = rounds[edit.number - 1]
    name = {edit.renamed: own.names[edit.renamed]} if edit.renamed else {}
    return Side(table, played, name, edit.player)
