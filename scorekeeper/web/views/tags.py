"""How a player is shown: a steady colour, and a name and an avatar unlike the others'."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.core.records import Names

COLOURS = 12
_ALWAYS_SEEN = 7
"""How many characters of a name fit in the narrowest place."""


class Tag(NamedTuple):
    name: str
    letters: str


def colour(player: str) -> str:
    """The player's CSS class. The id decides it, so a rename or a new seat keeps the colour."""
    return f"c{(int(player[1:]) - 1) % COLOURS}"


def tag(player: str, names: Names) -> Tag:
    return _tags(tuple(names.values()))[names[player]]


def short_name(player: str, names: Names) -> str:
    return tag(player, names).name


def shortened(names: Names) -> Names:
    tags = _tags(tuple(names.values()))
    return {player: tags[name].name for player, name in names.items()}


@lru_cache(maxsize=256)
def _tags(names: tuple[str, ...]) -> dict[str, Tag]:
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(_seen(name), []).append(name)
    short = {name: name for name in names}
    for rivals in alike.values():
        if len(rivals) > 1:
            short |= _told_apart(rivals, taken={_seen(each) for each in short.values()})
    counts = Counter(short.values())
    short = {name: each if counts[each] == 1 else name for name, each in short.items()}
    initials, taken, tags = Counter(_letters(name)[:1].upper() for name in names), set(), {}
    for name in names:
        letters = _letters(name)[:1].upper()
        if initials[letters] > 1:
            letters = next(each for each in _pairs(name, short[name]) if each not in taken)
        taken.add(letters)
        tags[name] = Tag(short[name], letters)
    return tags


def _seen(name: str) -> str:
    return name[:_ALWAYS_SEEN].casefold()


def _told_apart(rivals: list[str], taken: set[str]) -> dict[str, str]:
    """Shortens names that begin alike. Pages cut off a name's end, so the difference goes first."""
    abbreviated = {name: _abbreviated(name) for name in rivals}
    seen = Counter(_seen(short) for short in abbreviated.values())
    others = taken - {_seen(rivals[0])}
    return {
        name: short
        if seen[_seen(short)] == 1 and _seen(short) not in others
        else _from_its_difference(name, rivals)
        for name, short in abbreviated.items()
    }


def _abbreviated(name: str) -> str:
    first, _, rest = name.partition(" ")
    return f"{first[0]}. {rest}" if rest else name


def _from_its_difference(name: str, rivals: list[str]) -> str:
    shared = max(_shared_start(name, other) for other in rivals if other != name)
    if len(name) <= _ALWAYS_SEEN:
        return name
    if " " in name[: shared - 1]:
        return f"{name[0]}. …{name[shared - 1 :].lstrip()}"
    return f"{name[0]}…{name[shared - 3 :].lstrip()}"


def _shared_start(first: str, second: str) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    differs = (at for at, (one, other) in pairs if one.casefold() != other.casefold())
    return next(differs, min(len(first), len(second)))


def _letters(text: str) -> str:
    return "".join(c for c in text if c.isalnum() or unicodedata.category(c) == "So") or text


def _pairs(name: str, short: str) -> Iterator[str]:
    """Two-letter avatars for someone who shares an initial, best first."""
    words = [_letters(word) for word in name.split()]
    first, initial = words[0], words[0][0].upper()
    if len(words) > 1:
        if short != name:
            yield words[-1][:2].capitalize()
        yield initial + words[-1][0].upper()
        yield from (initial + letter for letter in words[-1][1:])
    yield from (initial + letter for letter in first[1:] + "".join(words[1:]))
    yield from (f"{initial}{number}" for number in range(1, 10_000))
