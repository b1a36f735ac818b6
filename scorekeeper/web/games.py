"""Each game's pages, from `web/pages.py` in the game's folder."""

from functools import cache

from scorekeeper import registry
from scorekeeper.core.records import StoredMatch
from scorekeeper.errors import NotFound
from scorekeeper.web.game_pages import SomePages


@cache
def all_pages() -> dict[str, SomePages]:
    return {key: registry.module_of(key, "web.pages").PAGES for key in registry.GAMES}


def pages_named(key: str) -> SomePages:
    if key not in all_pages():
        raise NotFound("not_found")
    return all_pages()[key]


def pages_of(match: StoredMatch) -> SomePages:
    return all_pages()[match.play.game.key]
