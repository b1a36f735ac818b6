"""The games. Shared code reaches a game's folder only through here."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.verdict import Impossible

_FOLDERS = (
    "cambio",
    "combo_buster",
)


def module_of(key: str, name: str) -> ModuleType:
    """A module of a game's folder. Each is loaded only by the layer that needs it."""
    return import_module(f"scorekeeper.games.{key}.{name}")


def has_module(key: str, name: str) -> bool:
    return find_spec(f"scorekeeper.games.{key}.{name}") is not None


GAMES: dict[str, SomeGame] = {key: module_of(key, "rules.game").GAME for key in _FOLDERS}


def game_named(key: str) -> SomeGame:
    if key not in GAMES:
        raise Impossible("unknown_game", field="game", game=key, known=tuple(GAMES))
    return GAMES[key]
