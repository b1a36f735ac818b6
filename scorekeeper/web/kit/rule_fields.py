"""House rules as form fields and as part of an address, both made from their declarations."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField

from scorekeeper.formats.json_text import read_json
from scorekeeper.model.game import Game
from scorekeeper.model.house_rules import (
    Allowed,
    Choice,
    ChoiceTable,
    HouseRules,
    NumberList,
    NumberTable,
    RulesT,
    Switch,
    declared,
    in_force,
    nearest_preset,
    resolve,
)
from scorekeeper.model.table import EntryT, ResultT, TableT
from scorekeeper.model.verdict import Malformed
from scorekeeper.web.kit.fields import PlainForm, TextField, whole_number
from scorekeeper.wording import Label, _
from scorekeeper.wording.phrases import joined, listed, number

_NO_VALUE = ("", "none", "no", "-", "–")
BY_THE_BOOK = "book"
"""Sent for a house rule that is left to the book. Chromium cannot choose a blank radio by value."""
_ANSWERS = {"yes": True, "no": False, BY_THE_BOOK: None, "": None}
PART_LABELS = {"RK": Label("Red K"), "BK": Label("Black K"), "JK": Label("Joker")}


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
        if isinstance(allowed, ChoiceTable):
            parts = {part: _answer(self[f"{key}_{part}"].data) for part in allowed.keys}
            return parts if any(parts.values()) else None
        typed = self[key].data
        if isinstance(allowed, Switch | Choice) and allowed.optional:
            return _answer(typed)
        if isinstance(allowed, Switch | Choice):
            return typed
        if isinstance(allowed, NumberList) and _number(typed) is not None:
            return [_number(part) for part in re.split(r"[\s,;/]+", typed.strip(" ,;"))]
        return _number(typed)


def _answer(typed: str) -> object:
    return _ANSWERS.get(typed, typed)


def _number(typed: str) -> int | str | None:
    if typed.strip().lower() in (*_NO_VALUE, _("no setting|none").lower()):
        return None
    found = whole_number(typed)
    return typed if found is None else found


@cache
def _form_class(rules_type: type[HouseRules]) -> type[RulesForm]:
    standard = rules_type()
    fields: dict[str, object] = {"standard": standard}
    for key, rule in declared(standard).items():
        if isinstance(rule.allowed, NumberTable | ChoiceTable):
            fields |= {f"{key}_{part}": TextField(part) for part in rule.allowed.keys}
        elif rule.allowed == Switch():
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
    for key, rule in declared(rules).items():
        value = getattr(rules, key)
        unset = BY_THE_BOOK if rule.books else ""
        if isinstance(rule.allowed, NumberTable | ChoiceTable):
            for part in rule.allowed.keys:
                shown[f"{key}_{part}"] = field_text((value or {}).get(part)) or unset
        else:
            shown[key] = value if rule.allowed == Switch() else field_text(value) or unset
    return shown


def field_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def setting_text(rules: HouseRules, key: str, parts: Iterable[str] | None = None) -> str:
    """A house rule's setting in words, such as _("Yes"). Of a table, `parts` or what was agreed."""
    value, allowed = in_force(rules, key), declared(rules)[key].allowed
    if not isinstance(value, Mapping) or not isinstance(allowed, NumberTable | ChoiceTable):
        return _value_text(value, allowed)
    shown = (getattr(rules, key) or ()) if parts is None else parts
    if isinstance(allowed, NumberTable):
        return joined(f"{part} {number(value[part])}" for part in shown)
    labels = allowed.each.labels
    named = (f"{PART_LABELS.get(part, part)} – {labels[value[part]]}" for part in shown)
    return "; ".join(named) or _("By the book")


def _value_text(value: object, allowed: Allowed) -> str:
    if isinstance(allowed, Choice):
        return str(allowed.labels[str(value)])
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if isinstance(value, tuple):
        return joined(map(number, value))
    return number(value) if isinstance(value, int) else _("no setting|None")


def changed_setting(old: HouseRules, new: HouseRules, key: str) -> tuple[str, str]:
    """A house rule before and after. For a table, only the changed parts."""
    was, now, parts = in_force(old, key), in_force(new, key), None
    if isinstance(was, Mapping) and isinstance(now, Mapping):
        parts = [part for part in now if was[part] != now[part]]
    return setting_text(old, key, parts), setting_text(new, key, parts)


def changes_text(rules: HouseRules, changes: Mapping[str, object]) -> str:
    """How the house rules that `changes` names stand in `rules`."""
    return listed(
        _(
            "“{label}: {setting}”",
            label=declared(rules)[key].label,
            setting=setting_text(rules, key, value if isinstance(value, Mapping) else None),
        )
        for key, value in changes.items()
    )


def rules_query(game: Game[RulesT, TableT, EntryT, ResultT], rules: RulesT) -> dict[str, str]:
    """A table's rules as query arguments. They hold no id, so the address is safe to share."""
    preset, changes = nearest_preset(game.presets, rules)
    query = {"game": game.key, "preset": preset}
    return {**query, "rules": json.dumps(changes, separators=(",", ":"))} if changes else query


def rules_from_query(
    game: Game[RulesT, TableT, EntryT, ResultT], query: Mapping[str, str]
) -> RulesT:
    return resolve(game.presets, query.get("preset") or None, read_changes(query.get("rules")))


def read_changes(text: str | None) -> dict[str, object]:
    """Changes of house rules, as an address holds them."""
    try:
        changes = read_json(text or "{}")
    except Malformed as error:
        raise Malformed("bad_request") from error
    if not isinstance(changes, dict):
        raise Malformed("bad_request")
    return changes
