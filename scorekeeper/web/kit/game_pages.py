"""Everything that the shared pages ask of a game.

A game must give a `GamePages` with the six members under "Required", and the template
`templates/KEY/fields.html`, which is given the `form`, the `seats` and the `names`.
Every other member has a default.
To replace a part of a page, a game overrides the method that returns the part's view.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Generic, NamedTuple, Protocol, TypeVar

from flask import Blueprint
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper import registry
from scorekeeper.core.match.table_changes import Step
from scorekeeper.core.records import Names, StoredMatch
from scorekeeper.model.game import Game
from scorekeeper.model.house_rules import HouseRules, NumberTable, RulesT, declared
from scorekeeper.model.match import Match
from scorekeeper.model.table import (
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
from scorekeeper.model.verdict import Note, NotFound, note
from scorekeeper.web.kit.charts import Chart
from scorekeeper.web.kit.figures import Figure, out_of
from scorekeeper.web.kit.labels import Part
from scorekeeper.web.kit.navigation import Link
from scorekeeper.web.kit.rule_fields import setting_text
from scorekeeper.web.kit.script_data import Preview
from scorekeeper.web.kit.view import View
from scorekeeper.wording import Label, _, counted
from scorekeeper.wording.phrases import isolated, joined

EntryT_co = TypeVar("EntryT_co", covariant=True)


class Article(NamedTuple):
    id: str
    title: str
    questions: Sequence[str]
    """What people ask that this article answers."""
    html: Markup


@dataclass(frozen=True)
class BookReader:
    """Who reads the rule book: their house rules, and the articles drawn for them."""

    rules: HouseRules
    is_at_table: bool
    articles: list[Article] = field(default_factory=list)

    def settings(self, rule_id: str) -> dict[str, str]:
        """The house rules that vary one rule, by label. Cards' values are drawn as cards."""
        return {
            rule.label: setting_text(self.rules, key)
            for key, rule in declared(self.rules).items()
            if rule.rule == rule_id and not isinstance(rule.allowed, NumberTable)
        }

    def reads(self, rule_id: str, title: str, questions: Sequence[str], html: Markup) -> Markup:
        """Keeps an article as it is drawn, for a search to rank."""
        self.articles.append(Article(rule_id, title, questions, html))
        return html


class EntryForm(Protocol[EntryT_co]):
    def entry(self) -> EntryT_co:
        """What was typed. Raises a `Problem` if the form is not valid."""


class FirstQuestion(NamedTuple):
    """The one thing that a new table is asked."""

    text: str
    answers: Mapping[str, str]
    """By the preset that each chooses."""

    def answer_for(self, preset: str) -> str:
        return preset if preset in self.answers else next(iter(self.answers))


class GamePages(ABC, Generic[RulesT, TableT, EntryT, ResultT]):
    # Required

    game: Game[RulesT, TableT, EntryT, ResultT]
    tagline: str
    emblem: str
    """The cards that stand for the game on the home page, such as "AS 2C KH"."""

    @abstractmethod
    def sent_form(self) -> EntryForm[EntryT]:
        """The entry form as this request sent it."""

    @abstractmethod
    def filled_form(self, seats: Lineup, entry: EntryT | None) -> EntryForm[EntryT]:
        """The entry form for these players, holding `entry` if there is one."""

    @abstractmethod
    def entry_parts(self, entry: EntryT, names: Names) -> list[Part]:
        """An entry in parts, for the log, and so that two entries can be compared part by part."""

    # Entering a round

    blueprint: Blueprint | None = None
    """The game's own routes."""
    scripts: tuple[str, ...] = ()
    """The scoreboard's script, and then the modules that it imports, so that all load at once."""

    def entry_pad(self, match: StoredMatch) -> View:
        """What stands under the scoreboard. By default, a button that opens the plain form."""
        return View("game/entry.html", match=match)

    def script_data(
        self, play: Match[RulesT, TableT, EntryT, ResultT], shown: range
    ) -> Mapping[str, object]:
        """A TypedDict for the game's script. `shown` has the numbers of the rounds on the page."""
        return {}

    def preview(self, played: Round[RulesT, EntryT, ResultT], names: Names) -> Preview:
        return {"message": joined(self.entry_lines(played.entry, names))}

    def entry_lines(self, entry: EntryT, names: Names) -> list[str]:
        parts = self.entry_parts(entry, names)
        return [" ".join(map(isolated, filter(None, part))) for part in parts]

    def as_correction(self, sent: EntryT, was: EntryT | None) -> EntryT:
        """The entry to save, when a form that began from the entry `was` comes back as `sent`."""
        return sent

    # The scoreboard

    def goal(self, rules: RulesT) -> str:
        """What ends the match, in a few words. By default, only that nothing does."""
        return "" if self.game.has_limit(rules) else _("no limit")

    def standings(self, match: StoredMatch, editable: bool) -> View:
        return View("game/standings.html", play=match.play, names=match.names)

    def starter(self, match: StoredMatch) -> View:
        """Says who plays first in the next round."""
        starter = match.play.outlook.starter
        return View("game/starter.html", name=match.names[starter] if starter else None)

    def announcements(self, play: Match[RulesT, TableT, EntryT, ResultT]) -> list[Note]:
        """What the table is told about the latest round, besides who won it and who lost it."""
        return []

    def happenings(self, match: StoredMatch, editable: bool, news: View) -> View:
        """The `news`, which holds the announcements and Undo, with whatever the game adds."""
        return news

    def sheet_cell(self, played: Round[RulesT, EntryT, ResultT], player: str) -> View | None:
        """A cell of the score sheet, or None for an empty one. The view must be hashable."""
        return View("game/mark.html", text=played.result.marks.get(player, "–"))

    def sheet_line(self, played: Round[RulesT, EntryT, ResultT], names: Names) -> View | None:
        """A whole round in one line, in place of its cells. The view must be hashable."""
        return None

    def waiting_room(self, match: StoredMatch) -> View | None:
        """Who plays and who waits, for the big screen. None when nobody waits."""
        return None

    def rows_between_rounds(
        self, match: StoredMatch, shown: range, editable: bool
    ) -> dict[int, list[View]]:
        """The sheet's other rows, newest first, by the number of the round before them, or 0."""
        return {}

    def rules_behind(self, played: Round[RulesT, EntryT, ResultT]) -> Sequence[str]:
        """The house rules that made this round's score."""
        return ()

    def links(self, match: StoredMatch) -> list[Link]:
        """The game's own pages, listed at the foot of the scoreboard."""
        return []

    def deciders(self, play: Match[RulesT, TableT, EntryT, ResultT]) -> list[Note]:
        """What decided a match that has a winner."""
        won, word = play.tally[play.winners[0]].get("rounds_won", 0), self.game.round_word
        played = counted(len(play.rounds), word)
        return [note("decided_by_wins", winners=play.winners[:1], won=won, played=played)]

    def chart(self, play: Match[RulesT, TableT, EntryT, ResultT]) -> Chart | None:
        return None

    # Players and house rules

    seating_hint = ""
    first_question: FirstQuestion | None = None
    join_label = Label("Join the match")

    def seating(self, play: Match[RulesT, TableT, EntryT, ResultT]) -> dict[str, Lineup]:
        """The lists on the players' page, by title."""
        return {_("Seats, clockwise"): play.table.lineup}

    def seat_form(
        self, play: Match[RulesT, TableT, EntryT, ResultT], player: str, refused: str | None
    ) -> View | None:
        """The game's own form for one player. `refused` is the action just refused, if any."""
        return None

    def newcomer_fields(
        self, play: Match[RulesT, TableT, EntryT, ResultT], was_refused: bool
    ) -> View | None:
        """The game's own fields for someone who joins."""
        return None

    def late_step(self, play: Match[RulesT, TableT, EntryT, ResultT]) -> Step | None:
        """Keeps the round in play from waiting for a newcomer. None if it would not wait."""
        return None

    def player_steps(
        self, play: Match[RulesT, TableT, EntryT, ResultT], action: str, player: str
    ) -> list[Step]:
        """The changes that a sent `seat_form` or `newcomer_fields` asks for."""
        return []

    def summary(self, rules: RulesT) -> str:
        """The house rules in one line."""
        return self.goal(rules)

    def stakes(self, rules: RulesT) -> str:
        """A shorter line, for a new match."""
        return self.summary(rules)

    def playing_on(self, play: Match[RulesT, TableT, EntryT, ResultT]) -> dict[str, int]:
        """Limits that would let a match that is over go on, by house rule."""
        return {}

    # History

    def session_figures(self, counts: Counts) -> list[Figure]:
        won, word = counts.get("rounds_won", 0), self.game.round_word
        return [
            Figure(_("Matches won"), str(counts.get("matches_won", 0))),
            Figure(_("{Word}s won", word=word), str(won), out_of(counts.get("rounds", 0))),
        ]

    def recap_figures(self, counts: Counts) -> tuple[str, str]:
        """For a session's picture: what `merit` sorts by first, and a smaller figure beside it."""
        return counted(counts.get("matches_won", 0), "win"), _(
            "{points} pts", points=counts.get("points", counts["score"])
        )

    def career_figures(self, counts: Counts) -> list[Figure]:
        return self.session_figures(counts)

    def career_panel(self, counts: Counts, player: str) -> View | None:
        """A panel of the game's own on a player's page."""
        return None

    def merit(self, counts: Counts) -> tuple[float, ...]:
        """A key that sorts a session's players, best first."""
        return -counts.get("matches_won", 0), -counts.get("rounds_won", 0)

    def highlights(self, totals: Tally) -> list[tuple[str, Note]]:
        """A session's best moments, each with a title."""
        return []

    # The guides and the referee

    referee_page: Callable[[], ResponseReturnValue] | None = None
    """Answers a request for the referee, if the game has one."""

    def lesson(self, rules: RulesT, query: str) -> View:
        """How to play. A link to another guide ends in `query`, which keeps the table's rules."""
        return View("game/learn.html", tagline=self.tagline)

    def crib(self, rules: RulesT) -> View:
        return View("game/learn.html", tagline=self.tagline)

    def chapter(self, rules: RulesT, reader: BookReader) -> View:
        """The game's part of the rule book."""
        return View(
            "game/rules.html",
            reader=reader,
            about_id=f"{self.game.key}-about",
            tagline=self.tagline,
        )


SomePages = GamePages[HouseRules, SomeTable, object, Result]


@cache
def all_pages() -> dict[str, SomePages]:
    return {key: registry.load(parts.pages) for key, parts in registry.PARTS.items()}


def pages_named(key: str) -> SomePages:
    if key not in all_pages():
        raise NotFound("not_found")
    return all_pages()[key]


def pages_of(match: StoredMatch) -> SomePages:
    return all_pages()[match.play.game.key]
