"""Who sends a write, and what makes it safe to send twice or late."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorekeeper.core.commands import Stamp, derived_id
from scorekeeper.core.records import Group

_GUESSABLE_KEY_LENGTH = 16


def new_seed() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Sender:
    device: str = "api"
    key: str | None = None
    version: int | None = None
    address: str = ""
    owners: Mapping[str, str] = field(default_factory=dict)
    """Whose phone this is, by group id."""
    waited: int = 0
    """Milliseconds since the request was entered.

    A phone's clock may be wrong, but not its stopwatch.
    """
    offset: int | None = None
    command_id: str | None = None
    """Set by a sender who must know it beforehand."""

    def stamp(self, now: int, group: Group | None, scope: str = "") -> Stamp:
        """With a key and a scope, a repeat gets the same command id."""
        owner = group.player_now(self.owners.get(group.id, "")) if group else ""
        actor = owner if group and owner in group.names else self.device
        command_id = derived_id(ascii(self.key), scope) if self.key and scope else new_seed()
        return Stamp(
            self.command_id or command_id, actor, now - self.waited, now, self.version, self.offset
        )

    def receipt_key(self, *scope: object) -> str | None:
        if not self.key:
            return None
        text = repr((*scope, self.key)).encode("ascii", "backslashreplace")
        return hashlib.sha256(text).hexdigest()[:32]

    def creation_key(self, *request: object) -> str | None:
        """A repeat is answered with a new group's link, so strangers must never share a key."""
        return self.unguessable().receipt_key(*request)

    def unguessable(self) -> "Sender":
        """Ties a short key, such as `1`, to the address that sent it."""
        if self.key and len(self.key) < _GUESSABLE_KEY_LENGTH:
            return replace(self, key=f"{self.key} {self.address}")
        return self
