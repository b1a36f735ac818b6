"""The registry of games."""

from scorekeeper.engine.game import Game
from scorekeeper.engine.verdict import Impossible
from scorekeeper.games.cambio.game import Cambio
from scorekeeper.games.combo_buster.game import ComboBuster

_ALL: tuple[Game, ...] = (Cambio(), ComboBuster())
GAMES = {game.key: game for game in _ALL}


def game_named(key: str) -> Game:
    if key not in GAMES:
        raise Impossible("unknown_game", field="game", game=key, known=tuple(GAMES))
    return GAMES[key]
