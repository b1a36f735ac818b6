"""How a player is shown."""

import unicodedata

COLOURS = 12


def colour(player: str) -> str:
    """A class in the stylesheet. It follows the id, so it survives a rename or a new seat."""
    return f"c{(int(player[1:]) - 1) % COLOURS}"


def initial(name: str) -> str:
    first = next((c for c in name if c.isalnum() or unicodedata.category(c) == "So"), name[0])
    return first.upper()[0]
