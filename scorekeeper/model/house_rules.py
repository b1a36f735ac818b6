"""House rules. Each is declared once, as a field of its game's `Rules`, annotated with a
`HouseRule`.

A rule's validation, form field, API schema and line on the rules page all come from that field.
"""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeVar, get_type_hints

from scorekeeper.model.verdict import Impossible, Note, note


@dataclass(frozen=True)
class HouseRules:
    """A game's rules. A field's name is public: the API, the forms and stored JSON all use it."""


RulesT = TypeVar("RulesT", bound=HouseRules)


@dataclass(frozen=True)
class Number:
    low: int
    high: int
    optional: bool = False
    offered: tuple[int, ...] = ()

    def allows(self, value: object) -> bool:
        if value is None:
            return self.optional
        return type(value) is int and self.low <= value <= self.high

    def wanted(self) -> Note:
        code = "wants_number_or_none" if self.optional else "wants_number"
        return note(code, low=self.low, high=self.high)


@dataclass(frozen=True)
class Switch:
    optional: bool = False

    def allows(self, value: object) -> bool:
        return isinstance(value, bool) or (self.optional and value is None)

    def wanted(self) -> Note:
        return note("wants_switch")


@dataclass(frozen=True)
class Choice:
    labels: Mapping[str, str]
    optional: bool = False

    def allows(self, value: object) -> bool:
        if value is None:
            return self.optional
        return isinstance(value, str) and value in self.labels

    def wanted(self) -> Note:
        return note("wants_choice", choices=tuple(self.labels))


@dataclass(frozen=True)
class NumberList:
    """A list of exactly `length` numbers, or None."""

    length: int
    each: Number

    def allows(self, value: object) -> bool:
        if not isinstance(value, list | tuple):
            return value is None
        return len(value) == self.length and all(map(self.each.allows, value))

    def wanted(self) -> Note:
        return note("wants_list", length=self.length, low=self.each.low, high=self.each.high)


@dataclass(frozen=True)
class NumberTable:
    """A number for each key. A change names only the keys that it alters."""

    keys: tuple[str, ...]
    each: Number

    def allows(self, value: object) -> bool:
        return isinstance(value, Mapping) and all(
            key in self.keys and self.each.allows(number) for key, number in value.items()
        )

    def wanted(self) -> Note:
        return note("wants_table", keys=self.keys, low=self.each.low, high=self.each.high)


@dataclass(frozen=True)
class ChoiceTable:
    """A choice for some of the keys, or None. A change names only the keys that it alters."""

    keys: tuple[str, ...]
    each: Choice

    def allows(self, value: object) -> bool:
        if not isinstance(value, Mapping):
            return value is None
        return all(key in self.keys and self.each.allows(part) for key, part in value.items())

    def wanted(self) -> Note:
        return note("wants_choice_table", keys=self.keys, choices=tuple(self.each.labels))


Allowed = Number | Switch | Choice | NumberList | NumberTable | ChoiceTable


@dataclass(frozen=True)
class Books:
    """The setting that each rule book gives a house rule, while the table leaves the rule None."""

    chosen_by: str
    """The house rule that names the book in use."""
    settings: Mapping[str, object]
    """Each book's setting."""


@dataclass(frozen=True)
class HouseRule:
    label: str
    rule: str
    allowed: Allowed
    prominent: bool = False
    """Shown on a new match without unfolding the house rules."""
    needs: str | None = None
    """Another house rule, without which this one does nothing."""
    books: Books | None = None

    def is_pointless(self, rules: "HouseRules") -> bool:
        return self.needs is not None and getattr(rules, self.needs) is None


def declared(rules: HouseRules) -> Mapping[str, HouseRule]:
    rules_type: type = type(rules)
    return _declared(rules_type)


@cache
def _declared(rules_type: type[HouseRules]) -> Mapping[str, HouseRule]:
    hints = get_type_hints(rules_type, include_extras=True)
    return {each.name: hints[each.name].__metadata__[0] for each in dataclasses.fields(rules_type)}


def values_of(rules: HouseRules) -> dict[str, object]:
    return {key: getattr(rules, key) for key in declared(rules)}


def by_the_book(rules: HouseRules, key: str) -> object:
    books = declared(rules)[key].books
    return books.settings[getattr(rules, books.chosen_by)] if books else None


def in_force(rules: HouseRules, key: str) -> object:
    """A house rule's setting, with whatever the table left to the book filled in."""
    own, book = getattr(rules, key), by_the_book(rules, key)
    if isinstance(book, Mapping):
        return {**book, **(own or {})}
    return book if own is None else own


def differences(base: HouseRules, rules: HouseRules) -> dict[str, object]:
    """The changes that make `rules` of `base`."""
    changes: dict[str, object] = {}
    for key in declared(rules):
        value, was = getattr(rules, key), getattr(base, key)
        if value == was:
            continue
        if isinstance(was, Mapping) and isinstance(value, Mapping):
            value = {**dict.fromkeys(was), **value}  # None takes a key out
        changes[key] = value
    return changes


def check_values(rules: HouseRules, values: Mapping[str, object]) -> None:
    known = declared(rules)
    for key, value in values.items():
        if key not in known:
            raise Impossible("unknown_house_rule", field="rules", key=key, known=tuple(known))
        rule = known[key]
        if not rule.allowed.allows(value):
            raise Impossible(
                "bad_house_rule",
                field=f"rules.{key}",
                rule=rule.rule,
                label=rule.label,
                wanted=rule.allowed.wanted(),
            )


def amend(rules: RulesT, changes: Mapping[str, object]) -> RulesT:
    """`rules` with some house rules changed. Raises `Impossible`, naming the rule at fault."""
    check_values(rules, changes)
    values = {key: dict(own) if type(own) is dict else own for key, own in values_of(rules).items()}
    for key, value in changes.items():
        current = values[key]
        if isinstance(value, Mapping):
            parts = {**(current if isinstance(current, Mapping) else {}), **value}
            value = {part: each for part, each in parts.items() if each is not None} or None
        values[key] = tuple(value) if isinstance(value, list) else value
    return rules.__class__(**values)


def switched(rules: RulesT, key: str) -> RulesT:
    """`rules` with a switch flipped, or a choice of two at its other setting."""
    return amend(rules, {key: other_setting(rules, key)})


def other_setting(rules: HouseRules, key: str) -> object:
    rule = declared(rules).get(key)
    setting = in_force(rules, key) if rule else None
    if rule and isinstance(rule.allowed, Choice):
        settings = list(rule.allowed.labels)
        return settings[settings.index(str(setting)) - 1]
    return not setting


def resolve(
    presets: Mapping[str, RulesT], preset: str | None, changes: Mapping[str, object] | None
) -> RulesT:
    """A preset (the first, unless named) with a table's own changes."""
    name = next(iter(presets)) if preset is None else preset
    if name not in presets:
        raise Impossible("unknown_preset", field="preset", preset=name, known=tuple(presets))
    return amend(presets[name], changes or {})


def nearest_preset(presets: Mapping[str, RulesT], rules: RulesT) -> tuple[str, dict[str, object]]:
    """The preset that `rules` differ least from, and those differences."""
    changes = {name: differences(preset, rules) for name, preset in presets.items()}
    return min(changes.items(), key=lambda item: len(item[1]))
