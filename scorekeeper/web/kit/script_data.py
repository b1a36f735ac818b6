"""The JSON that pages hand to their scripts. `static/js/types.d.ts` has the same shapes."""

from typing import TypedDict

from scorekeeper.model.codec import Json


class BoardState(TypedDict):
    """What every scoreboard needs in order to keep up."""

    version: int
    mark: str
    over: bool
    successor: str | None
    followsAtOnce: bool
    mayBeMistake: bool
    """A watched match with nothing in it. No stream would tell if its players went back."""
    hasOtherTables: bool
    """No stream tells of changes at the other tables either."""


class EntryState(TypedDict):
    """What the entry script needs in order to carry on without the server."""

    round: int
    word: str
    seats: tuple[str, ...]
    inPlay: Json
    later: Json
    saved: dict[int, Json]
    people: dict[str, tuple[str, str, str]]
    """Each player's name, colour and initials."""
    gone: dict[str, tuple[str, str, str]]
    """The same for those who left without playing. A draft may still hold their seat."""


class Preview(TypedDict, total=False):
    """How an entry would score: a sentence, and perhaps a line for each player."""

    message: str
    lines: dict[str, str]


class RulesSummary(TypedDict, total=False):
    summary: str
    pointless: list[str]
    """The house rules that do nothing while the others stand as they do."""


class PictureSection(TypedDict):
    heading: str
    rows: list[tuple[str, str, str, str, str]]
    """Each player's rank, name, figure, remark and colour."""


class Picture(TypedDict):
    title: str
    subtitle: str
    sections: list[PictureSection]
