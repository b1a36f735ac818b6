"""Where the phone's copy and the server's have gone apart, and what each side then holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scorekeeper.core.comparison.compare import Comparison, compare
from scorekeeper.core.comparison.lines import Copy
from scorekeeper.core.comparison.own_copy import as_it_was, rewound_to_shared
from scorekeeper.core.comparison.results import Result
from scorekeeper.core.comparison.rows import Choices
from scorekeeper.core.comparison.same_table import Sitting
from scorekeeper.core.group.identity import number_of
from scorekeeper.core.group.merges import play_with_ids
from scorekeeper.core.group.people import enrol
from scorekeeper.core.records import Change, Group, StoredMatch
from scorekeeper.device.storage.memory import MemoryTransaction
from scorekeeper.device.syncing.own_copies import OwnCopies
from scorekeeper.engine.table import SomeRound
from scorekeeper.engine.verdict import Problem
from scorekeeper.formats.replica import mark
from scorekeeper.sync import quick_path
from scorekeeper.sync.sent_commands import Base, Sent


@dataclass(frozen=True)
class Fork:
    name: str
    """The strand that could not go in. For what a server has lost, the group's id."""
    group_id: str
    match_ids: Sequence[str]
    commands: Sequence[Sent]
    is_loss: bool
    bases: dict[str, Base]
    own: OwnCopies
    mine: MemoryTransaction
    """The phone's own copies, with whatever has been played on them since."""
    theirs: MemoryTransaction
    """The server's copies, with the phone's other commands."""
    confirmed: int
    """The highest player number that came from the server."""

    @cached_property
    def group(self) -> Group:
        return self.mine.group(self.group_id)

    @property
    def failed(self) -> list[tuple[Sent, Problem]]:
        return [(sent, problem) for sent, problem in self.own.failed if sent in self.commands]

    @cached_property
    def _own_matches(self) -> list[StoredMatch]:
        present = (each for each in self.match_ids if each in self.mine.contents.matches)
        return sorted(map(self.mine.match, present), key=lambda match: match.started_at)

    @cached_property
    def _their_matches(self) -> dict[str, StoredMatch]:
        """Their copies of the same matches, and any match in which they kept the same deals."""
        ids = [each for each in self.match_ids if each in self.theirs.contents.matches]
        base = self.bases.get(self.match_ids[0])
        for match in () if self.is_loss else self._own_matches:
            ids += [each.id for each in quick_path.rivals(self.theirs, match, base, self.bases)]
            ids += self._gone_back_to(match)
        return {each: self.theirs.match(each) for each in ids}

    def _gone_back_to(self, match: StoredMatch) -> list[str]:
        """If they have deleted this match, the same table's older ones that are going on again."""
        kept = self.theirs.contents.matches.get(match.id)
        if kept is None or kept.summary.deleted_at is None:
            return []
        sitting = Sitting.summed_up(kept.summary)
        return [
            each.id
            for each in self.theirs.summaries(self.group_id)
            if each.is_going
            and each.deleted_at is None
            and each.id not in self.bases
            and sitting.is_same_table(Sitting.summed_up(each))
        ]

    @property
    def mark(self) -> str:
        """Changes whenever either side does."""
        theirs = [(each, self.last_line(each)) for each in self._their_matches]
        return mark(theirs, [sent.id for sent in self.commands], self.match_ids)

    def compared(self, choices: Choices) -> Comparison:
        theirs = {each.id: self._their_copy(each) for each in self._their_matches.values()}
        settled = self._settled_up_to()
        mine = [
            replace(
                _copy_of(each),
                settled_up_to=settled.get(each.id, 0),
                left_out=self.left_out(each.id),
            )
            for each in self._own_matches
        ]
        absent = [each for each in mine if self.is_loss and each.id not in theirs]
        mine = [each for each in mine if each not in absent]
        base = [each for match_id in theirs if (each := self._base(match_id))]
        for earlier in self._seen_but_not_touched(theirs):
            base.append(earlier)
            mine.append(replace(earlier))
        comparison = compare(base, mine, list(theirs.values()), choices)
        put_back = (Result(each.play, each, None, is_deleted=each.is_deleted) for each in absent)
        return replace(comparison, results=[*comparison.results, *put_back])

    def _settled_up_to(self) -> dict[str, int]:
        """The last serial of each match in a comparison that was overtaken before it went in."""
        serials = {}
        for sent in self.commands:
            if sent.kind in ("settle", "add_whole"):
                table = sent.intent.get("match", sent.intent)["table"]
                serials[sent.matches[0]] = table["last_serial"]
        return serials

    def left_out(self, match_id: str) -> tuple[SomeRound, ...]:
        """The rounds chosen against in a comparison that was overtaken before it went in."""
        return tuple(played for line in self.own_lines(match_id) for played in line.after.left_out)

    def own_lines(self, match_id: str) -> list[Change]:
        """What this fork's commands have written in the phone's own log of a match."""
        kept, waiting = (
            self.mine.contents.matches.get(match_id),
            {sent.id for sent in self.commands},
        )
        return [line for line in kept.log if line.id in waiting] if kept else []

    def _their_copy(self, match: StoredMatch) -> Copy:
        """A phone's own copies and the server's may number the people whom it added differently."""
        added = [each for each in match.group.people if number_of(each.id) > self.confirmed]
        _, ids = enrol(self.group, [each.name for each in added])
        by_name = {each.id: player for each, player in zip(added, ids, strict=True)}
        copy = _copy_of(match)
        if all(old == new for old, new in by_name.items()):
            return copy
        return replace(copy, play=play_with_ids(copy.play, lambda each: by_name.get(each, each)))

    def _base(self, match_id: str) -> Copy | None:
        if match_id not in self.own.bases:
            return None
        match, log = self.own.bases[match_id]
        play = rewound_to_shared(match.play, log, self.theirs.contents.matches[match_id].log)
        return replace(_copy_of(match), play=play) if play else None

    def _seen_but_not_touched(self, theirs: dict[str, Copy]) -> Iterator[Copy]:
        """A match that the phone left for a new one, as it was at that moment."""
        base = self.bases.get(self.match_ids[0])
        unseen = {*quick_path.unseen_matches(self.theirs, self.group_id, base), *self.match_ids}
        for copy in (each for each in theirs.values() if each.id not in unseen):
            log = self.theirs.contents.matches[copy.id].log
            yield replace(copy, play=as_it_was(copy.play, log, self._own_matches[0].started_at))

    def rounds_missing(self, comparison: Comparison) -> int:
        """How many rounds the server would gain."""
        present = (each for each in comparison.results if not each.is_deleted)
        gains = (
            len(r.play.rounds) - (len(r.theirs.play.rounds) if r.theirs else 0) for r in present
        )
        return sum(max(gain, 0) for gain in gains)

    def last_line(self, match_id: str) -> str:
        return self.theirs.contents.matches[match_id].log[-1].id


def _copy_of(match: StoredMatch) -> Copy:
    return Copy(match.id, match.started_at, match.play, match.deleted_at is not None)
