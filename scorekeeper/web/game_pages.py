"""What a game fills in for the pages.

Its templates are in `templates/<key>/`. Only `fields.html` is needed: `templates/game/` has plain
versions of the others.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Generic, NamedTuple, Protocol, TypeVar

from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorekeeper.core.match.table_changes import Step
from scorekeeper.core.records import Names, Side
from scorekeeper.engine.codec import JsonObject
from scorekeeper.engine.game import Game
from scorekeeper.engine.house_rules import HouseRules, RulesT
from scorekeeper.engine.match import Match
from scorekeeper.engine.table import (
    Counts,
    EntryT,
    Lineup,
    Result,
    ResultT,
    Round,
    SomeTable,
    TableT,
    Tally,
)
from scorekeeper.engine.verdict import Note, note
from scorekeeper.web.views.charts import Chart
from scorekeeper.wording.phrases import counted

EntryT_co = TypeVar("EntryT_co", covariant=True)


class EntryForm(Protocol[EntryT_co]):
    def entry(self) -> EntryT_co: ...


class Figure(NamedTuple):
    label: str
    value: str
    detail: str = ""
    """The counts behind a rate."""


class GamePages(ABC, Generic[RulesT, TableT, EntryT, ResultT]):
    game: Game[RulesT, TableT, EntryT, ResultT]
    tagline: str
    emblem: str
    """The cards that stand for the game on the home page."""

    @abstractmethod
    def sent_form(self) -> EntryForm[EntryT]: ...

    @abstractmethod
    def filled_form(self, seats: Lineup, entry: EntryT | None) -> EntryForm[EntryT]: ...

    @abstractmethod
    def describe_entry(self, entry: EntryT, names: Names) -> str: ...

    # The rest has plain defaults.

    blueprint: Blueprint | None = None
    """Routes of its own."""
    scripts: tuple[str, ...] = ()
    """The scoreboard's script, and then what it imports, so that all load at once."""
    seating_hint = ""
    join_label = "Join the match"
    has_referee = False

    def entry_lines(self, entry: EntryT, names: Names) -> list[str]:
        """The same in parts, to be compared with a rival's."""
        return [self.describe_entry(entry, names)]

    def template(self, name: str) -> list[str]:
        return [f"{self.game.key}/{name}.html", f"game/{name}.html"]

    def goal(self, rules: RulesT) -> str:
        return "no limit"

    def summary(self, rules: RulesT) -> str:
        return self.goal(rules)

    def playing_on(self, play: Match[RulesT, TableT, EntryT, ResultT]) -> dict[str, int]:
        """Limits to suggest for a match that has reached its own."""
        return {}

    def announcements(self, play: Match[RulesT, TableT, EntryT, ResultT]) -> list[Note]:
        """What the table is told about the latest round."""
        winners, word = play.rounds[-1].result.winners, self.game.round_word
        return [note("round_won", winners=winners, word=word, number=len(play.rounds))]

    def script_data(self, play: Match[RulesT, TableT, EntryT, ResultT], shown: range) -> JsonObject:
        """What the game's script needs, given the numbers of the rounds on the page."""
        return {}

    def preview(self, played: Round[RulesT, EntryT, ResultT], names: Names) -> JsonObject:
        return {"message": self.describe_entry(played.entry, names)}

    def player_steps(
        self, play: Match[RulesT, TableT, EntryT, ResultT], action: str, player: str
    ) -> list[Step]:
        """What the game's own fields on the players' page ask for."""
        return []

    def logged_entry(self, side: Side) -> object | None:
        """What had been entered, on one side of a change."""
        return side.round.entry if side.round else None

    def table_notes(self, before: Side, after: Side) -> Iterator[Note]:
        """What a change did to the game's own part of the table."""
        return iter(())

    def table_target(self, before: Side, after: Side) -> Note | None:
        """What Undo calls such a change."""
        return None

    def as_correction(self, sent: EntryT, was: EntryT | None) -> EntryT:
        """What a form means, given the saved entry that it began from."""
        return sent

    def has_sheet(self, play: Match[RulesT, TableT, EntryT, ResultT]) -> bool:
        return bool(play.rounds)

    def deciders(self, play: Match[RulesT, TableT, EntryT, ResultT]) -> list[Note]:
        """What decided a match that has a winner."""
        won, word = play.tally[play.winners[0]].get("rounds_won", 0), self.game.round_word
        played = counted(len(play.rounds), word)
        return [note("decided_by_wins", winners=play.winners[:1], won=won, played=played)]

    def chart(self, play: Match[RulesT, TableT, EntryT, ResultT]) -> Chart | None:
        return None

    def session_figures(self, counts: Counts) -> list[Figure]:
        won, word = counts.get("rounds_won", 0), self.game.round_word.capitalize()
        return [
            Figure("Matches won", str(counts.get("matches_won", 0))),
            Figure(f"{word}s won", str(won), f"of {counts.get('rounds', 0)}"),
        ]

    def career_figures(self, counts: Counts) -> list[Figure]:
        """The first three go in the group's table."""
        return self.session_figures(counts)

    def merit(self, counts: Counts) -> tuple[float, ...]:
        """Sorts a session's players, best first."""
        return -counts.get("matches_won", 0), -counts.get("rounds_won", 0)

    def highlights(self, totals: Tally) -> list[tuple[str, Note]]:
        """A session's moments, each with its title."""
        return []

    def referee_page(self) -> ResponseReturnValue | None:
        return None


SomePages = GamePages[HouseRules, SomeTable, object, Result]


def raised_limits(rules: HouseRules, further: Mapping[str, int]) -> dict[str, int]:
    """Those of the suggested limits that the table has, and that are higher than its own."""
    raised = {}
    for key, suggested in further.items():
        own = getattr(rules, key)
        if own is not None and suggested > own:
            raised[key] = suggested
    return raised


def share_of(label: str, count: int, whole: int) -> Figure:
    """A count, with its rate beside it."""
    rate = f" · {count / whole:.0%}" if whole else ""
    return Figure(label, str(count), f"of {whole}{rate}")


def average(label: str, total: int, count: int, noun: str) -> Figure:
    value = f"{total / count:.1f}".replace("-", "−") if count else "–"
    return Figure(label, value, f"in {counted(count, noun)}")
