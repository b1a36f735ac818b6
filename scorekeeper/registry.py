"""The games, and what each one gives. Shared code reaches a game's folder only through here."""

from pkgutil import resolve_name
from typing import Any, NamedTuple

from scorekeeper.model.game import SomeGame
from scorekeeper.model.verdict import Impossible


class Parts(NamedTuple):
    """Where a game keeps each of its parts, as `module:NAME` below `scorekeeper.games`.

    A part is named rather than imported, so that only the layer that needs the part loads it: a
    phone has no pydantic for the API, and the rules need no Flask.
    """

    rules: str
    """A `Game`, from `model/game.py`."""
    pages: str
    """A `GamePages`, from `web/kit/game_pages.py`."""
    api: str | None = None
    """A `GameApi`, from `web/api/game_api.py`. Without one, entries travel as they are stored."""
    sheet: str | None = None
    """A `SheetStyle`, from `formats/sheets/style.py`. Without one, sheets are written, not read."""
    commands: str | None = None
    """`GameCommands`, from `formats/intents.py`, for changes that only this game has."""
    shorthand: str | None = None
    """A `Shorthand`, from `formats/hand_over.py`. Without one, fewer rounds fit in a QR code."""


_DECLARED = (
    Parts(
        rules="cambio.rules.game:GAME",
        pages="cambio.web.pages:PAGES",
        api="cambio.web.api:API",
        sheet="cambio.formats:SHEET",
        commands="cambio.commands:COMMANDS",
        shorthand="cambio.formats:SHORTHAND",
    ),
    Parts(
        rules="combo_buster.rules.game:GAME",
        pages="combo_buster.web.pages:PAGES",
        api="combo_buster.web.api:API",
        sheet="combo_buster.formats:SHEET",
        commands="combo_buster.commands:COMMANDS",
        shorthand="combo_buster.formats:SHORTHAND",
    ),
)


def load(part: str) -> Any:
    return resolve_name(f"scorekeeper.games.{part}")


PARTS: dict[str, Parts] = {load(parts.rules).key: parts for parts in _DECLARED}
GAMES: dict[str, SomeGame] = {key: load(parts.rules) for key, parts in PARTS.items()}


def game_named(key: str) -> SomeGame:
    if key not in GAMES:
        raise Impossible("unknown_game", field="game", game=key, known=tuple(GAMES))
    return GAMES[key]
