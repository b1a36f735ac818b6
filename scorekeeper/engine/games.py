"""The registry of games."""

from scorekeeper.engine.cambio.match import Cambio
from scorekeeper.engine.combo_buster.match import ComboBuster
from scorekeeper.engine.game import Game
from scorekeeper.engine.verdict import Impossible

_ALL: tuple[Game, ...] = (Cambio(), ComboBuster())
GAMES = {game.key: game for game in _ALL}


def game_named(key: str) -> Game:
    if key not in GAMES:
        raise Impossible("unknown_game", field="game", game=key, known=tuple(GAMES))
    return GAMES[key]
