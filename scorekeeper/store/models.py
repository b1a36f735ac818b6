"""The tables. Times are milliseconds since 1970, UTC; JSON is kept as text."""

from typing import Annotated, cast

from sqlalchemy import BigInteger, ForeignKey, Index, MetaData, Table, UniqueConstraint, text
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedColumn, mapped_column

Key = Annotated[int, mapped_column(primary_key=True)]
Token = Annotated[str, mapped_column(unique=True)]
Time = Annotated[int, mapped_column(BigInteger)]

# Rows of these tables are found by their key alone, so SQLite need not keep a second tree.
_KEYED = {"sqlite_with_rowid": False}
_IS_DELETED = text("deleted_at IS NOT NULL")
_HAS_GROUP = text("group_id IS NOT NULL")


def _owner(table: str, primary_key: bool = False) -> MappedColumn[int]:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=primary_key)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


class Setting(Base):
    __tablename__ = "settings"
    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Group(Base):
    __tablename__ = "groups"
    id: Mapped[Key]
    token: Mapped[Token]
    name: Mapped[str | None]
    created_at: Mapped[Time]
    last_player_number: Mapped[int]
    revision: Mapped[int]
    """Rises with every change to the group's name or people, so that processes drop what they
    remember.
    """
    seasons: Mapped[str]
    last_merge: Mapped[str | None]
    imports: Mapped[str]
    name_changes: Mapped[int]
    league_by: Mapped[str]
    revised_at: Mapped[str]


class Alias(Base):
    """The link of a group that was absorbed."""

    __tablename__ = "aliases"
    token: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[int] = _owner("groups")


class EndedLink(Base):
    """A link that was replaced or deleted. A phone drops its copy only when it is told of one."""

    __tablename__ = "ended_links"
    __table_args__ = (Index(None, "group_id"),)
    digest: Mapped[str] = mapped_column(primary_key=True)
    group_id: Mapped[int | None] = mapped_column(ForeignKey("groups.id", ondelete="SET NULL"))
    """Set for a deleted match of a group that goes on."""


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("group_id", "name_key"), _KEYED)
    group_id: Mapped[int] = _owner("groups", primary_key=True)
    number: Mapped[Key]
    """Stored JSON refers to the player as `p<number>`."""
    name: Mapped[str]
    name_key: Mapped[str]
    retired: Mapped[bool]
    former: Mapped[str]
    identities: Mapped[str]


class Session(Base):
    __tablename__ = "sessions"
    __table_args__ = (UniqueConstraint("group_id", "number"),)
    id: Mapped[Key]
    group_id: Mapped[int] = _owner("groups")
    number: Mapped[int]
    watch_token: Mapped[Token]
    started_at: Mapped[Time]
    origin: Mapped[str]
    """`played`, or for a score sheet `dated` (only the day is known) or `undated`."""
    utc_offset: Mapped[int | None]


class Match(Base):
    __tablename__ = "matches"
    __table_args__ = (
        Index(None, "group_id", "token", "version", "changed_at"),  # all that a sync compares
        Index(None, "session_id"),
        Index(None, "deleted_at", sqlite_where=_IS_DELETED, postgresql_where=_IS_DELETED),
    )
    id: Mapped[Key]
    token: Mapped[Token]
    watch_token: Mapped[Token]
    reference: Mapped[str]
    group_id: Mapped[int] = _owner("groups")
    session_id: Mapped[int] = _owner("sessions")
    game: Mapped[str]
    state: Mapped[str]
    summary: Mapped[str]
    """Derived from the rounds at every change, so that history reads no rounds."""
    over: Mapped[bool]
    version: Mapped[int]
    started_at: Mapped[Time]
    played_at: Mapped[Time]
    """When a round or hand last came in. Corrections do not keep a session open."""
    changed_at: Mapped[Time]
    successor_id: Mapped[int | None]
    """The match that phones on this one move on to."""
    deleted_at: Mapped[int | None] = mapped_column(BigInteger)
    imported_by: Mapped[str | None]


class Round(Base):
    __tablename__ = "rounds"
    __table_args__ = (_KEYED,)
    match_id: Mapped[int] = _owner("matches", primary_key=True)
    number: Mapped[Key]
    data: Mapped[str]


class Change(Base):
    __tablename__ = "changes"
    __table_args__ = (Index(None, "match_id", "command_id"), _KEYED)
    match_id: Mapped[int] = _owner("matches", primary_key=True)
    version: Mapped[Key]
    command_id: Mapped[str]
    at: Mapped[Time]
    actor: Mapped[str]
    kind: Mapped[str]
    number: Mapped[int | None]
    before: Mapped[str]
    after: Mapped[str]
    undone: Mapped[bool]
    target_version: Mapped[int | None]
    target_kind: Mapped[str | None]


class Receipt(Base):
    """A write made under an idempotency key, which has no line in a log to be known by."""

    __tablename__ = "receipts"
    __table_args__ = (
        Index(None, "group_id", sqlite_where=_HAS_GROUP, postgresql_where=_HAS_GROUP),
        Index(None, "expires_at"),
        _KEYED,
    )
    key: Mapped[str] = mapped_column(primary_key=True)
    """A digest, which says nothing about the write."""
    group_id: Mapped[int | None] = mapped_column(ForeignKey("groups.id", ondelete="CASCADE"))
    made: Mapped[str]
    """The keys of the matches that the write made."""
    expires_at: Mapped[Time]


# Queries go through Core: a unit of work would cost more than the rest of a save.
settings, groups, aliases, players, sessions, matches, rounds, changes, receipts = (
    cast(Table, model.__table__)
    for model in (Setting, Group, Alias, Player, Session, Match, Round, Change, Receipt)
)


ended_links = cast(Table, EndedLink.__table__)
