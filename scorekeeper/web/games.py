"""The registry of each game's pages."""

from scorekeeper.errors import NotFound
from scorekeeper.games.cambio.pages import CambioPages
from scorekeeper.games.combo_buster.pages import ComboBusterPages
from scorekeeper.web.game_pages import GamePages

_ALL: tuple[GamePages, ...] = (CambioPages(), ComboBusterPages())
PAGES = {pages.game.key: pages for pages in _ALL}


def pages_named(key: str) -> GamePages:
    if key not in PAGES:
        raise NotFound("not_found")
    return PAGES[key]
