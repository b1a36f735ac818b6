"""Two copies of a match's table: its rules, its people, and the round in play."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorekeeper.core.copies import parts
from scorekeeper.core.copies.copy import Copy, Pair, ahead_of, later_change
from scorekeeper.core.copies.lines import Line
from scorekeeper.core.copies.parts import RULE, Parts
from scorekeeper.core.copies.questions import (
    EITHER,
    Option,
    Questions,
    Row,
    RuleSetting,
    Shown,
    Topic,
)
from scorekeeper.core.names import MAX_PEOPLE
from scorekeeper.model.game import parts_called
from scorekeeper.model.house_rules import HouseRules, amend, declared
from scorekeeper.model.lineage import Dot
from scorekeeper.model.table import Adjustment, Lineup, Round, SomeRound, SomeTable
from scorekeeper.model.verdict import Note, note


@dataclass
class Settings:
    """Merges part by part, and collects the revision of each part that it takes."""

    pair: Pair
    questions: Questions
    revisions: dict[str, Dot] = field(default_factory=dict)

    def merged(
        self,
        parts_of: Callable[[Copy], Parts],
        copies: Sequence[Copy],
        settle: Callable[[str], Copy],
    ) -> Parts:
        """`settle` gives the copy whose part stands, where both have changed it."""
        held = {copy: parts_of(copy) for copy in copies}
        merged = {}
        for name in dict.fromkeys(name for each in held.values() for name in each):
            source = self.source(name, held, settle)
            if name in held[source]:
                merged[name] = held[source][name]
        return merged

    def source(self, name: str, held: Mapping[Copy, Parts], settle: Callable[[str], Copy]) -> Copy:
        first, *others = held
        source = (self.later(name, first, *others) or ahead_of(first, *others)) if others else first
        if source is None:
            is_same = held[first].get(name) == held[others[0]].get(name)
            source = (
                max(held, key=lambda copy: _revision(copy, name) or ()) if is_same else settle(name)
            )
        if dot := _revision(source, name):
            self.revisions[name] = dot
        return source

    @staticmethod
    def later(name: str, first: Copy, second: Copy) -> Copy | None:
        return later_change(first, _revision(first, name), second, _revision(second, name))

    def table(self, rounds: Sequence[Line], absorbed: Sequence[Copy]) -> SomeTable:
        """The table after these rounds, but for its adjustments, joinings and hands."""
        pair, game = self.pair, self.pair.match.play.game
        ahead = self._ahead(rounds)

        def settle(name: str) -> Copy:
            if name == "notes" or name.startswith((RULE, "start:")):
                return self._ask(name)
            if name.startswith("here:") and not any(_revision(c, name) for c in pair.copies):
                return next(c for c in pair.copies if name in parts.setting_parts(c.match))
            return ahead

        self.revisions |= {
            n: dot for c in pair.copies for n, dot in c.match.lineage.revisions.items()
        }
        values = self.merged(
            lambda copy: parts.rule_parts(copy.play.table.rules), pair.copies, settle
        )
        rules = amend(game.standard, {name.removeprefix(RULE): v for name, v in values.items()})
        lasting = self.merged(lambda copy: parts.setting_parts(copy.match), pair.copies, settle)
        for copy in absorbed:  # which went on from these, and so knows who came and went
            later = parts.setting_parts(copy.match)
            changed = [
                name
                for name, dot in copy.match.lineage.revisions.items()
                if name.startswith(("ended", "here:"))
                and not any(each.has_seen(dot) for each in pair.copies)
            ]
            lasting = {n: v for n, v in lasting.items() if n not in changed}
            lasting |= {name: later[name] for name in changed if name in later}
        level = level_copies(pair, rounds)
        roles = self.merged(lambda copy: parts.role_parts(copy.play.table), level, lambda _: ahead)
        table = replace(
            pair.match.play.table,
            rules=rules,
            lineup=self._lineup(lasting, rules, rounds, ahead),
            dealer=roles.get("dealer"),
            starter=roles.get("starter"),
            notes=lasting.get("notes", ""),
            ended="ended" in lasting,
            practice="practice" in lasting,
            final="final" in lasting,
        )
        starts = _starts_brought_along(pair, rounds) | parts_called("start", lasting)
        return replace(table, starts=starts, adjustments=()).without_hands()

    def _ahead(self, rounds: Sequence[Line]) -> Copy:
        """The copy that knows most of how the table sits now."""

        def merit(copy: Copy) -> tuple[object, ...]:
            held = [place for place, line in enumerate(rounds) if line.held_by(copy)]
            last = rounds[held[-1]] if held else None
            was_right = last is not None and _says_the_same(last.held_by(copy), last.entry)
            return (
                held[-1:],
                was_right,
                copy.match.played_at,
                sorted(copy.match.lineage.seen.items()),
            )

        return max(self.pair.copies, key=merit)

    def _ask(self, name: str) -> Copy:
        own, arriving = self.pair.copies
        # A match that was begun later may have been carried on from the other's totals.
        first = min(self.pair.copies, key=lambda c: (c.match.started_at, _revision(c, name) or ()))
        subject, shown = _setting(name, own)[0], [_setting(name, c)[1] for c in (own, arriving)]
        key, fallback = f"{self.pair.key}-{name}", EITHER[first is arriving]
        row = Row(Topic.SETTING, key, shown[0], shown[1], EITHER, fallback, subject=subject)
        return own if self.questions.ask(row) is Option.OWN else arriving

    def _lineup(
        self, lasting: Parts, rules: HouseRules, rounds: Sequence[Line], ahead: Copy
    ) -> Lineup:
        game, lineup = ahead.play.game, lasting["seats"]
        last = rounds[-1].entry if rounds else None
        here = dict.fromkeys(parts_called("here", lasting))
        if last and not isinstance(last, Adjustment):
            if any(held.copy not in self.pair.copies for held in rounds[-1].held):
                # Whoever came along with a round from another match is still here.
                here |= dict.fromkeys(p for p in last.lineup if f"here:{p}" not in self.revisions)
            if game.table_size and len(level := level_copies(self.pair, rounds)) < 2:
                lineup = ahead.play.table.lineup if level else game.lineup_after(last)
        others = sorted(here.keys() - set(lineup), key=lambda player: self._seat(player))
        lineup = (*lineup, *others)
        for player in [each for each in lineup if each not in here]:
            # A table that would be too small keeps its players.
            if game.can_play(rules, len(lineup[1:])) or not game.can_play(rules, len(lineup)):
                lineup = game.lineup_without(lineup, player)
        while len(lineup) > len(ahead.play.table.lineup) and not game.can_play(rules, len(lineup)):
            lineup = lineup[:-1]  # both copies added someone to a table that had one seat left
        return tuple(lineup)

    def _seat(self, player: str) -> tuple[int, str]:
        lineups = (copy.play.table.lineup for copy in self.pair.copies)
        seat = min((each.index(player) for each in lineups if player in each), default=MAX_PEOPLE)
        return seat, player


def level_copies(pair: Pair, rounds: Sequence[Line]) -> list[Copy]:
    """The copies whose round in play is the merged match's."""
    return [copy for copy in pair.copies if is_level(copy, rounds)]


def is_level(copy: Copy, rounds: Sequence[Line]) -> bool:
    return not rounds or rounds[-1].held_by(copy) is not None


def _revision(copy: Copy, name: str) -> Dot | None:
    return copy.match.lineage.revisions.get(name)


def _says_the_same(first: SomeRound | Adjustment | None, second: SomeRound | Adjustment) -> bool:
    if isinstance(first, Round) and isinstance(second, Round):
        return (first.lineup, first.result) == (second.lineup, second.result)
    return False


def _starts_brought_along(pair: Pair, rounds: Sequence[Line]) -> dict[str, int]:
    """A newcomer keeps a typed start, though their copy had put them in another match."""
    known = {player for copy in pair.copies for player in copy.play.scores}
    moved = (held for line in rounds for held in line.held if held.copy not in pair.copies)
    plays = {held.copy: held.copy.play for held in moved}.values()
    typed = (each for play in plays for each in play.table.starts.items())
    return {player: total for player, total in typed if player not in known}


def _setting(name: str, copy: Copy) -> tuple[Note, Shown]:
    """What a row about this part is called, and what this copy has in it."""
    table = copy.play.table
    if name.startswith(RULE):
        key = name.removeprefix(RULE)
        label = declared(table.rules)[key].label
        return note("shown_text", text=label), RuleSetting(table.rules, key)
    if name == "notes":
        return note("row_notes"), note("shown_text", text=table.notes)
    player = name.partition(":")[2]
    total = table.starts.get(player)
    shown = note("shown_no_start") if total is None else note("shown_total", total=total)
    return note("row_start", player=player), shown
