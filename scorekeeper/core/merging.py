"""Two players who are one person. A merge cannot be undone, so it never changes a result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scorekeeper.core.commands import Effect, Intent, RewriteMatch, SaveGroup, Stamp
from scorekeeper.core.names import naming
from scorekeeper.core.people import person_in
from scorekeeper.core.records import Change, Group, Kind, Side, StoredMatch
from scorekeeper.engine.codec import PlayerIds, SomeFields
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.match import Match, SomeMatch
from scorekeeper.engine.stored import codecs
from scorekeeper.engine.table import SomeRound
from scorekeeper.engine.verdict import Conflict, Impossible


@dataclass(frozen=True)
class WholeGroup:
    group: Group
    matches: Iterable[tuple[StoredMatch, Sequence[Change]]]
    """Each with its log, oldest line first."""


@dataclass(frozen=True)
class MergePlayers(Intent[WholeGroup]):
    """Gives all of the games of `gone` to `kept`, who keeps the name."""

    kept: str
    gone: str

    def decide(self, state: WholeGroup, stamp: Stamp, now: int) -> list[Effect]:
        kept, gone = (person_in(state.group, player) for player in (self.kept, self.gone))
        if kept == gone:
            raise Impossible("merge_self", field="merge")
        group = replace(state.group, people=tuple(p for p in state.group.people if p != gone))
        effects: list[Effect] = []
        for match, log in state.matches:
            with naming(state.group.names):
                play = self._merged_match(match.play)
            lines = [self._merged_change(play.game, change) for change in log]
            sides = [(line.before, line.after) for line in lines]
            if play != match.play or sides != [(line.before, line.after) for line in log]:
                match = replace(match, play=play, version=match.version + 1, changed_at=now)
                lines.append(
                    Change(stamp.id, match.version, now, self._id(stamp.actor), Kind.MERGE)
                )
            if lines != list(log):
                effects.append(RewriteMatch(replace(match, group=group), lines))
        return [*effects, SaveGroup(group, changes_names=True)]

    def _id(self, player: str) -> str:
        return self.kept if player == self.gone else player

    def _merged_match(self, play: SomeMatch) -> SomeMatch:
        game, pair = play.game, (self.kept, self.gone)
        if any(played.result.marks.keys() >= set(pair) for played in play.rounds):
            raise Conflict("merge_met", field="merge", players=pair)
        ready = game.before_merge(play, pair)
        table = ready.table
        if set(table.lineup) >= set(pair):
            later = max(pair, key=table.lineup.index)
            table = replace(table, lineup=game.lineup_without(table.lineup, later))
            try:
                game.check_lineup(table.rules, len(table.lineup))
            except Impossible as problem:
                raise Conflict("merge_seated", field="merge", players=pair) from problem
        rounds = [self._merged_round(game, played) for played in ready.rounds]
        merged = Match.of(game, codecs(game).table.with_ids(table, self._id), rounds)
        if merged.over != play.over or set(merged.winners) != set(map(self._id, play.winners)):
            raise Conflict("merge_changes_result", field="merge", players=pair, game=game.title)
        return merged

    def _merged_round(self, game: SomeGame, played: SomeRound) -> SomeRound:
        pair = (self.kept, self.gone)
        if set(played.lineup) >= set(pair):  # one sat while the other waited
            later = max(pair, key=played.lineup.index)
            played = replace(played, lineup=tuple(p for p in played.lineup if p != later))
        return codecs(game).round.with_ids(played, self._id)

    def _merged_change(self, game: SomeGame, change: Change) -> Change:
        return replace(
            change,
            actor=self._id(change.actor),
            before=_side_with_ids(game, change.before, self._id),
            after=_side_with_ids(game, change.after, self._id),
        )


def _side_with_ids(game: SomeGame, side: Side, ids: PlayerIds) -> Side:
    stored = codecs(game)
    return Side(
        SomeFields(stored.table.fields).with_ids(side.table, ids),
        stored.round.with_ids(side.round, ids) if side.round else None,
        {ids(player): name for player, name in side.name.items()},
        ids(side.player) if side.player else None,
    )
