"""What a game fills in for the pages and the API. Its templates are in `templates/<key>/`."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from scorekeeper.engine.game import AnyRound, Counts, Game, Lineup, Tally
from scorekeeper.engine.match import Match
from scorekeeper.engine.verdict import Note
from scorekeeper.services.rounds import OwnHand
from scorekeeper.web.charts import Chart

Names = Mapping[str, str]


class EntryForm(Protocol):
    def entry(self) -> Any: ...

    def own_hand(self) -> OwnHand: ...


class Figure(NamedTuple):
    label: str
    value: str
    detail: str = ""
    """The counts behind a rate."""


class GamePages(Protocol):
    game: Game
    tagline: str
    emblem: str
    """The cards that stand for the game on the home page."""
    modules: tuple[str, ...]
    """What the game's entry script imports, so that the scoreboard can load it all at once."""
    round_body: type[BaseModel]
    """The API's form of an entry."""

    def summary(self, rules: Any) -> str: ...

    def goal(self, rules: Any) -> str: ...

    def playing_on(self, play: Match) -> dict[str, int]:
        """Limits to suggest for a match that has reached its own."""

    def sent_form(self) -> EntryForm: ...

    def filled_form(self, seats: Lineup, entry: Any | None) -> EntryForm: ...

    def describe_entry(self, entry: Any, names: Names) -> str: ...

    def announcements(self, play: Match) -> list[Note]:
        """What the table is told about the latest round."""

    def script_data(self, play: Match, shown: range) -> dict[str, Any]:
        """What the game's entry script needs, given the numbers of the rounds on the page."""

    def preview(self, played: AnyRound, names: Names) -> dict[str, Any]: ...

    def chart(self, play: Match) -> Chart: ...

    def session_figures(self, counts: Counts) -> list[Figure]: ...

    def career_figures(self, counts: Counts) -> list[Figure]:
        """The first three go in the group's table."""

    def merit(self, counts: Counts) -> Any:
        """Sorts a session's players, best first."""

    def highlights(self, totals: Tally) -> list[tuple[str, Note]]:
        """A session's moments, each with its title."""

    def referee_page(self) -> ResponseReturnValue: ...

    def entry_from_body(self, body: Any, names: Names) -> Any: ...

    def round_json(self, played: AnyRound, names: Names) -> dict[str, Any]: ...

    def match_json(self, play: Match, names: Names) -> dict[str, Any]: ...

    def totals_json(self, counts: Counts) -> dict[str, int]: ...


def raised_limits(rules: Any, further: Mapping[str, int]) -> dict[str, int]:
    """Those of the suggested limits that the table has, and that are higher than its own."""
    return {key: value for key, value in further.items() if value > (getattr(rules, key) or value)}


def share_of(label: str, count: int, whole: int) -> Figure:
    """A count, with its rate beside it."""
    rate = f" · {count / whole:.0%}" if whole else ""
    return Figure(label, str(count), f"of {whole}{rate}")


def average(label: str, total: int, count: int, noun: str) -> Figure:
    value = f"{total / count:.1f}".replace("-", "−") if count else "–"
    return Figure(label, value, f"in {count} {noun}{'' if count == 1 else 's'}")
