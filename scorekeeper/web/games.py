"""Each game's pages, from where the registry says they are."""

from functools import cache

from scorekeeper import registry
from scorekeeper.core.records import StoredMatch
from scorekeeper.errors import NotFound
from scorekeeper.web.game_pages import SomePages


@cache
def all_pages() -> dict[str, SomePages]:
    return {key: registry.load(parts.pages) for key, parts in registry.PARTS.items()}


def pages_named(key: str) -> SomePages:
    if key not in all_pages():
        raise NotFound("not_found")
    return all_pages()[key]


def pages_of(match: StoredMatch) -> SomePages:
    return all_pages()[match.play.game.key]
