"""How a player is shown: a steady colour, an avatar unlike the others', and a column heading."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from scorekeeper.core.records import Names

COLOURS = 12


def colour(player: str) -> str:
    """The player's CSS class. The id decides it, so a rename or a new seat keeps the colour."""
    return f"c{(int(player[1:]) - 1) % COLOURS}"


_SHORT_NAME = 3
"""A name this short has few letters to choose from, so it chooses first."""


def initials(player: str, names: Names) -> str:
    """One or two letters that nobody else in the group has."""
    return _initials(tuple(names.values()))[names[player]]


def column_heading(player: str, names: Names) -> str:
    """The first word of a name if nobody else's begins with that word, and else the whole name."""
    first = names[player].split()[0]
    alike = sum(name.casefold().startswith(first.casefold()) for name in names.values())
    return first if alike == 1 and first.isalpha() and len(first) > 2 else names[player]


@lru_cache(maxsize=256)
def _initials(names: tuple[str, ...]) -> dict[str, str]:
    sharing = Counter(_letters(name)[:1].upper() for name in names)
    given: dict[str, str] = {}
    for name in sorted(names, key=lambda each: len(each) > _SHORT_NAME):
        letters = _letters(name)[:1].upper()
        if sharing[letters] > 1:
            letters = next(each for each in _pairs(name) if each not in given.values())
        given[name] = letters
    return given


def _letters(text: str) -> str:
    return "".join(c for c in text if c.isalnum() or unicodedata.category(c) == "So") or text


def _pairs(name: str) -> Iterator[str]:
    """Two-letter avatars for someone who shares an initial, best first."""
    words = [_letters(word) for word in name.split()]
    first, initial = words[0], words[0][0].upper()
    if len(words) > 1:
        yield initial + words[-1][0].upper()
        yield from (initial + letter for letter in words[-1][1:])
    yield from (initial + letter for letter in first[1:] + "".join(words[1:]))
    yield from (f"{initial}{number}" for number in range(1, 10_000))
