"""What a match knows of where its parts came from, so that two copies can be made one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Dot(NamedTuple):
    """An entry's id, or a revision: who wrote it, and which of their writes to the match it was."""

    writer: str
    number: int


Seen = Mapping[str, int]
"""For each writer, the highest number that a copy has taken in."""
Revisions = Mapping[str, Dot]
"""The latest change to each part, such as `hand:p2`. A part that never changed has none."""


@dataclass(frozen=True)
class Lineage:
    identities: tuple[str, ...] = ()
    """The same in every copy, and no secret. One that took in others has theirs after its own."""
    seen: Seen = field(default_factory=dict)
    revisions: Revisions = field(default_factory=dict)
    """Those of the table's settings."""
    follows: tuple[str, ...] = ()
    """The identities of the matches that its people left to begin this one."""
    apart_from: tuple[str, ...] = ()
    """Those of matches that look like this one, but were said to be others."""

    def __bool__(self) -> bool:
        return bool(self.identities)

    def has_seen(self, dot: Dot) -> bool:
        return dot.number <= self.seen.get(dot.writer, 0)

    def has_seen_all(self, other: "Lineage") -> bool:
        return all(self.has_seen(Dot(*latest)) for latest in other.seen.items())

    def is_same_match(self, identities: Iterable[str]) -> bool:
        return not set(self.identities).isdisjoint(identities)


def seen_together(first: Seen, second: Seen) -> dict[str, int]:
    return {each: max(first.get(each, 0), second.get(each, 0)) for each in {**first, **second}}
