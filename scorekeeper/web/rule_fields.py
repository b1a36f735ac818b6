"""House rules as form fields and as part of an address, both made from their declarations."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic_core import from_json
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField

from scorekeeper.engine.game import Game
from scorekeeper.engine.house_rules import (
    Allowed,
    Choice,
    NumberList,
    NumberTable,
    Switch,
    declared,
    nearest_preset,
    resolve,
    values_of,
)
from scorekeeper.errors import Malformed
from scorekeeper.web.forms import PlainForm, TextField, whole_number
from scorekeeper.wording.phrases import number

_NO_VALUE = ("", "none", "no", "-", "–")


class RulesForm(PlainForm):
    rules_type: Any

    def values(self) -> dict[str, object]:
        """What was typed. What is no number stays text, for the engine to refuse."""
        return {
            key: self._value(key, rule.allowed) for key, rule in declared(self.rules_type).items()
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
def _form_class(rules_type: Any) -> type[RulesForm]:
    fields: dict[str, Any] = {"rules_type": rules_type}
    for key, rule in declared(rules_type).items():
        if isinstance(rule.allowed, NumberTable):
            fields |= {f"{key}_{part}": TextField(part) for part in rule.allowed.keys}
        else:
            fields[key] = (BooleanField if isinstance(rule.allowed, Switch) else TextField)(
                rule.label
            )
    return type("RulesForm", (RulesForm,), fields)


def rules_form(rules: Any, sent: "MultiDict[str, str] | None" = None) -> RulesForm:
    """The fields for these rules, holding what was sent if anything was."""
    rules_type: Any = type(rules)
    return _form_class(rules_type)(sent, data=field_values(rules))


def field_values(rules: Any) -> dict[str, str | bool]:
    shown: dict[str, str | bool] = {}
    for key, value in values_of(rules).items():
        if isinstance(value, Mapping):
            shown |= {f"{key}_{part}": str(each) for part, each in value.items()}
        elif isinstance(value, tuple):
            shown[key] = ", ".join(map(str, value))
        else:
            shown[key] = value if isinstance(value, bool) else "" if value is None else str(value)
    return shown


def setting_text(rules: Any, key: str) -> str:
    """A house rule's value, for people."""
    value, allowed = getattr(rules, key), declared(rules)[key].allowed
    if isinstance(allowed, Choice):
        return allowed.labels[value]
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, Mapping):
        return ", ".join(f"{part} {number(each)}" for part, each in value.items())
    if isinstance(value, tuple):
        return ", ".join(map(number, value))
    return "None" if value is None else number(value)


def rules_query(game: Game, rules: Any) -> dict[str, str]:
    """Names a table's rules in an address that can be sent on, since it holds no id."""
    preset, changes = nearest_preset(game.presets, rules)
    query = {"game": game.key, "preset": preset}
    return {**query, "rules": json.dumps(changes, separators=(",", ":"))} if changes else query


def rules_from_query(game: Game, query: Mapping[str, str]) -> Any:
    try:
        changes = from_json(query.get("rules") or "{}")
    except ValueError as error:
        raise Malformed("bad_request") from error
    if not isinstance(changes, dict):
        raise Malformed("bad_request")
    return resolve(game.presets, query.get("preset") or None, changes)
