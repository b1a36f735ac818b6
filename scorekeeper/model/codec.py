"""Describes a stored JSON format, field by field.

One description writes a value, reads it back with every part checked, and gives its players other
ids. A `Field`'s name is what is stored: to rename the attribute, keep the name and add `attribute`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from enum import StrEnum
from typing import Any, Generic, TypeAlias, TypeVar

from scorekeeper.model.verdict import Impossible, Note, Problem, note

Json: TypeAlias = Any
JsonObject: TypeAlias = dict[str, Json]
PlayerIds = Callable[[str], str]
"""Maps a player's id as it was read to the id to use. It may raise a `Problem`."""

UNSTORABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f\ud800-\udfff]")
T = TypeVar("T")
MemberT = TypeVar("MemberT", bound=StrEnum)


def same_ids(player: str) -> str:
    return player


def replacing(others: Mapping[str, str]) -> PlayerIds:
    """Gives these players other ids, and leaves the rest."""
    return lambda player: others.get(player, player)


class Damaged(Impossible):
    """JSON that is not what its format says."""

    def __init__(self, detail: Note, path: tuple[str | int, ...] = ()) -> None:
        if path:
            super().__init__("export_damaged", place=".".join(map(str, path)), detail=detail)
        else:
            super().__init__("json_damaged", detail=detail)
        self.detail, self.path = detail, path


def within(step: str | int, problem: Problem) -> Damaged:
    """The same problem, with the name or index of the part around it put first in its path."""
    if isinstance(problem, Damaged):
        return Damaged(problem.detail, (step, *problem.path))
    return Damaged(problem.note, (step,))


class Codec(ABC, Generic[T]):
    is_plain = False
    """Whether `write` changes nothing. A save writes a hundred such values, and skips the call."""

    def write(self, value: T) -> Json:
        """Unless a codec says otherwise, JSON holds the value as it is."""
        return value

    @abstractmethod
    def read(self, data: Json, ids: PlayerIds = same_ids) -> T:
        """Checks `data`, and gives its value. Raises a `Problem` that says where the fault is."""

    def with_ids(self, value: T, ids: PlayerIds) -> T:
        return self.read(self.write(value), ids)


class Plain(Codec[T]):
    """A value that JSON holds as it is."""

    is_plain = True

    def __init__(self, allows: Callable[[Json], bool], wanted: Note) -> None:
        self._allows, self._wanted = allows, wanted

    def read(self, data: Json, ids: PlayerIds = same_ids) -> T:
        if not self._allows(data):
            raise Damaged(note("json_wants", wanted=self._wanted))
        value: T = data
        return value


def whole_number(low: int, high: int) -> Codec[int]:
    return Plain(
        lambda data: type(data) is int and low <= data <= high,
        note("wants_number", low=low, high=high),
    )


def plain_text(most: int) -> Codec[str]:
    """Text that any database and any file can hold."""
    return Plain(
        lambda data: isinstance(data, str) and len(data) <= most and not UNSTORABLE.search(data),
        note("wants_plain_text", most=most),
    )


def matching(pattern: str) -> Codec[str]:
    """An id of this form."""
    matches = re.compile(pattern).fullmatch
    return Plain(lambda data: isinstance(data, str) and bool(matches(data)), note("wants_id"))


def one_of(*choices: str) -> Codec[str]:
    return Plain(lambda data: data in choices, note("wants_choice", choices=choices))


TEXT: Codec[str] = Plain(lambda data: isinstance(data, str), note("wants_text"))
FLAG: Codec[bool] = Plain(lambda data: isinstance(data, bool), note("wants_switch"))
LIST: Codec[list[Json]] = Plain(lambda data: isinstance(data, list), note("wants_array"))
OBJECT: Codec[dict[str, Json]] = Plain(lambda data: isinstance(data, dict), note("wants_object"))


class _Player(Codec[str]):
    is_plain = True

    def read(self, data: Json, ids: PlayerIds = same_ids) -> str:
        return ids(TEXT.read(data))


PLAYER: Codec[str] = _Player()


class Converted(Codec[T]):
    """A value that JSON holds as another, such as a date as text."""

    def __init__(
        self,
        held: Codec[Any],
        read: Callable[[Any], T],
        write: Callable[[T], Json],
        wanted: Note | None = None,
    ) -> None:
        """`wanted` is what to ask for, if `read` raises `ValueError`."""
        self._held, self._read, self._write, self._wanted = held, read, write, wanted

    def write(self, value: T) -> Json:
        return self._write(value)

    def read(self, data: Json, ids: PlayerIds = same_ids) -> T:
        try:
            return self._read(self._held.read(data))
        except ValueError as error:
            raise Damaged(note("json_wants", wanted=self._wanted)) from error


def member_of(members: type[MemberT]) -> Codec[MemberT]:
    return Converted(one_of(*(each.value for each in members)), members, str)


class Maybe(Codec[T | None]):
    def __init__(self, inner: Codec[T]) -> None:
        self._inner, self.is_plain = inner, inner.is_plain

    def write(self, value: T | None) -> Json:
        return None if value is None else self._inner.write(value)

    def read(self, data: Json, ids: PlayerIds = same_ids) -> T | None:
        return None if data is None else self._inner.read(data, ids)


class Several(Codec[tuple[T, ...]]):
    def __init__(self, each: Codec[T]) -> None:
        self._each = each

    def write(self, value: tuple[T, ...]) -> Json:
        return list(value if self._each.is_plain else map(self._each.write, value))

    def read(self, data: Json, ids: PlayerIds = same_ids) -> tuple[T, ...]:
        items = []
        for index, item in enumerate(LIST.read(data)):
            try:
                items.append(self._each.read(item, ids))
            except Problem as problem:
                raise within(index, problem) from None
        return tuple(items)


PLAYERS = Several(PLAYER)


class ByPlayer(Codec[dict[str, T]]):
    def __init__(self, each: Codec[T]) -> None:
        self._each = each

    def write(self, value: dict[str, T]) -> Json:
        if self._each.is_plain:
            return dict(value)
        return {player: self._each.write(item) for player, item in value.items()}

    def read(self, data: Json, ids: PlayerIds = same_ids) -> dict[str, T]:
        items = {}
        for player, item in OBJECT.read(data).items():
            known = ids(player)
            try:
                items[known] = self._each.read(item, ids)
            except Problem as problem:
                raise within(player, problem) from None
        return items


_PART = matching("[A-Za-z0-9_.:-]{1,80}")


class ByPart(ByPlayer[T]):
    """Values by a name, which may end in a player: `notes`, or `hand:p2`."""

    def read(self, data: Json, ids: PlayerIds = same_ids) -> dict[str, T]:
        items = {}
        for part, item in super().read(data, _PART.read).items():
            name, colon, player = part.partition(":")
            with suppress(Problem, KeyError):  # a player who has been merged into another
                items[f"{name}:{ids(player)}" if colon else name] = item
        return items


class Field:
    """One name in a JSON object.

    `attribute` is the Python name, where that differs. An `optional` field is left out while it is
    empty, and reads back as the attribute's default.
    """

    def __init__(
        self, name: str, codec: Codec[Any], *, attribute: str = "", optional: bool = False
    ) -> None:
        self.name, self.codec = name, codec
        self.attribute, self.optional = attribute or name, optional


class Record(Codec[T]):
    """A JSON object, read by calling `build` with its fields. Unknown names are passed over."""

    def __init__(self, build: Callable[..., T], *fields: Field) -> None:
        self.build, self.fields = build, fields
        self._needed = {field.name for field in fields if not field.optional}

    def write(self, value: T) -> Json:
        return self.write_attributes(value)

    def write_attributes(self, value: object) -> JsonObject:
        """Writes the fields from any value that has them, whatever `build` would make."""
        data = {}
        for field in self.fields:
            held = getattr(value, field.attribute)
            if held or not field.optional or type(held) is int:  # 0 is not empty
                data[field.name] = held if field.codec.is_plain else field.codec.write(held)
        return data

    def read(self, data: Json, ids: PlayerIds = same_ids) -> T:
        present = OBJECT.read(data)
        if not self._needed <= present.keys():
            missing = next(f.name for f in self.fields if f.name in self._needed - present.keys())
            raise Damaged(note("json_missing"), (missing,))
        return self.build(**_read_fields(self.fields, present, ids))


class Tagged(Codec[T]):
    """One of several kinds of record. The JSON's `do` field says which."""

    def __init__(self, kinds: Mapping[str, Record[Json]]) -> None:
        self._kinds, self._tag = kinds, one_of(*kinds)
        self._tags = {record.build: tag for tag, record in kinds.items()}

    def write(self, value: T) -> Json:
        tag = self._tags[type(value)]
        return {"do": tag, **self._kinds[tag].write(value)}

    def read(self, data: Json, ids: PlayerIds = same_ids) -> T:
        value: T = self._kinds[self._tag.read(OBJECT.read(data).get("do"))].read(data, ids)
        return value


class SomeFields(Codec[Mapping[str, object]]):
    """Some of a record's fields, held as a mapping from attribute to value."""

    def __init__(self, fields: Iterable[Field]) -> None:
        self._fields = tuple(fields)

    def write(self, value: Mapping[str, object]) -> Json:
        present = [field for field in self._fields if field.attribute in value]
        return {field.name: field.codec.write(value[field.attribute]) for field in present}

    def read(self, data: Json, ids: PlayerIds = same_ids) -> Mapping[str, object]:
        return _read_fields(self._fields, OBJECT.read(data), ids)


def _read_fields(
    fields: Iterable[Field], data: Mapping[str, Json], ids: PlayerIds
) -> dict[str, object]:
    values = {}
    for field in fields:
        if field.name in data:
            try:
                values[field.attribute] = field.codec.read(data[field.name], ids)
            except Problem as problem:
                raise within(field.name, problem) from None
    return values
