"""House rules as form fields and as part of an address, both made from their declarations."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField

from scorekeeper.engine.game import Game
from scorekeeper.engine.house_rules import (
    Allowed,
    Choice,
    HouseRules,
    NumberList,
    NumberTable,
    RulesT,
    Switch,
    declared,
    nearest_preset,
    resolve,
    values_of,
)
from scorekeeper.engine.table import EntryT, ResultT, TableT
from scorekeeper.errors import Malformed
from scorekeeper.formats.json_text import read_json
from scorekeeper.web.forms.fields import PlainForm, TextField, whole_number
from scorekeeper.wording.phrases import number

_NO_VALUE = ("", "none", "no", "-", "–")


class RulesForm(PlainForm):
    standard: HouseRules

    def values(self) -> dict[str, object]:
        """The typed values. Text that is not a number is passed on, for the engine to refuse."""
        return {
            key: self._value(key, rule.allowed) for key, rule in declared(self.standard).items()
        }

    def _value(self, key: str, allowed: Allowed) -> object:
        if isinstance(allowed, NumberTable):
            return {part: _number(self[f"{key}_{part}"].data) for part in allowed.keys}
        typed = self[key].data
        if isinstance(allowed, Switch | Choice):
            return typed
        if isinstance(allowed, NumberList) and _number(typed) is not None:
            return [_number(part) for part in re.split(r"[\s,;/]+", typed.strip(" ,;"))]
        return _number(typed)


def _number(typed: str) -> int | str | None:
    if typed.strip().lower() in _NO_VALUE:
        return None
    found = whole_number(typed)
    return typed if found is None else found


@cache
def _form_class(rules_type: type[HouseRules]) -> type[RulesForm]:
    standard = rules_type()
    fields: dict[str, object] = {"standard": standard}
    for key, rule in declared(standard).items():
        if isinstance(rule.allowed, NumberTable):
            fields |= {f"{key}_{part}": TextField(part) for part in rule.allowed.keys}
        elif isinstance(rule.allowed, Switch):
            fields[key] = BooleanField(rule.label)
        else:
            fields[key] = TextField(rule.label)
    return type("RulesForm", (RulesForm,), fields)


def rules_form(rules: HouseRules, sent: "MultiDict[str, str] | None" = None) -> RulesForm:
    """The fields for these rules, holding what was sent if anything was."""
    rules_type: type = type(rules)
    return _form_class(rules_type)(sent, data=field_values(rules))


def field_values(rules: HouseRules) -> dict[str, str | bool]:
    shown: dict[str, str | bool] = {}
    for key, value in values_of(rules).items():
        if isinstance(value, Mapping):
            shown |= {f"{key}_{part}": str(each) for part, each in value.items()}
        elif isinstance(value, tuple):
            shown[key] = ", ".join(map(str, value))
        elif isinstance(value, bool):
            shown[key] = value
        else:
            shown[key] = "" if value is None else str(value)
    return shown


def setting_text(rules: HouseRules, key: str) -> str:
    """A house rule's value in words, such as "Yes" or "None"."""
    value, allowed = getattr(rules, key), declared(rules)[key].allowed
    if isinstance(allowed, Choice):
        return allowed.labels[value]
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, Mapping):
        return _parts_text(value, value)
    if isinstance(value, tuple):
        return ", ".join(map(number, value))
    return "None" if value is None else number(value)


def changed_setting(old: HouseRules, new: HouseRules, key: str) -> tuple[str, str]:
    """A house rule before and after. For a table of numbers, only the changed ones."""
    was, now = getattr(old, key), getattr(new, key)
    if not isinstance(now, Mapping):
        return setting_text(old, key), setting_text(new, key)
    parts = [part for part in now if was[part] != now[part]]
    return _parts_text(was, parts), _parts_text(now, parts)


def _parts_text(numbers: Mapping[str, int], parts: Iterable[str]) -> str:
    return ", ".join(f"{part} {number(numbers[part])}" for part in parts)


def rules_query(game: Game[RulesT, TableT, EntryT, ResultT], rules: RulesT) -> dict[str, str]:
    """A table's rules as query arguments. They hold no id, so the address is safe to share."""
    preset, changes = nearest_preset(game.presets, rules)
    query = {"game": game.key, "preset": preset}
    return {**query, "rules": json.dumps(changes, separators=(",", ":"))} if changes else query


def rules_from_query(
    game: Game[RulesT, TableT, EntryT, ResultT], query: Mapping[str, str]
) -> RulesT:
    try:
        changes = read_json(query.get("rules") or "{}")
    except Malformed as error:
        raise Malformed("bad_request") from error
    if not isinstance(changes, dict):
        raise Malformed("bad_request")
    return resolve(game.presets, query.get("preset") or None, changes)
