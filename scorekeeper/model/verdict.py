"""Verdicts and problems: codes and values, which `wording` turns into sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Note:
    """Something to say, not yet in words."""

    code: str
    values: Mapping[str, object] = field(default_factory=dict)


def note(code: str, /, **values: object) -> Note:
    return Note(code, values)


@dataclass(frozen=True)
class Verdict:
    """Whether a move is allowed, and why."""

    legal: bool
    rule: str
    note: Note
    ruling: bool = False
    """True where the published rules are silent and the verdict rests on our reading."""
    depends_on: tuple[str, ...] = ()
    """The house rules whose other setting would reverse the verdict."""
    then: Note | None = None
    """What happens next at the table."""
    reversed_by: tuple[Mapping[str, object], ...] | None = field(
        default=None, kw_only=True, compare=False, repr=False
    )
    """The narrowest changes of rules that reverse the verdict, where `depends_on` cannot say."""


class Problem(Exception):
    """An entry that cannot be judged or stored."""

    def __init__(
        self,
        code: str,
        /,
        *,
        rule: str | None = None,
        field: str | None = None,
        depends_on: tuple[str, ...] = (),
        **values: object,
    ) -> None:
        super().__init__(code)
        self.code = code
        self.note = Note(code, values)
        self.rule = rule
        self.field = field
        self.depends_on = depends_on
        self.names: Mapping[str, str] = {}
        """The names of the players in `note`, where it refers to them by id."""


class Unreadable(Problem):
    """The text means nothing."""


class Ambiguous(Problem):
    """The entry has several meanings, and they give different answers."""


class Impossible(Problem):
    """The entry is clear, but cannot have happened."""


class Conflict(Problem):
    """The entry could have happened, but contradicts what was entered before it."""


class Malformed(Problem):
    """A request that cannot be read at all."""


class NotFound(Problem):
    """An id that leads nowhere."""


class TooLarge(Problem):
    """A body past its limit."""

    @classmethod
    def past(cls, limit: int) -> "TooLarge":
        megabytes, kilobytes = divmod(limit // 1024, 1024)
        return cls("too_large", most=f"{megabytes} MB" if megabytes else f"{kilobytes} KB")


class TooMany(Problem):
    """An address past its limit."""


class Uninvited(Problem):
    """Starting a group here takes a word that the sender has not given."""


class Unavailable(Problem):
    """The database cannot be used just now. The same request may succeed later."""


class SetupError(Problem):
    """Something for whoever runs the server to put right."""


class NeedsServer(Problem):
    """Something that a phone cannot do alone."""


class Deleted(NotFound):
    """A match that can still be restored."""

    def __init__(self, group_id: str) -> None:
        super().__init__("match_deleted")
        self.group_id = group_id


class Corrupt(Problem):
    """Something that the database holds cannot be read."""
