"""A key for caching what is worked out from a value that cannot be hashed."""


class SameObject:
    """Equal only to a key for the very same object, which must never change.

    A changed match shares its other rounds with the match before, so they keep their keys.
    """

    __slots__ = ("_value",)

    def __init__(self, value: object) -> None:
        self._value = value  # held, so that no other object can be given its id

    def __hash__(self) -> int:
        return id(self._value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SameObject) and other._value is self._value
