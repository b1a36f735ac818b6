"""The registry of each game's pages."""

from scorekeeper.errors import NotFound
from scorekeeper.web.cambio.pages import CambioPages
from scorekeeper.web.combo_buster.pages import ComboBusterPages
from scorekeeper.web.game_pages import GamePages

_ALL: tuple[GamePages, ...] = (CambioPages(), ComboBusterPages())
PAGES = {pages.game.key: pages for pages in _ALL}


def pages_named(key: str) -> GamePages:
    if key not in PAGES:
        raise NotFound("not_found")
    return PAGES[key]
