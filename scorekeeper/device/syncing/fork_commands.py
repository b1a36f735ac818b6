"""The commands that take the place of a fork's own, once its copies have been compared."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from scorekeeper.core.comparison.compare import Comparison
from scorekeeper.core.comparison.results import Result
from scorekeeper.core.comparison.settling import AddWhole, Settle
from scorekeeper.core.group.days import known_day
from scorekeeper.core.group.deletion import DeleteMatch, RestoreMatch
from scorekeeper.core.group.new_matches import new_match
from scorekeeper.core.match.put_right import SetDay
from scorekeeper.core.records import Change, Kind, Logged, Side, StoredMatch
from scorekeeper.core.source import Subject
from scorekeeper.device.syncing.forks import Fork
from scorekeeper.services.sender import new_seed
from scorekeeper.services.writing import SomeIntent
from scorekeeper.sync.sent_commands import Sent

Addressed = tuple[Subject, SomeIntent]


class ForkCommands:
    def __init__(self, fork: Fork, comparison: Comparison, actor: str) -> None:
        self._fork, self._actor = fork, actor
        self.moved: dict[str, str] = {}
        """Where each match of the phone's will be found, if that is under another id."""
        self.intents: list[Addressed] = []
        self._before: str | None = None
        self._results = [each for each in comparison.results if not each.is_deleted]
        kept = {result.mine.id for result in comparison.results if result.mine}
        self._dropped = [each for each in fork.match_ids if each not in kept]
        for result in comparison.results:
            self.intents += self._carrying_out(result)
        self.moved |= {each: self._place_of(each) for each in self._dropped}

    def _carrying_out(self, result: Result) -> Iterator[Addressed]:
        fork, mine = self._fork, result.mine
        match_id = result.theirs.id if result.theirs else self._known_to_both(result)
        if match_id is None:
            added = self._added(result)
            match_id = added.match.id
            yield Subject(fork.group), added
        else:
            yield from self._settled(result, replace(fork.theirs.match(match_id), group=fork.group))
        if mine and mine.id != match_id:
            self.moved[mine.id] = match_id
        self._before = self._before if result.is_deleted else match_id

    def _known_to_both(self, result: Result) -> str | None:
        """A match that they have deleted is on my sheet alone, but keeps its id."""
        assert result.mine
        match_id, fork = result.mine.id, self._fork
        is_shared = match_id in fork.own.bases and match_id in fork.theirs.contents.matches
        return match_id if is_shared else None

    def _settled(self, result: Result, match: StoredMatch) -> Iterator[Addressed]:
        subject, was_deleted = Subject(match.group, match), match.deleted_at is not None
        if result.is_deleted:
            if not was_deleted:
                yield subject, DeleteMatch()
            return
        if was_deleted:
            yield subject, RestoreMatch()
        result = replace(result, left_out=(*self._fork.left_out(match.id), *result.left_out))
        before, play = result.theirs.play if result.theirs else match.play, result.play
        if (before.table, before.rounds) != (play.table, play.rounds) or result.left_out:
            yield subject, Settle.of(result, before, self._fork.last_line(match.id))
        if day := self._day_given(result):
            yield subject, SetDay(day)

    def _day_given(self, result: Result) -> date | None:
        """The day is no part of a sheet, so the comparison knows nothing of it."""
        fork, mine = self._fork, result.mine
        if mine and any(line.after.session for line in fork.own_lines(mine.id)):
            return known_day(fork.mine.match(mine.id).session)
        return None

    def _added(self, result: Result) -> AddWhole:
        assert result.mine
        fork, own_id = self._fork, result.mine.id
        match, log = self._whole(result)
        if fork.theirs.is_taken(match.id):  # they began another match from the same one
            fresh = new_match(new_seed(), fork.group, match.session, match.play, 0, 0)
            match = replace(match, id=fresh.id, watch_id=fresh.watch_id, reference=fresh.reference)
        earlier = (each for each in fork.mine.summaries(fork.group_id) if each.successor == own_id)
        follows = tuple(self._place_of(each.id) for each in earlier)
        return AddWhole((replace(match, successor=self._theirs_after(result)), log), follows)

    def _theirs_after(self, result: Result) -> str | None:
        """Their match that comes next at this table, when the phone's own goes in before it."""
        if result.is_deleted or not result.play.over:
            return None
        players = set(result.play.table.lineup)
        later = self._results[self._results.index(result) + 1 :]
        after = next((each for each in later if players & set(each.play.table.lineup)), None)
        return after.theirs.id if after and after.theirs else None

    def _whole(self, result: Result) -> Logged:
        """With its own log, unless the comparison has given it other rounds."""
        assert result.mine
        match = self._fork.mine.match(result.mine.id)
        log = list(self._fork.mine.contents.matches[match.id].log)
        if (match.play.table, match.play.rounds) == (result.play.table, result.play.rounds):
            return match, log
        after = Side(rounds=result.play.rounds, left_out=result.left_out)
        at, version = self._fork.mine.now, match.version + 1
        line = Change(new_seed(), version, at, self._actor, Kind.SETTLE, 1, after=after)
        return replace(match, play=result.play, version=version), [log[0], line]

    def _place_of(self, match_id: str) -> str:
        """A rematch that was left out has become part of the match before it."""
        if match_id in self._dropped and self._before:
            return self._before
        return self.moved.get(match_id, match_id)


def as_group_rename(sent: Sent) -> Sent:
    """A rename made from a match's page still holds when the match's own commands are replaced."""
    assert sent.rename
    player, name = sent.rename
    intent = {"do": "change_person", "player": player, "name": name, "retired": None}
    return replace(sent, id=new_seed(), match=None, intent=intent, strand="")
