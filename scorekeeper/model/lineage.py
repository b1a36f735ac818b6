"""What a match knows of where its parts came from, so that two copies can be made one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Dot(NamedTuple):
    """An entry's id, or a revision: who wrote it, and which of their writes to the match it was."""

    writer: str
    number: int

    @property
    def text(self) -> str:
        return f"{self.writer}.{self.number}"

    @classmethod
    def from_text(cls, text: str) -> "Dot":
        writer, _, number = text.partition(".")
        return cls(writer, int(number))


Seen = Mapping[str, int]
"""For each writer, the highest number that a copy has taken in.

An id that came from another match is a key by itself, such as `W.3`: the lower ones stayed behind.
"""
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
        return dot.number <= self.seen.get(dot.writer, 0) or dot.text in self.seen

    @property
    def writers(self) -> list[str]:
        return list(dict.fromkeys(key.partition(".")[0] for key in self.seen))

    def has_seen_all(self, other: "Lineage") -> bool:
        return all(
            number <= self.seen.get(key, 0) or number <= self.seen.get(key.partition(".")[0], 0)
            for key, number in other.seen.items()
        )

    def is_same_match(self, identities: Iterable[str]) -> bool:
        return not set(self.identities).isdisjoint(identities)


def seen_together(first: Seen, second: Seen) -> dict[str, int]:
    return {each: max(first.get(each, 0), second.get(each, 0)) for each in {**first, **second}}
