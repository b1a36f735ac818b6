"""A form's inputs for house rules, each chosen from the rule's declaration."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from wtforms import Field

from scorekeeper.engine.house_rules import (
    Choice,
    HouseRule,
    HouseRules,
    Number,
    NumberList,
    NumberTable,
    declared,
)
from scorekeeper.engine.verdict import Problem
from scorekeeper.web.forms.rule_fields import RulesForm
from scorekeeper.web.views.view import View

_PART_LABELS = {"RK": "Red K", "BK": "Black K", "JK": "Joker"}


class Input(NamedTuple):
    label: str
    field: Field
    is_digits: bool = False
    is_optional: bool = False


@dataclass(frozen=True)
class RuleInput:
    key: str
    label: str
    is_pointless: bool
    kind: Literal["choice", "table", "list", "number", "switch"]
    inputs: list[Input]
    """One input, except for a table of numbers."""
    options: Mapping[str, str] = field(default_factory=dict)
    """A choice's labels, or the numbers that get a button, by value."""


@dataclass(frozen=True)
class RuleInputs(View):
    template = "rule_fields.html"
    prominent: list[RuleInput]
    folded: list[RuleInput]
    is_unfolded: bool


def rule_inputs(rules: HouseRules, form: RulesForm, problem: Problem | None) -> RuleInputs:
    prominent: list[RuleInput] = []
    folded: list[RuleInput] = []
    for key, rule in declared(rules).items():
        (prominent if rule.prominent else folded).append(_rule_input(key, rule, rules, form))
    is_about_rules = problem is not None and (problem.field or "").startswith("rules")
    return RuleInputs(prominent, folded, is_unfolded=is_about_rules)


def _rule_input(key: str, rule: HouseRule, rules: HouseRules, form: RulesForm) -> RuleInput:
    allowed, label = rule.allowed, rule.label
    about = key, label, rule.is_pointless(rules)
    if isinstance(allowed, Choice):
        return RuleInput(*about, "choice", [Input(label, form[key])], allowed.labels)
    if isinstance(allowed, NumberTable):
        inputs = [
            _number(_PART_LABELS.get(part, part), form[f"{key}_{part}"], allowed.each)
            for part in allowed.keys
        ]
        return RuleInput(*about, "table", inputs)
    if isinstance(allowed, NumberList):
        return RuleInput(*about, "list", [Input(label, form[key], is_optional=True)])
    if isinstance(allowed, Number):
        offered = {str(value): str(value) for value in allowed.offered}
        return RuleInput(*about, "number", [_number(label, form[key], allowed)], offered)
    return RuleInput(*about, "switch", [Input(label, form[key])])


def _number(label: str, field: Field, allowed: Number) -> Input:
    # A phone's numeric keyboard has no minus sign.
    return Input(label, field, is_digits=allowed.low >= 0, is_optional=allowed.optional)
